package galley

import (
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
	var inner frame.Widths
	var outer []frame.Widths
	for _, e := range entries {
		switch e.part.(type) {
		case boxStart:
			outer = append(outer, inner)
			inner = frame.Widths{}
		case boxEnd:
			inner = e.box.outerWidths(inner)
			if last := len(outer) - 1; last >= 0 {
				inner.Cover(outer[last])
				outer = outer[:last]
			}
		default:
			inner.Cover(e.part.widths())
		}
	}
	for _, w := range outer {
		inner.Cover(w)
	}
	return inner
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
