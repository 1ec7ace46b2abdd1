<?kitty-layout href="invoice.html"?>
<order>
  <number>1001</number>
  <issued>2026-03-02</issued>
  <customer>Ada Marsh</customer>
  <item><name>Rope, by the metre</name><quantity>20</quantity><price>3.85</price></item>
  <item><name>Shackle</name><quantity>4</quantity><price>11.40</price></item>
  <note>Leave it with the harbour master.</note>
</order>
