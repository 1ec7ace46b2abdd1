package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABatchSetsAFolderOfPages(t *testing.T) {
	workIn(t, map[string]string{
		"in/a.html": "<style>p { color: navy }</style><p>Ebb<br>", "in/b.HTM": "<p>Flood",
		"in/c.html": "<link rel=stylesheet href=look.css><p>Slack", "in/look.css": "p { color: navy }",
	})
	ran := kitty(t, "batch in -o out/{$file}.pdf", "")
	assert.Equal(t, 1, ran.code)
	assert.Contains(t, ran.stderr, "look.css is not read, because this input brings only data")
	assert.Equal(t, kitty(t, "build in/a.html -o -", "").stdout, contentOf(t, "out/a.pdf"))
	assert.Equal(t, kitty(t, "build in/b.HTM -o -", "").stdout, contentOf(t, "out/b.pdf"))

	require.Zero(t, kitty(t, "batch in --root in -o out/{$file}.pdf", "").code)
	assert.Equal(t, kitty(t, "build in/c.html -o -", "").stdout, contentOf(t, "out/c.pdf"))
}

func TestABatchFillsATemplateAndResumesUnlessItHasChanged(t *testing.T) {
	workIn(t, map[string]string{
		"rows.csv": "id,name\n1,Ada\n2,Bo\n", "one.json": `{"id": 3, "name": "Cy"}`,
		"card.html": "<link rel=stylesheet href=card.css>{name}", "card.css": "body { color: navy }",
	})
	const line = "batch . --layout card.html --resume -o out/{id}.pdf"
	ran := kitty(t, line, "")
	require.Zero(t, ran.code, ran.stderr)
	assert.Contains(t, ran.stderr, "a page of HTML among files of data")
	assert.Equal(t, kitty(t, "build one.json --layout card.html -o -", "").stdout, contentOf(t, "out/3.pdf"))
	assert.Contains(t, kitty(t, line, "").stderr, "3 up to date")
	for name, text := range map[string]string{"card.css": "", "card.html": "<link rel=stylesheet href=card.css>To {name}"} {
		write(t, name, text)
		assert.Contains(t, kitty(t, line, "").stderr, "3 written", name)
	}
}

func TestExplainShowsTheStylesOfATemplatesElement(t *testing.T) {
	workIn(t, map[string]string{"one.json": `{"id": 3}`, "card.html": "<style>p { color: navy }</style><body>\n<p>{id}"})
	explained := kitty(t, "explain one.json card.html:2 --layout card.html", "")
	require.Empty(t, explained.stderr)
	assert.Contains(t, explained.stdout, "navy")
}
