package fonts

import (
	"fmt"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// axis is one way in which a variable font varies. All three are zero for an axis that the font lacks.
type axis struct{ least, usual, most float32 }

// axes are those that a query can move.
type axes struct{ weight, italic, slant axis }

func readAxes(fvar sfnt.Table) (all axes) {
	for i := range min(fvar.U16(8), len(fvar)/20) {
		at := fvar.U16(4) + i*fvar.U16(10)
		value := func(offset int) float32 { return float32(int32(fvar.U32(at+offset))) / (1 << 16) }
		tag, _ := fvar.Slice(at, at+4)
		a := axis{value(4), value(8), value(12)}
		switch string(tag) {
		case "wght":
			all.weight = a
		case "ital":
			all.italic = a
		case "slnt":
			all.slant = a
		}
	}
	return all
}

// nearest returns the style closest to a wanted one that the face can take.
func (e *entry) nearest(want style) style {
	s := e.style
	if a := e.axes.weight; a.most > a.least {
		s.weight = Weight(min(max(float32(want.weight), a.least), a.most))
	}
	if e.axes.italic.most > e.axes.italic.least || e.axes.slant.least < 0 && e.axes.slant.most >= 0 {
		s.italic = want.italic
	}
	return s
}

// instance returns the face in its nearest style, which is the face itself unless it is variable.
func (e *entry) instance(want style) *entry {
	s := e.nearest(want)
	if s == e.style {
		return e
	}
	instance, _ := e.instances.get(s, func() (*entry, error) {
		variations := []font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(s.weight)}}
		lean := font.Variation{Tag: opentype.MustNewTag("slnt"), Value: e.axes.slant.least}
		if e.axes.italic.most > e.axes.italic.least {
			lean = font.Variation{Tag: opentype.MustNewTag("ital"), Value: e.axes.italic.most}
		}
		if !s.italic {
			lean.Value = 0
		}
		return &entry{style: s, identity: e.identity, variations: append(variations, lean)}, nil
	})
	return instance
}

// instanceName tells a variable font's instances apart.
func (e *entry) instanceName(base string) string {
	switch {
	case e.variations == nil:
		return base
	case e.italic:
		return fmt.Sprintf("%s_%dItalic", base, e.weight)
	}
	return fmt.Sprintf("%s_%d", base, e.weight)
}

// varied returns the library's view of a face, for one goroutine.
func (e *entry) varied(parsed *font.Font) *font.Face {
	face := font.NewFace(parsed)
	face.SetVariations(e.variations)
	return face
}

func (f *Face) variedWidths() sfnt.Widths {
	face := f.entry.varied(f.layout)
	advances := make([]int, f.glyphCount)
	for glyph := range advances {
		advances[glyph] = int(math.Round(float64(face.HorizontalAdvance(font.GID(glyph)))))
	}
	return sfnt.WidthsOf(advances)
}
