<document lang="en" paper="A4" margin="30mm" size="11pt">
«range .Size»<section><title>«$.Phrase 3 5»</title>
«range 50»<p>«$.Sentences 1 3» <math>x_{«$.Number 1 99»}^2 \le \alpha + «$.Number 2 99»</math> «$.Sentences 1 2»</p>
<math display="block">\sum_{k=«$.Number 0 9»}^{n} \frac{k^{«$.Number 2 9»}}{\sqrt{k + «$.Number 1 99»}} = \int_0^\infty e^{-«$.Number 2 99» t} \, dt</math>
<p>«$.Sentences 1 2»</p>
<math display="block">\left( \frac{a + «$.Number 1 99»}{b} \right)^n \ne \begin{pmatrix} «$.Number 1 99» &amp; \beta \\ \gamma &amp; «$.Number 1 99» \end{pmatrix}</math>
«end»</section>
«end»</document>
