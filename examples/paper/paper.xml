<?xml version="1.0" encoding="UTF-8"?>
<?kitty-layout href="paper.klt"?>
<document lang="en-GB" paper="A4" columns="2" accent="#1a3f7a">
  <title>How Long Is a Word?</title>
  <subtitle>What four novels ask of a narrow column</subtitle>
  <author>The kitty project<affiliation>An example of a paper in two columns</affiliation></author>
  <abstract>
    <p>A justified line can absorb only so much spare room, and how much it is left with depends on the word that did not
      fit. We count the letters in a quarter of a million words by four English novelists. Three of them, who wrote across
      eighty years, agree on the share of long words to within a quarter of a percentage point; the fourth wrote for
      children. We then work out what those long words do to columns of several widths.</p>
    <keywords>line breaking, hyphenation, word length</keywords>
  </abstract>

  <section id="introduction">
    <title>Introduction</title>
    <p>A compositor fills a line until the next word will not go in, and then shares out the room that is left among the
      spaces. If the word was short there is little to share, and nobody notices. If it was long, the spaces gape, and
      the eye, which ought to run along the line, drops through it instead.</p>
    <p>There are three remedies. The word can be divided. The lines before can be broken a little differently, so that
      the trouble never arises. Or the column can be made wider, so that there are more spaces to share the same amount
      of room. The first costs the reader something, the second costs the compositor a good deal, and the third is seldom
      in the compositor’s gift.</p>
    <p>How often a remedy is needed is a question about the language. In <ref to="texts"/> we describe four samples of
      it, and in <ref to="results"/> we give the lengths of their words. <ref to="columns"/> draws the consequences for
      the page.</p>
  </section>

  <section id="texts">
    <title>The texts</title>
    <p>We took the whole of two novels <cite to="melville wells"/> and the opening of two more
      <cite to="austen carroll"/>. They were chosen because careful transcriptions are freely
      available,<footnote>Three come from Standard Ebooks. <cite>The Time Machine</cite> comes from the European Literary
      Text Collection.</footnote> and because nobody would mistake a page of one for a page of another.
      <ref to="samples"/> sets them side by side.</p>

    <table id="samples" float="top" span="page" columns="auto 1fr auto auto auto auto" align="left left right decimal decimal right">
      <caption>The four samples. A long word has eight letters or more.</caption>
      <thead>
        <tr><th>Author</th><th>Sample</th><th>Words</th><th>Mean length</th><th>Long words, %</th><th>Median paragraph</th></tr>
      </thead>
      <tbody>
        <tr><td>Austen</td><td><cite>Pride and Prejudice</cite>, chapters 1–7</td><td>9,725</td><td>4.28</td><td>11.1</td><td>30</td></tr>
        <tr><td>Melville</td><td><cite>Moby-Dick</cite>, chapters 1–135</td><td>208,404</td><td>4.42</td><td>11.3</td><td>58</td></tr>
        <tr><td>Carroll</td><td><cite>Alice in Wonderland</cite>, chapter 1</td><td>2,157</td><td>3.99</td><td>4.9</td><td>95</td></tr>
        <tr><td>Wells</td><td><cite>The Time Machine</cite></td><td>32,633</td><td>4.31</td><td>11.1</td><td>105</td></tr>
      </tbody>
    </table>

    <section>
      <title>What counts as a word</title>
      <p>Only paragraphs were read, so that titles and running matter are left out. Within them we followed three
        rules:</p>
      <ol>
        <li>A word is a run of letters.</li>
        <li id="apostrophes">An apostrophe between letters joins them, but adds nothing to the length.</li>
        <li id="hyphens">A hyphen or a dash ends a word, because a line may end there too.</li>
      </ol>
      <p>By rule <ref to="apostrophes"/>, <i>whale’s</i> has six letters. By rule <ref to="hyphens"/>, <i>rabbit-hole</i>
        is two words. Together they come to one regular expression:</p>
      <pre>\p{L}+(['’]\p{L}+)*</pre>
    </section>
    <section>
      <title>What is left out</title>
      <p>We count letters and not widths, although an <i>m</i> takes the room of three <i>i</i>’s. Nor do we count the
        commas and quotation marks that cling to a word and must travel with it. Both make real words a little more
        awkward than ours.</p>
    </section>
  </section>

  <section id="results">
    <title>Results</title>
    <section>
      <title>Words</title>
      <p>In every sample the commonest length is three letters, and the commonest word is <i>the</i>. From there the
        shares fall away steadily, as <ref to="lengths"/> shows for the largest sample. About three words in five have
        four letters or fewer.</p>

      <figure id="lengths" float="auto">
        <bars values="3.2 16.3 22.9 19.3 12.3 8.0 6.7 4.7 3.1 1.7 0.9 0.9" labels="1 2 3 4 5 6 7 8 9 10 11 12+" long="8"/>
        <caption>The words of <cite>Moby-Dick</cite> by their number of letters, in per cent. Long words are
          darker.</caption>
      </figure>

      <p>The likeness of the three novels for adults is striking. <cite to="austen" form="text"/> is thought of as
        exact, <cite to="melville" form="text"/> as extravagant and <cite to="wells" form="text"/> as plain, yet in each
        of them one word in nine is long. They differ only at the far end. Austen’s longest word is
        <i>superciliousness</i>, with sixteen letters, and Wells gets no further; Melville has <i>uninterpenetratingly</i>,
        with twenty.</p>
      <p>Carroll stands apart. Fewer than one of his words in twenty is long (<ref to="alice"/>), and the longest in the
        chapter is <i>disappointment</i>. The sample is small, but the difference is not.</p>

      <figure id="alice" float="auto">
        <bars values="3.8 16.9 27.8 19.7 12.4 9.0 5.6 2.3 1.6 0.5 0.4 0.1" labels="1 2 3 4 5 6 7 8 9 10 11 12+" long="8"/>
        <caption>The same for the first chapter of <cite>Alice</cite>.</caption>
      </figure>
    </section>
    <section>
      <title>Paragraphs</title>
      <p>Paragraphs vary far more than words do. Half of Austen’s have thirty words or fewer, since so many are single
        speeches; half of Wells’s have more than a hundred, since nearly the whole book is one speech. Melville’s longest
        runs to 716.</p>
      <p>This matters to the second remedy. A long paragraph offers many ways to be broken, and an awkward word near its
        end can be avoided by a small change near its beginning. A paragraph of two lines offers almost none.</p>
    </section>
  </section>

  <section id="columns">
    <title>What it means for a column</title>
    <p>With its space, the mean word takes about 5.4 characters. Suppose that a word of eight letters just fails to fit,
      so that about eight characters’ worth of room is left over. <ref to="spare"/> shares that among the spaces of
      lines of several lengths.</p>

    <table id="spare" columns="1fr auto auto auto" align="left right right decimal">
      <caption>The room that each space must take up when a word of eight letters is carried over, in characters.</caption>
      <thead><tr><th>Column</th><th>Length</th><th>Spaces</th><th>Extra</th></tr></thead>
      <tbody>
        <tr><td>Newspaper</td><td>35</td><td>4</td><td>2.0</td></tr>
        <tr><td>Journal</td><td>50</td><td>7</td><td>1.1</td></tr>
        <tr><td>Book</td><td>66</td><td>10</td><td>0.8</td></tr>
        <tr><td>Report</td><td>90</td><td>14</td><td>0.6</td></tr>
      </tbody>
    </table>

    <p>An ordinary space is about half as wide as the mean letter. So even in a book the spaces of such a line are more
      than doubled, and in a newspaper they are five times their proper width. Nor is the case rare. A long word is a
      larger target than a short one, so the end of a line falls in it more often than its share of the words would
      suggest.<footnote>In <cite>Moby-Dick</cite>, long words are 11 per cent of the words, but about a fifth of the
      characters.</footnote></p>

    <aside>
      <title>A rule of thumb</title>
      <p>Below fifty characters to the line, justify only with hyphenation. Below thirty-five, do not justify at all.</p>
    </aside>
  </section>

  <section>
    <title>Conclusion</title>
    <p>The words that make justification hard are about equally common in very different books. A designer can therefore
      choose a measure before reading the manuscript, and be fairly sure of how it will set. The exception is writing
      for children, which is kinder to the compositor too.</p>
  </section>

  <bibliography sort="cited">
    <entry id="austen"><author>Jane Austen</author><title>Pride and Prejudice</title><year>1813</year></entry>
    <entry id="carroll"><author>Lewis Carroll</author><title>Alice’s Adventures in Wonderland</title><year>1865</year></entry>
    <entry id="melville"><author>Herman Melville</author><title>Moby-Dick; or, The Whale</title><year>1851</year></entry>
    <entry id="wells"><author>H. G. Wells</author><title>The Time Machine: An Invention</title><year>1895</year></entry>
  </bibliography>
</document>
