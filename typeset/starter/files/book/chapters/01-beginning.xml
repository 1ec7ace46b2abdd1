<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../kitty.rng" schematypens="http://relaxng.org/ns/structure/1.0"?>
<section id="beginning">
  <title>The Beginning</title>
  <p dropcap="2"><sc>A chapter opens</sc> on a right-hand page, and its title becomes the running head of the pages that
    follow. Write its paragraphs one after another, and break their lines wherever suits you, since only the words
    count.<footnote>Notes go to the foot of the page.</footnote></p>
  <p>A term for the index<indexterm>index</indexterm> is marked where it is discussed. You can point to any other part of
    the book, as this sentence points to <ref to="lists"/> on page <ref to="lists" show="page"/>.</p>
</section>
