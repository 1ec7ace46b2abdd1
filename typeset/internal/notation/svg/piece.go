package svg

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/bidilevel"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// piece is glyphs that are placed and painted together, with the first of their characters. It is cut from a
// phrase, which is shaped as a whole so that letters kern and join across a change of colour or a shift.
type piece struct {
	character
	// index never falls from one piece to the next, and phrase is the index at which the piece's phrase starts.
	index, phrase int
	word          *fonts.Word
	metrics       *fonts.Metrics
	// stretch widens the glyphs, and gap follows them all.
	tracking, stretch, gap display.Pt
	at                     display.Point
}

// phrase is the pieces that were shaped together.
type phrase struct {
	pieces []piece
	width  display.Pt
}

// glyphCount counts those that spacing follows.
func glyphCount(word *fonts.Word) (count display.Pt) {
	for _, run := range word.Runs {
		for _, glyph := range run.Glyphs {
			if glyph.Advance != 0 && !run.Joins {
				count++
			}
		}
	}
	return count
}

func (c *piece) advance() display.Pt {
	return (display.Pt(c.word.Advance)*c.span.style.fontSize+c.tracking*glyphCount(c.word))*c.stretch + c.gap
}

func (c *piece) end() display.Pt { return c.at.X + c.advance() }

func (s *style) tracking() display.Pt { return s.letterSpacing.of(s.fontSize) }

func (c *character) beginsPhrase(before *character) bool {
	a, b := c.span.style, before.span.style
	isAlike := a.family == b.family && a.fontSize == b.fontSize && a.weight == b.weight && a.isItalic == b.isItalic &&
		a.isSmallCaps == b.isSmallCaps && a.isUnkerned == b.isUnkerned && a.language == b.language
	return !isAlike || c.level != before.level || c.span.along != before.span.along ||
		c.span.rise != before.span.rise || (c.x.IsSet || c.y.IsSet) && !unicode.IsMark(c.char)
}

func (c *character) beginsPiece(before *character) bool {
	isMoved := c.dx.Value != 0 || c.dy.Value != 0 || c.rotate.Value != 0 || before.rotate.Value != 0 ||
		c.span.along != nil
	return isMoved || c.span != before.span || before.char == ' ' && c.span.style.wordSpacing.value != 0
}

func (p *painter) shapeText(t *passage) (pieces []piece) {
	const longestPhrase = 4000 // A longer one could fill a font's codes.
	all := t.characters
	for start, end := 0, 1; start < len(all); start, end = end, end+1 {
		for end < len(all) && end-start < longestPhrase && !all[end].beginsPhrase(&all[end-1]) {
			end++
		}
		own := p.shapePhrase(all[start:end], start)
		pieces = append(pieces, own...)
		if !p.spend(elementWork*len(own), all[start].from) {
			return nil
		}
	}
	return pieces
}

// shapePhrase returns pieces from left to right. index is that of the first character.
func (p *painter) shapePhrase(characters []character, index int) (pieces []piece) {
	first := &characters[0]
	font := p.font(first.span.style, first.from.PosAt(first.offset)).font
	if font == nil {
		return nil
	}
	// For each byte of the text, its character and the first character of its piece.
	var text strings.Builder
	var owners, leaders []int
	leader := 0
	for i := range characters {
		if i > 0 && characters[i].beginsPiece(&characters[i-1]) {
			leader = i
		}
		for text.WriteRune(characters[i].char); len(owners) < text.Len(); {
			owners = append(owners, i)
			leaders = append(leaders, leader)
		}
	}
	word, err := shape(font, first, text.String(), leader == 0)
	if err != nil {
		p.report(diag.Errorf(first.from.PosAt(first.offset), "%w", err))
		return nil
	}
	for _, missing := range word.Missing() {
		lacking := characters[owners[missing.Offset]]
		p.report(missing.Diagnostic(lacking.from.PosAt(lacking.offset)))
	}
	var indexes []int
	for _, part := range cut(word, leaders) {
		run := part.Runs[0]
		c := piece{
			character: characters[leaders[run.Start]],
			phrase:    index,
			word:      part,
			metrics:   &font.Face.Metrics,
			stretch:   1,
		}
		if owners[run.Start] != leaders[run.Start] { // The rest of a piece, in another face.
			c.dx.Value, c.dy.Value = 0, 0
		}
		c.x, c.y = first.x, first.y
		if len(pieces) > 0 {
			c.x.IsSet, c.y.IsSet = false, false
		}
		c.tracking = c.span.style.tracking()
		if word.Text[run.End-1] == ' ' {
			c.gap = c.span.style.wordSpacing.of(c.span.style.fontSize)
		}
		pieces = append(pieces, c)
		indexes = append(indexes, index+owners[run.Start])
	}
	slices.Sort(indexes)
	for i := range pieces {
		pieces[i].index = indexes[i]
	}
	return pieces
}

