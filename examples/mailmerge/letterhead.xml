<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="letterhead.klt"?>
<letterhead name="Exampleton Harbour Trust">The Custom House, Quay Side, Exampleton EX1 1CH · harbour.example.org</letterhead>
