#set page(paper: "a4", margin: 30mm)
#align(right)[«.Phrase 3 4» \ «.Phrase 3 4»]

«.Phrase 3 4» \ «.Phrase 3 4»

«.Phrase 3 3»,

«range 4»«$.Sentences 2 4»

«end»«.Phrase 3 3»,

«.Phrase 3 3»
