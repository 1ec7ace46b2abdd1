package bind

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
)

func runInAPI() []*script.Function {
	return []*script.Function{function("runIn(...content)", makeRunIn)}
}

// makeRunIn returns content as it is quoted within a line, such as a title in a running head.
func makeRunIn(r *Run, args []script.Value) (script.Value, error) {
	inside, err := r.build.Gather(args...)
	if err != nil || len(inside.Nodes) == 0 {
		return script.Value{}, err
	}
	// Each node may gain a space on either side.
	spaces := &fragment.Fragment{Size: inside.Size}
	return r.build.Content(runIn(inside.Node()), inside, spaces)
}

// runIn makes spaces of line ends and of the edges of blocks, and leaves out the readings of ruby.
func runIn(node content.Node) content.Node {
	spaceAt := func(n content.Node) content.Node {
		return &content.Text{Meta: content.Meta{Pos: n.Info().Pos}, Text: " "}
	}
	switch n := node.(type) {
	case *content.LineBreak:
		return spaceAt(n)
	case *content.Block:
		children := append([]content.Node{spaceAt(n)}, eachRunIn(n.Children)...)
		return &content.Group{Meta: content.Meta{Pos: n.Pos, ID: n.ID}, Children: append(children, spaceAt(n))}
	case *content.Ruby:
		var words []content.Node
		for _, pair := range n.Pairs {
			words = append(words, pair.Base)
		}
		return &content.Group{Meta: n.Meta, Children: eachRunIn(words)}
	case *content.Group:
		group := *n
		group.Children = eachRunIn(n.Children)
		return &group
	case *content.Link:
		link := *n
		link.Children = eachRunIn(n.Children)
		return &link
	}
	return node
}

func eachRunIn(nodes []content.Node) (made []content.Node) {
	for _, node := range nodes {
		if node != nil {
			made = append(made, runIn(node))
		}
	}
	return made
}
