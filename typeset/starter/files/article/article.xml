<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<document style="article" lang="en" paper="A4">
  <title>The Title of Your Article</title>
  <author>Your Name<affiliation>Your institution</affiliation></author>
  <abstract>
    <p>This file shows the elements that most articles need. Change anything, save it, and the preview follows.</p>
  </abstract>

  <section id="text">
    <title>Text</title>
    <p>Paragraphs are justified and hyphenated, and may have <em>stress</em>, <strong>weight</strong>, <code>code</code>
      and <a href="https://example.org">links</a>. A note stands where its mark belongs.<footnote>It is printed at the foot
      of the page.</footnote> References, such as those to <ref to="results"/> and to <ref to="growth"/>, are right after one
      build, and so are citations <cite to="knuth"/>.</p>
    <p>Formulas are written in TeX, within a line as <math>a^2 + b^2 = c^2</math>, or on their own, where an id gives them a number:</p>
    <math id="growth" display="block">N(t) = N_0 \, e^{rt}</math>
  </section>

  <section id="results">
    <title>Tables and figures</title>
    <p>The counts in <ref to="counts"/> are made up. <ref to="trend"/> draws them; for a picture of your own, put
      <code>&lt;img src="photo.jpg"/&gt;</code> in place of the chart.</p>
    <table id="counts" align="left right decimal">
      <caption>Counts by season</caption>
      <thead><tr><th>Season</th><th>Count</th><th>Share</th></tr></thead>
      <tbody>
        <tr><td>Spring</td><td>12</td><td>0.15</td></tr>
        <tr><td>Summer</td><td>28</td><td>0.35</td></tr>
        <tr><td>Autumn</td><td>40</td><td>0.5</td></tr>
      </tbody>
    </table>
    <figure id="trend" width="60%">
      <chart type="bar" labels="Spring, Summer, Autumn" aspect="2.4" alt="The count rises from spring to autumn">
        <series name="Count">12 28 40</series>
      </chart>
      <caption>The count rises through the year</caption>
    </figure>
  </section>

  <bibliography>
    <entry id="knuth">
      <author>Knuth, D. E. and Plass, M. F.</author><year>1981</year>
      <title>Breaking paragraphs into lines</title><in>Software: Practice and Experience</in>
    </entry>
  </bibliography>
</document>
