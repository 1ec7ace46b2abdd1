package inline

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/langguess"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Phrase is text in one style that will probably fit on a line, as most table cells do. It has a
// tenth of a paragraph's size, and borrows one from scratch memory whenever it is measured or painted.
type Phrase struct {
	factory *Factory
	style   *style.Computed
	node    *content.Text
	// text is the node's, which spares two waits for memory.
	text   string
	owner  *display.Element
	tokens []token
	width  Pt
}

// borrowed is the paragraph that the scratch buffers lend to phrases.
type borrowed struct {
	paragraph Paragraph
	span      [1]Span
	setting   Setting
	line      Line
	shape     lineShape
	// store is where their tokens are kept.
	store []token
}

// NewPhrase reports false for text that needs a paragraph whatever its width.
func (f *Factory) NewPhrase(base *style.Computed, text *content.Text, owner *display.Element) (Phrase, bool) {
	const longest = 400
	phrase := Phrase{factory: f, style: base, node: text, text: text.Text, owner: owner}
	switch {
	case len(text.Text) > longest, strings.TrimSpace(text.Text) == "", base.WhiteSpace == content.Preserve:
		return phrase, false
	case !base.Hang.IsZero(), base.Lift != 0, base.CSSModel && !base.Indent.IsZero():
		return phrase, false
	case base.Align == content.Justify && base.Protrude, base.AlignLast == content.Justify:
		return phrase, false
	}
	// The language of ideographs is guessed for a paragraph.
	return phrase, base.IsLangGiven || !langguess.MayBeEastAsian(text.Text)
}

// IsZero reports whether there is no phrase.
func (p *Phrase) IsZero() bool { return p.node == nil }

func (p *Phrase) span() Span {
	return Span{Kind: Text, Style: p.style, Text: p.text, Node: p.node, Tag: display.Tag{Element: p.owner}}
}

// Paragraph returns the same text in a form that can wrap.
func (p *Phrase) Paragraph() *Paragraph {
	whole := p.factory.NewParagraph(p.style, []Span{p.span()})
	whole.tokens = p.tokens
	whole.shaped = p.tokens != nil
	return whole
}

func (p *Phrase) borrow(b *buffers) *Setting {
	b.span[0] = p.span()
	b.paragraph = Paragraph{Style: p.style, factory: p.factory, spans: b.span[:], tokens: p.tokens}
	b.paragraph.shaped = p.tokens != nil
	b.setting.Paragraph = &b.paragraph
	return &b.setting
}

// Measure comes before the other methods. It reports false if the text has a line end or a fault,
// and so needs a paragraph after all.
func (p *Phrase) Measure() (widths frame.Widths, ok bool) {
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	s := p.borrow(b)
	tokens := s.tokenize(b)
	if len(s.faults) > 0 {
		return widths, false
	}
	var word, line Pt
	solid := 0
	for i := range tokens {
		tok := &tokens[i]
		switch tok.kind {
		case wordToken:
			if tok.cost < never {
				word = 0
			}
			if p.style.CSSModel && p.style.HasNormalLeading() && tok.word.needsOtherFace(p.style) {
				return widths, false // That face has a say in the height of the line.
			}
			if p.style.CSSModel && tok.word.hasSoftHyphens() {
				return widths, false
			}
		case spaceToken, hardSpaceToken:
		default:
			return widths, false
		}
		width := tok.word.width(p.style)
		if tok.kind != wordToken {
			width += p.style.WordGap
		}
		word += width
		line += width
		if tok.kind != spaceToken {
			widths.Cover(frame.Widths{Min: word, Max: line})
			solid = i + 1
		}
	}
	if solid == 0 {
		return widths, false
	}
	if p.style.LongWords() == content.CutAndShrink {
		widths.Min = widestLetter(tokens[:solid], p.style)
	}
	s.spend(bytesPerToken * solid)
	const storeSize = 512
	if cap(b.store)-len(b.store) < solid {
		b.store = make([]token, 0, max(storeSize, solid))
	}
	b.store = append(b.store, tokens[:solid]...)
	widths.Number = s.numberRoom(0, 0)
	p.tokens = slices.Clip(b.store[len(b.store)-solid:])
	p.width = widths.Max
	return widths, true
}

func (w *word) needsOtherFace(s *style.Computed) bool {
	return slices.ContainsFunc(w.Runs, func(run fonts.Run) bool { return run.Face != s.Font.Face })
}

func widestLetter(tokens []token, s *style.Computed) Pt {
	var widest fonts.Em
	for _, tok := range tokens {
		for r := range tok.word.Runs {
			for _, glyph := range tok.word.Runs[r].Glyphs {
				widest = max(widest, glyph.Advance)
			}
		}
	}
	return extent{widest, 1}.width(s)
}

// DecimalPoint is that of Paragraph.
func (p *Phrase) DecimalPoint(sign string) (Pt, bool) {
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	return p.borrow(b).decimalPoint(sign)
}

// Indent returns how far the phrase's alignment moves it in a measure that it fits.
func (p *Phrase) Indent(measure Pt) Pt {
	switch p.style.Physical(p.style.AlignLast) {
	case content.Center:
		return (measure - p.width) / 2
	case content.Right:
		return measure - p.width
	default:
		return 0
	}
}

// Draw paints the phrase as one line, with its top left corner at x, y.
func (p *Phrase) Draw(list *display.List, x, y Pt) {
	if list.Detail == display.PassagesOnly {
		p.addPassage(list, x, y)
		return
	}
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	b.line.lineShape = &b.shape
	b.line.setting = p.borrow(b)
	b.line.ragged = true
	b.line.Above = p.style.Above()
	b.line.slot.Width = p.width
	b.line.end.token = int32(len(p.tokens))
	b.line.Below = p.style.Leading() - b.line.Above
	b.line.draw(b, list, x, y)
}
