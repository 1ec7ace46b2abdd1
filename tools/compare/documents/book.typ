#set page(paper: "a4", margin: 30mm, numbering: "1")
#set text(size: 11pt, lang: "en")
#set par(justify: true, first-line-indent: 1em)
#set heading(numbering: "1.1")
#show heading.where(level: 1): it => pagebreak(weak: true) + it
#outline()
«range $chapter := .Size»= «$.Phrase 3 5» <c«$chapter»>
«range 5»== «$.Phrase 3 6»
«range 4»«$.Sentences 3 9»

«$.Sentences 1 4» _«$.Phrase 3 5»._ «$.Sentences 1 4»#footnote[«$.Sentences 1 2»]

«$.Sentences 2 8» (@c«$.Number 0 $chapter»)

«end»«end»«end»
