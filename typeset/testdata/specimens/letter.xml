<document style="letter">
  <from><name>Harbour Office</name>
    1 The Quay
    Saltby
  </from>
  <to><name>Ben Quay</name>
    2 Mud Lane
    Saltby
  </to>
  <date value="2026-03-14"/>
  <title>Your mooring</title>
  <opening>Dear Mr Quay,</opening>
  <p>Your mooring is due on 1 April. See <a href="https://example.org">our terms</a>.<footnote>A note.</footnote></p>
  <section><title>Dues</title>
    <table><tr><th>Boat</th><th>Fee</th></tr><tr><td>Ketch</td><td>120</td></tr></table>
    <section><title>Paying</title><ul><li><p>By transfer</p></li></ul></section>
  </section>
  <pagebreak/>
  <p>We look forward to the season.</p>
  <closing>Yours sincerely,</closing>
  <signature>Ada Marsh
    Harbour master</signature>
  <enclosures>Tide tables</enclosures>
  <postscript>The slip is closed in May.</postscript>
</document>
