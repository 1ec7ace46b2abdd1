<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<document style="book" lang="en" paper="A5" accent="#28465c" xmlns:xi="http://www.w3.org/2001/XInclude">
  <title>The Title of Your Book</title>
  <subtitle>And its subtitle</subtitle>
  <author>Your Name</author>
  <imprint><p>Who published this book and when, and who holds the rights in it.</p></imprint>
  <dedication>For someone</dedication>

  <toc/>

  <section numbered="no">
    <title>Preface</title>
    <p>What comes before the first numbered chapter has roman page numbers. Each chapter is a file in the folder
      <code>chapters</code>; <ref to="beginning"/> is the place to start.</p>
  </section>

  <xi:include href="chapters/01-beginning.xml"/>
  <xi:include href="chapters/02-middle.xml"/>

  <index/>
</document>
