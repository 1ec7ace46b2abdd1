package pdfout

import (
	"math"
	"unicode/utf8"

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
	// largeOverlap is more than a kern.
	largeOverlap = 200
)

// leastWordGap, in ems, is just over the gap below which poppler's raw mode joins words even across a space character.
const leastWordGap = 0.152

// The default vertical metrics of a font in a PDF, in ems. Each upright glyph is placed so that they suit it.
const verticalOrigin, verticalAdvance = 0.88, 1

// textState is what a reader knows while it shows text.
type textState struct {
	font *font
	size pdf.Fixed
	form fonts.Form
	// inText is between BT and ET, and inArray within the operand of TJ, with a string open.
	inText, inArray bool
	// lineX and lineY are where the last Td led.
	lineX, lineY pdf.Fixed
	// penX is where the next glyph would go. Positions are measured from it, so errors do not add up.
	penX float64
	// spacing is what Tc adds to the advance of every glyph.
	spacing float64
	// wordEnd is where the last glyph that was not a space ended, and wordGap how far on a new word must begin.
	wordEnd, wordGap float64
	afterSpace       bool
}

func (c *content) showRun(run *display.Run, font runFont, glyphs []display.Glyph, codes []uint16, text []byte) {
	size := max(pdf.ToFixed(float64(run.Size)), 1)
	if !run.Thickened {
		c.showGlyphs(run, font, size, glyphs, codes, text)
		return
	}
	c.saved(func() {
		const fillAndStroke = "1 j 2 Tr\n"
		c.writeColor(run.Color, true)
		c.out.Numbers(float64(fonts.Thickening) * size.Float()).Raw("w").Raw(fillAndStroke)
		c.showGlyphs(run, font, size, glyphs, codes, text)
	})
}

func (c *content) showGlyphs(
	run *display.Run, in runFont, size pdf.Fixed, glyphs []display.Glyph, codes []uint16, text []byte,
) {
	t := &c.text
	font := in.font
	if run.Form != t.form {
		c.endText()
	}
	c.setColor(run.Color)
	c.beginText(run.Form)
	if font != t.font || size != t.size {
		c.endArray()
		c.out.Resource('F', font.number).Fixed(size).Raw("Tf\n")
		t.font = font
		t.size = size
	}

	placed := &placedRun{
		Run: run, advances: in.advances,
		x: float64(run.Origin.X), y: float64(c.height - run.Origin.Y),
		size: size.Float(), unit: size.Float(),
	}
	if run.Upright {
		placed.unit = -placed.size
	} else {
		placed.unit *= float64(1 + run.Widening)
	}
	c.setSpacing(placed.usualGap(glyphs, codes))
	baseline := pdf.ToFixed(placed.y)
	for start, end := 0, 1; start < len(glyphs); start, end = end, end+1 {
		for continues(glyphs, end-1) {
			end++
		}
		first := glyphs[start]
		source := text[:first.TextLen]
		text = text[first.TextLen:]
		x, y := placed.x+float64(first.X), baseline
		if first.Y != 0 || run.Upright {
			x, y = placed.pen(first)
		}

		isSpace := string(source) == " " || string(source) == "\u00a0"
		startsWord := t.afterSpace && !isSpace && y == t.lineY && !run.Upright
		crowded := startsWord && x < t.wordEnd+t.wordGap && x > t.wordEnd-t.wordGap
		if crowded || end > start+1 || run.RightToLeft && utf8.RuneCount(source) > 1 {
			c.showCluster(placed, glyphs[start:end], codes[start:end], source, crowded)
		} else {
			c.show(codes[start], x, y, placed.advance(codes[start]), placed.unit)
			if !isSpace && y == baseline && !run.Upright {
				count := c.showLetters(placed, glyphs[end:], codes[end:], text)
				end += count
				text = text[count:]
			}
		}
		t.afterSpace = isSpace
		if !isSpace {
			t.wordEnd = t.penX - t.spacing
			t.wordGap = leastWordGap * placed.size
		}
	}
}

