<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink" dtd-version="1.3" xml:lang="en">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Examples</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-categories><subj-group subj-group-type="heading"><subject>Short report</subject></subj-group></article-categories>
      <title-group><article-title>The period of a pendulum at wide angles</article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><collab>The Physics Club</collab><xref ref-type="aff" rid="school"/></contrib>
        <aff id="school"><institution>An imaginary school</institution><country>Nowhere</country></aff>
      </contrib-group>
      <pub-date><day>14</day><month>3</month><year>2026</year></pub-date>
      <volume>4</volume><issue>1</issue><fpage>1</fpage><lpage>2</lpage>
      <abstract><p>The familiar formula for the period of a pendulum holds only for small swings. We tabulate its error,
        which stays below one per cent up to 20°.</p></abstract>
      <kwd-group><kwd>pendulum</kwd><kwd>elliptic integral</kwd></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec id="theory">
      <label>1</label><title>Theory</title>
      <p>A pendulum of length <inline-formula><mml:math><mml:mi>l</mml:mi></mml:math></inline-formula> that swings a little has the
        period<xref ref-type="fn" rid="air"/>
        <disp-formula id="small"><label>1</label><tex-math>T_0 = 2\pi\sqrt{l/g}</tex-math></disp-formula>
        as Huygens showed [<xref ref-type="bibr" rid="huygens">1</xref>]. <xref ref-type="fig" rid="swing"/> shows the angle.</p>
    </sec>
    <sec>
      <label>2</label><title>Results</title>
      <p><xref ref-type="table" rid="errors"/> compares the true period with <xref ref-type="disp-formula" rid="small"/>.</p>
      <table-wrap id="errors" position="anchor">
        <label>Table 1</label><caption><title>How much longer a wide swing takes</title></caption>
        <table>
          <col/><col align="char"/>
          <thead><tr><th>Amplitude</th><th>Excess (%)<xref ref-type="table-fn" rid="rounded"/></th></tr></thead>
          <tbody>
            <tr><td>10°</td><td>0.19</td></tr>
            <tr><td>20°</td><td>0.77</td></tr>
            <tr><td>90°</td><td>18.03</td></tr>
          </tbody>
        </table>
        <table-wrap-foot><fn id="rounded"><p>Rounded to two places.</p></fn></table-wrap-foot>
      </table-wrap>
    </sec>
  </body>
  <back>
    <fn-group><fn id="air"><p>The air is ignored throughout.</p></fn></fn-group>
    <ref-list>
      <ref id="huygens">
        <element-citation publication-type="book">
          <person-group person-group-type="author"><name><surname>Huygens</surname><given-names>C</given-names></name></person-group>
          <source>Horologium Oscillatorium</source>
          <publisher-loc>Paris</publisher-loc><publisher-name>F. Muguet</publisher-name><year>1673</year>
        </element-citation>
      </ref>
    </ref-list>
  </back>
  <floats-group>
    <fig id="swing" position="anchor">
      <label>Figure 1</label>
      <caption><title>A pendulum at the end of its swing</title><p>The amplitude is measured from the dashed line.</p></caption>
      <graphic xlink:href="swing.tif"><alt-text>A weight on a string, 25 degrees from the vertical</alt-text></graphic>
    </fig>
  </floats-group>
</article>
