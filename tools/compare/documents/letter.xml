<document style="letter" lang="en">
<from>«.Phrase 3 4»
«.Phrase 3 4»</from>
<to>«.Phrase 3 4»
«.Phrase 3 4»</to>
<opening>«.Phrase 3 3»,</opening>
«range 4»<p>«$.Sentences 2 4»</p>
«end»<closing>«.Phrase 3 3»,</closing>
<signature>«.Phrase 3 3»</signature>
</document>
