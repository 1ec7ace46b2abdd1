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
	rubyBase = content.Style{
		Align:    content.Set(content.Left),
		Protrude: content.Set(false),
		Expand:   content.Set[float32](0),
		Hang:     content.Set(content.Length{}),
	}
	rubyReading = content.Style{
		Size:          content.Set(content.Em(0.5)),
		Leading:       content.Set(content.Em(1.2)),
		LetterSpacing: content.Set(content.Length{}),
		Emphasis:      content.Set(content.NoEmphasis),
		Underline:     content.Set(false),
		Strike:        content.Set(false),
	}
)

// ruby adds an object for each pair, or one for them all if some reading is longer than its word.
// Notes and anchors within them follow.
func (fm *flowMaker) ruby(s *style.Computed, n *content.Ruby) {
	base := fm.Style(s, &rubyBase, n.Pos)
	reading := fm.Style(base, &rubyReading, n.Pos)
	defer func(was bool) { fm.in.inRuby = was }(fm.in.inRuby)
	fm.in.inRuby = true
	var marks []inline.Span
	var inserts []frame.Insert
	spansOf := func(s *style.Computed, node content.Node, role display.Role) (spans []inline.Span) {
		defer fm.Leave(fm.enterLine(role, &n.Meta, s))
		inner := fm.newFlowMaker(s)
		inner.open.shows = true
		inner.node(s, node)
		if !inner.IsEmpty() {
			fm.job.Abort(diag.Errorf(n.Pos, "ruby can hold only what goes in a line"))
		}
		for _, span := range fm.spans[inner.open.start:] {
			if span.Kind >= inline.Mark && span.Kind <= inline.Trail {
				marks = append(marks, span)
			} else {
				spans = append(spans, span)
			}
		}
		fm.spans = fm.spans[:inner.open.start]
		inserts = append(inserts, inner.open.inserts...)
		return spans
	}
	spanOf := func(word, said []inline.Span) inline.Span {
		var text strings.Builder
		for _, span := range word {
			text.WriteString(span.Text)
		}
		object := &inline.Ruby{
			Base: fm.factory.NewParagraph(base, word), Reading: fm.factory.NewParagraph(reading, said),
		}
		return inline.Span{
			Kind:   inline.Embedded,
			Style:  s,
			Text:   strings.TrimSpace(text.String()),
			Node:   n,
			Object: object,
			Tag:    fm.tagFor(n),
		}
	}
	var objects, words, readings []inline.Span
	for _, pair := range n.Pairs {
		outer := fm.enterLine(display.RoleRuby, &n.Meta, s)
		word := spansOf(base, pair.Base, display.RoleRubyBase)
		said := spansOf(reading, pair.Reading, display.RoleRubyReading)
		fm.Leave(outer)
		objects = append(objects, spanOf(word, said))
		words = append(words, word...)
		readings = append(readings, said...)
	}
	// No compound is longer, and a whole sentence must stay free to break.
	const longestCompound = 8
	overflows := func(span inline.Span) bool { return span.Object.(*inline.Ruby).Excess() > frame.Slack }
	if len(objects) > 1 && len(objects) <= longestCompound && slices.ContainsFunc(objects, overflows) {
		objects = []inline.Span{spanOf(words, readings)}
	}
	fm.spans = append(fm.spans, objects...)
	fm.spans = append(fm.spans, marks...)
	fm.open.inserts = append(fm.open.inserts, inserts...)
	fm.open.shows = fm.open.shows || len(objects) > 0
}
