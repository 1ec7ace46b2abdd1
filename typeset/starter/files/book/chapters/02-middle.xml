<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<section id="middle">
  <title>The Middle</title>
  <epigraph><p>Begin at the beginning, and go on till you come to the end: then stop.</p><attribution>Lewis Carroll</attribution></epigraph>
  <p>Sections<indexterm>sections</indexterm> nest as deep as you need, and are numbered and listed in the contents for you.</p>

  <section id="lists">
    <title>Adding a chapter</title>
    <ol>
      <li>Copy this file, and give its sections new ids.</li>
      <li>Include the copy in <code>book.xml</code>.</li>
    </ol>
  </section>
</section>
