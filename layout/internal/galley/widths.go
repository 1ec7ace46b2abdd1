package galley

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Widths returns the range of widths that the flow can use.
func (f *Flow) Widths() frame.Widths {
	// A line asks each of its inline boxes twice, so nested ones would otherwise take exponential time.
	if !f.hasWidths {
		f.widths = widthsOf(f.entries)
		f.hasWidths = true
	}
	return f.widths
}

// widthsOf returns the widths of some entries, which may start or end within a box.
func widthsOf(entries []entry) frame.Widths {
	// inner is for the innermost open box so far, and outer is a stack of the same for the boxes around it.
	var inner widthsSoFar
	var outer []widthsSoFar
	for _, e := range entries {
		switch part := e.part.(type) {
		case boxStart:
			inner.clear(e.box.clears())
			outer = append(outer, inner)
			inner = widthsSoFar{}
		case boxEnd:
			box := e.box.outerWidths(inner.Widths)
			inner = widthsSoFar{}
			if last := len(outer) - 1; last >= 0 {
				inner = outer[last]
				outer = outer[:last]
			}
			if !e.box.IsFlowRoot && !e.box.Effects.Clips() && !e.box.IsContainer() {
				inner.clear(content.BothFlanks)
			}
			inner.addBesideFloats(box)
		case *FloatBox:
			inner.addFloat(part)
		case Mark, *AbsoluteBox:
		default:
			inner.addBesideFloats(e.part.widths())
		}
	}
	for _, w := range outer {
		inner.Cover(w.Widths)
	}
	return inner.Widths
}

// widthsSoFar is the widths of a box's content up to some point.
type widthsSoFar struct {
	frame.Widths
	// left and right are what the floats take that the next thing would stand beside, if no line were wrapped.
	left, right Pt
}

func (w *widthsSoFar) clear(flanks content.Flank) {
	if flanks&content.LeftFlank != 0 {
		w.left = 0
	}
	if flanks&content.RightFlank != 0 {
		w.right = 0
	}
}

func (w *widthsSoFar) addFloat(float *FloatBox) {
	w.clear(float.position().Clear)
	widths := float.widths()
	if float.position().Float == content.LeftFlank {
		w.left += widths.Max
	} else {
		w.right += widths.Max
	}
	widths.Max = w.left + w.right
	w.Cover(widths)
}

func (w *widthsSoFar) addBesideFloats(widths frame.Widths) {
	widths.Max += w.left + w.right
	w.Cover(widths)
	w.clear(content.BothFlanks)
}

func (d *declaredBox) contentWidths() frame.Widths {
	if d.widths == nil {
		d.widths = new(widthsOf(d.entries))
	}
	return *d.widths
}

// outerWidths returns the widths of the box, with its margins, given those of its content.
// Percentages count as nothing, since the width that they refer to is not known yet.
func (d *declaredBox) outerWidths(inner frame.Widths) frame.Widths {
	if d.isSizedByCSS() {
		z := d.newSizer(content.Opt[Pt]{}, frame.Room{})
		return z.outerWidths(inner)
	}
	margin := d.resolveSides(d.Margin, 0)
	extra := margin.Left + margin.Right
	if !d.Width.IsZero() && d.Width.Percent == 0 {
		width := d.Width.Resolve(d.em, 0) + extra
		return frame.Widths{Min: width, Max: width}
	}
	padding := d.resolveSides(d.Padding, 0)
	border := d.borderWidths()
	extra += padding.Left + padding.Right + border.Left + border.Right + d.markerRoom(0)
	return inner.Plus(extra)
}

// DecimalPoint returns the width of the flow up to the decimal sign of its number, or to where that
// would be. It reports false unless the flow is one line with a number in it.
func (f *Flow) DecimalPoint(sign string) (width Pt, found bool) {
	for _, e := range f.entries {
		switch part := e.part.(type) {
		case Mark, boxStart, boxEnd:
		case *Paragraph:
			if found {
				return 0, false
			}
			part.await()
			width, found = part.Text.DecimalPoint(sign)
			if !found {
				return 0, false
			}
		default:
			return 0, false
		}
	}
	return width, found
}

// widthless is embedded by parts that need no width.
type widthless struct{}

func (widthless) widths() frame.Widths { return frame.Widths{} }
