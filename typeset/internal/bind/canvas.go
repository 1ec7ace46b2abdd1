package bind

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

// canvas gathers the marks of a drawing while its function runs.
type canvas struct {
	self              script.Value
	width, height, em display.Pt
	// marks are those of the innermost group that is open.
	marks      []content.Mark
	groups     int
	isFinished bool
	// weight has the size and depth of all the marks.
	weight fragment.Fragment
}

const (
	markSize     = 256
	pointSize    = 18
	deepestGroup = 100
)

// Measure counts the marks toward the script's memory.
func (c *canvas) Measure(m *script.Meter) { c.weight.Measure(m) }

var canvasClass = sync.OnceValue(func() *script.HostClass {
	dimension := func(name string, get func(*canvas) display.Pt) *script.Function {
		return getter(name, func(c *canvas) script.Value { return script.Double(float64(get(c))) })
	}
	return &script.HostClass{
		Name: "Canvas",
		Getters: script.Methods(
			dimension("width", func(c *canvas) display.Pt { return c.width }),
			dimension("height", func(c *canvas) display.Pt { return c.height }),
			dimension("em", func(c *canvas) display.Pt { return c.em }),
		),
		Methods: script.Methods(
			shapeMethod("path", "data: string", tracePath),
			shapeMethod("polyline", "points: array", tracePolyline),
			shapeMethod("polygon", "points: array", tracePolygon),
			shapeMethod("line", "x1: number, y1: number, x2: number, y2: number", traceLine),
			shapeMethod("rect", "x: number, y: number, width: number, height: number", traceRect),
			shapeMethod("circle", "x: number, y: number, radius: number", traceEllipse),
			shapeMethod("ellipse", "x: number, y: number, rx: number, ry: number", traceEllipse),
			shapeMethod("arc", "x: number, y: number, radius: number, from: number, to: number", traceArc),
			shapeMethod("sector", "x: number, y: number, radius: number, from: number, to: number", traceSector),
			canvasMethod("text(canvas: Canvas, x: number, y: number, ...content)", drawText),
			canvasMethod("group(canvas: Canvas, properties: object, draw: function)", drawGroup),
		),
	}
})

// markMaker reads the arguments of a canvas's method, and returns a mark with its size in bytes.
type markMaker func(*Run, *canvas, []script.Value) (content.Mark, int, error)

// canvasMethod makes a method that adds a mark.
func canvasMethod(signature string, draw markMaker) *script.Function {
	return function(signature, func(r *Run, args []script.Value) (script.Value, error) {
		c, _ := script.HostData[*canvas](args[0])
		if c.isFinished {
			return script.Value{}, report.Misuse("use a canvas only within the function that it is given to",
				"the drawing is finished")
		}
		mark, size, err := draw(r, c, args[1:])
		if err != nil {
			return script.Value{}, err
		}
		c.marks = append(c.marks, mark)
		c.weight.Size += int64(markSize + size)
		r.script.Charge(markSize + size)
		return args[0], r.build.CheckSize(&c.weight)
	})
}

// shapeStyle is a shape with the properties that act on several of its parts.
type shapeStyle struct {
	content.Shape
	isPainted                           bool
	opacity, fillOpacity, strokeOpacity float64
	// radius rounds a rectangle, and inner hollows a sector.
	radius, inner display.Pt
}

var shapeFields = props.Fields[shapeStyle]{
	{Name: "fill", Set: func(s *shapeStyle, v *props.Value) {
		s.Fill = v.Paint()
		s.isPainted = true
	}},
	{Name: "stroke", Set: func(s *shapeStyle, v *props.Value) {
		paint, width := v.Outline()
		s.Stroke = paint
		s.Pen.Width = cmp.Or(width, s.Pen.Width)
		s.isPainted = true
	}},
	{Name: "strokeWidth", Set: func(s *shapeStyle, v *props.Value) { s.Pen.Width = v.Distance() }},
	{Name: "dash", Set: func(s *shapeStyle, v *props.Value) {
		v.Each(func(part *props.Value) { s.Pen.Dash = append(s.Pen.Dash, part.Distance()) })
		if len(s.Pen.Dash) > 0 && slices.Max(s.Pen.Dash) == 0 {
			s.Pen.Dash = nil
		}
	}},
	{Name: "dashOffset", Set: func(s *shapeStyle, v *props.Value) { s.Pen.DashOffset = v.Points() }},
	{Name: "cap", Set: func(s *shapeStyle, v *props.Value) {
		s.Pen.Cap = props.Choice[display.Cap](v, "butt", "round", "square")
	}},
	{Name: "join", Set: func(s *shapeStyle, v *props.Value) {
		s.Pen.Join = props.Choice[display.Join](v, "miter", "round", "bevel")
	}},
	{Name: "miterLimit", Set: func(s *shapeStyle, v *props.Value) { s.Pen.MiterLimit = v.Number(1, 1000) }},
	{Name: "evenOdd", Set: func(s *shapeStyle, v *props.Value) { s.EvenOdd = v.Bool() }},
	{Name: "opacity", Set: func(s *shapeStyle, v *props.Value) { s.opacity = v.Number(0, 1) }},
	{Name: "fillOpacity", Set: func(s *shapeStyle, v *props.Value) { s.fillOpacity = v.Number(0, 1) }},
	{Name: "strokeOpacity", Set: func(s *shapeStyle, v *props.Value) { s.strokeOpacity = v.Number(0, 1) }},
	{Name: "radius", Set: func(s *shapeStyle, v *props.Value) { s.radius = v.Distance() }},
	{Name: "inner", Set: func(s *shapeStyle, v *props.Value) { s.inner = v.Distance() }},
}

