package decor

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// third is one of the three parts that a picture and a border are cut into, across or down.
type third struct {
	// from and size are in the picture, and at and room on the page.
	from, size, at, room Pt
}

// scale is how much the part is enlarged, or 0 if it does not show.
func (t third) scale() Pt {
	if t.size <= 0 {
		return 0
	}
	return t.room / t.size
}

func thirds(size, firstSlice, lastSlice, at, room, firstWidth, lastWidth Pt) [3]third {
	return [3]third{
		{0, firstSlice, at, firstWidth},
		{firstSlice, size - firstSlice - lastSlice, at + firstWidth, room - firstWidth - lastWidth},
		{size - lastSlice, lastSlice, at + room - lastWidth, lastWidth},
	}
}

// copies returns those that fill the room of a middle part, given how much the part is enlarged the other way.
func (t third) copies(scale Pt, repeat content.Repeat) series {
	size := roundedTo(t.room, t.size*scale, repeat)
	switch count := Pt(int(t.room / size)); {
	case repeat == content.Once:
		return series{start: t.at, size: t.room}
	case repeat == content.Tiled:
		return series{start: t.at + (t.room-size)/2, size: size, pitch: size}
	case repeat == content.Rounded:
		return series{start: t.at, size: size, pitch: size}
	case count == 0:
		return series{}
	default:
		gap := (t.room - count*size) / (count + 1)
		return series{start: t.at + gap, size: size, pitch: size + gap}
	}
}

// borderImage reports false if the box has none to show.
func (p *painter) borderImage() bool {
	image := p.BorderImage
	if image == nil || !isShown(image.Source) {
		return false
	}
	columns, rows, whole := p.cutBorderImage(image)
	// The middle is scaled like the sides that show.
	scaleAlong := func(others [3]third, index int) Pt {
		if index != 1 {
			return others[index].scale()
		}
		for _, scale := range [...]Pt{others[0].scale(), others[2].scale()} {
			if scale > 0 {
				return scale
			}
		}
		return 1
	}
	for r, row := range rows {
		for c, column := range columns {
			if row.scale() <= 0 || column.scale() <= 0 || r == 1 && c == 1 && !image.ShowsMiddle {
				continue
			}
			across, down := series{start: column.at, size: column.room}, series{start: row.at, size: row.room}
			if c == 1 {
				across = column.copies(scaleAlong(rows, r), image.Repeats.X)
			}
			if r == 1 {
				down = row.copies(scaleAlong(columns, c), image.Repeats.Y)
			}
			slice := display.Rect{X: column.from, Y: row.from, Width: column.size, Height: row.size}
			room := display.Rect{X: column.at, Y: row.at, Width: column.room, Height: row.room}
			clipped(p.list, rounded{Rect: room}.path(), func() {
				tile(p.list, across, down, room, func(place display.Rect) { p.paintSlice(whole, slice, place) })
			})
		}
	}
	return true
}

// paintSlice stretches a part of the border's picture over a place.
func (p *painter) paintSlice(whole, slice, place display.Rect) {
	p.list.AddGroup(display.Group{Transform: mapping(slice, place), Clip: rounded{Rect: slice}.path()}, func() {
		p.backdrop(p.BorderImage.Source, whole)
	})
}

// cutBorderImage also returns the rectangle of the picture.
func (p *painter) cutBorderImage(image *content.BorderImage) (columns, rows [3]third, whole display.Rect) {
	borders := clockwise(p.Border)
	measure := func(m content.BorderMeasure, side int, room Pt) Pt {
		return m.Length.Resolve(p.Em, room) + Pt(m.Times)*borders[side]
	}
	extent := func(r display.Rect, side int) Pt {
		if side == top || side == bottom {
			return r.Height
		}
		return r.Width
	}
	out := &image.Outsets
	area := grown(p.edge.Rect, content.Sides[Pt]{
		Top: measure(out.Top, top, 0), Right: measure(out.Right, right, 0),
		Bottom: measure(out.Bottom, bottom, 0), Left: measure(out.Left, left, 0),
	})
	whole.Width, whole.Height = tileSize(image.Source.Picture, content.BackdropSize{}, area, p.Em)

	var slices, widths [4]Pt
	for side, width := range clockwise(image.Widths) {
		size := extent(whole, side)
		slices[side] = min(clockwise(image.Slices)[side].Resolve(p.Em, size), size)
		widths[side] = measure(width, side, extent(area, side))
		if width.IsNatural {
			widths[side] = slices[side]
		}
	}
	// Opposite sides that would overlap make all four narrower.
	across, down := widths[left]+widths[right], widths[top]+widths[bottom]
	if across > area.Width || down > area.Height {
		scale := min(area.Width/across, area.Height/down)
		for side := range widths {
			widths[side] *= scale
		}
	}
	columns = thirds(whole.Width, slices[left], slices[right], area.X, area.Width, widths[left], widths[right])
	rows = thirds(whole.Height, slices[top], slices[bottom], area.Y, area.Height, widths[top], widths[bottom])
	return columns, rows, whole
}
