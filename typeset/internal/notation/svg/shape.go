package svg

import (
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

func (p *painter) shape(e *element, s *style) []content.Mark {
	path := p.geometry(e, s)
	if len(path.Verbs) < 2 || !p.spend(len(path.Points)+len(s.dashes), e.Node) {
		return nil
	}
	markers := p.markers(e, s, path)
	if s.cap == display.SquareCap {
		path = withDotsDrawnOut(path, s.pen(1).Width/100)
	}
	return p.paintPath(e, s, path, nil, markers)
}

// withDotsDrawnOut gives a little length to the parts that have none, which PDF would give no square caps.
func withDotsDrawnOut(path display.Path, length display.Pt) (drawn display.Path) {
	start, i := 0, 0
	for verb, points := range path.Steps() {
		if verb == display.Move {
			start = len(drawn.Points)
		}
		drawn.Append(display.Path{Verbs: []display.Verb{verb}, Points: points})
		i++
		if verb == display.Move || i < len(path.Verbs) && path.Verbs[i] != display.Move {
			continue
		}
		at := drawn.Points[start]
		if !slices.ContainsFunc(drawn.Points[start:], func(other display.Point) bool { return other != at }) {
			drawn.MoveTo(at)
			drawn.LineTo(display.Point{X: at.X + length, Y: at.Y})
		}
	}
	return drawn
}

// geometry returns the outline of a shape, which is empty for any other element.
func (p *painter) geometry(e *element, s *style) (path display.Path) {
	switch e.name {
	case "path", "polyline", "polygon":
		if e.path == nil {
			e.path = p.trace(e)
			p.earned += 4 * len(e.path.Points)
		}
		return *e.path
	case "line":
		path.MoveTo(p.point(e, s, "x1", "y1"))
		path.LineTo(p.point(e, s, "x2", "y2"))
	case "rect":
		if area := p.area(e, s, display.Rect{}); !isEmpty(area) {
			rx, ry := p.radii(e, s)
			path.RoundedRect(area, rx, ry)
		}
	case "circle", "ellipse":
		rx, ry := p.radii(e, s)
		if e.name == "circle" {
			rx = p.measure(e, s, "r", 0)
			ry = rx
		}
		centre := p.point(e, s, "cx", "cy")
		if min(rx, ry) > 0 {
			path.RoundedRect(display.Rect{X: centre.X - rx, Y: centre.Y - ry, Width: 2 * rx, Height: 2 * ry}, rx, ry)
		}
	}
	return path
}

// radii lets either stand for both.
func (p *painter) radii(e *element, s *style) (rx, ry display.Pt) {
	rx = p.measure(e, s, "rx", -1)
	ry = p.measure(e, s, "ry", -1)
	if min(rx, ry) < 0 {
		return max(rx, ry), max(rx, ry)
	}
	return rx, ry
}

func (p *painter) trace(e *element) *display.Path {
	var path display.Path
	var err error
	d := e.get("points")
	if e.name == "path" {
		d = e.get("d")
	}
	// An arc of a dozen bytes becomes several curves.
	const bytesPerByte = 48
	if !p.admit(bytesPerByte*int64(len(d.Value)), d.Pos) {
		return &path
	}
	if e.name == "path" {
		if d.Value != "none" {
			path, err = ParsePath(css.Unquoted(strings.TrimSuffix(strings.TrimPrefix(d.Value, "path("), ")")))
		}
	} else if d.Value != "" {
		path, err = ParsePath("M" + d.Value)
		if e.name == "polygon" && len(path.Verbs) > 1 {
			path.Close()
		}
	}
	if err != nil {
		p.warn(d.Pos, "the %s is drawn only in part: %v", e.name, err)
	}
	return &path
}

// paintPath fills and strokes a path. The subject, or else the path, gives the bounding box.
func (p *painter) paintPath(e *element, s *style, path display.Path, subject, markers []content.Mark) []content.Mark {
	shape := &content.Shape{Shape: display.Shape{Path: path, EvenOdd: s.isEvenOdd}}
	switch {
	case s.isClip && s.isInvisible:
		return nil
	case s.isClip:
		shape.Fill = display.Solid(display.Color{R: 255, G: 255, B: 255})
		shape.EvenOdd = s.clipsEvenOdd
		fallthrough
	case s.isInvisible:
		return []content.Mark{shape}
	case subject == nil:
		subject = []content.Mark{shape}
	}
	fill, fillTile := p.resolve(e, s, s.fill, s.fillOpacity, subject)
	var stroke display.Paint
	var strokeTile []content.Mark
	shape.Pen = s.pen(p.dashScale(e, s, path))
	if shape.Pen.Width > 0 {
		stroke, strokeTile = p.resolve(e, s, s.stroke, s.strokeOpacity, subject)
	}
	order := paintOrder(s.paintOrder)
	if order == [...]string{"fill", "stroke", "markers"} && fillTile == nil && strokeTile == nil &&
		!s.keepsStrokeWidth {
		shape.Fill, shape.Stroke = fill, stroke
		return append([]content.Mark{shape}, markers...)
	}
	outline := *shape
	shape.Fill, outline.Stroke = fill, stroke
	stroked := tiled(strokeTile, &outline)
	if back, ok := s.ctm.Inverse(); ok && s.keepsStrokeWidth && strokeTile == nil {
		outline.Path = path.Transformed(s.ctm)
		if stroke.Gradient != nil {
			stroke.Gradient.Transform = stroke.Gradient.Transform.Then(s.ctm)
		}
		stroked = transformed(back, stroked)
	}
	parts := map[string][]content.Mark{"fill": tiled(fillTile, shape), "stroke": stroked, "markers": markers}
	return slices.Concat(parts[order[0]], parts[order[1]], parts[order[2]])
}

func tiled(tile []content.Mark, shape *content.Shape) []content.Mark {
	if tile == nil {
		return []content.Mark{shape}
	}
	return layer(display.Group{Transform: display.Identity()}, append(tile, shape))
}

func paintOrder(text string) [3]string {
	usual := [...]string{"fill", "stroke", "markers"}
	if text == "" {
		return usual
	}
	text += " fill stroke markers"
	slices.SortFunc(usual[:], func(a, b string) int { return strings.Index(text, a) - strings.Index(text, b) })
	return usual
}

// dashScale allows for a pathLength, which says how long the author takes the path to be.
func (p *painter) dashScale(e *element, s *style, path display.Path) display.Pt {
	if len(s.dashes) > 0 {
		if claimed := p.measure(e, s, "pathLength", 0); claimed > 0 {
			return trackOf(path).length() / claimed
		}
	}
	return 1
}

func (s *style) pen(dashScale display.Pt) display.Pen {
	whole := extent(s.viewport, "")
	pen := display.Pen{
		Width:      s.strokeWidth.of(whole),
		Cap:        s.cap,
		Join:       s.join,
		MiterLimit: s.miterLimit,
		DashOffset: s.dashOffset.of(whole) * dashScale,
	}
	for _, dash := range s.dashes {
		pen.Dash = append(pen.Dash, dash.of(whole)*dashScale)
	}
	if len(pen.Dash) > 0 && (slices.Min(pen.Dash) < 0 || !(slices.Max(pen.Dash) > 1e-6)) {
		pen.Dash = nil
	}
	return pen
}

// vertex is a corner of a path, with the directions in which the path arrives and leaves, or NaN.
type vertex struct {
	at      display.Point
	in, out float64
}

func (v vertex) degrees() float64 {
	var radians float64
	switch hasIn, hasOut := !math.IsNaN(v.in), !math.IsNaN(v.out); {
	case hasIn && hasOut:
		radians = v.in + math.Remainder(v.out-v.in, 2*math.Pi)/2
	case hasIn:
		radians = v.in
	case hasOut:
		radians = v.out
	}
	return radians * 180 / math.Pi
}

func vertices(path display.Path) (all []vertex) {
	start := 0
	for verb, points := range path.Steps() {
		if verb == display.Move {
			start = len(all)
			all = append(all, vertex{points[0], math.NaN(), math.NaN()})
			continue
		}
		if verb == display.Close {
			points = []display.Point{all[start].at}
		}
		last := &all[len(all)-1]
		next := vertex{points[len(points)-1], last.in, math.NaN()}
		// A control point may lie on its end, and then the next one gives the direction.
		hull := slices.Compact(append([]display.Point{last.at}, points...))
		if n := len(hull); n > 1 {
			last.out = angle(hull[0], hull[1])
			next.in = angle(hull[n-2], hull[n-1])
		}
		if verb == display.Close {
			next.out, all[start].in = all[start].out, next.in
		}
		all = append(all, next)
	}
	return all
}

func (p *painter) markers(e *element, s *style, path display.Path) (marks []content.Mark) {
	isPlain := !slices.ContainsFunc(s.markers[:], func(r reference) bool { return r.address != "" })
	if isPlain || s.isClip || s.isInvisible || e.name == "rect" || e.name == "circle" || e.name == "ellipse" {
		return nil
	}
	all := vertices(path)
	for place, corners := range [...][]vertex{all[:1], all[1 : len(all)-1], all[len(all)-1:]} {
		if s.markers[place].address == "" {
			continue
		}
		if marker := p.find(e, s.markers[place], "marker"); marker != nil {
			for _, corner := range corners {
				marks = append(marks, p.marker(marker, s, corner, place == 0)...)
			}
		}
	}
	marks = layer(display.Group{Transform: display.Identity()}, marks)
	if marks != nil {
		p.ornaments[marks[0].(*content.Layer)] = true
	}
	return marks
}

func (p *painter) marker(e *element, bearer *style, corner vertex, isStart bool) []content.Mark {
	if !p.enter(e) {
		return nil
	}
	defer p.leave(e)
	s := p.styleInPlace(e, bearer)
	frame := display.Rect{Width: p.measure(e, s, "markerWidth", 3), Height: p.measure(e, s, "markerHeight", 3)}
	s.context = bearer
	if isEmpty(frame) {
		return nil
	}
	scale := 1.0
	if e.get("markerUnits").Value != "userSpaceOnUse" {
		scale = float64(bearer.pen(1).Width)
	}
	orient := e.get("orient").Value
	degrees, _ := parseDegrees(orient)
	if strings.HasPrefix(orient, "auto") {
		degrees = corner.degrees()
		if isStart && orient == "auto-start-reverse" {
			degrees += 180
		}
	}
	tip := p.point(e, s, "refX", "refY")
	fit := p.view(e, s, frame)
	tip = fit.Apply(tip)
	place := display.Translate(-tip.X, -tip.Y).Then(display.Scale(scale, scale))
	place = place.Then(display.Rotate(degrees)).Then(display.Translate(corner.at.X, corner.at.Y))
	s.ctm = fit.Then(place).Then(bearer.ctm)
	marks := transformed(fit, p.children(e, s))
	if !s.overflows {
		marks = clipped(frame, marks)
	}
	return transformed(place, marks)
}
