<?xml version="1.0" encoding="UTF-8"?>
<!-- A small edition in TEI. It needs no layout: kitty build examples/tei/edition.xml -->
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt>
        <title>The Storm</title>
        <title type="sub">Two passages from The Tempest</title>
        <author><persName><forename>William</forename><surname>Shakespeare</surname></persName></author>
      </titleStmt>
      <publicationStmt><p>The text is in the public domain. Its notes and variants are made up, to show how they are set.</p></publicationStmt>
      <sourceDesc><bibl><title>Comedies, Histories, &amp; Tragedies</title><pubPlace>London</pubPlace><date>1623</date></bibl></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <front>
      <castList>
        <head>The persons</head>
        <castItem><role>Prospero</role><roleDesc>the right Duke of Milan</roleDesc></castItem>
        <castItem><role>Miranda</role><roleDesc>his daughter</roleDesc></castItem>
        <castItem><role>Ariel</role><roleDesc>an airy spirit</roleDesc></castItem>
      </castList>
    </front>
    <body>
      <div xml:id="cell">
        <head>Before the cell</head>
        <pb n="2"/>
        <stage>Enter Prospero and Miranda.</stage>
        <sp>
          <speaker>Miranda</speaker>
          <l n="1">If by your art, my dearest father, you have</l>
          <l n="2">Put the wild waters in this roar, allay them.</l>
          <l n="3">The sky, it seems, would pour down stinking pitch,</l>
          <l n="4">But that the sea, mounting to th’ <app><lem wit="#F">welkin’s</lem><rdg wit="#X">heaven’s</rdg></app> cheek,</l>
          <l n="5">Dashes the fire out. O, I have <choice><sic>suffred</sic><corr>suffered</corr></choice></l>
          <l n="6">With those that I saw suffer! <gap reason="omitted"/></l>
        </sp>
        <sp>
          <speaker>Prospero</speaker> <stage>laying down his staff</stage>
          <l n="15" part="I">There’s no harm done.</l>
        </sp>
        <sp><speaker>Miranda</speaker><l part="M">O, woe the day!</l></sp>
        <sp><speaker>Prospero</speaker><l part="F">No harm.</l></sp>
      </div>
      <div>
        <head>Ariel’s song</head>
        <p>It is sung to <persName>Ferdinand</persName><note>The king’s son, who thinks his father drowned.</note> soon after
          <ref target="#cell">the scene above</ref>, and he calls it a <q>ditty</q>.</p>
        <lg>
          <l>Full fathom five thy father lies;</l>
          <l rend="indent">Of his bones are coral made;</l>
          <l>Those are pearls that were his eyes:</l>
          <l rend="indent">Nothing of him that doth fade,</l>
          <l>But doth suffer a <hi rend="italic">sea-change</hi></l>
          <l>Into something rich and strange.</l>
        </lg>
      </div>
    </body>
  </text>
</TEI>
