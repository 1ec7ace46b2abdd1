package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Break ends a page or a column.
type Break struct {
	widthless
	content.PageBreak
	// Resumes is true if it only returns to the master of earlier pages.
	Resumes bool
	// Opener, if not nil, gives the next page its boxes in the place of the Master, which has the same measurements.
	Opener *content.Master
}

// opensChapter reports whether the pages after the break can be made without regard to those before it.
func (b *Break) opensChapter() bool {
	return b.Opens || b.Master != nil || b.Restart.IsSet || b.To == content.NextRecto || b.To == content.NextVerso
}

func (b *Break) stack(s *stacker) {
	// One that opens a chapter has had its effect in Chapters, and one with nothing before it needs none.
	if !b.opensChapter() && (s.hasContent || s.eventsPrint) {
		s.finishPage()
		s.forceBreak()
	}
}

// forceBreak makes the next item start a page or a column.
func (s *stacker) forceBreak() {
	s.penalty = pagebreak.ForcedPenalty
	s.dropsMargins = true
}

// Chapter is a stretch of a flow that is paged by itself.
type Chapter struct {
	// Breaks are those that lead to it, with nothing printed between them.
	Breaks []*Break
	Flow   *Flow
}

// Chapters divides a flow at the breaks that open one. There is always at least one.
func (f *Flow) Chapters() []Chapter {
	var chapters []Chapter
	var breaks []*Break
	// These are the first entries of the chapter being gathered, and of the one before it.
	start, previousStart := 0, 0
	// Without this, each of many breaks in a row would look back over all the others.
	mayShow := false
	for i, e := range f.entries {
		b, ok := e.part.(*Break)
		if !ok || !b.opensChapter() {
			mayShow = mayShow || e.mayShow()
			continue
		}
		if mayShow {
			if count := endOfVisible(f.entries[start:i]); count > 0 {
				chapters = append(chapters, Chapter{breaks, f.paged(start, start+count)})
				breaks = nil
				previousStart = start
				start += count
			}
		}
		breaks = append(breaks, b)
		mayShow = false
	}
	if len(chapters) > 0 && endOfVisible(f.entries[start:]) == 0 {
		// Marks after the last break are not worth a page, so they join the last chapter.
		chapters[len(chapters)-1].Flow.entries = f.entries[previousStart:]
		return chapters
	}
	return append(chapters, Chapter{breaks, f.paged(start, len(f.entries))})
}

// paged returns a range of the entries as the flow of a chapter.
func (f *Flow) paged(start, end int) *Flow {
	return &Flow{job: f.job, entries: f.entries[start:end], isPaged: true, IsGreedy: f.IsGreedy}
}

// EndsWithBreakToRecto reports whether a break to a recto follows the last thing that shows.
func (f *Flow) EndsWithBreakToRecto() bool {
	for _, e := range slices.Backward(f.entries) {
		b, isBreak := e.part.(*Break)
		if isBreak && b.To == content.NextRecto {
			return true
		}
		// A break before the end of some pages is their own start, and they are empty.
		if isBreak && b.Resumes || e.mayShow() {
			break
		}
	}
	return false
}
