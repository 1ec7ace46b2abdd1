#set page(paper: "a4", margin: 30mm, numbering: "1")
#set text(size: 11pt, lang: "en")
#set par(justify: true, first-line-indent: 1em)
«range .Size»= «$.Phrase 3 5»
«range 30»«$.Sentences 1 3»
```python
«range 3»def find_«$.Word»(items, limit=«$.Number 1 999»):
    """«$.Phrase 3 7»."""
    found = {}
    for index, item in enumerate(items):
        if item.kind == "«$.Word»" and index != limit:  # «$.Word»
            found[index] = item.size * «$.Amount»
    return sorted(found.values())

«end»print(limit)
```
«end»«end»
