package inline

import (
	"cmp"
	"iter"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// The spans of a paragraph may lie in nested boxes, which have edges and backgrounds of their own and split between
// lines. Under the CSS model every change of style is such a box. This file finds them, and gives their edges tokens.

// boxTree is the boxes of a paragraph in the order of their starts. The first is the paragraph's own.
type boxTree struct {
	boxes []inlineBox
	// around has the innermost box of each span. A span that opens or closes a box is within it.
	around []int32
	// alignments is nil until a setting has found them. They are the same in any measure.
	alignments []alignment
	// isDecorated says that some box is painted, shifted or faded.
	isDecorated bool
	// hasLeftwardBox says that some box starts at its right, even if its text does not.
	hasLeftwardBox bool
}

type inlineBox struct {
	// Box is never nil.
	*content.Box
	style *style.Computed
	// parent and last index the boxes. Last is the last that lies within this one, or else itself.
	parent, last int32
	// span is the one that opens it.
	span int32
}

// plainBox is that of a box with only a style.
var plainBox content.Box

// boxOfNode returns the box of a node that stands in a line, or holds lines.
func boxOfNode(node content.Node) *content.Box {
	var box *content.Box
	switch n := node.(type) {
	case *content.Group:
		box = n.Box
	case *content.InlineBox:
		box = n.Box
	case *content.Block:
		box = n.Box
	}
	if box == nil {
		return &plainBox
	}
	return box
}

// findBoxes returns nil for a paragraph that has none but its own.
func (p *Paragraph) findBoxes() *boxTree {
	if !slices.ContainsFunc(p.spans, func(s Span) bool { return s.Kind >= Open }) {
		return nil
	}
	tree := &boxTree{boxes: []inlineBox{{Box: &plainBox, style: p.Style}}, around: make([]int32, len(p.spans))}
	var current int32
	for i := range p.spans {
		span := &p.spans[i]
		if span.Kind == Open || span.Kind == Reopen {
			box := inlineBox{
				Box: boxOfNode(span.Node), style: span.Style, parent: current, span: int32(i),
			}
			if span.Style.RightToLeft && !p.Style.CSSModel {
				box.Box = box.Mirrored()
			}
			tree.hasLeftwardBox = tree.hasLeftwardBox || span.Style.RightToLeft
			tree.isDecorated = tree.isDecorated || box.isDecorated()
			current = int32(len(tree.boxes))
			tree.boxes = append(tree.boxes, box)
		}
		tree.around[i] = current
		box := &tree.boxes[current]
		switch span.Kind {
		case Close, Suspend:
			box.last = int32(len(tree.boxes) - 1)
			current = box.parent
		case Enclosure:
			tree.boxes[0].Box = boxOfNode(span.Node)
		default:
		}
	}
	tree.boxes[0].last = int32(len(tree.boxes) - 1)
	return tree
}

// boxAround returns the index of a span's innermost box. The tree may be nil.
func (t *boxTree) boxAround(span int32) int32 {
	if t == nil {
		return 0
	}
	return t.around[span]
}

// holds reports whether a span lies within a box, at any depth.
func (t *boxTree) holds(box, span int32) bool {
	return box <= t.around[span] && t.around[span] <= t.boxes[box].last
}

func (b *inlineBox) isDecorated() bool {
	return b.IsPainted() || b.Effects != nil || b.Positioning().Scheme == content.Relative
}

// HasEdges reports whether a group's box takes room in a line. The box may be nil.
func HasEdges(box *content.Box) bool {
	if box == nil {
		return false
	}
	var none content.Length
	return box.Margin.Left != none || box.Border.Left.Width != none || box.Padding.Left != none ||
		box.Margin.Right != none || box.Border.Right.Width != none || box.Padding.Right != none
}

// isLeftEdge reports whether an edge of the box is at its left.
func (b *inlineBox) isLeftEdge(kind tokenKind) bool {
	return (kind == openToken) != b.style.RightToLeft
}

// edgeOf returns the margin of an edge's token, and its border and padding together.
func (s *Setting) edgeOf(tok *token) (margin, inset Pt) {
	box := &s.tree.boxes[s.tree.around[tok.span]]
	em, whole := box.style.Size, s.measure.percentBase()
	if box.isLeftEdge(tok.kind) {
		return box.Margin.Left.Resolve(em, whole), box.Padding.Left.Plus(box.Border.Left.Width).Resolve(em, whole)
	}
	return box.Margin.Right.Resolve(em, whole), box.Padding.Right.Plus(box.Border.Right.Width).Resolve(em, whole)
}

func (k tokenKind) isEdge() bool { return k == openToken || k == closeToken }

// boxEdge handles a span that opens or closes a box. Only a box that shows or takes room needs tokens.
func (t *tokenizer) boxEdge(span *Span) {
	index := t.tree.around[t.span]
	box := &t.tree.boxes[index]
	if span.Kind == Close || span.Kind == Suspend {
		t.outermost = min(t.outermost, box.parent)
	}
	if span.Kind != Open && span.Kind != Close || !HasEdges(box.Box) && !box.IsPainted() {
		return
	}
	if t.hasPendingSpace {
		t.flushSpace("")
		t.isAfterSpace = true
	}
	if span.Kind == Open {
		t.add(openToken, nil, never)
		return
	}
	t.add(closeToken, nil, never)
	// A box that ends with a line break does not start another line.
	if last := len(t.tokens) - 1; last > 0 && t.tokens[last-1].kind == newlineToken {
		t.tokens[last-1], t.tokens[last] = t.tokens[last], t.tokens[last-1]
	}
}

// breakBeforeEdges moves the place to break from a solid token to the boxes that open just before it, and returns the
// cost that is left for the token.
func (t *tokenizer) breakBeforeEdges(cost int16) int16 {
	first := len(t.tokens)
	for first > 0 && t.tokens[first-1].kind == openToken {
		first--
	}
	if first == len(t.tokens) {
		return cost
	}
	t.tokens[first].cost = cost
	return never
}

// lastBesidesEdges returns the kind of the last token that is no edge of a box. There must be one.
func (t *tokenizer) lastBesidesEdges() tokenKind {
	last := len(t.tokens) - 1
	for t.tokens[last].kind.isEdge() {
		last--
	}
	return t.tokens[last].kind
}

// dropSpacesAtEnd removes the spaces that only the edges of boxes follow.
func dropSpacesAtEnd(items []item) []item {
	end := len(items)
	for end > 0 && (items[end-1].kind.isEdge() || items[end-1].kind > newlineToken) {
		end--
	}
	edges := slices.DeleteFunc(items[end:], func(it item) bool { return !it.kind.isEdge() })
	return items[:end+len(edges)]
}

// moveEdgesOutward puts each edge of a reordered line at the far left or right of what its box has there.
func (s *Setting) moveEdgesOutward(items []item) {
	if !slices.ContainsFunc(items, func(it item) bool { return it.kind.isEdge() }) {
		return
	}
	leftmost, rightmost := s.tree.firstItems(slices.All(items)), s.tree.firstItems(slices.Backward(items))
	// An edge goes beside an item, and the further from it the further out its box is.
	type place struct{ item, beside int }
	places := make(map[*token]place, len(items))
	for i, it := range items {
		box := s.tree.around[it.span]
		outwardness := len(s.tree.boxes) - int(box)
		_, hasContent := leftmost[box]
		switch {
		case !it.kind.isEdge() || !hasContent:
			places[it.token] = place{i, 0}
		case s.tree.boxes[box].isLeftEdge(it.kind):
			places[it.token] = place{leftmost[box], -outwardness}
		default:
			places[it.token] = place{rightmost[box], outwardness}
		}
	}
	slices.SortStableFunc(items, func(a, b item) int {
		first, second := places[a.token], places[b.token]
		return cmp.Or(first.item-second.item, first.beside-second.beside)
	})
}

// firstItems returns, for each box, the index of the first of some items that it holds. Edges do not count, nor does a
// control character, which has no width and may lie far from the rest.
func (t *boxTree) firstItems(items iter.Seq2[int, item]) map[int32]int {
	firsts := map[int32]int{}
	for i, it := range items {
		for box := t.around[it.span]; box != 0 && !it.kind.isEdge() && it.Width != 0; box = t.boxes[box].parent {
			if _, isKnown := firsts[box]; isKnown {
				break
			}
			firsts[box] = i
		}
	}
	return firsts
}

func (it *item) isEdgeOf(tree *boxTree, box int32) bool {
	return it.kind.isEdge() && tree.around[it.span] == box
}
