package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Numbering is where everything fell when the pages were last filled.
type Numbering struct {
	Pages  []Folio
	Places map[string]display.Destination
	// Ranks has, for the id of each label, its number among those of its kind on its page.
	Ranks map[string]int
}

// Folio is the number of a page, and the last before the numbering restarts.
type Folio struct{ Label, Total display.PageLabel }

// Late is page numbers that were printed before they were known. Its event tells whether they are right.
type Late struct {
	node content.Node
	// serial counts the late values of a walk from 1. It is 0 in detached content.
	serial int
	shown  string
}

// Position returns the reference's place in the source.
func (l *Late) Position() diag.Pos { return l.node.Info().Pos }

type lateValues struct {
	numbering *Numbering
	// pages holds the page of each PageNumber by its serial.
	pages map[int]int
	// widest is nil until values may only grow.
	widest map[int]string
}

// Learn gives later walks the page numbers to print.
func (c *Composer) Learn(n *Numbering) { c.late.numbering = n }

// Widen makes each late value keep the most room that it has had from now on, so that it cannot
// push its target to and fro for ever.
func (c *Composer) Widen() {
	if c.late.widest == nil {
		c.late.widest = map[int]string{}
	}
}

// Check returns a diagnostic if a late value on a page is wrong by the numbering last learnt.
func (c *Composer) Check(l *Late, page int) *diag.Diagnostic {
	if _, own := l.node.(*content.PageNumber); own {
		if c.late.pages == nil {
			c.late.pages = map[int]int{}
		}
		c.late.pages[l.serial] = page
	}
	right := joinTexts(c.late.numbering.texts(l.node, page))
	if right == l.shown {
		return nil
	}
	return diag.Errorf(l.Position(), "this page number does not settle: with %s printed here, it comes out as %s",
		l.shown, right).
		WithHint("reword the text near it, or near what it refers to")
}

// numberText is a part of a late value, with the id that it links to if it has a link of its own.
type numberText struct {
	text, to string
	// tied parts stay on the line of the one before.
	tied bool
}

func joinTexts(parts []numberText) string {
	var text strings.Builder
	for _, p := range parts {
		text.WriteString(p.text)
	}
	return text.String()
}

// texts returns what a node should print on a page. Without a numbering it is a guess at the width.
func (n *Numbering) texts(node content.Node, page int) []numberText {
	if n == nil {
		return []numberText{{text: "00"}}
	}
	switch node := node.(type) {
	case *content.PageNumber:
		folio := n.Pages[min(page, len(n.Pages)-1)]
		switch {
		case node.Total && node.Format != nil:
			return []numberText{{text: node.Format(len(n.Pages))}}
		case node.Total:
			return []numberText{{text: folio.Total.String()}}
		}
		return folio.written(node.Format)
	case *content.PageRef:
		if node.CountsOnPage {
			return Folio{Label: display.PageLabel{Number: n.Ranks[node.To]}}.written(node.Format)
		}
		if place, ok := n.Places[node.To]; ok {
			return n.Pages[place.Page].written(node.Format)
		}
	case *content.PageList:
		if parts := n.list(node); parts != nil {
			return parts
		}
	}
	return []numberText{{text: unknown}}
}

// written returns a page's number in its own numerals, unless a format is given.
func (f Folio) written(format func(int) string) []numberText {
	if format != nil {
		return []numberText{{text: format(f.Label.Number)}}
	}
	return []numberText{{text: f.Label.String()}}
}

// pageRange is consecutive pages, with an id at either end.
type pageRange struct {
	first, last int
	from, to    string
}

