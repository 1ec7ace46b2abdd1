package inline

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// This file gives lines their heights under the CSS model, as section 10.8 of CSS 2.1 does. Each box and object is
// aligned with the box around it, and the line is as tall as they all need. One that is aligned with the top or the
// bottom of the line is called pinned: it and what it holds get their place only once the rest have theirs.

// alignment is where the baseline of a box or an object lies.
type alignment struct {
	// raise is its height over the baseline of the line, or of what is pinned.
	raise Pt
	// pinned is the span of the innermost box or object that is pinned, or unpinned.
	pinned int32
}

const unpinned = -1

// pin is something pinned in the line that starts at a position.
type pin struct {
	line Position
	span int32
}

// alignBoxes aligns the boxes, and the objects among some spans, whose frames have been set.
func (s *Setting) alignBoxes(spans spanRange) {
	if s.tree != nil && s.tree.alignments != nil {
		s.alignments = s.tree.alignments
	} else if s.tree != nil {
		s.alignments = make([]alignment, len(s.tree.boxes))
		s.alignments[0].pinned = unpinned
		for i := 1; i < len(s.tree.boxes); i++ {
			box := &s.tree.boxes[i]
			s.alignments[i] = s.align(box.span, box.parent, box.style.Strut(), box.VAlign)
		}
		s.tree.alignments = s.alignments
	}
	for i := spans.first; i < min(spans.end, len(s.objects)); i++ {
		if o := &s.objects[i]; o.frame != nil && s.Style.CSSModel {
			o.alignment = s.align(int32(i), s.tree.boxAround(int32(i)), o.extent(), o.align)
		}
	}
}

func (o *object) extent() style.Extent {
	return style.Extent{Above: o.above, Below: o.frame.Height - o.above}
}

// baselineOf returns the depth at which an object meets the baseline under the CSS model.
func baselineOf(span *Span, f *frame.Frame) Pt {
	box := boxOfNode(span.Node)
	baseline := f.Baseline
	if node, ok := span.Node.(*content.InlineBox); ok && !box.IsContainer() && !node.IsTable() {
		baseline = f.LastBaseline
		if box.Effects.Clips() {
			baseline = 0
		}
	}
	if baseline == 0 {
		return f.Height
	}
	return baseline
}

func (s *Setting) alignmentOf(box int32) alignment {
	if s.alignments == nil {
		return alignment{pinned: unpinned}
	}
	return s.alignments[box]
}

// align places the box or the object of a span within a box.
func (s *Setting) align(span, within int32, own style.Extent, how content.VAlign) alignment {
	outer := s.Style
	if s.tree != nil {
		outer = s.tree.boxes[within].style
	}
	a := s.alignmentOf(within)
	text := outer.ContentArea(outer.Font.Face)
	switch how {
	case content.Top, content.Bottom:
		if s.Style.CSSModel {
			return alignment{pinned: span}
		}
	case content.Middle:
		a.raise += (outer.Scale(outer.Font.Face.Metrics.XHeight) - own.Above + own.Below) / 2
	case content.TextTop:
		a.raise += text.Above - own.Above
	case content.TextBottom:
		a.raise += own.Below - text.Below
	// CSS leaves these two open, and the figures are those of browsers.
	case content.Raised:
		a.raise += outer.Size/3 + style.Pixel
	case content.Lowered:
		a.raise -= outer.Size/5 + style.Pixel
	case content.Baseline:
		ownStyle := s.spans[span].Style
		a.raise += boxOfNode(s.spans[span].Node).Shift.Resolve(ownStyle.Size, ownStyle.Leading())
	}
	return a
}

// lineExtents is the room that the parts of a line need.
type lineExtents struct {
	// rest is that of all that is not pinned.
	rest style.Extent
	// pinned is indexed by span, and order has its keys.
	pinned map[int32]*style.Extent
	order  []int32
}

// noExtent is covered by any other.
var noExtent = style.Extent{Above: -frame.Unlimited, Below: -frame.Unlimited}

func (e *lineExtents) cover(own style.Extent, a alignment) {
	if a.pinned == unpinned {
		e.rest.Cover(own, a.raise)
		return
	}
	if e.pinned == nil {
		e.pinned = map[int32]*style.Extent{}
	}
	if e.pinned[a.pinned] == nil {
		e.pinned[a.pinned] = new(noExtent)
		e.order = append(e.order, a.pinned)
	}
	e.pinned[a.pinned].Cover(own, a.raise)
}

