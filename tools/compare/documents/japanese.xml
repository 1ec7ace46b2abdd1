<document lang="ja" paper="A4" margin="30mm" size="11pt">
«range .Size»<p>«$.Japanese 2 8»</p>
«end»</document>
