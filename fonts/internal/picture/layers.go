package picture

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// These end the reading of a damaged table, whose paints may refer to each other in a circle.
const (
	deepestPaint = 64
	mostPaints   = 20_000
)

// layerReader flattens the graph of paints that a COLR table has for a glyph. Transforms are applied to the outlines
// as it goes, so most glyphs come out as a plain list of shapes.
type layerReader struct {
	face      *font.Face
	outlineOf func(font.GID) (Outline, error)
	// box is the area for paints that no outline bounds.
	box Box
	// ink holds the outlines read so far.
	ink           Box
	usesTextColor bool
	paints        int
	err           error
}

// context is what the enclosing paints mean for one within them.
type context struct {
	// transform leads from the font's units to the picture's ems.
	transform Matrix
	// outline is the area to fill. It is nil until a paint gives one.
	outline Outline
	depth   int
}

func readLayers(face *font.Face, glyph uint16, outlineOf func(font.GID) (Outline, error)) (*Picture, error) {
	em := float64(face.Upem())
	root := context{transform: Matrix{1 / em, 0, 0, 1 / em, 0, 0}}

	// The glyph's clip box is optional. Without one, its outlines bound all that is seen, and lie well within this.
	const reach = 4
	r := layerReader{face: face, outlineOf: outlineOf, ink: noBox(), box: Box{-reach, -reach, reach, reach}}
	clip := r.clipOf(glyph, root.transform)
	if clip != nil {
		r.box = noBox().including(clip)
	}

	paint, _ := face.COLR.Search(glyph)
	layers := r.read(paint, root)
	if r.err != nil {
		return nil, r.err
	}
	if clip == nil {
		r.box = r.ink
	}
	if r.box.isEmpty() {
		return &Picture{}, nil
	}
	return &Picture{Layers: layers, Box: r.box, UsesTextColor: r.usesTextColor}, nil
}

// clipOf returns the glyph's clip box, or nil.
func (r *layerReader) clipOf(glyph uint16, transform Matrix) Outline {
	var box Box
	clip, _ := r.face.COLR.ClipList.Search(glyph)
	switch c := clip.(type) {
	case tables.ClipBoxFormat1:
		box = Box{float64(c.XMin), float64(c.YMin), float64(c.XMax), float64(c.YMax)}
	case tables.ClipBoxFormat2:
		box = Box{float64(c.XMin), float64(c.YMin), float64(c.XMax), float64(c.YMax)}
	default:
		return nil
	}
	return transform.applyToOutline(polygon(box.corners()))
}

func (r *layerReader) read(paint tables.PaintTable, in context) []Layer {
	in.depth++
	r.paints++
	if in.depth > deepestPaint || r.paints > mostPaints {
		r.err = errors.New("its layers have no end")
	}
	if r.err != nil {
		return nil
	}
	if transform, inner := transformOf(paint); inner != nil {
		in.transform = transform.then(in.transform)
		return r.read(inner, in)
	}
	switch p := paint.(type) {
	case tables.PaintColrLayersResolved:
		return r.readVersion0(p, in)
	case tables.PaintColrLayers:
		return r.readList(p, in)
	case tables.PaintGlyph:
		return r.readWithin(r.outline(p.GlyphID, in.transform), p.Paint, in)
	case tables.PaintColrGlyph:
		other, _ := r.face.COLR.Search(p.GlyphID)
		if clip := r.clipOf(p.GlyphID, in.transform); clip != nil {
			return r.readWithin(clip, other, in)
		}
		return r.read(other, in)
	case tables.PaintComposite:
		return r.composite(p.CompositeMode, r.read(p.SourcePaint, in), r.read(p.BackdropPaint, in))
	}
	if in.outline == nil {
		in.outline = polygon(r.box.corners())
	}
	return r.fill(paint, in)
}

func (r *layerReader) readVersion0(records []tables.Layer, in context) (layers []Layer) {
	for _, record := range records {
		outline := r.outline(record.GlyphID, in.transform)
		if len(outline) > 0 {
			layers = append(layers, &Shape{Outline: outline, Color: r.color(record.PaletteIndex, 1)})
		}
	}
	return layers
}

func (r *layerReader) readList(list tables.PaintColrLayers, in context) (layers []Layer) {
	paints, err := r.face.COLR.LayerList.Resolve(list)
	if err != nil {
		r.err = err
	}
	for _, paint := range paints {
		layers = append(layers, r.read(paint, in)...)
	}
	return layers
}

// readWithin reads a paint that shows only inside an outline.
func (r *layerReader) readWithin(outline Outline, paint tables.PaintTable, in context) []Layer {
	if len(outline) == 0 {
		return nil
	}
	enclosing := in.outline
	in.outline = outline
	layers := r.read(paint, in)
	if enclosing == nil {
		return layers
	}
	return []Layer{&Group{Clip: enclosing, Layers: layers}}
}

