<document lang="en" paper="A4" margin="30mm" size="11pt">
«range .Size»<section><title>«$.Phrase 3 5»</title>
«range 30»<p>«$.Sentences 1 3»</p>
<pre lang="python">
«range 3»def find_«$.Word»(items, limit=«$.Number 1 999»):
    """«$.Phrase 3 7»."""
    found = {}
    for index, item in enumerate(items):
        if item.kind == "«$.Word»" and index != limit:  # «$.Word»
            found[index] = item.size * «$.Amount»
    return sorted(found.values())

«end»print(limit)
</pre>
«end»</section>
«end»</document>