// showLetters goes on with an open string while the glyphs are plain letters just where the pen is, as most of a
// word's are. It returns how many they were.
func (c *content) showLetters(run *placedRun, glyphs []display.Glyph, codes []uint16, text []byte) (count int) {
	// The loop keeps to the glyphs' own precision and to local variables, which halves its time.
	pen := float32(c.text.penX - run.x)
	unit, spacing := float32(run.unit), float32(c.text.spacing)
	near := leastAdjustment * unit / 1000
	out := c.out.Bytes
	var advances fonts.Em
	for ; count < len(glyphs); count++ {
		g := &glyphs[count]
		isAtPen := g.Y == 0 && g.X < pen+near && g.X > pen-near
		if !isAtPen || g.TextLen != 1 || text[count] == ' ' || continues(glyphs, count) {
			break
		}
		code := codes[count]
		out = pdf.AppendStringByte(pdf.AppendStringByte(out, byte(code>>8)), byte(code))
		advances += run.advances[code]
		pen += float32(run.advances[code])*unit + spacing
	}
	c.out.Bytes = out
	c.text.penX += float64(advances)*run.unit + float64(count)*c.text.spacing
	return count
}

// placedRun is a run with its origin and size in the page's own coordinates.
type placedRun struct {
	*display.Run
	advances   []fonts.Em
	x, y, size float64
	// unit is how far an em of the font's own advances goes along the line. Vertical ones are negative.
	unit float64
}

// usualGap returns the small gap that most glyphs of a long run have between them, as in a justified line of Japanese,
// or else 0. It looks at only a few. A wrong answer makes the page longer, and moves nothing.
func (r *placedRun) usualGap(glyphs []display.Glyph, codes []uint16) pdf.Fixed {
	// Some readers would take a gap above widestGap, in ems, for a space.
	const fewestGlyphs, widestGap = 12, 0.05
	if len(glyphs) < fewestGlyphs || r.Form != (fonts.Form{}) {
		return 0
	}
	gapAfter := func(i int) float64 { return float64(glyphs[i+1].X-glyphs[i].X) - r.advance(codes[i]) }
	for i := len(glyphs) / 4; i < len(glyphs)-2; i += len(glyphs) / 4 {
		// A space or a kern is seldom followed by another of the same size.
		gap := gapAfter(i)
		isUsual := math.Abs(gap-gapAfter(i+1)) < leastAdjustment*r.size/1000
		if isUsual && math.Abs(gap) < widestGap*r.size {
			return pdf.ToFixed(gap)
		}
	}
	return 0
}

func (c *content) setSpacing(spacing pdf.Fixed) {
	if spacing.Float() != c.text.spacing {
		c.endArray()
		c.out.Fixed(spacing).Raw("Tc\n")
		c.text.spacing = spacing.Float()
	}
}

// pen returns where the pen must be for a glyph.
func (r *placedRun) pen(glyph display.Glyph) (x float64, y pdf.Fixed) {
	x, across := r.x+float64(glyph.X), r.y-float64(glyph.Y)
	if r.Upright {
		x -= verticalOrigin * r.size
		across += float64(r.Face.Advance(fonts.GlyphID(glyph.ID))) * r.size * float64(1+r.Widening) / 2
	}
	return x, pdf.ToFixed(across)
}

func (r *placedRun) advance(code uint16) float64 {
	if r.Upright {
		return verticalAdvance * r.size
	}
	return float64(r.advances[code]) * r.unit
}

