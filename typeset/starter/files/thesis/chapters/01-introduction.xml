<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<section id="introduction">
  <title>Introduction</title>
  <p>Works are cited by their keys in <code>references.bib</code>, in brackets <cite to="knuth">p. 1119</cite> or in
    the sentence, as <cite to="knuth" form="text"/>. An abbreviation is spelt out the first time, as the
    <term to="gcd"/> is here, and after that it is just the <term to="gcd"/>.<footnote>A note stands where its mark
    belongs.</footnote></p>

  <section>
    <title>Theorems</title>
    <definition><p>A number is <em>even</em> if it is <math>2k</math> for some integer <math>k</math>.</p></definition>
    <theorem id="sum"><title>Sums</title><p>The sum of two even numbers is even.</p></theorem>
    <proof><p>It is enough to see that <math>2j + 2k = 2(j + k)</math>.</p></proof>
    <p>References, such as those to <ref to="sum"/> and <ref to="results"/>, are right after one build.</p>
  </section>
</section>
