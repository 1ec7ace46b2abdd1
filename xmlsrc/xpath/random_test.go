package xpath_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// generator makes random documents and paths over one small vocabulary.
type generator struct{ *rand.Rand }

func newGenerator(seed int) generator { return generator{rand.New(rand.NewPCG(uint64(seed), 7))} }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) element(depth int) string {
	name, content := g.pick("a", "b", "c"), ""
	for range g.IntN(depth+1) + depth/2 {
		content += g.pick("", "", "1", "2", "<!--3-->", "<?a 4?>") + g.element(depth-1)
	}
	return fmt.Sprintf("<%s%s%s>%s%s</%[1]s>", name, g.pick("", ` n="1"`, ` n="2"`), g.pick("", ` m="2"`), content, g.pick("", "5"))
}

// document has a parent wide enough to be indexed.
func (g generator) document() string {
	return "<r>" + g.element(3) + strings.Repeat("<d/>", 50) + g.element(3) + g.element(2) + "</r>"
}

func (g generator) predicates(depth int) string {
	var text string
	for range max(0, g.IntN(4)-1) {
		condition := g.pick("1", "2", "last()", "last()-1", "position()<3", "position()<=1.5", "position()=last()",
			"position()>1", "position() mod 2=0", "@n", "@n=1", "@n=@m", "not(*)", ".>2", "*<*/@n", "*!=*")
		if depth > 0 && g.IntN(3) == 0 {
			condition = g.pick("", "", "/r/") + g.step(depth-1)
		}
		text += "[" + condition + "]"
	}
	return text
}

func (g generator) step(depth int) string {
	return g.pick("", "", "self::", "parent::", "ancestor::", "ancestor-or-self::", "descendant::", "descendant-or-self::",
		"following::", "preceding::", "following-sibling::", "preceding-sibling::") +
		g.pick("a", "b", "c", "*", "*", "node()", "text()", "comment()") + g.predicates(depth)
}

func (g generator) path() string {
	path := "//" + g.pick("a", "b", "*", "node()") + g.predicates(1)
	for range g.IntN(3) {
		path += g.pick("/", "/", "/", "//") + g.step(1)
	}
	return path + g.pick("", "", "", "/@*", "/@n/..")
}

func everyNode(root *xmlsrc.Node) []*xmlsrc.Node {
	nodes := []*xmlsrc.Node{root}
	for n := range root.Descendants() {
		nodes = slices.AppendSeq(append(nodes, n), n.Attributes())
	}
	return nodes
}

// A step from many nodes takes short cuts. From one node at a time, in a form that defeats them all, it must agree.
func TestShortCutsChangeNothing(t *testing.T) {
	for seed := range 600 {
		g := newGenerator(seed)
		text, start, step := g.document(), g.pick("//a", "//b | //@n", "//node()", "//c/@* | //text()"), g.step(1)
		root := []func(testing.TB, string) *xmlsrc.Node{parse, edited}[seed%2](t, text)
		got, err := compile(t, "("+start+")/"+step, options).Select(root, nil)
		require.NoError(t, err)

		axis, rest, found := strings.Cut(step, "::")
		if !found || strings.Contains(axis, "[") {
			axis, rest = "child", step
		}
		test, predicates, _ := strings.Cut(rest, "[")
		slow := compile(t, strings.TrimSuffix(axis+"::node()[last() > 0][self::"+test+"]["+predicates, "["), options)
		contexts, err := compile(t, start, options).Select(root, nil)
		require.NoError(t, err)
		var want []*xmlsrc.Node
		for _, n := range contexts {
			nodes, err := slow.Select(n, nil)
			require.NoError(t, err)
			want = append(want, nodes...)
		}
		slices.SortFunc(want, xmlsrc.Compare)
		require.True(t, slices.Equal(slices.Compact(want), got), "(%s)/%s in %s", start, step, text)
	}
}
