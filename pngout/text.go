package pngout

import (
	"image"
	"math"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
)

const (
	// phases is how many places within a pixel, each way, a glyph can start at.
	phases = 4
	// largestStamp is the em, in pixels, above which a glyph is drawn afresh each time.
	largestStamp = 256
)

// glyphCache keeps the outlines of glyphs, and their pixels as stamps.
type glyphCache struct {
	outlines map[*fonts.Face]map[uint16]display.Path
	strikes  map[strike]map[stampKey]*image.Alpha
	bytes    int
}

// strike is a face at one size and in one form.
type strike struct {
	face *fonts.Face
	// pose leads from ems to pixels, and pen does for the stroke of a thickened glyph.
	pose, pen display.Matrix
}

// stampKey is a glyph's number, and then a byte each for its phases across and down.
type stampKey uint32

func newGlyphCache() glyphCache {
	return glyphCache{
		outlines: map[*fonts.Face]map[uint16]display.Path{},
		strikes:  map[strike]map[stampKey]*image.Alpha{},
	}
}

func (c *canvas) showRun(run *display.Run) {
	const cacheSize, stampOverhead = 32 << 20, 100
	if c.glyphs.bytes > cacheSize {
		c.glyphs = newGlyphCache()
	}
	glyphs := c.list.GlyphsOf(run)
	outlines, err := c.glyphs.outlinesOf(run.Face, glyphs)
	if err != nil {
		c.err = err
		return
	}
	s := strikeOf(run, c.transform)
	with := ink{color: opaque(run.Color), opacity: run.Color.Opacity()}
	stamps := c.glyphs.strikes[s]
	if stamps == nil {
		stamps = map[stampKey]*image.Alpha{}
		c.glyphs.strikes[s] = stamps
	}
	isLarge := !(s.pose.Magnification() <= largestStamp)
	for _, glyph := range glyphs {
		at := apply(&c.transform, originOf(run, glyph))
		if isLarge {
			c.fill(s.trace(&c.outline, outlines[glyph.ID], at), with)
			continue
		}
		x, y := math.Floor(real(at)*phases+0.5)/phases, math.Floor(imag(at)*phases+0.5)/phases
		if !(math.Abs(x)+math.Abs(y) < 2*MaxPixels) {
			continue
		}
		left := math.Floor(x)
		top := math.Floor(y)
		key := stampKey(glyph.ID)<<16 | stampKey((x-left)*phases)<<8 | stampKey((y-top)*phases)
		stamp := stamps[key]
		if stamp == nil {
			const reach = 16 * largestStamp
			traced := s.trace(&c.outline, outlines[glyph.ID], complex(x-left, y-top))
			stamp = c.scanner.whole(traced, image.Rect(-reach, -reach, reach, reach))
			stamps[key] = stamp
			c.glyphs.bytes += len(stamp.Pix) + stampOverhead
		}
		placed := *stamp
		placed.Rect = stamp.Rect.Add(image.Pt(int(left), int(top)))
		c.cover(&placed, with)
	}
}

// originOf shifts a glyph that is sheared along its line, so that its middle stays in place.
func originOf(run *display.Run, glyph display.Glyph) vector {
	x := float64(glyph.X)
	if run.Upright && run.Slanted {
		x -= fonts.Slant * float64(run.Face.Advance(fonts.GlyphID(glyph.ID))) * float64(run.Size) / 2
	}
	return vectorOf(run.Origin) + complex(x, float64(glyph.Y))
}

// outlinesOf returns those of a face that have been read, which include the glyphs'.
func (g *glyphCache) outlinesOf(face *fonts.Face, glyphs []display.Glyph) (map[uint16]display.Path, error) {
	known := g.outlines[face]
	if known == nil {
		known = map[uint16]display.Path{}
		g.outlines[face] = known
	}
	var missing []fonts.GlyphID
	for _, glyph := range glyphs {
		if _, ok := known[glyph.ID]; !ok {
			missing = append(missing, fonts.GlyphID(glyph.ID))
		}
	}
	if missing == nil {
		return known, nil
	}
	outlines, err := face.Outlines(missing)
	for i, outline := range outlines {
		known[uint16(missing[i])] = display.Trace(outline)
	}
	return known, err
}

func strikeOf(run *display.Run, transform display.Matrix) strike {
	em := display.Scale(float64(run.Size), float64(run.Size)).Then(transform)
	em[4] = 0
	em[5] = 0
	width := float64(1 + run.Widening)
	slant := 0.0
	if run.Slanted {
		slant = fonts.Slant
	}
	form := display.Matrix{width, 0, -slant, 1, 0, 0}
	if run.Upright {
		form = display.Matrix{slant, -width, 1, 0, 0, 0} // It is sheared along its line.
	}
	s := strike{face: run.Face, pose: form.Then(em)}
	for i, entry := range s.pose {
		// Lines that are widened by nearly the same share can then use the same stamps.
		const steps = 32
		s.pose[i] = math.Round(entry*steps) / steps
	}
	if run.Thickened {
		s.pen = em
	}
	return s
}

// trace makes p the outline of a glyph with its origin at some pixel.
func (s *strike) trace(p *polygon, outline display.Path, at vector) *polygon {
	shift := display.Translate(display.Pt(real(at)), display.Pt(imag(at)))
	p.reset(false).addPath(outline, s.pose.Then(shift))
	if toPen, isThickened := s.pen.Inverse(); isThickened {
		// The stroke must wind as the glyph does, or each would cut a hole in the other.
		var glyphTurning float64
		for _, side := range p.sides {
			glyphTurning += real(side[0]+side[1]) * imag(side[1]-side[0])
		}
		if strokeTurning := s.pen[0]*s.pen[3] - s.pen[1]*s.pen[2]; glyphTurning*strokeTurning < 0 {
			for i, side := range p.sides {
				p.sides[i] = [2]vector{side[1], side[0]}
			}
		}
		pen := display.Pen{Width: display.Pt(fonts.Thickening), Join: display.RoundJoin}
		p.addStroke(outline.Transformed(s.pose.Then(toPen)), &pen, s.pen.Then(shift))
	}
	return p
}
