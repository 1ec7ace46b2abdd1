package xpath_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// One Env for all nodes answers from its lists. A new one for each has none.
func TestMemoryChangesNothing(t *testing.T) {
	for seed := range 150 {
		g := newGenerator(seed)
		var text strings.Builder
		for range 70 {
			text.WriteString(g.element(1))
		}
		root := []func(testing.TB, string) *xmlsrc.Node{parse, edited}[seed%2](t, "<r>"+text.String()+"</r>")
		source := g.pick("", "", "../", "/r/") + g.pick("", "descendant::", "following::", "preceding::", "following-sibling::", "preceding-sibling::") +
			g.pick("*", "*", "node()", "a") + g.pick("", "", "[@m]", "[@n = /r/a/@m]") +
			g.pick("", "[@n = current()/@n]", "[$v = @n]", "[* = current()/@*]", "[. = '5']", "[@n = string(current()/@m)]") + g.predicates(0)
		e := compile(t, source, options)
		value := []xpath.Value{xpath.String("1"), xpath.Number(2), xpath.Boolean(true)}[seed%3]
		variables := func(string) (xpath.Value, bool) { return value, true }
		kept, nodes := &xpath.Env{Variables: variables}, everyNode(root)
		for i := range 60 {
			if i == 40 {
				require.NoError(t, root.FirstChild().LastChild().SetAttribute("n", "1"))
				root.FirstChild().FirstChild().Remove()
			}
			n := nodes[g.IntN(len(nodes))]
			want, err := e.Select(n, &xpath.Env{Variables: variables})
			require.NoError(t, err)
			got, err := e.Select(n, kept)
			require.NoError(t, err)
			require.True(t, slices.Equal(want, got), "%s, seed %d", source, seed)
			clear(got)
		}
	}
}

func BenchmarkJoin(b *testing.B) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, `<a key="%d" to="%d"/>`, i, i*7%10_000)
	}
	root := parse(b, "<r>"+text.String()+"</r>")
	e := compile(b, "count(//a[@key = current()/@to]/preceding-sibling::a)", options)
	for b.Loop() {
		env := &xpath.Env{}
		for n := range root.FirstChild().Children() {
			_, err := e.Eval(n, env)
			require.NoError(b, err)
		}
	}
}
