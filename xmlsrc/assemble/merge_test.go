package assemble_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// shapeOf gives the words in a node, with brackets around each section.
func shapeOf(n *xmlsrc.Node) string {
	if n.Kind() == xmlsrc.TextNode {
		return n.Text()
	}
	var parts []string
	for child := range n.Children() {
		parts = append(parts, shapeOf(child))
	}
	shape := strings.Join(parts, " ")
	if n.Name() == "section" || n.Name() == "appendix" {
		return "(" + shape + ")"
	}
	return shape
}

func TestJoinedMarkdownGoesOnFromTheFileBefore(t *testing.T) {
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{"# A", "## b", "### c", "## d\n# E", "## f"}, "(A (b (c)) (d)) (E (f))"},
		{[]string{"# A\n## b", "more\n\n## c"}, "(A (b more) (c))"},
		{[]string{"## a", "## b", "# C"}, "(a) (b) (C)"},
		{[]string{"# A", "---\ntitle: B\n---\n# c", "# D", "---\ntitle: E\n---\n", "## f"}, "(A) (B (c)) (D) (E (f))"},
		{[]string{"# A", "---\nlang: fr\n---\n## b", "## c", "# D"}, "(A (b) (c)) (D)"},
		{[]string{"# A", "---\nauthor: me\n---\n## b"}, "(A (b)) me"},
		{[]string{"# A", "<appendix/>\n## B", "### c"}, "(A) (B (c))"},
		{[]string{"# A", "<document><section><title>B</title></section></document>", "## C"}, "(A) (B) (C)"},
	} {
		var files []assemble.File
		for i, text := range c.files {
			path := fmt.Sprintf("%d.md", i)
			if strings.HasPrefix(text, "<document>") {
				path = fmt.Sprintf("%d.xml", i)
			}
			files = append(files, assemble.File{Path: path, Data: []byte(text)})
		}
		doc, _, err := assemble.Read(files, assemble.Options{})
		require.NoError(t, err, c.files)
		assert.Equal(t, c.want, shapeOf(doc.Element()), c.files)
	}
}
