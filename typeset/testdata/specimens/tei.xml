<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader><fileDesc>
    <titleStmt><title>The Harbour</title><author>Ada Marsh</author><editor>Ben Quay</editor></titleStmt>
    <publicationStmt><publisher>Harbour Office</publisher><date>2026</date></publicationStmt>
    <sourceDesc><p>A specimen of TEI.</p></sourceDesc>
  </fileDesc></teiHeader>
  <text>
    <front>
      <titlePage>
        <docTitle><titlePart>The Harbour</titlePart><titlePart type="sub">A play</titlePart></docTitle>
        <byline>by <docAuthor>Ada Marsh</docAuthor></byline><docImprint>Saltby</docImprint>
      </titlePage>
      <castList><head>Persons</head><castItem><role>Pilot</role><roleDesc>an old hand</roleDesc></castItem></castList>
    </front>
    <body>
      <div type="chapter"><head>Prose</head>
        <epigraph><cit><quote>Time and tide wait for nobody.</quote><bibl>A proverb</bibl></cit></epigraph>
        <opener><dateline>Saltby, May</dateline><salute>Dear Ben,</salute></opener>
        <p><pb n="7"/><hi rend="italic">italic</hi> <hi rend="bold">bold</hi> <hi rend="sc">Sc</hi> <emph>emph</emph>
          <foreign>mare</foreign> <title>Title</title> <q>said</q> <supplied>supplied</supplied> <gap/> <del>del</del>
          <add>add</add> <unclear>unclear</unclear> <choice><sic>tyde</sic><corr>tide</corr></choice>
          <app><lem>mud</lem><rdg wit="#B">sand</rdg></app> <ref target="https://example.org">ref</ref>
          <formula notation="TeX">h^2</formula><note place="foot">At the foot.</note><note place="margin">Aside.</note></p>
        <list><item>Rope</item><item>Chain</item></list>
        <table><head>Dues</head><row role="label"><cell>Boat</cell><cell>Fee</cell></row>
          <row><cell>Ketch</cell><cell>120</cell></row></table>
        <figure><graphic url="mark.svg"/><head>A buoy</head><figDesc>A buoy</figDesc></figure>
        <closer><signed>Ada</signed></closer>
      </div>
      <div type="act"><head>Act One</head>
        <div type="scene"><head>The quay</head>
          <stage>Low water.</stage>
          <sp><speaker>Pilot</speaker><l n="4">The tide is out,</l><l n="5" part="I">And we</l></sp>
          <sp><speaker>Mate</speaker><l part="F">must wait. <stage>Sits.</stage></l></sp>
          <lg><head>Song</head><l>One line,</l><l>and another.</l></lg>
        </div>
      </div>
    </body>
    <back><div><head>Sources</head><listBibl><bibl><author>Quay</author>, <title>Mud</title></bibl></listBibl></div></back>
  </text>
</TEI>