func (r *layerReader) outline(glyph uint16, transform Matrix) Outline {
	inEms, err := r.outlineOf(font.GID(glyph))
	if err != nil {
		r.err = err
	}
	em := float64(r.face.Upem())
	outline := Matrix{em, 0, 0, em, 0, 0}.then(transform).applyToOutline(inEms)
	r.ink = r.ink.including(outline)
	return outline
}

// color returns an entry of the font's first palette.
func (r *layerReader) color(index uint16, opacity float64) Color {
	const textColorIndex = 0xffff
	opacity = min(max(opacity, 0), 1)
	if index == textColorIndex {
		r.usesTextColor = true
		return Color{IsTextColor: true, Opacity: opacity}
	}
	if len(r.face.CPAL) == 0 || int(index) >= len(r.face.CPAL[0]) {
		r.err = fmt.Errorf("its palette has no colour %d", index)
		return Color{}
	}
	entry := r.face.CPAL[0][index]
	return Color{R: entry.Red, G: entry.Green, B: entry.Blue, Opacity: opacity * float64(entry.Alpha) / 255}
}

var blendNames = [...]string{
	tables.CompositePlus:          "Screen", // PDF cannot add colours, and this comes nearest.
	tables.CompositeScreen:        "Screen",
	tables.CompositeOverlay:       "Overlay",
	tables.CompositeDarken:        "Darken",
	tables.CompositeLighten:       "Lighten",
	tables.CompositeColorDodge:    "ColorDodge",
	tables.CompositeColorBurn:     "ColorBurn",
	tables.CompositeHardLight:     "HardLight",
	tables.CompositeSoftLight:     "SoftLight",
	tables.CompositeDifference:    "Difference",
	tables.CompositeExclusion:     "Exclusion",
	tables.CompositeMultiply:      "Multiply",
	tables.CompositeHslHue:        "Hue",
	tables.CompositeHslSaturation: "Saturation",
	tables.CompositeHslColor:      "Color",
	tables.CompositeHslLuminosity: "Luminosity",
}

// composite combines two paints. PDF has none of Porter and Duff's operators but "over", so masks stand in for them.
func (r *layerReader) composite(mode tables.CompositeMode, source, backdrop []Layer) []Layer {
	switch mode {
	case tables.CompositeSrc:
		return source
	case tables.CompositeDest:
		return backdrop
	case tables.CompositeSrcOver:
		return slices.Concat(backdrop, source)
	case tables.CompositeDestOver:
		return slices.Concat(source, backdrop)
	case tables.CompositeSrcIn:
		return r.inside(source, backdrop)
	case tables.CompositeDestIn:
		return r.inside(backdrop, source)
	case tables.CompositeSrcOut:
		return r.outside(source, backdrop)
	case tables.CompositeDestOut:
		return r.outside(backdrop, source)
	case tables.CompositeSrcAtop:
		return slices.Concat(backdrop, r.inside(source, backdrop))
	case tables.CompositeDestAtop:
		return slices.Concat(source, r.inside(backdrop, source))
	case tables.CompositeXor:
		return slices.Concat(r.outside(backdrop, source), r.outside(source, backdrop))
	default:
	}
	if mode == tables.CompositeClear || int(mode) >= len(blendNames) {
		return nil // The specification takes an unknown mode for "clear".
	}
	blended := &Group{Blend: blendNames[mode], Layers: source}
	return []Layer{&Group{IsIsolated: true, Layers: slices.Concat(backdrop, []Layer{blended})}}
}

// inside returns the part of some layers that others cover.
func (r *layerReader) inside(layers, cover []Layer) []Layer {
	return r.masked(layers, CoverMask, cover)
}

// outside returns the part of some layers that others leave clear.
func (r *layerReader) outside(layers, cover []Layer) []Layer {
	everywhere := polygon(r.box.corners())
	white := []Layer{&Shape{Outline: everywhere, Color: Color{R: 255, G: 255, B: 255, Opacity: 1}}}
	black := []Layer{&Shape{Outline: everywhere, Color: Color{Opacity: 1}}}
	return r.masked(layers, LightMask, slices.Concat(white, r.inside(black, cover)))
}

func (r *layerReader) masked(layers []Layer, kind Mask, mask []Layer) []Layer {
	// Some operators use a paint twice, so nesting them would double the work of drawing at each level.
	r.paints += count(mask)
	return []Layer{&Group{Layers: []Layer{
		&Group{Mask: kind, Clip: polygon(r.box.corners()), Layers: mask},
		&Group{IsIsolated: true, Layers: layers},
	}}}
}

// count includes the layers within groups.
func count(layers []Layer) int {
	total := len(layers)
	for _, layer := range layers {
		if group, isGroup := layer.(*Group); isGroup {
			total += count(group.Layers)
		}
	}
	return total
}
