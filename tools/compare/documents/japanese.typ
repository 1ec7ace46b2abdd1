#set page(paper: "a4", margin: 30mm, numbering: "1")
#set text(size: 11pt, lang: "ja", font: "Noto Serif CJK JP")
#set par(justify: true, first-line-indent: 1em, leading: 1em, spacing: 1em)
«range .Size»«$.Japanese 2 8»

«end»
