package inline

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// isPartOfText reports whether a span's glyphs belong to its line's passage.
// A box or a drawing has passages of its own.
func (s *Span) isPartOfText() bool {
	switch s.Node.(type) {
	case *content.Formula, *content.Ruby:
		return true
	default:
		return s.Kind != Embedded
	}
}

// addPassages is Draw for a list that asks only where text is.
func (l *Line) addPassages(list *display.List, x, y Pt) {
	s := l.setting
	first, last, ok := l.spanRange()
	if !ok {
		return
	}
	var above, below Pt
	var hasText, hasBoxes bool
	// A line that is too long has a fault among its events.
	mayLeaveSlot := len(l.Events) > 0 || l.overflows
	for i := first; i <= last; i++ {
		span := &s.spans[i]
		switch {
		case span.Kind >= Mark:
		case span.Kind == Embedded && !span.isPartOfText():
			hasBoxes = true
		case span.Style.Overlap:
		default:
			spanAbove, spanBelow := s.reach(i)
			var raise Pt
			if span.Kind != Embedded {
				raise = l.raiseOfSpan(i)
			}
			above = max(above, spanAbove+raise)
			below = max(below, spanBelow-raise)
			hasText = true
			mayLeaveSlot = mayLeaveSlot || span.pullsBack()
		}
	}

	baseline := y + l.Above
	left := x + l.slot.X
	right := x + l.slot.X + l.slot.Width
	if hasBoxes || mayLeaveSlot {
		left, right = l.addBoxes(list, x, baseline)
	}
	if hasText && left < right {
		bounds := display.Rect{X: left, Y: baseline - above, Width: right - left, Height: above + below}
		list.AddPassage(display.Passage{
			Bounds: bounds, Text: l, At: display.Point{X: x, Y: y}, IsStyled: s.Style.CSSModel,
		})
	}
}

// reach returns how far a span's glyphs stand above and below the line's baseline.
func (s *Setting) reach(index int32) (above, below Pt) {
	span := &s.spans[index]
	if span.Kind == Embedded {
		o := &s.objects[index]
		if o.reading == nil {
			return o.above, o.frame.Height - o.above
		}
		_, below = span.Style.EmSquare()
		return span.Object.(*Ruby).top(), below
	}
	return span.Style.EmSquare()
}

// blankBelow returns how much of a line's height is left under its glyphs. For nil, that is of a line of plain text.
func (s *Setting) blankBelow(l *Line) Pt {
	_, deepest := s.Style.EmSquare()
	if l == nil {
		return s.Style.Below() - deepest
	}
	first, last, ok := l.spanRange()
	for i := first; ok && i <= last; i++ {
		if s.spans[i].Kind < Mark {
			_, below := s.reach(i)
			deepest = max(deepest, below)
		}
	}
	return l.Below - deepest
}

// pullsBack reports whether a span is glue of negative width.
func (s *Span) pullsBack() bool {
	if s.Kind != Control {
		return false
	}
	glue, ok := s.Node.(*content.Glue)
	return ok && (glue.Width.Pt < 0 || glue.Width.Em < 0 || glue.Width.Percent < 0)
}

// addBoxes adds the passages of the line's boxes and drawings, and returns the edges of the rest of it.
func (l *Line) addBoxes(list *display.List, x, baseline Pt) (left, right Pt) {
	s := l.setting
	b := s.factory.takeBuffers()
	defer s.factory.releaseBuffers(b)
	l.withTokens(b).arrange(b, x)

	left = frame.Unlimited
	right = -frame.Unlimited
	for i := range b.items {
		it := &b.items[i]
		switch {
		case it.kind == objectToken && !s.spans[it.span].isPartOfText():
			o := &s.objects[it.span]
			if !s.spans[it.span].Style.Overlap {
				o.frame.Draw(list, it.x, baseline-o.above)
			}
		case it.kind <= kernToken || it.kind == glueToken:
			left = min(left, it.x)
			right = max(right, it.x+it.Width)
		}
	}
	return left, right
}

// AddPassage is Draw for a list that asks only where text is. The holder must be able to draw the phrase later.
func (p *Phrase) AddPassage(list *display.List, x, y Pt, holder display.Text) {
	if p.Style.Overlap {
		return
	}
	above, below := p.Style.EmSquare()
	bounds := display.Rect{X: x, Y: y + p.Style.Above() - above, Width: p.Width, Height: above + below}
	list.AddPassage(display.Passage{
		Bounds: bounds, Text: holder, At: display.Point{X: x, Y: y}, IsStyled: p.Style.CSSModel,
	})
}
