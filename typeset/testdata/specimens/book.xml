<document style="book" open="any">
  <title>The Harbour</title>
  <subtitle>A specimen of the book style</subtitle>
  <author>Ada Marsh<affiliation>Harbour Office</affiliation></author>
  <date>2026</date>
  <cover><img src="mark.svg" alt="A buoy"/></cover>
  <imprint><p>First printed in 2026.</p><p>Set in STIX Two.</p></imprint>
  <dedication>For the pilots</dedication>
  <abstract><p>What the tide does to a small harbour.</p></abstract>
  <keywords>tides, moorings</keywords>
  <toc/>
  <section numbered="no"><title>Preface</title><p>Before the text.</p></section>
  <part><title>Water</title>
    <section id="ebb"><title short="Ebb">The Ebb Tide</title>
      <epigraph><p>Time and tide wait for nobody.</p><attribution>A proverb</attribution></epigraph>
      <p dropcap="2">The harbour fills twice a day and empties twice, and the boats lie on the mud between. Those who
        keep a boat here learn the 1926 tables by heart.<footnote>At the foot.</footnote></p>
      <p>A <a href="https://example.org">link</a>, <code>code 12</code> and a note.<sidenote>In the
        margin.</sidenote></p>
      <section><title>A section</title>
        <dl><dt>Ebb</dt><dd>The falling tide.<endnote>At the end.</endnote></dd></dl>
        <section><title>A subsection</title><p>Mud.<indexterm>mud</indexterm></p></section>
      </section>
      <pagebreak/>
      <figure id="buoy"><img src="mark.svg" alt="A buoy"/><caption>A buoy</caption></figure>
      <table><caption>Dues</caption><tr><th>Boat</th><th>Fee</th></tr><tr><td>Ketch</td><td>120</td></tr></table>
      <pagebreak/>
      <p>See <ref to="ebb"/> and <ref to="buoy"/>.</p>
    </section>
  </part>
  <appendix><title>Tables</title><p>An appendix.</p></appendix>
  <index/>
</document>
