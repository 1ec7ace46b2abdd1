package compose

import (
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// paragraphLists lets a walk take over the paragraphs of the one before, with their lines.
type paragraphLists struct {
	// Each has those of one walk, in order.
	previous, present []*inline.Paragraph
	// expected indexes the previous one after the last that was found, and misses counts the searches since.
	expected, misses int
}

func (l *paragraphLists) startWalk() {
	*l = paragraphLists{previous: l.present, present: make([]*inline.Paragraph, 0, len(l.present))}
}

// find returns the paragraph of the previous walk that has just this source, or nil.
func (l *paragraphLists) find(s *style.Computed, spans []inline.Span) *inline.Paragraph {
	// Those that were missed may be new, as the entries of the contents are in the second walk, or may have changed.
	for _, i := range [...]int{l.expected, l.expected + l.misses, len(l.present)} {
		if i < len(l.previous) && l.previous[i] != nil && l.previous[i].Is(s, spans) {
			found := l.previous[i]
			l.previous[i] = nil // Two places must not share it, since they may be broken at once.
			l.expected = i + 1
			l.misses = 0
			return found
		}
	}
	l.misses++
	return nil
}

func (l *paragraphLists) add(p *inline.Paragraph) { l.present = append(l.present, p) }