func (n *Numbering) list(node *content.PageList) (parts []numberText) {
	var stretches []pageRange
	add := func(from, to string) {
		first, hasFirst := n.Places[from]
		last, hasLast := n.Places[to]
		switch {
		case !hasFirst:
		case !hasLast:
			stretches = append(stretches, pageRange{first.Page, first.Page, from, from})
		case last.Page < first.Page:
			stretches = append(stretches, pageRange{last.Page, first.Page, to, from})
		default:
			stretches = append(stretches, pageRange{first.Page, last.Page, from, to})
		}
	}
	for _, id := range node.To {
		add(id, id)
	}
	for _, ends := range node.Ranges {
		add(ends[0], ends[1])
	}
	slices.SortStableFunc(stretches, func(a, b pageRange) int { return cmp.Compare(a.first, b.first) })
	for i := 0; i < len(stretches); {
		s := stretches[i]
		for i++; i < len(stretches) && n.continues(s.last, stretches[i].first); i++ {
			if stretches[i].last > s.last {
				s.last, s.to = stretches[i].last, stretches[i].to
			}
		}
		if parts != nil {
			parts = append(parts, numberText{text: cmp.Or(node.Separator, ", ")})
		}
		parts = append(parts, numberText{text: n.Pages[s.first].Label.String(), to: s.from})
		if s.last > s.first {
			parts = append(parts, numberText{text: cmp.Or(node.Dash, "–"), tied: true},
				numberText{n.Pages[s.last].Label.String(), s.to, true})
		}
	}
	return parts
}

// continues reports whether a page lies within a stretch that ends at last, or bears the next number.
func (n *Numbering) continues(last, page int) bool {
	next := n.Pages[last].Label
	next.Number++
	return page <= last || page == last+1 && n.Pages[page].Label == next
}

func (fm *flowMaker) pageNumbers(s *style.Computed, node content.Node) {
	if !fm.checkTargets(node) {
		return
	}
	late := &Late{node: node}
	if fm.in.purpose != detached {
		fm.lateCount++
		late.serial = fm.lateCount
	}
	numbering, page := fm.late.numbering, fm.late.pages[late.serial]
	if fm.in.page != nil {
		page = fm.in.page.Index
	} else if fm.in.measuring {
		numbering = nil
	}
	parts := numbering.texts(node, page)
	if ref, isRef := node.(*content.PageRef); isRef && numbering == nil && !fm.in.measuring && !ref.CountsOnPage {
		parts[0].text = fm.guessPage(ref.To)
	}
	late.shown = joinTexts(parts)
	start, outer := len(fm.spans), fm.in.link
	for _, p := range parts {
		if p.tied {
			fm.spans = append(fm.spans, inline.Span{
				Kind: inline.Control, Style: s, Node: &content.Penalty{Cost: content.NeverBreak},
			})
		}
		if p.to != "" && fm.in.quote == nil {
			fm.in.link = &content.Link{To: p.to}
		}
		fm.text(s, p.text, node)
		fm.in.link = outer
	}
	if fm.late.widest != nil && late.serial != 0 {
		if old := fm.late.widest[late.serial]; advance(s, old) > advance(s, late.shown) {
			fm.addSpan(inline.Span{
				Kind: inline.Reserve, Style: s, Text: old, Node: node, Covers: int32(len(fm.spans) - start),
			})
		} else {
			fm.late.widest[late.serial] = late.shown
		}
	}
	if fm.in.page == nil {
		fm.mark(late, node)
	}
}

// guessPage returns as many zeros as the number of an id's page is likely to have digits, and at least two. Where all
// the guesses are as wide as the numbers, the lines stay as they were, and the pages need not be searched for again.
func (c *Composer) guessPage(id string) string {
	target := c.index.anchors[id]
	if target == nil && c.previous != nil {
		target = c.previous.anchors[id]
	}
	area := c.textArea // A target that has not been met lies no earlier than this.
	if target != nil {
		area = target.areaBefore
	}
	measure, depth := Master(c.master).TextArea(false, c.root.Size, c.root.Leading())
	switch page := area / max(measure*depth, 1); {
	case page < 100:
		return "00"
	case page < 1000:
		return "000"
	default:
		return "0000"
	}
}

// checkTargets warns of the ids that a node names in vain, and reports whether it prints anything.
func (fm *flowMaker) checkTargets(node content.Node) bool {
	switch n := node.(type) {
	case *content.PageRef:
		fm.exists(n.To, n)
	case *content.PageList:
		for _, id := range n.To {
			fm.exists(id, n)
		}
		for _, ends := range n.Ranges {
			fm.exists(ends[0], n)
			fm.exists(ends[1], n)
		}
		return len(n.To)+len(n.Ranges) > 0
	}
	return true
}

// advance is the width of text, or 0 if the font is damaged, which the line that shows it reports.
func advance(s *style.Computed, text string) Pt {
	shaped, err := s.Shaper.Shape(text)
	if err != nil {
		return 0
	}
	return s.Scale(shaped.Advance)
}
