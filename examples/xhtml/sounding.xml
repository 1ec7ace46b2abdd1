<?xml version="1.0" encoding="UTF-8"?>
<!-- A page of XHTML. It needs no layout: kitty build examples/xhtml/sounding.xml -->
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="en">
<head><title>Sounding</title></head>
<body>
  <hgroup><h1>Sounding</h1><p>How deep the water is, and how to find out</p></hgroup>
  <section id="lead">
    <h2>The lead line</h2>
    <p>A <dfn>lead line</dfn> is a rope with a weight at its end, marked in fathoms.<a epub:type="noteref" href="#fathom">1</a>
      The marks differ to the touch, so that they can be read <em>in the dark</em>; <a href="#marks">the table</a> has the first few.</p>
    <aside epub:type="footnote" id="fathom"><p>A fathom is six feet.</p></aside>
    <ol>
      <li>Swing the lead forward.</li>
      <li>Let the line run until it stands <q>up and down</q>.</li>
      <li>Call the mark at the water.</li>
    </ol>
    <table id="marks">
      <caption>Marks of a hand line</caption>
      <tr><th>Fathoms</th><th>Mark</th></tr>
      <tr><td>2</td><td>Two strips of leather</td></tr>
      <tr><td>5</td><td>White duck</td></tr>
      <tr><td>7</td><td>Red bunting</td></tr>
    </table>
    <blockquote epub:type="z3998:verse">
      <p><span>Full fathom five thy father lies;</span><br/><span class="i1">Of his bones are coral made.</span></p>
      <cite>The Tempest</cite>
    </blockquote>
  </section>
  <section>
    <h2>The echo</h2>
    <p>A sound that comes back after a time <math xmlns="http://www.w3.org/1998/Math/MathML"><mi>t</mi></math> has found the bottom at</p>
    <math xmlns="http://www.w3.org/1998/Math/MathML" display="block" alttext="d equals c t over 2">
      <mi>d</mi><mo>=</mo><mfrac><mrow><mi>c</mi><mi>t</mi></mrow><mn>2</mn></mfrac>
    </math>
    <figure>
      <svg xmlns="http://www.w3.org/2000/svg" width="200" height="70" viewBox="0 0 200 70">
        <title>A ship above the sea bed, with a pulse going down and up</title>
        <path d="M0 14H200" stroke="#69c"/><path d="M75 4h50l-8 14h-34z" fill="#345"/>
        <path d="M0 70V60Q60 52 100 62T200 56V70z" fill="#cb9"/><path d="M94 18l6 44l6-44" fill="none" stroke="#a33" stroke-dasharray="3"/>
      </svg>
      <figcaption>The pulse goes down and comes back.</figcaption>
    </figure>
  </section>
</body>
</html>