// shapeMethod gives trace the first argument, and all that are numbers.
func shapeMethod(name, parameters string, trace func(*props.Value, []display.Pt, *shapeStyle)) *script.Function {
	signature := name + "(canvas: Canvas, " + parameters + ", style?: object)"
	return canvasMethod(signature, func(_ *Run, _ *canvas, args []script.Value) (content.Mark, int, error) {
		s := &shapeStyle{opacity: 1, fillOpacity: 1, strokeOpacity: 1}
		s.Pen = display.Pen{Width: 0.5, MiterLimit: 4}
		if err := shapeFields.Read(s, args[len(args)-1].Object()); err != nil {
			return nil, 0, err
		}
		first := props.NewValue(name, args[0])
		trace(first, coordinates(first, args), s)
		if !s.isPainted {
			s.Stroke.Opacity = 1
		}
		s.Fill.Opacity *= s.fillOpacity
		s.Stroke.Opacity *= s.strokeOpacity
		size := pointSize*(len(s.Path.Points)+len(s.Pen.Dash)) + gradientSize(s.Fill) + gradientSize(s.Stroke)
		return s.Faded(s.opacity), size, first.Err()
	})
}

func gradientSize(paint display.Paint) int {
	const stopSize = 64
	if paint.Gradient == nil {
		return 0
	}
	return stopSize * len(paint.Gradient.Stops)
}

func coordinates(v *props.Value, args []script.Value) (all []display.Pt) {
	for _, arg := range args {
		if arg.IsNumber() {
			v.Part(arg, func(part *props.Value) { all = append(all, part.Points()) })
		}
	}
	return all
}

func pathData(v *props.Value) display.Path {
	path, err := svg.ParsePath(v.Text())
	if err != nil {
		v.Fail(`write it as in SVG: "M 0 0 L 10 0 L 5 8 Z"`, "%v", err)
	}
	return path
}

func tracePath(v *props.Value, _ []display.Pt, s *shapeStyle) { s.Path = pathData(v) }

func tracePolyline(v *props.Value, _ []display.Pt, s *shapeStyle) {
	v.Each(func(point *props.Value) { s.Path.LineTo(point.Point()) })
}

func tracePolygon(v *props.Value, _ []display.Pt, s *shapeStyle) {
	tracePolyline(v, nil, s)
	if len(s.Path.Verbs) > 0 {
		s.Path.Close()
	}
}

func traceLine(_ *props.Value, n []display.Pt, s *shapeStyle) {
	s.Path.MoveTo(display.Point{X: n[0], Y: n[1]})
	s.Path.LineTo(display.Point{X: n[2], Y: n[3]})
}

// traceRect lets a side be negative, as that of a bar below its axis is.
func traceRect(_ *props.Value, n []display.Pt, s *shapeStyle) {
	upright := display.Identity().Cover(display.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]})
	s.Path.RoundedRect(upright, s.radius, s.radius)
}

func traceEllipse(v *props.Value, n []display.Pt, s *shapeStyle) {
	rx := n[2]
	ry := n[len(n)-1]
	if min(rx, ry) < 0 {
		v.Fail("", "a radius cannot be negative")
	}
	s.Path.RoundedRect(display.Rect{X: n[0] - rx, Y: n[1] - ry, Width: 2 * rx, Height: 2 * ry}, rx, ry)
}

// traceArc takes degrees clockwise from three o'clock.
func traceArc(_ *props.Value, n []display.Pt, s *shapeStyle) {
	circle := display.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[2]}.Matrix()
	from := float64(n[3]) * math.Pi / 180
	to := float64(n[4]) * math.Pi / 180
	s.Path.LineTo(circle.Apply(display.OnCircle(from)))
	s.Path.Arc(circle, from, to-from)
}

