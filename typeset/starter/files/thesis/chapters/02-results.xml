<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<section id="results">
  <title>Results</title>
  <p>Steps nest, and their keywords are found for you. In <ref to="euclid"/>, the work is done in <ref to="divide"/>.</p>
  <algorithm id="euclid">
    <caption>The <term to="gcd"/> of two numbers</caption>
    <input>integers <math>a > b \ge 0</math></input>
    <step>while <math>b \ne 0</math> do
      <step id="divide"><math>(a, b) \gets (b, a \bmod b)</math><comment>one division</comment></step>
    </step>
    <step>return <math>a</math></step>
  </algorithm>
  <p>The counts in <ref to="trend"/> are made up. For a picture of your own, put
    <code>&lt;img src="photo.jpg"/&gt;</code> in place of the chart.</p>
  <figure id="trend" width="70%">
    <chart labels="Spring, Summer, Autumn" aspect="2.4" legend="none"><series name="Count">12 28 40</series></chart>
    <caption short="Counts by season">The count rises through the year. The list of figures has a shorter caption.</caption>
  </figure>
</section>