// setHeight finds the extent of a line, and the final places of its objects. The next line starts at a position.
func (s *Setting) setHeight(line *Line, next Position) {
	e := lineExtents{rest: noExtent}
	s.coverTokens(&e, line)
	isEmpty := e.rest == noExtent && e.pinned == nil
	if s.Style.Quirks == content.NoQuirks || isEmpty {
		s.coverStruts(&e, line.Start, next)
	}
	if e.rest == noExtent {
		e.rest = style.Extent{}
	}

	isAtTop := func(span int32) bool {
		if s.spans[span].Kind == Embedded {
			return s.objects[span].align == content.Top
		}
		return boxOfNode(s.spans[span].Node).VAlign == content.Top
	}
	for _, span := range e.order {
		height := e.pinned[span].Above + e.pinned[span].Below
		if isAtTop(span) {
			e.rest.Below = max(e.rest.Below, height-e.rest.Above)
		} else {
			e.rest.Above = max(e.rest.Above, height-e.rest.Below)
		}
	}
	line.Above, line.Below = e.rest.Above, e.rest.Below
	for _, span := range e.order {
		if s.pins == nil {
			s.pins = map[pin]Pt{}
		}
		raise := e.pinned[span].Below - line.Below
		if isAtTop(span) {
			raise = line.Above - e.pinned[span].Above
		}
		s.pins[pin{line.Start, span}] = raise
	}
	for i := line.Start.token; i < line.end.token && s.objects != nil; i++ {
		if tok := &s.tokens[i]; tok.kind == objectToken {
			o := &s.objects[tok.span]
			o.above += line.raiseOf(o.alignment)
		}
	}
}

// coverTokens makes room for a line's text and objects.
func (s *Setting) coverTokens(e *lineExtents, line *Line) {
	end := line.end.token
	if line.end.offset > 0 {
		end++
	}
	coveredSpan := int32(-1)
	for i := line.Start.token; i < end; i++ {
		tok := &s.tokens[i]
		own := s.spans[tok.span].Style
		if tok.kind == objectToken {
			o := &s.objects[tok.span]
			e.cover(o.extent(), o.alignment)
			continue
		}
		a := s.alignmentOf(s.tree.boxAround(tok.span))
		a.raise += own.Raise
		if tok.span != coveredSpan {
			coveredSpan = tok.span
			e.cover(own.Strut(), a)
		}
		if tok.kind == wordToken && own.HasNormalLeading() && !own.Vertical {
			for r := range tok.word.Runs {
				if face := tok.word.Runs[r].Face; face != own.Font.Face {
					e.cover(own.NormalStrut(face), a)
				}
			}
		}
	}
}

// coverStruts makes room for every box that has a part between two positions, whether or not it has text there.
func (s *Setting) coverStruts(e *lineExtents, from, to Position) {
	e.cover(s.Style.Strut(), s.alignmentOf(0))
	if s.tree == nil {
		return
	}
	first, end := int32(0), int32(len(s.spans))
	if from != (Position{}) && int(from.token) < len(s.tokens) {
		first = s.tokens[from.token].span
	}
	if int(to.token) < len(s.tokens) || s.isCutShort {
		end = s.tokens[max(to.token-1, 0)].span + 1
	}
	for box := s.tree.around[first]; box != 0; box = s.tree.boxes[box].parent {
		e.cover(s.tree.boxes[box].style.Strut(), s.alignments[box])
	}
	for i := first; i < end; i++ {
		if span := &s.spans[i]; span.Kind == Open || span.Kind == Reopen {
			e.cover(span.Style.Strut(), s.alignments[s.tree.around[i]])
		}
	}
}

// raiseOf returns the height of something's baseline over the line's.
func (l *Line) raiseOf(a alignment) Pt {
	if a.pinned == unpinned {
		return a.raise
	}
	return a.raise + l.setting.pins[pin{l.Start, a.pinned}]
}

// raiseOfSpan is raiseOf for the box around a span.
func (l *Line) raiseOfSpan(span int32) Pt {
	s := l.setting
	if s.tree == nil {
		return 0
	}
	return l.raiseOf(s.alignments[s.tree.around[span]])
}
