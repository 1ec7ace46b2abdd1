package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Columns sets what add appends in columns. Boxes that span them, and page breaks, stay in the
// enclosing flow, with a separate set of columns on either side.
func (b *Builder) Columns(job *flow.Job, node *content.Columns, s *style.Computed, add func()) {
	// Boxes refer to the entries within them, so these are gathered in a list of their own, and stay there.
	outer := b.entries
	b.entries = nil
	b.columnDepth++
	add()
	b.columnDepth--
	inner := b.entries
	b.entries = outer

	// A box whose marker has nothing to hang beside yet starts in the next set of columns.
	var deferred []entry
	addColumns := func(entries []entry, precedesSpan bool) {
		entries = slices.Concat(deferred, entries)
		deferred = nil
		count := endOfVisible(entries)
		if count > 0 {
			text := &Flow{job: job, entries: entries[:count], root: b.box}
			columns := &pagebreak.Columns{
				Node: node, Em: s.Size, RightToLeft: s.RightToLeft, Flow: text,
				FollowsCSS: s.CSSModel, PrecedesSpan: precedesSpan,
			}
			b.Add(&Nested{Content: columns, Pos: node.Pos})
		}
		for _, e := range entries[count:] {
			if _, isBreak := e.part.(*Break); isBreak && s.CSSModel {
				continue // The last column has ended anyway.
			}
			if _, isStart := e.part.(boxStart); isStart && e.box.marker != nil {
				deferred = append(deferred, e)
			} else {
				b.entries = append(b.entries, e)
			}
		}
	}
	for {
		start, end := firstSpanning(inner)
		addColumns(inner[:start], start < end)
		if start == end {
			return
		}
		b.entries = append(b.entries, inner[start:end]...)
		inner = inner[end:]
	}
}

// firstSpanning returns the range of the first box that spans columns, or of the first page break.
// If there is neither, it is the empty range at the end.
func firstSpanning(entries []entry) (start, end int) {
	for i, e := range entries {
		switch part := e.part.(type) {
		case boxStart:
			if e.box.SpanColumns {
				return i, i + slices.Index(entries[i:], entry{e.box, boxEnd{}}) + 1
			}
		case *Break:
			if part.To != content.NextColumn || part.opensChapter() {
				return i, i + 1
			}
		}
	}
	return len(entries), len(entries)
}

// InColumns reports whether what is added now goes into columns.
func (b *Builder) InColumns() bool { return b.columnDepth > 0 }

// remainderAt returns the box with only the height that it has left at a depth, for columns that follow a spanning box.
func (b *resolvedBox) remainderAt(depth Pt) *resolvedBox {
	rest := *b
	used := depth - b.contentTop()
	rest.Around.Least = max(b.Around.Least-used, 0)
	rest.Around.Most = max(b.Around.Most-used, 0)
	return &rest
}
