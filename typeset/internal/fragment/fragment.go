// Package fragment is content as scripts hold it. It turns a script's values into nodes, and keeps what they
// build within the limits of memory and depth. It knows nothing of rules, or of any one kind of content but text.
package fragment

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Fragment is a sequence of content. It does not change once a script has it.
type Fragment struct {
	Nodes []content.Node
	// Size is in bytes with every repetition counted, since layout visits each.
	Size  int64
	Depth int32
	// IsOpen marks the one node that a constructor has just made with Look, which a style may still change.
	IsOpen bool
	// isPacking says that the last node, white space aside, is plain rows that were packed for this fragment.
	isPacking bool
	Look      *cascade.Look
	// first spares a fragment of one node a second allocation.
	first [1]content.Node
}

const (
	// NodeSize is about how many bytes a node takes.
	NodeSize = 96
	// deepestContent leaves room for several boxes at each level of the deepest document.
	deepestContent = 5 * xmlsrc.MaxDepth
)

var class = &script.HostClass{Name: "Content"}

// Measure counts the content toward the script's memory.
func (f *Fragment) Measure(m *script.Meter) { m.Add(int(f.Size)) }

// Wrap returns a fragment of one node, which holds other fragments.
func Wrap(node content.Node, inside ...*Fragment) *Fragment {
	f := &Fragment{Size: NodeSize, Depth: 1, first: [1]content.Node{node}}
	f.Nodes = f.first[:]
	for _, part := range inside {
		f.Size += part.Size
		f.Depth = max(f.Depth, part.Depth+1)
	}
	return f
}

// Node returns the fragment as one node, which is nil for no content.
func (f *Fragment) Node() content.Node {
	switch len(f.Nodes) {
	case 0:
		return nil
	case 1:
		return f.Nodes[0]
	default:
		return &content.Group{Meta: content.Meta{Pos: f.Nodes[0].Info().Pos}, Children: f.Nodes}
	}
}

// Holds reports whether one of the nodes passes a test.
func (f *Fragment) Holds(test func(content.Node) bool) bool {
	return slices.ContainsFunc(f.Nodes, test)
}
