package pdfout

import (
	"sync"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// codesPerFont leaves room, of the 65,535 glyphs that a font can have, for the parts of composite glyphs.
const codesPerFont = 60_000

// blankCode is, in every font, a glyph that draws nothing and has no width.
const blankCode = 1

// font is the part of a face that a file uses. Each pairing of a glyph with a text has its own code, which is
// also its CID and its number in the subset. So every reader extracts the source, whatever the shaper did.
type font struct {
	resource
	writing
	// glyphs, texts and advances are indexed by code.
	glyphs   []fonts.GlyphID
	texts    []string
	advances []fonts.Em
	// latest finds the code that a glyph last had, which is nearly always the one wanted. It is indexed by glyph.
	latest []uint16
	// codes has only the glyphs that have had several texts.
	codes map[meaning]uint16

	// The rest is scratch memory for embedding.
	subset                   fonts.Program
	cmap                     pdf.Buffer
	packedSubset, packedCMap []byte
}

type meaning struct {
	glyph uint16
	text  string
}

// idleFonts holds only scratch memory, for the next document.
var idleFonts = sync.Pool{New: func() any { return &font{codes: map[meaning]uint16{}} }}

func newFont(face writing, number int) *font {
	f := idleFonts.Get().(*font)
	f.resource = resource{number: number}
	f.writing = face
	f.glyphs = append(f.glyphs[:0], 0, fonts.Blank)
	f.texts = append(f.texts[:0], "", "")
	f.advances = append(f.advances[:0], face.face.Advance(0), 0)
	return f
}

func (f *font) release() {
	f.face = nil
	f.latest = f.latest[:0]
	clear(f.codes)
	idleFonts.Put(f)
}

// assignCodes fills in the code for each glyph of a run. The glyphs of a cluster share out its characters.
func (f *font) assignCodes(codes []uint16, glyphs []display.Glyph, text []byte) {
	var cluster []byte
	for i, glyph := range glyphs {
		if glyph.TextLen == 1 && int(glyph.ID) < len(f.latest) && !continues(glyphs, i) {
			if code := f.latest[glyph.ID]; len(f.texts[code]) == 1 && f.texts[code][0] == text[0] {
				codes[i] = code
				text = text[1:]
				continue
			}
		}
		if glyph.TextLen > 0 {
			cluster = text[:glyph.TextLen]
			text = text[glyph.TextLen:]
		}
		size := len(cluster)
		if continues(glyphs, i) {
			_, size = utf8.DecodeRune(cluster)
		}
		codes[i] = f.code(glyph.ID, cluster[:size])
		cluster = cluster[size:]
	}
}

// continues reports whether the glyph after the i'th belongs to the same cluster.
func continues(glyphs []display.Glyph, i int) bool {
	return i+1 < len(glyphs) && glyphs[i+1].TextLen == 0
}

func (f *font) code(glyph uint16, text []byte) uint16 {
	if int(glyph) >= len(f.latest) {
		f.latest = append(f.latest, make([]uint16, int(glyph)+1-len(f.latest))...)
	}
	code := f.latest[glyph]
	if code != 0 {
		if f.texts[code] == string(text) {
			return code
		}
		f.codes[meaning{glyph, f.texts[code]}] = code
		code = f.codes[meaning{glyph, string(text)}]
	}
	if code == 0 {
		code = uint16(len(f.glyphs))
		f.glyphs = append(f.glyphs, fonts.GlyphID(glyph))
		f.texts = append(f.texts, string(text))
		f.advances = append(f.advances, f.face.Advance(fonts.GlyphID(glyph)))
	}
	f.latest[glyph] = code
	return code
}
