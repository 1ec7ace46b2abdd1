package decor

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// side is one side of a border or an outline.
type side struct {
	width Pt
	color display.Color
	style content.LineStyle
}

func (s side) isSeen() bool {
	return s.width > 0 && s.color.Opacity() > 0 && s.style != content.HiddenLine && s.style != content.NoLine
}

func (s side) isSolid() bool { return s.style == content.PlainLine || s.style == content.SolidLine }

func (s side) isOpaque() bool { return s.isSolid() && s.color.Opacity() == 1 }

func (s side) looksLike(other side) bool {
	// Relief is lit from the top left, so its sides differ.
	isRelief := s.style >= content.GrooveLine
	return s.color == other.color && s.style == other.style && !isRelief
}

func (p *painter) sidesOf(widths content.Sides[Pt]) (sides [4]side) {
	strokes := clockwise(p.Box.Border)
	for i, width := range clockwise(widths) {
		sides[i] = side{width, strokes[i].Color, strokes[i].Style}
	}
	return sides
}

func (p *painter) closedSides() [4]side { return p.sidesOf(p.onClosedSides(p.Border)) }

func (p *painter) hasSquareSides() bool { return needNoMitres(p.closedSides()) }

// needNoMitres reports whether the sides of a border with square corners can be rectangles that overlap there.
func needNoMitres(sides [4]side) bool {
	for i, s := range sides {
		following := sides[next(i)]
		switch {
		case s.width <= 0:
		case !s.isSolid():
			return false
		case following.width <= 0, !s.isSeen() && !following.isSeen():
		case !s.isOpaque() || !following.isOpaque():
			return false
		case s.color != following.color && (s.style != content.PlainLine || following.style != content.PlainLine):
			return false
		}
	}
	return true
}

// strip returns the rectangle that a side takes with both of its corners.
func strip(r display.Rect, index int, width Pt) display.Rect {
	switch index {
	case top:
		r.Height = width
	case right:
		r.X += r.Width - width
		r.Width = width
	case bottom:
		r.Y += r.Height - width
		r.Height = width
	default:
		r.Width = width
	}
	return r
}

// paintingOrder has the level sides cover the corners.
var paintingOrder = [...]int{left, right, top, bottom}

func (p *painter) squareBorder(r display.Rect, sides [4]side) {
	for _, i := range paintingOrder {
		fillShape(p.list, rounded{Rect: strip(r, i, sides[i].width)}, sides[i].color)
	}
}

func (p *painter) border() {
	if !p.borderImage() {
		p.paintBand(band{p.edge, p.sidesOf(p.Border)})
	}
}

func (p *painter) outline() {
	line := side{p.Outline.Width.Resolve(p.Em, 0), p.Outline.Color, p.Outline.Style}
	outside := p.edge.inset(content.All(-line.width - p.OutlineOffset.Resolve(p.Em, 0)))
	p.paintBand(band{outside, [4]side{line, line, line, line}})
}

// Rule paints one side of a border on its own, as a table with collapsed borders or a rule between columns needs.
// It runs along the longer way of a rectangle.
func Rule(list *display.List, r display.Rect, color display.Color, style content.LineStyle) {
	r = Snapped(list, r)
	b := band{outside: rounded{Rect: r}}
	if r.Width >= r.Height {
		b.sides[top] = side{r.Height, color, style}
	} else {
		b.sides[left] = side{r.Width, color, style}
	}
	p := painter{list: list}
	list.Decorate(func() { p.paintBand(b) })
}

// band is a border or an outline.
type band struct {
	outside rounded
	sides   [4]side
}

func (b *band) widths() content.Sides[Pt] {
	s := &b.sides
	return content.Sides[Pt]{Top: s[top].width, Right: s[right].width, Bottom: s[bottom].width, Left: s[left].width}
}

// curve returns the line that lies a share of the way from the outside to the inside.
func (b *band) curve(share Pt) rounded { return b.outside.inset(scaled(b.widths(), share)) }

// isUniform reports whether all the sides that have a width look the same, and returns one of those.
func (b *band) isUniform() (index int, isUniform bool) {
	for i, s := range b.sides {
		if b.sides[index].width <= 0 {
			index = i
		}
		if s.width > 0 && !s.looksLike(b.sides[index]) {
			return 0, false
		}
	}
	return index, true
}

func (p *painter) paintBand(b band) {
	if b.outside.isEmpty() {
		return
	}
	if b.outside.isSquare() && needNoMitres(b.sides) {
		p.squareBorder(b.outside.Rect, b.sides)
		return
	}
	first, isUniform := b.isUniform()
	if isUniform && !b.sides[first].isBroken() {
		for _, stripe := range b.sides[first].stripes(first) {
			p.paintRing(&b, stripe)
		}
		return
	}
	for _, i := range paintingOrder {
		s := b.sides[i]
		switch {
		case !s.isSeen():
		case s.isBroken():
			p.brokenSide(&b, i, isUniform)
		default:
			for _, stripe := range s.stripes(i) {
				p.paintStripe(&b, i, stripe)
			}
		}
	}
}

// stripe is a part of a side's width that has one colour. Its edges are shares of the way from the outside inward.
type stripe struct {
	from, to Pt
	color    display.Color
}

