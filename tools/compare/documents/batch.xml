<invoices>
«range $number := .Size»<invoice number="«$number»"><customer>«$.Phrase 3 4»</customer>
«range $.Number 4 20»<line count="«$.Number 1 40»" price="«$.Amount»" name="«$.Phrase 3 8»"/>
«end»</invoice>
«end»</invoices>
