package typeset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func withHouseStyle(t *testing.T, name, text, sheet string) result {
	t.Helper()
	options := typeset.Options{CSS: []string{"house.css"}}
	r, _, err := trySheets(t, options, typeset.Job{Strict: true}, name, text, "house.css", sheet)
	require.NoError(t, err)
	return r
}

func TestMarkdownAnswersToTheNamesOfHTML(t *testing.T) {
	const text = "# Tides\n\nAll of them.\n\n## Ebb\n\nOut.\n\n#### Slack\n\nStill.\n\nFlood\n---\n\nIn.\n"
	r := withHouseStyle(t, "a.md", text, "body { color: blue } h1 { color: red } body h2 { color: green } h3 { color: red }")
	assert.Equal(t, display.Color{R: 255}, r.run(t, "Tides").Color)
	assert.Equal(t, cssGreen, r.run(t, "Ebb").Color)
	assert.Equal(t, cssGreen, r.run(t, "Flood").Color)
	assert.Equal(t, display.Color{B: 255}, r.run(t, "Slack").Color)
}

func TestAHouseStyleReachesHeadingsAndLeavesWordsInTheirLine(t *testing.T) {
	const sheet = "section > title { color: green } code, filename { background: pink; padding: 0 2pt }"
	for name, text := range map[string]string{
		"a.md":  "# Tides\n\n## Ebb\n\nRun `it` now.\n",
		"a.xml": docbookArticle("<section><title>Ebb</title><para>Run <filename>it</filename> now.</para></section>"),
	} {
		r := withHouseStyle(t, name, text, sheet)
		assert.Equal(t, cssGreen, r.run(t, "Ebb").Color, name)
		assert.Regexp(t, `Run +it +now\.`, r.page(0), name)
	}
}

func TestStyledXMLHasATitle(t *testing.T) {
	r := withHouseStyle(t, "a.xml", "<menu><title> The  Pilot </title></menu>", "title { display: block }")
	assert.Equal(t, "The Pilot", r.Metadata.Title)
}

func TestTheRootOfOtherXMLIsNoElementOfHTML(t *testing.T) {
	plain := withHouseStyle(t, "a.xml", "<card>Ebb</card>", ":root { color: green }")
	for _, name := range []string{"menu", "template", "code"} {
		named := withHouseStyle(t, "a.xml", "<"+name+">Ebb</"+name+">", ":root { color: green }")
		assert.Equal(t, plain.find(t, "Ebb"), named.find(t, "Ebb"), name)
	}
}