func traceSector(v *props.Value, n []display.Pt, s *shapeStyle) {
	traceArc(v, n, s)
	var hole shapeStyle
	traceArc(v, []display.Pt{n[0], n[1], s.inner, n[4], n[3]}, &hole)
	isWhole := math.Abs(float64(n[4]-n[3])) > 360-1e-6
	switch {
	case isWhole && s.inner == 0:
	case isWhole:
		s.Path.Close()
		s.Path.Append(hole.Path)
	case s.inner == 0:
		s.Path.LineTo(hole.Path.Points[0])
	default:
		hole.Path.Verbs[0] = display.Line
		s.Path.Append(hole.Path)
	}
	s.Path.Close()
}

type insetSettings struct {
	content.Inset
	degrees float64
}

var insetFields = props.Fields[insetSettings]{
	{Name: "align", Set: func(i *insetSettings, v *props.Value) { i.Align = v.Align() }},
	{Name: "valign", Set: func(i *insetSettings, v *props.Value) { i.VAlign = v.VAlign() }},
	{Name: "width", Set: func(i *insetSettings, v *props.Value) { i.Width = v.Distance() }},
	{Name: "rotate", Set: func(i *insetSettings, v *props.Value) { i.degrees = v.Number(-1e6, 1e6) }},
}

func drawText(r *Run, c *canvas, args []script.Value) (content.Mark, int, error) {
	v := props.NewValue("text", script.Value{})
	at := coordinates(v, args[:2])
	inset := new(insetSettings)
	text, err := enclose(r, insetFields, inset, args[2:])
	err = cmp.Or(v.Err(), err)
	if err != nil {
		return nil, 0, err
	}
	inset.Content = text.Node()
	c.weight.Depth = max(c.weight.Depth, text.Depth+int32(c.groups))
	inset.PlacedBy = r.cursor.LayoutLine()
	if inset.degrees == 0 {
		inset.At = display.Point{X: at[0], Y: at[1]}
		return &inset.Inset, int(text.Size), nil
	}
	turned := display.Group{Transform: display.Rotate(inset.degrees).Then(display.Translate(at[0], at[1]))}
	return &content.Layer{Group: turned, Marks: []content.Mark{&inset.Inset}}, int(text.Size), nil
}

// groupSettings has the steps of a transform in the order that they act.
type groupSettings struct {
	content.Layer
	steps [4]display.Matrix
}

var groupFields = props.Fields[groupSettings]{
	{Name: "transform", Set: func(g *groupSettings, v *props.Value) {
		var err error
		if g.steps[0], err = svg.ParseTransform(v.Text()); err != nil {
			v.Fail(`write it as in SVG: "translate(10 20) skewX(15)"`, "%v", err)
		}
	}},
	{Name: "scale", Set: func(g *groupSettings, v *props.Value) {
		var factors []float64
		v.Each(func(part *props.Value) { factors = append(factors, part.Number(-1e6, 1e6)) })
		if len(factors) == 0 || len(factors) > 2 || slices.Contains(factors, 0) {
			v.Fail("", "expected one or two factors other than zero")
			return
		}
		g.steps[1] = display.Scale(factors[0], factors[len(factors)-1])
	}},
	{Name: "rotate", Set: func(g *groupSettings, v *props.Value) { g.steps[2] = display.Rotate(v.Number(-1e6, 1e6)) }},
	{Name: "translate", Set: func(g *groupSettings, v *props.Value) {
		g.steps[3] = display.Translate(v.Point().X, v.Point().Y)
	}},
	{Name: "opacity", Set: func(g *groupSettings, v *props.Value) { g.Transparency = 1 - v.Number(0, 1) }},
	{Name: "evenOdd", Set: func(g *groupSettings, v *props.Value) { g.ClipEvenOdd = v.Bool() }},
	{Name: "clip", Set: func(g *groupSettings, v *props.Value) {
		if !v.Raw.IsArray() {
			g.Clip = pathData(v)
			return
		}
		var n []display.Pt
		v.Each(func(part *props.Value) { n = append(n, part.Points()) })
		if len(n) != 4 {
			v.Fail("", "expected path data, or [x, y, width, height]")
			return
		}
		g.Clip.Rect(display.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]})
	}},
}

func drawGroup(r *Run, c *canvas, args []script.Value) (content.Mark, int, error) {
	same := display.Identity()
	g := &groupSettings{steps: [...]display.Matrix{same, same, same, same}}
	if err := groupFields.Read(g, args[0].Object()); err != nil {
		return nil, 0, err
	}
	if c.groups == deepestGroup {
		return nil, 0, report.Misuse("", "groups are nested more deeply than the limit of %d", deepestGroup)
	}
	outer := c.marks
	c.marks = nil
	c.groups++
	_, err := r.script.Call(args[1], c.self)
	g.Marks = c.marks
	c.marks = outer
	c.groups--
	g.Transform = g.steps[0].Then(g.steps[1]).Then(g.steps[2]).Then(g.steps[3])
	return &g.Layer, pointSize * len(g.Clip.Points), err
}