// showCluster gives a cluster's text beside its glyphs, which may be in any order and place. Readers take that text to
// reach from the first glyph to the last, and find words by the gaps between texts. So blanks mark its true ends
// where a displaced accent would make a false gap, and begin it later where a tight word space would not count as one.
func (c *content) showCluster(run *placedRun, glyphs []display.Glyph, codes []uint16, source []byte, crowded bool) {
	showAll := func() {
		for i, glyph := range glyphs {
			x, y := run.pen(glyph)
			c.show(codes[i], x, y, run.advance(codes[i]), run.unit)
		}
	}
	if run.Upright {
		c.span(source, func() {
			x := run.x + float64(glyphs[0].X) - verticalOrigin*run.size
			centre := pdf.ToFixed(run.y + float64(fonts.Centre)*run.size)
			c.show(blankCode, x, centre, run.advance(codes[0]), run.unit)
			showAll()
			c.show(blankCode, x, centre, run.advance(codes[0]), run.unit)
		})
		return
	}
	left := math.Inf(1)
	right := math.Inf(-1)
	for i, glyph := range glyphs {
		x := run.x + float64(glyph.X)
		advance := run.advance(codes[i])
		if advance > 0 && (glyph.Y == 0 || run.RightToLeft) {
			left = min(left, x)
			right = max(right, x+advance)
		}
	}
	start := run.x + float64(glyphs[0].X)
	baseline := pdf.ToFixed(run.y)
	if left > right {
		left = start
		right = start + run.advance(codes[0])
	}
	if crowded {
		left = min(c.text.wordEnd+c.text.wordGap, right)
	}
	blank := func(x float64) { c.show(blankCode, x, baseline, 0, run.unit) }
	// Readers disagree on the order within a text that runs to the left, so each character gets a slice of its own.
	for count := utf8.RuneCount(source); run.RightToLeft && count > 1; count-- {
		_, size := utf8.DecodeLastRune(source)
		c.span(source[len(source)-size:], func() {
			blank(left)
			left += (right - left) / float64(count)
			blank(left)
		})
		source = source[:len(source)-size]
	}
	c.span(source, func() {
		if left != start || glyphs[0].Y != 0 {
			blank(left)
		}
		showAll()
		last := len(glyphs) - 1
		end := run.x + float64(glyphs[last].X) + run.advance(codes[last])
		if math.Abs(right-end) > leastAdjustment*run.size/1000 || glyphs[last].Y != 0 {
			blank(right)
		}
	})
}

func (c *content) span(text []byte, show func()) {
	c.endArray()
	c.out.Raw("/Span<</ActualText").Text(string(text)).Raw(">>BDC\n")
	show()
	c.endArray()
	c.out.Raw("EMC\n")
}

func (c *content) show(code uint16, x float64, y pdf.Fixed, advance, unit float64) {
	c.moveTo(x, y, unit)
	c.out.StringByte(byte(code >> 8))
	c.out.StringByte(byte(code))
	c.text.penX += advance + c.text.spacing
}

// moveTo brings the pen to a point, and leaves a string open for a glyph.
func (c *content) moveTo(x float64, y pdf.Fixed, unit float64) {
	t := &c.text
	back := (t.penX - x) * 1000 / unit
	if y != t.lineY || !(math.Abs(back) < mostAdjustment) {
		c.endArray()
		lineX := pdf.ToFixed(x)
		if t.form == (fonts.Form{}) {
			c.out.Fixed(lineX - t.lineX).Fixed(y - t.lineY).Raw("Td")
		} else {
			appendPose(c.out, t.form).Fixed(lineX).Fixed(y).Raw("Tm")
		}
		t.lineX = lineX
		t.lineY = y
		t.penX = lineX.Float()
		back = 0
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
		if t.spacing != 0 && back > largeOverlap {
			// Japanese marks overlap by half an em. At any more, which rounding could add, poppler ends the line.
			back -= 2 * leastAdjustment
		}
		back = math.Round(back)
		c.out.Int(int(back))
		t.penX -= back * unit / 1000
	}
	c.out.Raw("(")
	t.inArray = true
}

// appendPose appends the first four numbers of a text matrix. Upright glyphs are sheared along their line.
func appendPose(out *pdf.Buffer, form fonts.Form) *pdf.Buffer {
	width := float64(1 + form.Widening)
	slant := 0.0
	if form.Slanted {
		slant = fonts.Slant
	}
	if form.Upright {
		return out.Precise(slant, width, -1, 0)
	}
	return out.Precise(width, 0, slant, 1)
}

// beginText opens a text object, unless one is open. That one must be for the same form.
func (c *content) beginText(form fonts.Form) {
	t := &c.text
	if t.inText {
		return
	}
	c.out.Raw("BT\n")
	t.inText = true
	t.lineX = 0
	t.lineY = 0
	t.penX = math.Inf(1)
	t.form = form
}

func (c *content) endArray() {
	if c.text.inArray {
		c.out.Raw(")]TJ\n")
		c.text.inArray = false
	}
}

func (c *content) endText() {
	c.endArray()
	if c.text.inText {
		c.setSpacing(0) // A form would inherit it.
		c.out.Raw("ET\n")
		c.text.inText = false
	}
}
