<document style="book" lang="en" paper="A4" margin="30mm" size="11pt">
<toc/>
«range $chapter := .Size»<section id="c«$chapter»"><title>«$.Phrase 3 5»</title>
«range 5»<section><title>«$.Phrase 3 6»</title>
«range 4»<p>«$.Sentences 3 9»</p>
<p>«$.Sentences 1 4» <em>«$.Phrase 3 5».</em> «$.Sentences 1 4»<footnote>«$.Sentences 1 2»</footnote></p>
<p>«$.Sentences 2 8» (<ref to="c«$.Number 0 $chapter»"/>)</p>
«end»</section>
«end»</section>
«end»</document>
