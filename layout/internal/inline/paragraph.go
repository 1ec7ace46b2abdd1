// Package inline sets paragraphs: it divides text into shaped words, offers the line breaker the
// places between and within them, and paints the lines that result. It knows nothing of pages.
//
// A paragraph goes through four stages:
//
//  1. Tokenizing (tokenize.go) turns its spans into a flat list of tokens: words, spaces, glue and objects, each with
//     the cost of starting a line with it. Words are shaped once and shared (word.go). Text without spaces is divided
//     in joint.go and run.go, and text of both directions gets its levels in bidi.go. None of this depends on the width.
//  2. Listing (breaks.go) walks the tokens for a given measure, and notes each place where a line could end, between
//     words or within one, with the running totals of width, stretch and shrink. It leaves out those that the next
//     stage, which keeps up with it, has no use for.
//  3. Choosing is left to package linebreak, which sees only those totals. setting.go makes a [Line] of each choice
//     (line.go): two positions in the tokens, and a height.
//  4. Painting (paint.go) gives the glyphs their places, and happens only when a page is written. In a very
//     long document it first tokenizes the paragraph again (recall.go).
//
// The CSS model goes through the same stages. It adds boxes round spans (boxtree.go, boxpaint.go, boxbidi.go), and has
// rules of its own for where lines may break (opportunity.go), which breaks are taken (firstfit.go) and how tall a line
// is (linebox.go).
package inline

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Pt is a length in points.
type Pt = frame.Pt

// Kind says what a span is.
type Kind uint8

const (
	// Text is Span.Text.
	Text Kind = iota
	// Control is a Span.Node that is a *content.Glue, *content.Penalty or *content.LineBreak.
	Control
	// Embedded is Span.Object. Lines break round it as round Span.Text, if it has one.
	Embedded
	// Mark has no size. The paragraph only tells which line it falls on: that of the word before
	// if it touches one, and otherwise that of the next.
	Mark
	// Lead is a Mark that always goes with the next word, and Trail one that goes with the last.
	Lead
	Trail
	// Reserve is blank space by which the Span.Covers spans before it fall short of Span.Text.
	Reserve
	// Open and Close are the ends of a Span.Node that is a *content.Group with a box. Reopen and Suspend take
	// their places where the group goes on outside the paragraph. They must pair up.
	Open
	Close
	Reopen
	Suspend
	// Enclosure may come first. Its Span.Node is the *content.Block whose lines these are.
	Enclosure
)

// Span is a stretch of a paragraph's source in one style.
type Span struct {
	Kind   Kind
	Covers int32
	Style  *style.Computed
	Text   string
	// Node is where the span comes from.
	Node   content.Node
	Link   *content.Link
	Object Object
	// Tag covers all of an object that is an artifact, a figure or a formula. Any other tags its own content.
	Tag display.Tag
}

func (s *Span) pos() diag.Pos { return s.Node.Info().Pos }

// Object is something other than text that sits in a line.
type Object interface {
	// Set returns a frame no wider than the room.
	Set(frame.Room) (*frame.Frame, content.VAlign)
	Widths() frame.Widths
}

// Paragraph is spans that are broken into lines together. It shapes them when first needed, and
// serves one goroutine at a time.
type Paragraph struct {
	Style *style.Computed

	factory *Factory
	spans   []Span
	tokens  []token
	// findings is nil until it has been tokenized.
	*findings
	// shaped is false until it has its tokens, and again if it has forgotten them (recall.go).
	shaped bool
	// hasObjects is known once it has been tokenized.
	hasObjects bool
	// isCutShort is true while BreakStart hides its later tokens.
	isCutShort bool
	// isPhrase is true of the one that scratch memory lends, whose words need not last.
	isPhrase bool
	// IndentsItself says that the text begins with an ideographic space, as Japanese paragraphs are often typed.
	IndentsItself bool
	// mostLines is how many of its lines have been paid for.
	mostLines int32
	latest    *Setting
}

// findings is what tokenizing finds besides the tokens.
type findings struct {
	// tree is nil if there are no boxes round the spans.
	tree *boxTree
	// marks holds the place of each Mark, Lead and Trail span.
	marks  []Position
	faults []frame.Fault
}

// noFindings is shared by the paragraphs of plain text, and stays empty.
var noFindings findings

// ownFindings returns findings that may be changed.
func (p *Paragraph) ownFindings() *findings {
	if p.findings == &noFindings {
		p.findings = new(findings)
	}
	return p.findings
}

// NewParagraph returns a paragraph that keeps spans.
func (f *Factory) NewParagraph(base *style.Computed, spans []Span) *Paragraph {
	p := &Paragraph{Style: base, factory: f, spans: spans}
	p.IndentsItself = !base.CSSModel && beginsWithWideSpace(spans)
	f.textBytes.Add(int64(p.length()))
	return p
}

// length is that of the paragraph's text, in bytes.
func (p *Paragraph) length() (bytes int) {
	for i := range p.spans {
		bytes += len(p.spans[i].Text)
	}
	return bytes
}

// Is reports whether the paragraph has just this source, so that its lines can be used again.
func (p *Paragraph) Is(base *style.Computed, spans []Span) bool {
	return p.Style == base && slices.Equal(p.spans, spans)
}

// HasText reports whether the paragraph holds more than pictures and space.
func (p *Paragraph) HasText() bool {
	return slices.ContainsFunc(p.spans, func(s Span) bool {
		if turned, ok := s.Object.(Turned); ok {
			s.Object = turned.Inner
		}
		_, isImage := s.Object.(Image)
		return s.Kind == Embedded && !isImage || s.Kind == Text && strings.TrimSpace(s.Text) != ""
	})
}

func beginsWithWideSpace(spans []Span) bool {
	i := slices.IndexFunc(spans, func(s Span) bool { return s.Kind < Mark })
	return i >= 0 && strings.HasPrefix(strings.TrimLeft(spans[i].Text, " \t\r\n"), "\u3000")
}

// Pos returns where the paragraph starts in the source.
func (p *Paragraph) Pos() diag.Pos {
	for i := range p.spans {
		if pos := p.spans[i].pos(); pos.IsValid() {
			return pos
		}
	}
	return diag.Pos{}
}

type tokenKind uint8

const (
	wordToken tokenKind = iota
	objectToken
	// kernToken is glue that stays at the end of a line.
	kernToken
	// reserveToken is the blank of a Reserve span.
	reserveToken
	// hardSpaceToken is a space that stays at the end of a line.
	hardSpaceToken
	// openToken and closeToken are the edges of a box: its margin, border and padding.
	openToken
	closeToken
	// newlineToken ends its line.
	newlineToken
	// The kinds from here on disappear before a break.
	spaceToken
	// rigidSpaceToken does not shrink, and stretches only under the CSS model.
	rigidSpaceToken
	glueToken
	// penaltyToken has the hyphen that shows if the line breaks there.
	penaltyToken
	// These take back what a ruby's reading reaches over its neighbours.
	overhangBefore
	overhangAfter
	// The kinds from here on are gaps between the characters of text without spaces.
	solidGap
	westernGap
	halfGap
	stopGap
	quarterGap
)

// token is the smallest part of a paragraph. Words and objects are called solid: they are what a line shows.
type token struct {
	word *word
	// span indexes the paragraph's spans.
	span int32
	// cost is the penalty for starting a line with this token, or content.NeverBreak.
	cost int16
	kind tokenKind
	// level is odd for text that runs to the left, and higher for text that is nested in it.
	level uint8
}

// Position is a place in a paragraph. The zero Position is its start.
type Position struct {
	token int32
	// offset is in bytes of the token's word.
	offset int32
}
