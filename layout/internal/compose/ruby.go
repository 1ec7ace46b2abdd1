package compose

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

var (
	rubyBase    = content.Style{Align: content.Set(content.Left), Protrude: content.Set(false), Expand: content.Set[float32](0), Hang: content.Set(content.Length{})}
	rubyReading = content.Style{
		Size: content.Set(content.Em(0.5)), Leading: content.Set(content.Em(1.2)), LetterSpacing: content.Set(content.Length{}),
		Emphasis: content.Set(content.NoEmphasis), Underline: content.Set(false), Strike: content.Set(false),
	}
)

// ruby adds an object for each pair, or one for them all if some reading is longer than its word.
// Notes and anchors within them follow.
func (k *stack) ruby(s *style.Computed, n *content.Ruby) {
	base := k.Style(s, &rubyBase, n.Pos)
	reading := k.Style(base, &rubyReading, n.Pos)
	defer func(was bool) { k.in.inRuby = was }(k.in.inRuby)
	k.in.inRuby = true
	var marks []inline.Span
	var inserts []frame.Insert
	spansOf := func(s *style.Computed, node content.Node, role display.Role) (spans []inline.Span) {
		defer k.Leave(k.enterLine(role, &n.Meta, s))
		inner := k.newStack(s)
		inner.open.shows = true
		if inner.node(s, node); !inner.IsEmpty() {
			k.job.Abort(diag.Errorf(n.Pos, "ruby can hold only what goes in a line"))
		}
		for _, span := range k.spans[inner.open.start:] {
			if span.Kind >= inline.Mark && span.Kind <= inline.Trail {
				marks = append(marks, span)
			} else {
				spans = append(spans, span)
			}
		}
		k.spans, inserts = k.spans[:inner.open.start], append(inserts, inner.open.inserts...)
		return spans
	}
	spanOf := func(word, said []inline.Span) inline.Span {
		var text strings.Builder
		for _, span := range word {
			text.WriteString(span.Text)
		}
		object := &inline.Ruby{Base: k.factory.NewParagraph(base, word), Reading: k.factory.NewParagraph(reading, said)}
		return inline.Span{Kind: inline.Embedded, Style: s, Text: strings.TrimSpace(text.String()), Node: n, Object: object, Tag: k.tagFor(n)}
	}
	var objects, words, readings []inline.Span
	for _, pair := range n.Pairs {
		outer := k.enterLine(display.RoleRuby, &n.Meta, s)
		word, said := spansOf(base, pair.Base, display.RoleRubyBase), spansOf(reading, pair.Reading, display.RoleRubyReading)
		k.Leave(outer)
		objects, words, readings = append(objects, spanOf(word, said)), append(words, word...), append(readings, said...)
	}
	// No compound is longer, and a whole sentence must stay free to break.
	const longestCompound = 8
	overflows := func(span inline.Span) bool { return span.Object.(*inline.Ruby).Excess() > frame.Slack }
	if len(objects) > 1 && len(objects) <= longestCompound && slices.ContainsFunc(objects, overflows) {
		objects = []inline.Span{spanOf(words, readings)}
	}
	k.spans, k.open.inserts = append(append(k.spans, objects...), marks...), append(k.open.inserts, inserts...)
	k.open.shows = k.open.shows || len(objects) > 0
}
