package xmlsrc

import (
	"sort"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// seam is where a piece begins in a text that the reader joined from literal runs, references and CDATA sections.
type seam struct {
	node, at int32 // the node's order, and the offset in its text
	pos      diag.Pos
	verbatim bool
}

// Pos returns where the node begins. What an internal entity supplied is placed at the reference,
// a default attribute at its element, and a node made by editing nowhere.
func (n *Node) Pos() diag.Pos { return diag.Pos{Source: n.source, Offset: int(n.offset)} }

// seams returns those of a text node.
func (n *Node) seams() []seam {
	if n.source == nil {
		return nil
	}
	all := n.doc.seams
	from := func(order int32) int { return sort.Search(len(all), func(i int) bool { return all[i].node >= order }) }
	return all[from(n.order):from(n.order+1)]
}

// PosAt returns the place of a byte of a text node's Text. For other nodes it is Pos.
func (n *Node) PosAt(offset int) diag.Pos {
	pos := n.Pos()
	if n.kind != TextNode || !pos.IsValid() {
		return pos
	}
	seams := n.doc.seams
	i := sort.Search(len(seams), func(i int) bool {
		return seams[i].node > n.order || seams[i].node == n.order && int(seams[i].at) > offset
	})
	if i > 0 && seams[i-1].node == n.order {
		piece := seams[i-1]
		if !piece.verbatim {
			return piece.pos
		}
		pos = piece.pos
		offset -= int(piece.at)
	}
	pos.Offset += offset
	return pos
}
