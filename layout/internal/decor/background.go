package decor

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// entryFor returns what a list that repeats has for a layer.
func entryFor[T any](layer int, list []T, fallback T) T {
	if len(list) == 0 {
		return fallback
	}
	return list[layer%len(list)]
}

func (p *painter) fillColor(shape rounded) {
	if p.Box.Fill.IsSet {
		fillShape(p.list, shape, p.Box.Fill.Value)
	}
}

func (p *painter) background() {
	p.backgroundIn(func(layer int) rounded {
		return p.edge.inset(p.insets(entryFor(layer, p.Background.Clips, content.BorderArea)))
	})
}

// backgroundIn paints the fill and then the layers, each within the shape that clipOf gives it.
func (p *painter) backgroundIn(clipOf func(layer int) rounded) {
	p.fillColor(clipOf(max(len(p.Background.Images)-1, 0)))
	for layer, image := range slices.Backward(p.Background.Images) {
		clip := clipOf(layer)
		if isShown(image) && !clip.isEmpty() {
			clipped(p.list, clip.path(), func() { p.layer(layer, clip.Rect) })
		}
	}
}

func isShown(image *content.Backdrop) bool {
	return image != nil && (image.Gradient != nil || image.Picture != nil)
}

// layer paints one layer over an extent.
func (p *painter) layer(layer int, extent display.Rect) {
	b := &p.Background
	origin := shrunk(p.whole(), p.insets(entryFor(layer, b.Origins, content.PaddingArea)))
	if p.list.Window.Width > 0 && entryFor(layer, b.AreFixed, false) {
		origin = p.list.Window
	}
	size := entryFor(layer, b.Sizes, content.BackdropSize{})
	if p.CoversCanvas && size.Fit == content.Cover && !p.isSplit() {
		// Text that all but fills its page would leave a sliver of the picture's next copy at the foot.
		const sliver = 0.02
		if gap := extent.Y + extent.Height - origin.Y - origin.Height; gap > 0 && gap < sliver*extent.Height {
			origin.Height += gap
		}
	}
	repeats := entryFor(layer, b.Repeats, content.Repeats{})
	width, height := tileSize(b.Images[layer].Picture, size, origin, p.Em)
	if width <= 0 || height <= 0 {
		return
	}
	// A picture of extreme proportions would otherwise cover its box with numbers that no viewer can take.
	const largest = 1e6
	if b.Images[layer].Picture != nil {
		width = min(width, largest)
		height = min(height, largest)
	}

	// Where only one way is rounded, a size that was left open keeps the proportions.
	roundedWidth := roundedTo(origin.Width, width, repeats.X)
	roundedHeight := roundedTo(origin.Height, height, repeats.Y)
	if size.Fit == content.Stretch && repeats.Y != content.Rounded && !size.Height.IsSet {
		roundedHeight *= roundedWidth / width
	} else if size.Fit == content.Stretch && repeats.X != content.Rounded && !size.Width.IsSet {
		roundedWidth *= roundedHeight / height
	}

	x := entryFor(layer, b.X, content.Length{}).Resolve(p.Em, origin.Width-roundedWidth)
	y := entryFor(layer, b.Y, content.Length{}).Resolve(p.Em, origin.Height-roundedHeight)
	if p.list.SnapsBoxes {
		x = nearestPixel(origin.X+x) - origin.X
		y = nearestPixel(origin.Y+y) - origin.Y
	}
	across := seriesIn(origin.X, origin.Width, x, roundedWidth, repeats.X)
	down := seriesIn(origin.Y, origin.Height, y, roundedHeight, repeats.Y)
	if p.isSplit() && !p.CoversCanvas {
		extent = extent.Overlap(p.fragment)
	}
	paint := func() {
		tile(p.list, across, down, extent, func(r display.Rect) { p.backdrop(b.Images[layer], r) })
	}
	// A single row or column of copies has long edges of its own.
	switch {
	case across.pitch > 0 && down.pitch == 0:
		crisp(p.list, display.Rect{X: extent.X, Y: down.start, Width: extent.Width, Height: down.size}, paint)
	case across.pitch == 0 && down.pitch > 0:
		crisp(p.list, display.Rect{X: across.start, Y: extent.Y, Width: across.size, Height: extent.Height}, paint)
	default:
		paint()
	}
}

// roundedTo returns the size of a copy, which for content.Rounded goes into the room a whole number of times.
func roundedTo(room, size Pt, repeat content.Repeat) Pt {
	if repeat != content.Rounded {
		return size
	}
	return room / max(Pt(math.Round(float64(room/size))), 1)
}

func seriesIn(start, room, offset, size Pt, repeat content.Repeat) series {
	s := series{start: start + offset, size: size}
	switch count := Pt(math.Floor(float64((room + frame.Slack) / size))); {
	case repeat == content.Spaced && count >= 2:
		s.start = start
		s.pitch = size + (room-count*size)/(count-1)
	case repeat == content.Tiled, repeat == content.Rounded:
		s.pitch = size
	}
	return s
}

// backdrop paints a picture or a gradient over a rectangle.
func (p *painter) backdrop(image *content.Backdrop, r display.Rect) {
	if image.Gradient != nil {
		paintGradient(p.list, image.Gradient, r, p.Em)
		return
	}
	stretch(p.list, image.Picture.At(r.Width, r.Height), r)
}
