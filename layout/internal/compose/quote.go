package compose

import (
	"math"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/display"
)

// quotation is a Ref that is being followed.
type quotation struct {
	ref   *content.Ref
	outer *quotation
	// nodes counts those of the outermost quotation.
	nodes *int
}

// unknown stands for what a reference cannot find.
const unknown = "??"

// quote calls use with the field that a reference names, as things stood at its label.
func (c *Composer) quote(n *content.Ref, use func(field content.Node)) {
	a := c.find(n.To, n)
	switch {
	case a == nil:
		c.reportDangling(n.To, n)
	case a.Label == nil || a.Label.Fields[n.Field] == nil:
		c.Report(diag.Warningf(n.Pos, "%q has no %s to refer to", n.To, n.Field))
	case c.in.quote.includes(n):
		c.Report(diag.Warningf(n.Pos, "the %s of %q refers to itself", n.Field, n.To))
	default:
		q, counters := &quotation{ref: n, outer: c.in.quote}, c.counters
		if q.outer == nil {
			q.nodes = new(int)
		} else {
			q.nodes = q.outer.nodes
		}
		c.in.quote, c.counters = q, a.counters
		use(a.Label.Fields[n.Field])
		c.in.quote, c.counters = q.outer, counters
		return
	}
	use(&content.Text{Meta: content.Meta{Pos: n.Pos}, Text: unknown})
}

func (q *quotation) includes(n *content.Ref) bool {
	for ; q != nil; q = q.outer {
		if q.ref.To == n.To && q.ref.Field == n.Field {
			return true
		}
	}
	return false
}

// largestQuotation, in nodes, stops titles that quote each other from doubling without end.
const largestQuotation = 10_000

func (c *Composer) countQuotedNode() {
	q := c.in.quote
	*q.nodes++
	if *q.nodes > largestQuotation {
		for q.outer != nil {
			q = q.outer
		}
		c.job.Abort(diag.Errorf(q.ref.Pos, "this reference quotes more than %d pieces of content", largestQuotation))
	}
}

// Bookmark is an entry of the outline. It gets its page from its event.
type Bookmark struct {
	Title string
	Level int
	pos   diag.Pos
}

// Position returns the bookmark's place in the source.
func (b *Bookmark) Position() diag.Pos { return b.pos }

func (fm *flowMaker) bookmark(n *content.Bookmark) {
	if fm.in.purpose == detached {
		return
	}
	for e := fm.in.element; e != nil; e = e.Parent {
		if e.Role == display.RoleHeading {
			e.Level = uint8(min(max(n.Level, 1), math.MaxUint8))
			break
		}
	}
	var title strings.Builder
	fm.writePlain(&title, n.Title)
	text := strings.ReplaceAll(title.String(), "\u00ad", "")
	if strings.TrimSpace(text) == "" && fm.root.CSSModel {
		return // It has only told a heading its level.
	}
	fm.mark(&Bookmark{Title: strings.Join(strings.Fields(text), " "), Level: n.Level, pos: n.Pos}, n)
}

// writePlain writes the text that a node would show in its own place.
func (c *Composer) writePlain(out *strings.Builder, node content.Node) {
	if node == nil {
		return
	}
	c.descend(node)
	var children []content.Node
	switch n := node.(type) {
	case *content.Text:
		out.WriteString(n.Text)
	case *content.DropCap:
		out.WriteString(n.Text)
	case *content.Image:
		out.WriteString(n.Alt)
	case *content.Formula:
		out.WriteString(formula.Spell(n.Root))
	case *content.Count:
		out.WriteString(n.Numerals.Format(c.counters.value(n.Counter)))
	case *content.Ref:
		c.quote(n, func(field content.Node) { c.writePlain(out, field) })
	case *content.Glue, *content.LineBreak:
		out.WriteByte(' ')
	case *content.Group:
		children = n.Children
	case *content.Ruby:
		for _, pair := range n.Pairs {
			children = append(children, pair.Base)
		}
	case *content.Link:
		children = n.Children
	case *content.InlineBox:
		children = n.Children
	case *content.Block:
		out.WriteByte(' ')
		children = n.Children
		defer out.WriteByte(' ')
	}
	for _, child := range children {
		c.writePlain(out, child)
	}
	c.depth--
}