func shape(font *fonts.Font, first *character, text string, isOnePiece bool) (*fonts.Word, error) {
	s := first.span.style
	var features []string
	if !isOnePiece || s.tracking() != 0 {
		features = append(features, "-liga", "-clig")
	}
	if s.isSmallCaps {
		features = append(features, "smcp")
	}
	if s.isUnkerned {
		features = append(features, "-kern")
	}
	shaping := fonts.Shaping{Language: s.language, Features: strings.Join(features, ", "), Direction: fonts.LeftToRight}
	if first.level%2 == 1 {
		shaping.Direction = fonts.RightToLeft
	}
	if s.isVertical {
		shaping.Stance = fonts.Mixed
	}
	shaper, err := font.Shaper(shaping)
	if err != nil {
		return nil, err
	}
	return shaper.Shape(text)
}

// cut divides a word into words of one run, wherever the bytes of its text differ in their leader.
func cut(word *fonts.Word, leaders []int) (parts []*fonts.Word) {
	for _, run := range word.Runs {
		for rest, end := run.Glyphs, run.End; len(rest) > 0; {
			part := run
			part.Advance, part.Glyphs = 0, rest
			for i, glyph := range rest {
				if leaders[glyph.Cluster] != leaders[rest[0].Cluster] {
					part.Glyphs = rest[:i]
					break
				}
				part.Advance += glyph.Advance
			}
			rest = rest[len(part.Glyphs):]
			if run.RightToLeft {
				part.Start = int(part.Glyphs[len(part.Glyphs)-1].Cluster)
				part.End = end
				end = part.Start
			} else {
				part.Start = int(part.Glyphs[0].Cluster)
				if len(rest) > 0 {
					part.End = int(rest[0].Cluster)
				}
			}
			parts = append(parts, &fonts.Word{Text: word.Text, Advance: part.Advance, Runs: []fonts.Run{part}})
		}
	}
	return parts
}

func (f fitting) apply(pieces []piece) {
	byIndex := func(c piece, index int) int { return c.index - index }
	start, _ := slices.BinarySearchFunc(pieces, f.start, byIndex)
	end, _ := slices.BinarySearchFunc(pieces, f.end, byIndex)
	var natural, glyphs display.Pt
	for _, c := range pieces[start:end] {
		natural, glyphs = natural+c.advance(), glyphs+glyphCount(c.word)
	}
	for i := start; i < end && natural > 0; i++ {
		c := &pieces[i]
		if f.stretchesGlyphs {
			c.stretch *= f.length / natural
		} else if glyphs > 1 {
			extra := (f.length - natural) / (glyphs - 1)
			c.tracking += extra / c.stretch
			if i == end-1 {
				c.gap -= extra
			}
		}
	}
}

// place gives each piece its point. Vertical text is placed as if the page were turned, and text on a path by its
// distance along.
func place(pieces []piece, text *style) {
	var pen display.Point
	chunk := 0
	for i := range pieces {
		c := &pieces[i]
		x := c.x
		y := c.y
		dx := c.dx.Value
		dy := c.dy.Value
		if text.isVertical && c.span.along == nil {
			x, y = c.y, content.Opt[display.Pt]{Value: -c.x.Value, IsSet: c.x.IsSet}
			dx, dy = dy, -dx
		}
		var before *textPath
		if i > 0 {
			before = pieces[i-1].span.along
		}
		along := c.span.along
		if x.IsSet || y.IsSet || along != before {
			anchor(pieces[chunk:i])
			chunk = i
		}
		switch {
		case along == nil && before != nil:
			pen, _ = before.track.at(before.track.length())
		case along != before:
			pen = display.Point{X: along.start}
		}
		if along != nil {
			x.Value, y.IsSet = x.Value+along.start, false
		}
		c.at = display.Point{X: x.Or(pen.X) + dx, Y: y.Or(pen.Y) + dy}
		pen = display.Point{X: c.end(), Y: c.at.Y}
	}
	anchor(pieces[chunk:])
}

// anchor moves a chunk of text so that its start, middle or end is where it began, with its phrases in reading order.
func anchor(chunk []piece) {
	if len(chunk) == 0 {
		return
	}
	s, last := chunk[0].span.style, &chunk[len(chunk)-1]
	share := display.Pt(s.anchor) / 2
	if s.isRightToLeft {
		share = 1 - share
	}
	pen := chunk[0].at.X - share*(last.end()-last.span.style.tracking()-chunk[0].at.X)
	var phrases []phrase
	for len(chunk) > 0 {
		n := 1
		for n < len(chunk) && chunk[n].phrase == chunk[0].phrase {
			n++
		}
		end := chunk[n-1].end()
		if n < len(chunk) {
			end = chunk[n].at.X
		}
		phrases = append(phrases, phrase{chunk[:n], end - chunk[0].at.X})
		chunk = chunk[n:]
	}
	bidilevel.PutInVisualOrder(phrases, func(p *phrase) uint8 { return p.pieces[0].level })
	for _, each := range phrases {
		move := pen - each.pieces[0].at.X
		for i := range each.pieces {
			each.pieces[i].at.X += move
		}
		pen += each.width
	}
}
