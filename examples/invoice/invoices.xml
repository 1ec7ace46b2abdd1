<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="invoice.klt"?>
<!-- The firms and their addresses are made up. -->
<invoices currency="GBP">
  <sender><name>Harbour Chandlery</name><street>4 Quay Side</street><city>Exampleton EX1 4QS</city></sender>
  <invoice id="2026-0141" date="2026-03-02" due="2026-04-01">
    <customer><name>Northern Lights Ferries</name><street>18 Slipway Road</street><city>Exampleton EX2 7SR</city></customer>
    <line quantity="220" price="3.85">Polyester mooring line, 24 mm, by the metre</line>
    <line quantity="12" price="41.50">Galvanised bow shackle, 4.75 tonnes</line>
    <line quantity="6" price="128.00">Cylindrical fender with two eyes, navy blue, inflated and fitted with lanyards before delivery</line>
    <line quantity="2.5" price="46.25">Splicing, by the hour</line>
    <note>Please pay within thirty days, and quote the invoice’s number with your payment.</note>
  </invoice>
  <invoice id="2026-0142" date="2026-03-02" due="2026-04-01" currency="EUR">
    <customer><name>Segelschule Möwe</name><street>Am Steg 3</street><city>12345 Musterstadt</city><country>Germany</country></customer>
    <line quantity="30" price="54.90">Buoyancy aid, 50 N, children’s sizes</line>
    <line quantity="8" price="17.25">Paddle, ash, 120 cm</line>
    <line quantity="1" price="-85.00">Credit for returned goods</line>
    <note>Sent by road on 27 February.</note>
  </invoice>
  <invoice id="2026-0143" date="2026-03-03" due="2026-04-02">
    <customer><name>Estuary Rowing Club</name><street>The Boathouse</street><city>Exampleton EX3 1BH</city></customer>
    <line quantity="4" price="32.40">Yacht varnish, one litre</line>
    <line quantity="50" price="0.62">Abrasive paper, 240 grit</line>
  </invoice>
</invoices>
