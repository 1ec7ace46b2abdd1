package svg

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// plain follows the keywords of a paint, to a colour or a server.
func (s *style) plain(value paint) paint {
	for ; value.keyword != ""; s = s.context {
		switch {
		case value.keyword == "currentcolor":
			return paint{color: s.color, server: value.server}
		case s.context == nil:
			return paint{}
		case value.keyword == "context-fill":
			value = s.context.fill
		default:
			value = s.context.stroke
		}
	}
	return value
}

// resolve returns a paint for some marks, with the tile that it needs if it is a pattern.
func (p *painter) resolve(
	user *element, s *style, value paint, opacity float64, subject []content.Mark,
) (result display.Paint, tile []content.Mark) {
	value = s.plain(value)
	result = value.color
	if value.server.address != "" {
		if e := p.find(user, value.server, "linearGradient", "radialGradient", "pattern"); e != nil && p.enter(e) {
			server, holder := p.inherit(e)
			if e.name == "pattern" {
				tile = p.tile(server, holder, s, subject)
				if tile != nil {
					result = display.Paint{IsTiled: true, Opacity: 1}
				}
			} else if gradient, ok := p.gradient(server, holder, s, subject); ok {
				result = gradient
			}
			p.leave(e)
		}
	}
	result.Opacity *= opacity
	return result, tile
}

// inherit returns a gradient or pattern with the attributes that it takes from others by href, and the one whose
// children it uses.
func (p *painter) inherit(e *element) (merged, holder *element) {
	merged = &element{Node: e.Node, name: e.name}
	var chain []*element
	for from := e; from != nil && (from.name == e.name || isGradient(from) && isGradient(e)); from = p.target(from) {
		if slices.Contains(chain, from) || len(chain) == deepest || !p.spend(len(merged.declarations), e.Node) {
			break
		}
		chain = append(chain, from)
		merged.declarations = slices.Concat(from.declarations, merged.declarations)
		for n := range from.Children() {
			if p.spend(1, n) && holder == nil && n.Kind() == xmlsrc.ElementNode &&
				(e.name == "pattern" || isNamed(n, "stop")) {
				holder = from
			}
		}
	}
	return merged, holder
}

func isGradient(e *element) bool { return e.name == "linearGradient" || e.name == "radialGradient" }

func (p *painter) stops(holder *element, user *style) (stops []display.Stop) {
	reached := 0.0
	for n := range holder.Children() {
		if !p.spend(4, n) || !isNamed(n, "stop") {
			continue
		}
		e := p.element(n)
		s := p.styleInPlace(e, user)
		offset, ok := parseShare(e.get("offset").Value)
		if !ok {
			offset = 0
		}
		color := s.plain(s.stopColor).color
		reached = max(reached, offset)
		stops = append(stops, display.Stop{Offset: reached, Color: color.Color, Opacity: color.Opacity * s.stopOpacity})
	}
	return stops
}

// gradient reports false if it has no stops, or needs a bounding box and there is none.
func (p *painter) gradient(e, holder *element, user *style, subject []content.Mark) (display.Paint, bool) {
	s := *user
	units, ok := p.units(e, &s, "gradientUnits", "objectBoundingBox", subject)
	if !ok || holder == nil {
		return display.Paint{}, false
	}
	g := &display.Gradient{Stops: p.stops(holder, user), Transform: p.transform(e.get("gradientTransform")).Then(units)}
	back, isVisible := g.Transform.Inverse()
	if !isVisible || len(g.Stops) == 0 {
		return display.Paint{}, true
	}
	isFlat := len(g.Stops) == 1
	whole := s.viewport
	if e.name == "linearGradient" {
		g.From = p.point(e, &s, "x1", "y1")
		g.To = display.Point{X: p.measure(e, &s, "x2", whole.Width), Y: p.measure(e, &s, "y2", 0)}
		isFlat = isFlat || g.From == g.To
	} else {
		g.To = display.Point{X: p.measure(e, &s, "cx", whole.Width/2), Y: p.measure(e, &s, "cy", whole.Height/2)}
		g.From = display.Point{X: p.measure(e, &s, "fx", g.To.X), Y: p.measure(e, &s, "fy", g.To.Y)}
		g.Radius = p.measure(e, &s, "r", extent(whole, "r")/2)
		g.FocusRadius = max(p.measure(e, &s, "fr", 0), 0)
		isFlat = isFlat || g.Radius <= 0
	}
	last := g.Stops[len(g.Stops)-1]
	if isFlat {
		return display.Paint{Color: last.Color, Opacity: last.Opacity}, true
	}
	if method := e.get("spreadMethod"); method.Value == "repeat" || method.Value == "reflect" {
		box, _ := p.bounds(subject, e.Node)
		reach := 2 * max(user.pen(1).Width, 0)
		box = back.Cover(display.Rect{
			X:      box.X - reach,
			Y:      box.Y - reach,
			Width:  box.Width + 2*reach,
			Height: box.Height + 2*reach,
		})
		p.spread(g, box, method, e.Node)
	}
	return display.Paint{Gradient: g, Opacity: 1}, true
}

