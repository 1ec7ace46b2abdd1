#set page(paper: "a4", margin: 30mm, numbering: "1")
#set text(size: 11pt, lang: "en")
#set par(justify: true, first-line-indent: 1em)
#table(columns: (auto, 1fr, auto, auto), align: (right, left, right, right), stroke: none, inset: 3pt,
table.header([*No.*], [*Item*], [*Count*], [*Price*], table.hline()),
«range $row := .Size»[«$row»], [«$.Phrase 3 6»], [«$.Number 1 500»], [«$.Amount»],
«end»)
