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

// Phrase is text in one style that will probably fit on a line, as most table cells do. It keeps nothing of its own,
// so whoever holds many need keep only their texts. It is tokenized in scratch memory whenever it is measured or
// painted.
type Phrase struct {
	Factory *Factory
	Style   *style.Computed
	Text    *content.CellText
	Tag     display.Tag
	// Width is the most that Measure has given, and is not needed until then.
	Width Pt
}

// borrowed is the paragraph that the scratch buffers lend to phrases.
type borrowed struct {
	paragraph Paragraph
	span      [1]Span
	text      content.Text
	setting   Setting
	line      Line
	shape     lineShape
	// numbers has the words of the phrase's first few, which would only crowd others out of the cache.
	numbers     [4]word
	numberCount int
}

// MayBePhrase reports false for text that needs a paragraph whatever its width.
func (f *Factory) MayBePhrase(base *style.Computed, text string) bool {
	f.textBytes.Add(int64(len(text)))
	const longest = 400
	switch {
	case len(text) > longest, strings.TrimSpace(text) == "", base.WhiteSpace == content.Preserve:
		return false
	case !base.Hang.IsZero(), base.Lift != 0, base.CSSModel && !base.Indent.IsZero():
		return false
	case base.Align == content.Justify && base.Protrude, base.AlignLast == content.Justify:
		return false
	}
	// The language of ideographs is guessed for a paragraph.
	return base.IsLangGiven || !langguess.MayBeEastAsian(text)
}

func (p *Phrase) span(node *content.Text) Span {
	return Span{Kind: Text, Style: p.Style, Text: node.Text, Node: node, Tag: p.Tag}
}

// Paragraph returns the same text in a form that can wrap.
func (p *Phrase) Paragraph() *Paragraph {
	return p.Factory.NewParagraph(p.Style, []Span{p.span(new(p.Text.Node()))})
}

// borrow returns the phrase as a setting with tokens, which lasts while b is held.
func (p *Phrase) borrow(b *buffers, factory *Factory) *Setting {
	b.text = p.Text.Node()
	b.span[0] = p.span(&b.text)
	b.paragraph = Paragraph{Style: p.Style, factory: factory, spans: b.span[:], shaped: true, isPhrase: true}
	b.numberCount = 0
	b.paragraph.tokenize(b)
	b.setting = Setting{Paragraph: &b.paragraph, measure: unlimitedMeasure, placements: &noPlacements}
	return &b.setting
}

// shapeNumber returns a word in scratch memory, or nil if the text is no number that is quick to shape.
func (b *borrowed) shapeNumber(shaper *fonts.Shaper, text string) *word {
	if text == "" || text[0] < '0' || text[0] > '9' || b.numberCount == len(b.numbers) {
		return nil
	}
	w := &b.numbers[b.numberCount]
	if !shaper.ShapeQuickly(&w.Word, text) {
		return nil
	}
	b.numberCount++
	*w = word{Word: w.Word, shaper: shaper, source: text}
	w.describe()
	return w
}

// PhraseSize is what measuring a phrase tells.
type PhraseSize struct {
	frame.Widths
	// BeforePoint and HasPoint are the results of Paragraph.DecimalPoint.
	BeforePoint Pt
	HasPoint    bool
}

// Measure looks for a decimal sign too, unless that is empty. It reports false if the text has a line end or a fault,
// and so needs a paragraph after all.
func (p *Phrase) Measure(sign string) (size PhraseSize, ok bool) {
	b := p.Factory.takeBuffers()
	defer p.Factory.releaseBuffers(b)
	s := p.borrow(b, p.Factory)
	if len(s.faults) > 0 {
		return size, false
	}
	size.Widths, ok = p.widthsOf(s.tokens)
	size.Number = s.numberRoom(0, 0)
	if ok && sign != "" {
		size.BeforePoint, size.HasPoint = s.decimalPoint(sign)
	}
	return size, ok
}

// widthsOf reports false unless the tokens are plain words and spaces.
func (p *Phrase) widthsOf(tokens []token) (widths frame.Widths, ok bool) {
	var word, line Pt
	solid := 0
	for i := range tokens {
		tok := &tokens[i]
		switch tok.kind {
		case wordToken:
			if tok.cost < never {
				word = 0
			}
			if p.Style.CSSModel && p.Style.HasNormalLeading() && tok.word.needsOtherFace(p.Style) {
				return widths, false // That face has a say in the height of the line.
			}
			if p.Style.CSSModel && tok.word.hasSoftHyphens() {
				return widths, false
			}
		case spaceToken, hardSpaceToken:
		default:
			return widths, false
		}
		width := tok.word.width(p.Style)
		if tok.kind != wordToken {
			width += p.Style.WordGap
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
	if p.Style.LongWords() == content.CutAndShrink {
		widths.Min = widestLetter(tokens[:solid], p.Style)
	}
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

// Indent returns how far the phrase's alignment moves it in a measure that it fits.
func (p *Phrase) Indent(measure Pt) Pt {
	switch p.Style.Physical(p.Style.AlignLast) {
	case content.Center:
		return (measure - p.Width) / 2
	case content.Right:
		return measure - p.Width
	default:
		return 0
	}
}

// Draw paints the phrase as one line, with its top left corner at x, y.
func (p *Phrase) Draw(list *display.List, x, y Pt) {
	b := p.Factory.takeBuffers()
	defer p.Factory.releaseBuffers(b)
	s := p.borrow(b, b.finishedFactory(p.Factory))
	s.tokens = withoutLastSpaces(s.tokens)
	b.shape.Above = p.Style.Above()
	b.shape.Below = p.Style.Leading() - b.shape.Above
	b.shape.slot.Width = p.Width
	b.line = Line{lineShape: &b.shape, setting: s, ragged: true, end: Position{token: int32(len(s.tokens))}}
	b.line.draw(b, list, x, y)
}

// withoutLastSpaces drops the spaces that may not break but end a text.
func withoutLastSpaces(tokens []token) []token {
	for len(tokens) > 0 && tokens[len(tokens)-1].kind == spaceToken {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}
