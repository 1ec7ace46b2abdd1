package compose

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/langguess"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Where no language is given, text is taken for what it looks like. A block of prose takes the language and the
// direction of its first lines. Any other text keeps its place, and only its ideographs follow their own language.

// The most of a block that is looked at.
const sampleBytes, sampleNodes = 600, 100

// styleOfBlock applies a block's own style, and what its text shows.
func (c *Composer) styleOfBlock(inherited *style.Computed, n *content.Block) *style.Computed {
	s := c.Style(inherited, n.Style, n.Pos)
	if s.IsLangGiven || !isProse(n.Role) {
		return s
	}
	opening := openingText{texts: c.sampled[:0], isWestern: true}
	opening.gather(n.Children)
	c.sampled = opening.texts
	if opening.isWestern && s.IsWestern {
		return s
	}
	var sample langguess.Sample
	for _, text := range opening.texts {
		sample.Add(text, sampleBytes)
	}
	// The items of a list are all on one side, whatever each is written in.
	return c.sheet.GuessForBlock(s, &sample, n.Role == display.RoleList)
}

func isProse(role display.Role) bool {
	switch role {
	case display.RoleParagraph, display.RoleHeading, display.RoleTitle, display.RoleList, display.RoleQuote,
		display.RoleCaption:
		return true
	default:
		return false
	}
}

// openingText is the first texts of a block, without those that have a language or a direction of their own.
type openingText struct {
	texts        []string
	bytes, nodes int
	isWestern    bool
}

func (o *openingText) gather(nodes []content.Node) {
	for _, node := range nodes {
		o.nodes++
		if o.bytes >= sampleBytes || o.nodes > sampleNodes {
			return
		}
		switch n := node.(type) {
		case *content.Text:
			text := n.Text[:min(len(n.Text), sampleBytes)]
			o.texts = append(o.texts, text)
			o.bytes += len(text)
			o.isWestern = o.isWestern && langguess.IsWestern(text)
		case *content.Link:
			o.gather(n.Children)
		case *content.Group:
			o.gatherUnlessApart(&n.Meta, n.Style, n.Children)
		case *content.Block:
			o.gatherUnlessApart(&n.Meta, n.Style, n.Children)
		}
	}
}

func (o *openingText) gatherUnlessApart(meta *content.Meta, own *content.Style, children []content.Node) {
	isApart := meta.Role == display.RoleCode || own != nil && (own.Lang.IsSet || own.RightToLeft.IsSet)
	if !isApart {
		o.gather(children)
	}
}

// guessIdeographs gives the Chinese, Japanese or Korean in a paragraph its language, which decides the font.
func (c *Composer) guessIdeographs(spans []inline.Span) {
	isOpen := func(span *inline.Span) bool {
		return span.Kind == inline.Text && !span.Style.IsLangGiven && langguess.MayBeEastAsian(span.Text)
	}
	var sample langguess.Sample
	for i := range spans {
		if isOpen(&spans[i]) {
			sample.Add(spans[i].Text, sampleBytes)
		}
	}
	if sample.Bytes == 0 {
		return
	}
	tag, evidence := sample.EastAsian()
	for i := range spans {
		span := &spans[i]
		if !isOpen(span) {
			continue
		}
		// Among other text, each span may be in another of the three, as in a row of links to translations.
		if fonts.RegionOf(span.Style.Lang) == 0 {
			var own langguess.Sample
			own.Add(span.Text, sampleBytes)
			if ownTag, ownEvidence := own.EastAsian(); ownTag != "" {
				span.Style = c.sheet.GuessEastAsian(span.Style, ownTag, ownEvidence)
				continue
			}
		}
		span.Style = c.sheet.GuessEastAsian(span.Style, tag, evidence)
	}
}
