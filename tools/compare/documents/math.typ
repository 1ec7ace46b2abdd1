#set page(paper: "a4", margin: 30mm, numbering: "1")
#set text(size: 11pt, lang: "en")
#set par(justify: true, first-line-indent: 1em)
«range .Size»= «$.Phrase 3 5»
«range 50»«$.Sentences 1 3» $x_(«$.Number 1 99»)^2 <= alpha + «$.Number 2 99»$ «$.Sentences 1 2»
$ sum_(k=«$.Number 0 9»)^n k^«$.Number 2 9» / sqrt(k + «$.Number 1 99») = integral_0^oo e^(-«$.Number 2 99» t) thin d t $
«$.Sentences 1 2»
$ ((a + «$.Number 1 99») / b)^n != mat(«$.Number 1 99», beta; gamma, «$.Number 1 99») $

«end»«end»
