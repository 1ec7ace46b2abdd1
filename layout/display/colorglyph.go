package display

import (
	"bytes"
	"image"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/fonts"
)

// GlyphImage is the bitmap of a glyph in colour. It is the one kind of image that reaches an output as a file.
type GlyphImage struct {
	// file is a sound PNG or JPEG.
	file []byte

	once   sync.Once
	loaded Image
	err    error
}

// Size is an em, in which a glyph is measured.
func (*GlyphImage) Size() (width, height Pt) { return 1, 1 }

// Load returns what load makes of the file, which it calls only the first time.
func (g *GlyphImage) Load(load func(file []byte) (Image, error)) (Image, error) {
	g.once.Do(func() { g.loaded, g.err = load(g.file) })
	return g.loaded, g.err
}

// Decode returns the pixels.
func (g *GlyphImage) Decode() (image.Image, error) {
	pixels, _, err := image.Decode(bytes.NewReader(g.file))
	return pixels, err
}

// Upright says that the pixels need no turning.
func (*GlyphImage) Upright() Matrix { return Identity() }

// addColorGlyphs paints the pictures of a run as ordinary drawings, so that no output need know of colour fonts.
// The run's own glyphs are blank, and carry the text.
func (l *List) addColorGlyphs(run *Run) {
	// The pictures are the text, not decoration, so they share its tag.
	l.Seal(l.TagAt(l.tag), func() {
		for _, glyph := range l.GlyphsOf(run) {
			picture := run.Face.Picture(fonts.GlyphID(glyph.ID))
			if picture == nil || len(picture.Layers) == 0 {
				continue
			}
			drawn := drawingOf(picture, run.Color)
			group := Group{Transform: run.placeOf(glyph), Clip: drawn.clip, Reused: true}
			if !picture.UsesTextColor {
				group.Kept = &drawn.kept
			}
			l.AddGroup(group, func() { l.addGlyphLayers(drawn.layers) })
		}
	})
}

// placeOf returns the matrix from the ems of a glyph, with y downward, to where it stands.
func (r *Run) placeOf(glyph Glyph) Matrix {
	m := Scale(float64(r.Size)*float64(1+r.Widening), float64(r.Size))
	if r.Upright {
		m = m.Then(Rotate(-90))
	}
	return m.Then(Translate(r.Origin.X+Pt(glyph.X), r.Origin.Y+Pt(glyph.Y)))
}

// glyphDrawing is a picture in this package's terms.
type glyphDrawing struct {
	clip   Path
	layers []glyphLayer
	// kept is for Group.Kept.
	kept atomic.Value
}

// glyphLayer is a shape, a picture or else a group.
type glyphLayer struct {
	shape   *Shape
	picture *Picture
	group   Group
	layers  []glyphLayer
}

func (l *List) addGlyphLayers(layers []glyphLayer) {
	for i := range layers {
		switch layer := &layers[i]; {
		case layer.shape != nil:
			l.AddShape(layer.shape)
		case layer.picture != nil:
			l.AddPicture(*layer.picture)
		default:
			l.AddGroup(layer.group, func() { l.addGlyphLayers(layer.layers) })
		}
	}
}

// drawingOf converts a picture once, unless it changes with the colour of the text.
func drawingOf(picture *fonts.Picture, textColor Color) *glyphDrawing {
	if drawn, isKept := picture.Kept.Load().(*glyphDrawing); isKept {
		return drawn
	}
	box := picture.Box
	converter := glyphConverter{
		box: Rect{
			X: Pt(box.Left), Y: Pt(-box.Top),
			Width: Pt(box.Right - box.Left), Height: Pt(box.Top - box.Bottom),
		},
		textColor: textColor,
	}
	drawn := &glyphDrawing{layers: converter.layers(picture.Layers)}
	// A clip just at the edge of the ink would shave the pixels that smooth it.
	const slack = 1.0 / 32
	ink := converter.box
	drawn.clip.Rect(Rect{X: ink.X - slack, Y: ink.Y - slack, Width: ink.Width + 2*slack, Height: ink.Height + 2*slack})
	if !picture.UsesTextColor {
		picture.Kept.Store(drawn)
	}
	return drawn
}

type glyphConverter struct {
	box       Rect
	textColor Color
}

func (c glyphConverter) layers(layers []fonts.PictureLayer) []glyphLayer {
	purposes := [...]Purpose{fonts.NoMask: Painting, fonts.CoverMask: CoverMask, fonts.LightMask: LightMask}
	converted := make([]glyphLayer, len(layers))
	for i, layer := range layers {
		switch layer := layer.(type) {
		case *fonts.PictureShape:
			converted[i].shape = &Shape{Path: Trace(layer.Outline), Fill: c.paint(layer)}
		case *fonts.PictureBitmap:
			converted[i].picture = &Picture{Rect: c.box, Image: &GlyphImage{file: layer.File}}
		case *fonts.PictureGroup:
			converted[i].layers = c.layers(layer.Layers)
			converted[i].group = Group{
				Transform:  Identity(),
				Clip:       Trace(layer.Clip),
				IsIsolated: layer.IsIsolated,
				Blend:      layer.Blend,
				Serves:     purposes[layer.Mask],
			}
		}
	}
	return converted
}

func (c glyphConverter) paint(shape *fonts.PictureShape) Paint {
	source := shape.Gradient
	if source == nil {
		return Paint{Color: c.color(shape.Color), Opacity: shape.Color.Opacity}
	}
	gradient := &Gradient{
		From:        Point{Pt(source.From.X), Pt(source.From.Y)},
		To:          Point{Pt(source.To.X), Pt(source.To.Y)},
		FocusRadius: Pt(source.FromRadius),
		Radius:      Pt(source.ToRadius),
		Transform:   Matrix(source.Transform).Then(Scale(1, -1)), // In a font, y grows upward.
	}
	for _, stop := range source.Stops {
		converted := Stop{Offset: stop.Offset, Color: c.color(stop.Color), Opacity: stop.Color.Opacity}
		gradient.Stops = append(gradient.Stops, converted)
	}
	return Paint{Gradient: gradient, Opacity: 1}
}

func (c glyphConverter) color(color fonts.PictureColor) Color {
	if color.IsTextColor {
		return c.textColor
	}
	return Color{R: color.R, G: color.G, B: color.B}
}
