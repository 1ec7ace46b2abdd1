package fragment

import "github.com/kitty-typeset/kitty/layout/content"

const (
	// nodesBeforePacking spares a short table the work. It also keeps a table's first cell a node, for CSS to add to.
	nodesBeforePacking = 64
	// plainCellSize is about how many bytes a packed cell takes besides its text.
	plainCellSize = 40
)

// IsLong reports whether plain rows are packed when they are added to the fragment.
func (f *Fragment) IsLong() bool { return len(f.Nodes) >= nodesBeforePacking }

// AppendPacked adds a row that no script has seen to a long fragment, and keeps none of its nodes.
// It reports false if the row is not plain.
func (b *Builder) AppendPacked(to *Fragment, row *content.Row) (bool, error) {
	const depthOfRow = 3
	before := to.Size
	if !b.packRow(to, row, depthOfRow) {
		return false, nil
	}
	b.Script.Charge(int(max(to.Size-before, 0)))
	return true, b.CheckSize(to)
}

// packRow adds a plain row to a long fragment in its compact form, so that the row's nodes can be let go at once.
// It reports false if it has added nothing.
func (b *Builder) packRow(to *Fragment, row *content.Row, depth int32) bool {
	end := len(to.Nodes)
	var open *content.PlainRows
	if to.isPacking {
		if isBlankText(to.last()) {
			end-- // White space between two rows means nothing.
		}
		open = to.Nodes[end-1].(*content.PlainRows)
	}
	packed, texts := b.packer.Pack(open, row)
	if packed == nil {
		return false
	}
	if end < len(to.Nodes) {
		to.Size -= NodeSize
	}
	to.Nodes = to.Nodes[:end]
	if packed != open {
		to.Nodes = append(to.Nodes, packed)
		to.Size += NodeSize
	}
	for i := range texts {
		to.Size += plainCellSize + int64(len(texts[i].Text))
	}
	to.Depth = max(to.Depth, depth)
	to.isPacking = true
	return true
}

func (f *Fragment) last() content.Node { return f.Nodes[len(f.Nodes)-1] }

func isBlankText(n content.Node) bool { return n != nil && content.IsBlank(n) }
