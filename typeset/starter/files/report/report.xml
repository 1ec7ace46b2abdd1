<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<!-- chapters="yes" gives the report a cover, and opens a page for each top section. -->
<document style="report" lang="en" paper="A4" accent="#14568c" chapters="no">
  <title>The Title of Your Report</title>
  <subtitle>What it is about, in one line</subtitle>
  <author>Your Name<affiliation>Your team</affiliation></author>
  <date>Draft 1</date>
  <abstract>
    <title>Summary</title>
    <p>Say here what you found and what you recommend. Change anything, save it, and the preview follows.</p>
  </abstract>

  <toc/>

  <section id="findings">
    <title>Findings</title>
    <p>The times in <ref to="times"/> are made up, and <ref to="trend"/> draws them. A figure with a caption stays where
      it is written, unless that would leave a hole at the foot of a page.</p>
    <table id="times" width="100%" align="left right right">
      <caption>Time to answer a request</caption>
      <thead><tr><th>Release</th><th>Median (ms)</th><th>Slowest (ms)</th></tr></thead>
      <tbody>
        <tr><td>Spring</td><td>48</td><td>310</td></tr>
        <tr><td>Summer</td><td>35</td><td>190</td></tr>
        <tr><td>Autumn</td><td>21</td><td>95</td></tr>
      </tbody>
    </table>
    <figure id="trend">
      <chart labels="Spring, Summer, Autumn" y-title="Median (ms)" aspect="3" alt="The median falls with each release">
        <series name="Median">48 35 21</series>
      </chart>
      <caption>Each release is faster than the last</caption>
    </figure>
  </section>

  <section id="steps">
    <title>What to do</title>
    <p>Code may stand within a line, as <code>retries</code> does here, or in a listing:</p>
    <pre lang="yaml">
server:
  timeout: 5s
  retries: 3  # then give up
</pre>
    <aside kind="warning">
      <p>An aside may also be of the kind <code>note</code>, <code>tip</code>, <code>important</code>,
        <code>caution</code> or <code>danger</code>.</p>
    </aside>
  </section>
</document>
