package fonts

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/width"
)

// Form is how a run's glyphs are drawn, where that is not just as their face has them.
type Form struct {
	// Thickened and Slanted stand in for a bold and an italic that the family lacks.
	Thickened, Slanted bool
	// Upright glyphs are turned a quarter anticlockwise about their origins, to stand in a line that is read downward.
	Upright bool
	// Widening is the share by which glyphs are wider than they were drawn.
	Widening float32
}

// What outputs make of a Form and a small Run.
const (
	// Thickening is the width of the stroke round a thickened glyph.
	Thickening Em = 0.028
	// Slant is how far a slanted glyph leans for each unit of its height.
	Slant = 0.2
	// SmallCapital is the size of a capital that stands in for a small one.
	SmallCapital = 0.78
	// Centre is the height of the middle of ideographs, which upright glyphs are centred on.
	Centre Em = 0.38
)

// Stance is how characters stand in a line that is turned a quarter clockwise, as vertical lines are.
type Stance uint8

const (
	// Sideways characters turn with their line. That is all there is to horizontal text.
	Sideways Stance = iota
	// Mixed stands East Asian characters and symbols upright.
	Mixed
	Upright
	// Together sets the text across the line, in the room of one character: tate-chu-yoko.
	Together
)

// StandsUpright reports whether a character does so in vertical text, or has a vertical form that does.
// It follows the outline of Unicode's Annex 50.
func StandsUpright(char rune) bool {
	const arrows, operators, boxes, shapes = 0x2190, 0x2200, 0x2500, 0x25a0
	if char < '§' || char == '°' || char >= arrows && char < operators || char >= boxes && char < shapes {
		return false
	}
	kind := width.LookupRune(char).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth ||
		unicode.In(char, unicode.So, unicode.No, unicode.Nl) || strings.ContainsRune("§±×÷†‡‰※‼⁇⁈⁉∞∴∵", char)
}

// turnsUnlessRedrawn are the characters that lie on their side in a font that has no vertical form for them.
const turnsUnlessRedrawn = "〈〉《》「」『』【】〔〕〖〗〘〙〚〛〜〝〞〟〰゠ー（）－：；＜＝＞［］＿｛｜｝～｟｠￣‥…―—‘’“”"

func (s *Shaper) standsUpright(char rune, part span) bool {
	switch {
	case s.stance == Sideways:
		return false
	case s.stance == Together:
		return true
	case strings.ContainsRune(turnsUnlessRedrawn, char):
		text := string(char)
		part.start = 0
		part.end = len(text)
		part.upright = true
		run, _ := s.shapeRun(text, part)
		if len(run.Glyphs) != 1 {
			return false
		}
		usual, _ := run.Face.layout.NominalGlyph(char)
		return run.Glyphs[0].ID != GlyphID(usual)
	}
	return s.stance == Upright || StandsUpright(char)
}

// divideByForm splits a span where its characters change between upright and sideways, or small and full size.
func (s *Shaper) divideByForm(text string, whole span, face *Face) (parts []span) {
	imitates := s.hasSmallCapitals() && !face.hasFeature("smcp")
	for i, char := range text[whole.start:whole.end] {
		if parts != nil && (unicode.IsMark(char) || harfbuzz.IsDefaultIgnorable(char)) {
			continue
		}
		next := whole
		next.start += i
		next.upright = s.standsUpright(char, whole)
		next.small = imitates && unicode.ToUpper(char) != char && face.entry.has(unicode.ToUpper(char))
		if last := len(parts) - 1; last < 0 {
			parts = append(parts, next)
		} else if parts[last].upright != next.upright || parts[last].small != next.small {
			parts[last].end = next.start
			parts = append(parts, next)
		}
	}
	return parts
}

func (s *Shaper) hasSmallCapitals() (on bool) {
	for _, feature := range s.features {
		if feature.Tag == opentype.MustNewTag("smcp") {
			on = feature.Value > 0
		}
	}
	return on
}

func (f *Face) hasFeature(tag string) bool {
	_, found := f.layout.GSUB.FindFeatureIndex(opentype.MustNewTag(tag))
	return found
}

// shrink makes a run of capitals small.
func (r *Run) shrink() {
	r.Small = true
	r.Advance *= SmallCapital
	for i := range r.Glyphs {
		g := &r.Glyphs[i]
		g.Advance *= SmallCapital
		g.XOffset *= SmallCapital
		g.YOffset *= SmallCapital
	}
}

// gather turns a horizontal run into one upright character, narrowed if it is much wider than the line.
func (r *Run) gather() {
	const widest, top Em = 1.1, Centre + 0.5
	scale := min(1, widest/max(r.Advance, widest))
	pen := -r.Advance / 2
	for i := range r.Glyphs {
		g := &r.Glyphs[i]
		across := (pen + g.XOffset) * scale
		pen += g.Advance
		*g = Glyph{ID: g.ID, Cluster: uint32(r.Start), XOffset: top - g.YOffset, YOffset: Centre + across}
	}
	r.Upright = true
	r.Widening = float32(scale - 1)
	r.Advance = 1
	if last := len(r.Glyphs) - 1; last >= 0 {
		r.Glyphs[last].Advance = 1
	}
}
