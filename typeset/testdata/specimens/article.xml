<document>
  <title>The Harbour<footnote>A note on the title.</footnote></title>
  <subtitle>A specimen of the article style</subtitle>
  <author>Ada Marsh<affiliation>Harbour Office</affiliation></author>
  <author>Ben Quay<affiliation>Pilots' Guild</affiliation></author>
  <date value="2026-03-14"/>
  <abstract><p>What the tide does to a small harbour.</p></abstract>
  <keywords>tides, moorings</keywords>
  <toc/>
  <toc of="figures"/>
  <toc of="tables"/>
  <part><title>Water</title>
    <section id="text"><title>Text</title>
      <epigraph><p>Time and tide wait for nobody.</p><attribution>A proverb</attribution></epigraph>
      <p dropcap="2">The harbour fills twice a day and empties twice, and the boats lie on the mud between. Those who
        keep a boat here learn the tables by heart, or else learn to wait.</p>
      <p><em>em</em> <strong>strong</strong> <i>i</i> <b>b</b> <u>u</u> <s>s</s> <sc>Sc</sc> <mark>mark</mark>
        <small>small</small> H<sub>2</sub>O m<sup>2</sup> <code>code</code> <kbd>kbd</kbd> <q>a <q>b</q></q>
        <span color="crimson">span</span><br/><a href="https://example.org">a link</a></p>
      <blockquote><p>A quotation.</p><attribution>Its source</attribution></blockquote>
      <verse>
        One line of verse,
        and another.
      </verse>
      <pre>plain   text</pre>
      <pre lang="go">func ebb() int { return 6 } // hours</pre>
      <aside><title>An aside</title><p>In a tinted box.</p></aside>
      <hr/>
      <div border="0.5pt navy" padding="4pt">A framed block.</div>
      <section><title>Lists</title>
        <ul><li>Rope<ul><li>Hemp</li></ul></li><li>Chain</li></ul>
        <ol start="3"><li>Cast off<ol type="a"><li>Bow</li></ol></li><li>Steer</li></ol>
        <dl><dt>Ebb</dt><dd>The falling tide.</dd></dl>
        <section><title>A third level</title><p>Text.</p></section>
      </section>
      <h2>A heading without a section</h2>
      <p>Left<fill leader="."/>right</p>
      <space height="2em"/>
      <columns count="2" rule="0.4pt"><p>One column.</p><p>Another column.</p></columns>
    </section>
  </part>
  <section><title>Objects</title>
    <figure id="buoy"><img src="mark.svg" alt="A buoy"/><caption>A buoy</caption></figure>
    <figure>
      <figure width="30%"><img src="mark.svg" alt="Port"/><caption>Port</caption></figure>
      <figure width="30%"><img src="mark.svg" alt="Starboard"/><caption>Starboard</caption></figure>
      <caption>Two buoys</caption>
    </figure>
    <table id="dues">
      <caption>Dues</caption>
      <thead><tr><th>Boat</th><th>Fee</th></tr></thead>
      <tbody><tr><td>Dinghy</td><td>4.50</td></tr><tr><td>Ketch</td><td>120.00</td></tr></tbody>
      <tfoot><tr><th>Sum</th><td>124.50</td></tr></tfoot>
    </table>
    <p>The height is <math>h^2</math>, or</p>
    <math id="height" display="block">h = \frac{a}{2} \cos \omega t</math>
    <p>A note<footnote>At the foot.</footnote> and another<endnote>At the end.</endnote> on
      mud<indexterm>mud</indexterm><indexterm sub="soft">mud</indexterm><indexterm see="mud">ooze</indexterm>.
      See <ref to="text"/>, <ref to="buoy"/>, <ref to="dues"/>, <ref to="height"/> and <cite to="marsh">p. 3</cite>.</p>
  </section>
  <appendix><title>Tables</title><p>An appendix.</p></appendix>
  <bibliography>
    <entry id="marsh">
      <author>Marsh, A.</author><year>2020</year><title>Mud</title><in>Harbour Notes</in>
      <url>https://example.org/mud</url>
    </entry>
  </bibliography>
  <index/>
</document>
