package svg

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// length is in user units, or else a share of a whole.
type length struct {
	value   display.Pt
	isShare bool
}

func (l length) of(whole display.Pt) display.Pt {
	if l.isShare {
		return l.value * whole
	}
	return l.value
}

// quantity reads a number that is not beyond all bounds, and what follows it.
func quantity(text string) (n float64, unit string, ok bool) {
	n, unit, ok = css.ParseDimension(text)
	if math.Abs(n) > farthest {
		return 0, "", false
	}
	return n, unit, ok
}

// parseLength gives user units, which are CSS's pixels.
func parseLength(text string, em display.Pt) (length, bool) {
	n, unit, ok := quantity(text)
	switch unit {
	case "%":
		return length{value: display.Pt(n / 100), isShare: true}, ok
	case "em":
		return length{value: display.Pt(n) * em}, ok
	case "ex", "ch":
		return length{value: display.Pt(n) * em / 2}, ok
	case "rem":
		return length{value: display.Pt(n) * mediumFont}, ok
	}
	pixels, isAbsolute := css.Convert(n, cmp.Or(unit, "px"), "px")
	return length{value: display.Pt(pixels)}, ok && isAbsolute
}

func parseLengths(text string, em display.Pt) (all []length, ok bool) {
	for _, part := range css.Split(text, separators) {
		l, ok := parseLength(part, em)
		if !ok {
			return nil, false
		}
		all = append(all, l)
	}
	return all, true
}

// parseShare reads a number or a percentage, and keeps it from 0 to 1.
func parseShare(text string) (float64, bool) {
	n, unit, ok := quantity(text)
	if unit == "%" {
		n /= 100
	}
	return min(max(n, 0), 1), ok && (unit == "" || unit == "%")
}

func parseDegrees(text string) (float64, bool) {
	n, unit, ok := quantity(text)
	i := slices.Index([]string{"", "deg", "grad", "rad", "turn"}, unit)
	return n * [...]float64{1, 1, 0.9, 180 / math.Pi, 360}[max(i, 0)], ok && i >= 0
}

// cutURL reads url(address), and returns what follows it too.
func cutURL(text string) (address, rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, "url(")
	if !ok {
		return "", text, false
	}
	address, rest = css.Cut(rest, ")")
	return css.Unquoted(address), strings.TrimSpace(rest), true
}

func (p *painter) invalid(d css.Declaration) {
	p.warn(d.Pos, "%s cannot be %.40q, so that is ignored", d.Name, d.Value)
}

// length reports false if the element has none of this name.
func (p *painter) length(e *element, s *style, name string) (length, bool) {
	d := e.get(name)
	if d.Value == "" || d.Value == "auto" {
		return length{}, false
	}
	l, ok := parseLength(d.Value, s.fontSize)
	if !ok {
		p.invalid(d)
	}
	return l, ok
}

// extent returns what a percentage in an attribute is of.
func extent(viewport display.Rect, name string) display.Pt {
	switch name {
	case "x", "x1", "x2", "cx", "dx", "fx", "rx", "refX", "width", "markerWidth":
		return viewport.Width
	case "y", "y1", "y2", "cy", "dy", "fy", "ry", "refY", "height", "markerHeight":
		return viewport.Height
	}
	return display.Pt(math.Hypot(float64(viewport.Width), float64(viewport.Height)) / math.Sqrt2)
}

// measure returns a length in user units, or a default.
func (p *painter) measure(e *element, s *style, name string, otherwise display.Pt) display.Pt {
	if l, ok := p.length(e, s, name); ok {
		return l.of(extent(s.viewport, name))
	}
	return otherwise
}

func (p *painter) point(e *element, s *style, x, y string) display.Point {
	return display.Point{X: p.measure(e, s, x, 0), Y: p.measure(e, s, y, 0)}
}

// area reads x, y, width and height.
func (p *painter) area(e *element, s *style, otherwise display.Rect) display.Rect {
	return display.Rect{
		X: p.measure(e, s, "x", otherwise.X), Y: p.measure(e, s, "y", otherwise.Y),
		Width: p.measure(e, s, "width", otherwise.Width), Height: p.measure(e, s, "height", otherwise.Height),
	}
}

func isEmpty(r display.Rect) bool { return !(r.Width > 0 && r.Height > 0) }

func (p *painter) viewBox(e *element) (display.Rect, bool) {
	d := e.get("viewBox")
	if d.Value == "" {
		return display.Rect{}, false
	}
	n, err := numbers(d.Value)
	if err != nil || len(n) != 4 || min(n[2], n[3]) < 1e-9 {
		p.invalid(d)
		return display.Rect{}, false
	}
	return display.Rect{
		X:      display.Pt(n[0]),
		Y:      display.Pt(n[1]),
		Width:  display.Pt(n[2]),
		Height: display.Pt(n[3]),
	}, true
}

// fit returns the matrix that shows a view in a frame, as the element's preserveAspectRatio asks.
func (p *painter) fit(e *element, view, frame display.Rect) display.Matrix {
	how := e.get("preserveAspectRatio").Value
	x, y := frame.Width/view.Width, frame.Height/view.Height
	switch {
	case strings.Contains(how, "none"):
	case strings.Contains(how, "slice"):
		x = max(x, y)
		y = x
	default:
		x = min(x, y)
		y = x
	}
	share := func(axis string) display.Pt {
		switch {
		case strings.Contains(how, axis+"Min"):
			return 0
		case strings.Contains(how, axis+"Max"):
			return 1
		}
		return 0.5
	}
	left := frame.X - view.X*x + (frame.Width-view.Width*x)*share("x")
	top := frame.Y - view.Y*y + (frame.Height-view.Height*y)*share("Y")
	return display.Scale(float64(x), float64(y)).Then(display.Translate(left, top))
}

// view returns the matrix from an element's viewBox to a frame, and makes that box what percentages are of.
func (p *painter) view(e *element, s *style, frame display.Rect) display.Matrix {
	fit := display.Translate(frame.X, frame.Y)
	s.viewport = display.Rect{Width: frame.Width, Height: frame.Height}
	if view, hasView := p.viewBox(e); hasView {
		s.viewport = view
		fit = p.fit(e, view, frame)
	}
	s.ctm = fit.Then(s.ctm)
	return fit
}

func (p *painter) transform(d css.Declaration) display.Matrix {
	m, err := ParseTransform(d.Value)
	if err != nil {
		p.invalid(d)
	}
	return m
}
