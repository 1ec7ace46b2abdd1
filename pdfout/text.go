package pdfout

import (
	"math"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// In thousandths of the font size.
const (
	// leastAdjustment is over a half, so that what one rounding leaves over does not cause another.
	leastAdjustment = 0.75
	// mostAdjustment is where a new position takes over. Acrobat mistakes adjustments beyond 16 bits.
	mostAdjustment = 8000
)

// leastWordGap, in ems, is just over the gap below which poppler's raw mode joins words even across a space character.
const leastWordGap = 0.152

// textState is what a reader knows while it shows text.
type textState struct {
	font *font
	size pdf.Fixed
	// inText is between BT and ET, and inArray within the operand of TJ, with a string open.
	inText, inArray bool
	// lineX and lineY are where the last Td led.
	lineX, lineY pdf.Fixed
	// penX is where the next glyph would go. Positions are measured from it, so errors do not add up.
	penX float64
	// wordEnd is where the last glyph that was not a space ended, and wordGap how far on a new word must begin.
	wordEnd, wordGap float64
	afterSpace       bool
}

func (c *content) showRun(run *display.Run, font *font, glyphs []display.Glyph, codes []uint16, text []byte) {
	size := max(pdf.ToFixed(float64(run.Size)), 1)
	c.setColor(run.Color)
	t := &c.text
	if !t.inText {
		c.out.Raw("BT\n")
		t.inText, t.lineX, t.lineY, t.penX = true, 0, 0, math.Inf(1)
	}
	if font != t.font || size != t.size {
		c.endArray()
		c.out.Resource('F', font.number).Fixed(size).Raw("Tf\n")
		t.font, t.size = font, size
	}

	placed := placedRun{run.Face, float64(run.Origin.X), float64(c.height - run.Origin.Y), size.Float()}
	baseline := pdf.ToFixed(placed.y)
	for start, end := 0, 1; start < len(glyphs); start, end = end, end+1 {
		for continues(glyphs, end-1) {
			end++
		}
		first := glyphs[start]
		source := text[:first.TextLen]
		text = text[first.TextLen:]
		x, y := placed.x+float64(first.X), baseline
		if first.Y != 0 {
			y = placed.height(first)
		}

		isSpace := string(source) == " " || string(source) == "\u00a0"
		crowded := t.afterSpace && !isSpace && y == t.lineY && x < t.wordEnd+t.wordGap && x > t.wordEnd-t.wordGap
		if crowded || end > start+1 {
			c.showSpan(placed, glyphs[start:end], codes[start:end], source, crowded)
		} else {
			c.show(codes[start], x, y, placed.advance(first), placed.size)
		}
		if t.afterSpace = isSpace; !isSpace {
			t.wordEnd, t.wordGap = t.penX, leastWordGap*placed.size
		}
	}
}

// placedRun is a run's face, origin and size in the page's own coordinates.
type placedRun struct {
	face       *fonts.Face
	x, y, size float64
}

func (r placedRun) height(glyph display.Glyph) pdf.Fixed { return pdf.ToFixed(r.y - float64(glyph.Y)) }

func (r placedRun) advance(glyph display.Glyph) float64 {
	return float64(r.face.Advance(fonts.GlyphID(glyph.ID))) * r.size
}

// showSpan gives a cluster's text beside its glyphs, which may be in any order and place. Readers take that text to
// reach from the first glyph to the last, and find words by the gaps between texts. So blanks mark its true ends
// where a displaced accent would make a false gap, and begin it later where a tight word space would not count as one.
func (c *content) showSpan(run placedRun, glyphs []display.Glyph, codes []uint16, source []byte, crowded bool) {
	left, right := math.Inf(1), math.Inf(-1)
	for _, glyph := range glyphs {
		if x, advance := run.x+float64(glyph.X), run.advance(glyph); advance > 0 && glyph.Y == 0 {
			left, right = min(left, x), max(right, x+advance)
		}
	}
	start, baseline := run.x+float64(glyphs[0].X), pdf.ToFixed(run.y)
	if left > right {
		left, right = start, start+run.advance(glyphs[0])
	}
	if crowded {
		left = min(c.text.wordEnd+c.text.wordGap, right)
	}

	c.endArray()
	c.out.Raw("/Span<</ActualText").Text(string(source)).Raw(">>BDC\n")
	if left != start || glyphs[0].Y != 0 {
		c.show(blankCode, left, baseline, 0, run.size)
	}
	for i, glyph := range glyphs {
		c.show(codes[i], run.x+float64(glyph.X), run.height(glyph), run.advance(glyph), run.size)
	}
	if last := glyphs[len(glyphs)-1]; right != run.x+float64(last.X)+run.advance(last) || last.Y != 0 {
		c.show(blankCode, right, baseline, 0, run.size)
	}
	c.endArray()
	c.out.Raw("EMC\n")
}

func (c *content) show(code uint16, x float64, y pdf.Fixed, advance, size float64) {
	c.moveTo(x, y, size)
	c.out.StringByte(byte(code >> 8))
	c.out.StringByte(byte(code))
	c.text.penX += advance
}

// moveTo brings the pen to a point, and leaves a string open for a glyph.
func (c *content) moveTo(x float64, y pdf.Fixed, size float64) {
	t := &c.text
	back := (t.penX - x) * 1000 / size
	if y != t.lineY || !(math.Abs(back) < mostAdjustment) {
		c.endArray()
		lineX := pdf.ToFixed(x)
		c.out.Fixed(lineX - t.lineX).Fixed(y - t.lineY).Raw("Td")
		t.lineX, t.lineY, t.penX, back = lineX, y, lineX.Float(), 0
	}
	adjust := math.Abs(back) >= leastAdjustment
	switch {
	case !t.inArray:
		c.out.Raw("[")
	case adjust:
		c.out.Raw(")")
	default:
		return
	}
	if adjust {
		back = math.Round(back)
		c.out.Int(int(back))
		t.penX -= back * size / 1000
	}
	c.out.Raw("(")
	t.inArray = true
}

func (c *content) endArray() {
	if c.text.inArray {
		c.out.Raw(")]TJ\n")
		c.text.inArray = false
	}
}

func (c *content) endText() {
	if c.endArray(); c.text.inText {
		c.out.Raw("ET\n")
		c.text.inText = false
	}
}
