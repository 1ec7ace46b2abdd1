<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<!-- Your university's rules decide paper, sides, binding and spacing. For a draft, add line-numbers="continuous". -->
<document style="thesis" lang="en" paper="A4" sides="2" binding="5mm" spacing="1.25"
    xmlns:xi="http://www.w3.org/2001/XInclude">
  <institution>Your University</institution>
  <department>Your Department</department>
  <title>The Title of Your Thesis</title>
  <author>Your Name</author>
  <degree>A thesis submitted for the degree of Doctor of Philosophy</degree>
  <supervisor>Your Supervisor</supervisor>
  <date>Month and year</date>

  <declaration>
    <p>Put here the words that your university prescribes.</p>
    <signature>Signature and date</signature>
  </declaration>
  <abstract>
    <p>What you asked, what you did, and what you found. Each chapter is a file in the folder <code>chapters</code>;
      <ref to="introduction"/> is the place to start.</p>
    <keywords>one, two, three</keywords>
  </abstract>
  <acknowledgements><p>Those who helped.</p></acknowledgements>

  <toc/>
  <toc of="figures"/>
  <toc of="algorithms"/>
  <acronyms>
    <dt id="gcd">GCD</dt><dd>greatest common divisor</dd>
  </acronyms>

  <xi:include href="chapters/01-introduction.xml"/>
  <xi:include href="chapters/02-results.xml"/>
  <xi:include href="chapters/appendix.xml"/>

  <bibliography src="references.bib" style="apa"/>
</document>
