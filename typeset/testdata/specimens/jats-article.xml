<article xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:mml="http://www.w3.org/1998/Math/MathML">
  <front>
    <journal-meta>
      <journal-title-group><journal-title>Harbour Notes</journal-title></journal-title-group>
      <issn>0000-0000</issn><publisher><publisher-name>Harbour Office</publisher-name></publisher>
    </journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/1</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research</subject></subj-group></article-categories>
      <title-group><article-title>The Harbour</article-title><subtitle>A specimen of JATS</subtitle></title-group>
      <contrib-group>
        <contrib contrib-type="author" corresp="yes">
          <name><surname>Marsh</surname><given-names>Ada</given-names></name>
          <email>ada@example.org</email><xref ref-type="aff" rid="office"/><role>Soundings</role>
        </contrib>
        <contrib contrib-type="author"><collab>The Pilots</collab><xref ref-type="aff" rid="guild"/></contrib>
      </contrib-group>
      <aff id="office"><institution>Harbour Office</institution><country>Wales</country></aff>
      <aff id="guild">Pilots' Guild</aff>
      <pub-date><day>14</day><month>3</month><year>2026</year></pub-date>
      <volume>4</volume><issue>2</issue><fpage>1</fpage><lpage>3</lpage>
      <history><date date-type="received"><day>2</day><month>1</month><year>2026</year></date></history>
      <permissions><copyright-statement>© 2026 Marsh</copyright-statement>
        <license><license-p>Copy it freely.</license-p></license></permissions>
      <abstract><sec><title>Aim</title><p>What the tide does.</p></sec></abstract>
      <kwd-group><kwd>tides</kwd><kwd>mud</kwd></kwd-group>
      <funding-group><award-group><funding-source>The Guild</funding-source><award-id>7</award-id></award-group></funding-group>
    </article-meta>
  </front>
  <body>
    <sec><label>1</label><title>Text</title>
      <p><bold>bold</bold> <italic>italic</italic> <sc>Sc</sc> <monospace>mono</monospace> <underline>under</underline>
        <sans-serif>sans</sans-serif> <strike>strike</strike> <overline>over</overline> H<sub>2</sub>O m<sup>2</sup>
        <ext-link xlink:href="https://example.org">link</ext-link> <xref rid="buoy"/> <xref ref-type="bibr" rid="r1"/>
        <inline-formula><mml:math><mml:mi>h</mml:mi></mml:math></inline-formula><fn><p>At the foot.</p></fn></p>
      <disp-quote><p>A quotation.</p><attrib>Its source</attrib></disp-quote>
      <verse-group><verse-line>One line,</verse-line><verse-line indent-level="1">another.</verse-line></verse-group>
      <speech><speaker>Pilot</speaker><p>Slow down.</p></speech>
      <statement><label>Theorem 1</label><p>All tides turn.</p></statement>
      <boxed-text><caption><title>A box</title></caption><p>Tinted.</p></boxed-text>
      <code language="go">return 6 // hours</code>
      <sec><title>Lists</title>
        <list><list-item><p>Rope</p></list-item></list>
        <list list-type="order"><list-item><p>Cast off</p></list-item></list>
        <def-list><def-item><term>Ebb</term><def><p>The falling tide.</p></def></def-item></def-list>
        <sec><title>Objects</title>
          <disp-formula><label>1</label><tex-math>h = a^2</tex-math></disp-formula>
          <fig id="buoy"><label>Figure 1</label><caption><title>A buoy</title><p>At rest.</p></caption>
            <graphic xlink:href="mark.svg"/></fig>
          <table-wrap><label>Table 1</label><caption><p>Dues</p></caption>
            <table><thead><tr><th>Boat</th><th>Fee</th></tr></thead><tbody><tr><td>Ketch</td><td>120</td></tr></tbody></table>
            <table-wrap-foot><fn><label>a</label><p>A year.</p></fn></table-wrap-foot>
          </table-wrap>
          <supplementary-material xlink:href="dues.csv"><label>Data 1</label></supplementary-material>
          <sec><title>A fourth level</title><p>Text.</p></sec>
        </sec>
      </sec>
    </sec>
  </body>
  <back>
    <ack><p>To the pilots.</p></ack>
    <app-group><app><title>Tables</title><p>An appendix.</p></app></app-group>
    <ref-list>
      <ref id="r1"><element-citation>
        <person-group><name><surname>Quay</surname><given-names>B</given-names></name><etal/></person-group>
        <article-title>Mud</article-title><source>Harbour Notes</source><year>2020</year><volume>1</volume>
        <fpage>5</fpage><lpage>9</lpage><pub-id pub-id-type="doi">10.5555/2</pub-id>
      </element-citation></ref>
      <ref><mixed-citation>Marsh A. <source>Soundings</source>. 2019.</mixed-citation></ref>
    </ref-list>
  </back>
  <sub-article article-type="reply"><front-stub><title-group><article-title>A reply</article-title></title-group></front-stub>
    <body><p>We agree.</p></body></sub-article>
</article>
