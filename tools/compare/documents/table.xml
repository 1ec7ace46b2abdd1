<document lang="en" paper="A4" margin="30mm" size="11pt">
<table columns="auto 1fr auto auto" align="right left right right">
<thead><tr><th>No.</th><th>Item</th><th>Count</th><th>Price</th></tr></thead>
«range $row := .Size»<tr><td>«$row»</td><td>«$.Phrase 3 6»</td><td>«$.Number 1 500»</td><td>«$.Amount»</td></tr>
«end»</table>
</document>
