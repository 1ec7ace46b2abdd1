#let invoice(number, customer, lines) = document(number + ".pdf", {
  set page(paper: "a4")
  set text(size: 10pt)
  let amounts = lines.map(line => decimal(line.at(1)) * line.at(0))
  let rows = lines.zip(amounts).map(((line, amount)) => (line.at(2), str(line.at(0)), line.at(1), str(amount)))
  block(text(size: 20pt, weight: "bold")[Invoice #number])
  block(customer)
  table(
    columns: (1fr, auto, auto, auto), align: (left, right, right, right), stroke: none,
    [*Item*], [*Count*], [*Price*], [*Amount*],
    ..rows.flatten(),
    [*Total*], [], [], strong(str(amounts.sum())),
  )
})
«range $number := .Size»#invoice("«$number»", "«$.Phrase 3 4»", (
«range $.Number 4 20»(«$.Number 1 40», "«$.Amount»", "«$.Phrase 3 8»"),
«end»))
«end»