func (s side) stripes(index int) []stripe {
	if !s.isSeen() {
		return nil
	}
	// In a hollow the top and the left are in shade, and on a mound the others are.
	hollow, mound := shades(s.color)
	if index == right || index == bottom {
		hollow, mound = mound, hollow
	}
	switch {
	case s.style == content.DoubleLine && s.width >= 2*pixel:
		return []stripe{{0, 1.0 / 3, s.color}, {2.0 / 3, 1, s.color}}
	case s.style == content.GrooveLine:
		return []stripe{{0, 0.5, hollow}, {0.5, 1, mound}}
	case s.style == content.RidgeLine:
		return []stripe{{0, 0.5, mound}, {0.5, 1, hollow}}
	case s.style == content.InsetLine:
		return []stripe{{0, 1, hollow}}
	case s.style == content.OutsetLine:
		return []stripe{{0, 1, mound}}
	default:
		return []stripe{{0, 1, s.color}}
	}
}

// shades returns a colour in shade and in light, a third of the way from black to white apart.
func shades(color display.Color) (dark, light display.Color) {
	const step = 84
	brightest := max(color.R, color.G, color.B)
	if brightest < step/2 {
		// It cannot get much darker, so its lit side is the one that changes.
		light = display.Color{R: color.R + step, G: color.G + step, B: color.B + step}
		return color, light.Faded(color.Opacity())
	}
	scale := max(1-step/float64(brightest), 0)
	dim := func(level uint8) uint8 { return uint8(math.Round(float64(level) * scale)) }
	dark = display.Color{R: dim(color.R), G: dim(color.G), B: dim(color.B)}
	return dark.Faded(color.Opacity()), color
}

// paintRing paints a stripe all the way round.
func (p *painter) paintRing(b *band, s stripe) {
	outer := b.curve(s.from)
	if !outer.isSquare() || s.color.Opacity() < 1 {
		p.onSidesWithWidth(b, func() { fillPath(p.list, ring(outer, b.curve(s.to)), s.color) })
		return
	}
	// Viewers keep rectangles sharp.
	var sides [4]side
	for i := range sides {
		sides[i] = side{width: b.sides[i].width * (s.to - s.from), color: s.color}
	}
	p.squareBorder(outer.Rect, sides)
}

// onSidesWithWidth keeps what paint adds off the other sides, where a viewer would draw a hairline.
func (p *painter) onSidesWithWidth(b *band, paint func()) {
	if !slices.ContainsFunc(b.sides[:], func(s side) bool { return s.width <= 0 }) {
		paint()
		return
	}
	var sectors display.Path
	for i, s := range b.sides {
		if s.width > 0 {
			sectors.Append(b.sector(i))
		}
	}
	clipped(p.list, sectors, paint)
}

// paintStripe paints a stripe of one side, up to its mitres.
func (p *painter) paintStripe(b *band, index int, s stripe) {
	outer, inner := b.curve(s.from), b.curve(s.to)
	if !b.outside.isSquare() {
		clipped(p.list, b.sector(index), func() { fillPath(p.list, ring(outer, inner), s.color) })
		return
	}
	// Two shapes that share a slanted edge let the background through along it. So an upright side goes on under
	// a level one that will cover it.
	own := b.sides[index]
	needsMitre := func(other side) bool {
		isCovered := (index == left || index == right) && other.isOpaque() && own.isSolid()
		isSame := own.isOpaque() && own.looksLike(other)
		return other.width > 0 && !isCovered && !isSame
	}
	area := strip(outer.Rect, index, own.width*(s.to-s.from))
	if !needsMitre(b.sides[previous(index)]) && !needsMitre(b.sides[next(index)]) {
		fillShape(p.list, rounded{Rect: area}, s.color)
		return
	}
	end := next(index)
	mitred := polygon(outer.corner(index), outer.corner(end), inner.corner(end), inner.corner(index))
	crisp(p.list, area, func() { fillPath(p.list, mitred, s.color) })
}

// sector returns the part of the box that belongs to one side. It is bounded by the mitres, which go on through round
// corners.
func (b *band) sector(index int) display.Path {
	end := next(index)
	centre := display.Point{X: b.outside.X + b.outside.Width/2, Y: b.outside.Y + b.outside.Height/2}
	inside := b.curve(1)
	if !inside.isEmpty() {
		centre = display.Point{X: inside.X + inside.Width/2, Y: inside.Y + inside.Height/2}
	}
	return polygon(b.outside.corner(index), b.outside.corner(end), b.mitreEnd(end), centre, b.mitreEnd(index))
}

// mitreEnd returns the point at which the mitre of a corner meets the chord of the inner curve. That is never within
// the band.
func (b *band) mitreEnd(corner int) display.Point {
	inside := b.curve(1)
	widths, radius := atCorners(b.widths())[corner], inside.radii[corner]
	if radius == (display.Point{}) || widths == (display.Point{}) {
		return inside.within(corner, display.Point{X: radius.X / 2, Y: radius.Y / 2})
	}
	along := 1 / (widths.X/radius.X + widths.Y/radius.Y)
	return inside.within(corner, display.Point{X: widths.X * along, Y: widths.Y * along})
}
