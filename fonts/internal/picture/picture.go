// Package picture reads the glyphs that are more than an outline: the layers and gradients of a COLR table, and the
// bitmaps of a CBDT or sbix table. It describes them in the few terms that every output can draw, and draws nothing.
//
// Lengths are in ems about the glyph's origin, with y upward.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // Each format registers itself with package image.
	_ "image/png"
	"math"
	"sync/atomic"

	"github.com/go-text/typesetting/font"

	"github.com/kitty-typeset/kitty/fonts/internal/subset"
)

// Picture is a glyph in colour.
type Picture struct {
	// Layers are painted in order.
	Layers []Layer
	// Box holds all that is painted.
	Box Box
	// UsesTextColor says that some of it takes the colour of the text around it.
	UsesTextColor bool
	// Kept is where whoever draws the picture may keep what it makes of it.
	Kept atomic.Value
}

// Box is an upright rectangle.
type Box struct{ Left, Bottom, Right, Top float64 }

// Outline is a closed path.
type Outline = []subset.Segment

// Layer is a *Shape, a *Group or a *Bitmap.
type Layer interface{ isLayer() }

func (*Shape) isLayer()  {}
func (*Group) isLayer()  {}
func (*Bitmap) isLayer() {}

// Shape is an outline filled with a gradient or, if that is nil, with a colour.
type Shape struct {
	Outline  Outline
	Color    Color
	Gradient *Gradient
}

// Group is layers that are clipped, blended or masked together.
type Group struct {
	Layers []Layer
	// Clip, unless it is empty, hides what is outside it.
	Clip Outline
	// IsIsolated keeps the blends within the group from mixing with what is below it.
	IsIsolated bool
	// Blend, unless it is empty, is how the group mixes with what is below it, by PDF's name.
	Blend string
	// Mask, unless it is NoMask, says that the group is not painted, but hides part of the layers that follow it.
	Mask Mask
}

// Mask is the way in which a group hides other layers.
type Mask uint8

const (
	NoMask Mask = iota
	// CoverMask lets through as much as it is opaque.
	CoverMask
	// LightMask lets through as much as it is light.
	LightMask
)

// Bitmap is a PNG or JPEG file, stretched over the picture's box.
type Bitmap struct{ File []byte }

// Color is an sRGB colour, or that of the text.
type Color struct {
	R, G, B     uint8
	IsTextColor bool
	Opacity     float64
}

// Point is a place.
type Point struct{ X, Y float64 }

// Gradient is colours that blend along a line or, if ToRadius is above zero, from one circle out to another.
// Beyond its ends they stay the same.
type Gradient struct {
	From, To             Point
	FromRadius, ToRadius float64
	// Transform leads from the gradient's coordinates to the picture's.
	Transform Matrix
	// Stops has offsets that never fall, from 0 to 1.
	Stops []Stop
}

// Stop is the colour at one place in a gradient.
type Stop struct {
	Offset float64
	Color  Color
}

// Read returns a glyph's picture, or nil if it is only an outline. outlineOf gives the outline of any glyph.
func Read(face *font.Face, glyph font.GID, outlineOf func(font.GID) (Outline, error)) (*Picture, error) {
	if _, isLayered := face.COLR.Search(uint16(glyph)); isLayered {
		return readLayers(face, uint16(glyph), outlineOf)
	}
	if bitmap, found := face.GlyphDataBitmap(glyph); found {
		return readBitmap(face, glyph, bitmap.Data)
	}
	if _, isSVG := face.GlyphDataSVG(glyph); isSVG {
		// Its outline is meant to stand in for it, but some fonts leave that empty.
		outline, err := outlineOf(glyph)
		if err != nil || len(outline) == 0 {
			return nil, errors.New("it is only in the font's SVG table, which is not read")
		}
	}
	return nil, nil
}

// readBitmap takes the largest size that the font has, since the face is given none to aim for.
func readBitmap(face *font.Face, glyph font.GID, file []byte) (*Picture, error) {
	if len(file) == 0 {
		return nil, nil
	}
	const largestSide = 4096
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err == nil && max(config.Width, config.Height) > largestSide {
		return nil, fmt.Errorf("its bitmap claims %d by %d pixels", config.Width, config.Height)
	}
	// Damage must come to light now, while the error can still point at the text.
	if _, _, err := image.Decode(bytes.NewReader(file)); err != nil {
		return nil, fmt.Errorf("its bitmap is damaged or of an unsupported kind: %w", err)
	}
	extents, found := face.GlyphExtents(glyph)
	if !found {
		return nil, errors.New("its bitmap has no size")
	}
	em := float64(face.Upem())
	box := Box{
		Left:   float64(extents.XBearing) / em,
		Right:  float64(extents.XBearing+extents.Width) / em,
		Top:    float64(extents.YBearing) / em,
		Bottom: float64(extents.YBearing+extents.Height) / em,
	}
	return &Picture{Layers: []Layer{&Bitmap{File: file}}, Box: box}, nil
}

// noBox holds no point, and grows to hold just those that are added to it.
func noBox() Box {
	return Box{Left: math.Inf(1), Bottom: math.Inf(1), Right: math.Inf(-1), Top: math.Inf(-1)}
}

func (b Box) isEmpty() bool { return b.Left >= b.Right || b.Bottom >= b.Top }

// including returns the box grown to hold an outline, and the control points of its curves.
func (b Box) including(outline Outline) Box {
	include := func(p [2]float32) {
		x, y := float64(p[0]), float64(p[1])
		b = Box{Left: min(b.Left, x), Bottom: min(b.Bottom, y), Right: max(b.Right, x), Top: max(b.Top, y)}
	}
	for _, segment := range outline {
		include(segment.To)
		if segment.Curves {
			include(segment.Controls[0])
			include(segment.Controls[1])
		}
	}
	return b
}

func (b Box) corners() []Point {
	return []Point{{b.Left, b.Bottom}, {b.Right, b.Bottom}, {b.Right, b.Top}, {b.Left, b.Top}}
}

func polygon(corners []Point) Outline {
	outline := make(Outline, len(corners))
	for i, corner := range corners {
		outline[i] = subset.Segment{Starts: i == 0, To: [2]float32{float32(corner.X), float32(corner.Y)}}
	}
	return outline
}