// spread lengthens a gradient with copies of its stops until it covers a box, since PDF's gradients do not repeat.
func (p *painter) spread(g *display.Gradient, box display.Rect, method css.Declaration, at *xmlsrc.Node) {
	const mostPeriods = 500
	first, last := 0.0, 1.0
	axis := distance(g.From, g.To)
	for _, corner := range outlineOf(box).Points {
		projection := (corner.X-g.From.X)*(g.To.X-g.From.X) + (corner.Y-g.From.Y)*(g.To.Y-g.From.Y)
		along := float64(projection / (axis * axis))
		if g.Radius > 0 {
			along = float64(distance(g.From, corner) / max(g.Radius-g.FocusRadius-axis, g.Radius/50))
		}
		first = min(first, math.Floor(along))
		last = max(last, math.Ceil(along))
	}
	if !(last-first <= mostPeriods) {
		p.warn(method.Pos, "a gradient is repeated only %d times", mostPeriods)
		return
	}
	if !p.spend(4*int(last-first)*len(g.Stops), at) {
		return
	}
	start, end := g.Stops[0], g.Stops[len(g.Stops)-1]
	start.Offset, end.Offset = 0, 1
	forward := slices.Concat([]display.Stop{start}, g.Stops, []display.Stop{end})
	g.Stops = nil
	for period := first; period < last; period++ {
		for i, stop := range forward {
			if method.Value == "reflect" && int(period)%2 != 0 {
				stop = forward[len(forward)-1-i]
				stop.Offset = 1 - stop.Offset
			}
			stop.Offset = (period - first + stop.Offset) / (last - first)
			g.Stops = append(g.Stops, stop)
		}
	}
	from, to := g.From, g.To
	g.From = between(from, to, display.Pt(first))
	g.To = between(from, to, display.Pt(last))
	g.Radius = g.FocusRadius + (g.Radius-g.FocusRadius)*display.Pt(last)
}

func (p *painter) tile(e, holder *element, user *style, subject []content.Mark) []content.Mark {
	if holder == nil {
		return nil
	}
	s := p.styleInPlace(holder, user)
	outer := *s
	units, ok := p.units(e, &outer, "patternUnits", "objectBoundingBox", subject)
	area := p.area(e, &outer, display.Rect{})
	if !ok || isEmpty(area) {
		return nil
	}
	area = units.Cover(area)
	cell := display.Rect{Width: area.Width, Height: area.Height}
	var fit display.Matrix
	if _, hasView := p.viewBox(e); hasView {
		fit = p.view(e, s, cell)
	} else {
		fit, _ = p.units(e, s, "patternContentUnits", "userSpaceOnUse", subject)
		fit[4], fit[5] = 0, 0
	}
	place := display.Translate(area.X, area.Y).Then(p.transform(e.get("patternTransform")))
	if _, isVisible := place.Inverse(); !isVisible || isEmpty(cell) {
		return nil
	}
	group := display.Group{Transform: place, Serves: display.Tile, Clip: outlineOf(cell)}
	return layer(group, transformed(fit, p.children(holder, s)))
}
