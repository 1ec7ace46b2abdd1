<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="menu.klt"?>
<menu day="Friday">
  <dish price="4.50">Clam chowder, with ship’s biscuit</dish>
  <dish price="5.00" new="yes">Cod chowder</dish>
  <dish price="3.25">Herring, <em>if the boats are in</em></dish>
  <dish price="2.00">Dumplings</dish>
</menu>
