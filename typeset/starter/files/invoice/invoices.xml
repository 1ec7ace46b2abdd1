<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="invoice.klt"?>
<!-- These elements are yours to rename: invoice.klt says how each one looks. -->
<invoices>
  <invoice number="0001" date="2026-01-15" currency="EUR" tax="20">
    <customer><name>First Customer</name><line>1 Example Street</line><line>Exampleton</line></customer>
    <item quantity="12" price="85.00">Design, by the hour</item>
    <item quantity="500" price="0.42">Leaflets, folded</item>
  </invoice>
  <invoice number="0002" date="2026-01-16" currency="EUR" tax="20">
    <customer><name>Second Customer</name><line>2 Example Street</line><line>Exampleton</line></customer>
    <item quantity="1.5" price="85.00">Proofreading, by the hour</item>
  </invoice>
</invoices>
