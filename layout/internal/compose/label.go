package compose

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// Anchor is a place that can be referred to. It gets its page from its event.
type Anchor struct {
	ID string
	// Label is nil for a mere ID.
	Label *content.Label
	// StandIn is the id whose place to take, if the anchor is in an alternative that is not printed.
	StandIn string

	pos      diag.Pos
	counters counters
	// areaBefore is the walk's textArea when it came here.
	areaBefore Pt
}

// Position returns the anchor's place in the source.
func (a *Anchor) Position() diag.Pos { return a.pos }

// labelIndex is the anchors that one walk found.
type labelIndex struct {
	anchors map[string]*Anchor
	entries map[string][]content.Entry
}

func newLabelIndex() *labelIndex {
	return &labelIndex{anchors: map[string]*Anchor{}, entries: map[string][]content.Entry{}}
}

// sameLabel allows for content that is built anew, and yet says the same.
func sameLabel(a, b *content.Label) bool { return a == b || reflect.DeepEqual(a, b) }

func sameEntries(a, b []content.Entry) bool {
	return slices.EqualFunc(a, b, func(a, b content.Entry) bool { return a.ID == b.ID && sameLabel(a.Label, b.Label) })
}

func (x *labelIndex) equal(other *labelIndex) bool {
	return maps.EqualFunc(x.entries, other.entries, sameEntries) &&
		maps.EqualFunc(x.anchors, other.anchors, func(a, b *Anchor) bool {
			return sameLabel(a.Label, b.Label) && slices.Equal(a.counters.all, b.counters.all)
		})
}

// guessedRight reports whether the walk would come out the same with what it has found.
func (c *Composer) guessedRight() bool {
	if slices.ContainsFunc(c.presumed, func(id string) bool { return c.index.anchors[id] == nil }) {
		return false
	}
	return c.firstGuess == nil || c.previous != nil && c.index.equal(c.previous)
}

// Anchors returns every anchor of the document, in no order.
func (c *Composer) Anchors() iter.Seq[*Anchor] { return maps.Values(c.index.anchors) }

// wholeIndex returns the best index of the whole document so far, for a node that depends on it.
func (c *Composer) wholeIndex(asker content.Node) *labelIndex {
	if c.firstGuess == nil {
		c.firstGuess = asker
	}
	if c.previous == nil {
		return &labelIndex{}
	}
	return c.previous
}

// find returns the anchor with an id, or nil.
func (c *Composer) find(id string, asker content.Node) *Anchor {
	if a := c.index.anchors[id]; a != nil {
		return a
	}
	return c.wholeIndex(asker).anchors[id]
}

// exists reports whether an id is in the document, and warns if not. The first walk takes it on
// trust, so that a link to a later page does not cost a second.
func (c *Composer) exists(id string, asker content.Node) bool {
	switch {
	case c.in.measuring || c.index.anchors[id] != nil:
	case c.previous == nil:
		c.presumed = append(c.presumed, id)
	case c.find(id, asker) == nil:
		c.reportDangling(id, asker)
		return false
	}
	return true
}

func (c *Composer) reportDangling(id string, asker content.Node) {
	d := diag.Warningf(asker.Info().Pos, "nothing in the document has the id %q", id)
	// Each suggestion looks at every id.
	const mostSuggestions = 50
	if c.previous != nil && len(c.faults) < mostSuggestions {
		d.Hint = diag.Suggest(id, slices.Values(slices.Sorted(maps.Keys(c.previous.anchors))))
	}
	c.Report(d)
}

// anchor makes the current place the target of a node's id, if it has one.
func (fm *flowMaker) anchor(m *content.Meta) {
	if m.ID == "" || fm.in.quote != nil || fm.in.purpose == detached {
		return
	}
	a := &Anchor{ID: m.ID, pos: m.Pos}
	if fm.in.purpose == alternative || fm.claim(a) {
		fm.markAs(inline.Lead, a, m)
	}
}

// claim enters an anchor in the index, unless its id is taken.
func (c *Composer) claim(a *Anchor) bool {
	first := c.index.anchors[a.ID]
	switch {
	case first == nil:
	case first.pos == a.pos && first.Label == nil && a.Label != nil:
		// An element's content has its id, and so does the label that the element's rule made. They are one target,
		// and the label says more of it. The first anchor is in the flow already, so it gets a name that nothing uses.
		first.ID = " content of " + first.ID
	case first.pos == a.pos && first.Label != nil && a.Label == nil:
		return false
	default:
		c.Report(diag.Warningf(a.pos, "the id %q is used twice; references lead to the first", a.ID).
			WithNote(first.pos, "first used here"))
		return false
	}
	a.areaBefore = c.textArea
	a.StandIn, c.index.anchors[a.ID] = c.in.standIn, a
	return true
}

func (fm *flowMaker) label(n *content.Label) {
	a := &Anchor{ID: n.ID, Label: n, pos: n.Pos, counters: fm.counters.snapshot()}
	entries := fm.index.entries[n.Kind]
	switch fm.in.purpose {
	case detached:
		return
	case alternative:
		if i := slices.IndexFunc(entries, func(e content.Entry) bool { return e.Label == n }); i >= 0 {
			a.ID = entries[i].ID
		}
		if a.ID == "" {
			return
		}
	case printing:
		if a.ID == "" || !fm.claim(a) {
			// No id of a source begins with a space.
			a.ID = " " + n.Kind + " " + strconv.Itoa(len(entries)+1)
			fm.claim(a)
		}
		fm.index.entries[n.Kind] = append(entries, content.Entry{ID: a.ID, Label: n})
	}
	fm.mark(a, n)
}
