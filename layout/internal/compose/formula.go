package compose

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/mathset"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

func (c *Composer) setter(n *content.Formula) *mathset.Setter {
	// Insets change from walk to walk, and may hold formulas, so theirs is neither remembered nor shared.
	if len(n.Insets) > 0 {
		return mathset.NewSetter(c)
	}
	if c.formulas == nil {
		c.formulas = mathset.NewSetter(c)
	}
	return c.formulas
}

// isTooTallForLine reports whether a formula would take most of a page. It is then displayed, so that it can be split.
func (c *Composer) isTooTallForLine(pieces []mathset.Piece) bool {
	const mostOfPage, alwaysFits = 0.6, 5
	var tallest Pt
	for i := range pieces {
		tallest = max(tallest, pieces[i].Height())
	}
	if tallest <= alwaysFits*c.root.Leading() || c.in.inRuby || c.in.measuring {
		return false
	}
	_, depth := Master(c.master).TextArea(false, c.root.Size, c.root.Leading())
	return tallest > mostOfPage*depth
}

// formula adds a formula to the line. To the words that it touches it is a letter, so "$n$th" stays whole.
func (fm *flowMaker) formula(s *style.Computed, n *content.Formula, pieces []mathset.Piece) {
	fm.anchor(&n.Meta)
	defer fm.Leave(fm.enterLine(display.RoleFormula, &n.Meta, s))
	fm.describe(n.Source)
	for i := range pieces {
		piece := &pieces[i]
		if i > 0 {
			fm.addSpan(inline.Span{Kind: inline.Control, Style: s, Node: &piece.Penalty})
			fm.addSpan(inline.Span{Kind: inline.Control, Style: s, Node: &piece.Glue})
		}
		fm.addSpan(inline.Span{Kind: inline.Embedded, Style: s, Text: "x", Node: n, Object: piece})
	}
}

func (fm *flowMaker) display(s *style.Computed, n *content.Formula) {
	fm.anchor(&n.Meta)
	element, outer := fm.Enter(display.RoleFormula, &n.Meta, s)
	defer fm.Leave(outer)
	fm.describe(n.Source)
	numbers := make([]*galley.Flow, len(n.Numbers))
	for i, number := range n.Numbers {
		if number != nil {
			numbers[i] = fm.Composer.Flow(s, []content.Node{number})
		}
	}
	// Those in the body are set on all processors, together with its paragraphs.
	mayWait := fm.in.paged && len(n.Insets) == 0
	lines := fm.setter(n).Display(n, s, numbers, mayWait)
	fm.Add(&galley.LineGroup{Content: lines, Tag: display.Tag{Element: element}, IsNumbered: fm.numbersLines(s)})
}
