package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// design is a master with its lengths worked out.
type design struct {
	*content.Master
	em, width, height Pt
	// first is the margin of an opening page.
	margin, first      content.Sides[Pt]
	noteWidth, noteGap Pt
	separator          *flow.Flow
}

// largestPaper is the most that PDF readers accept.
const largestPaper = 14400

// design returns the measurements of a master. Errors point at pos.
func (b *book) design(m *content.Master, pos diag.Pos) *design {
	if known := b.designs[m]; known != nil {
		return known
	}
	em := b.composer.Root().Size
	d := &design{Master: m, em: em, width: m.Width.Resolve(em, 0), height: m.Height.Resolve(em, 0)}
	if !(d.width >= 3 && d.height >= 3 && d.width <= largestPaper && d.height <= largestPaper) {
		b.job.Abort(diag.Errorf(pos, "the paper is %.4gpt by %.4gpt; each side must be from 3pt to %dpt", d.width, d.height, largestPaper))
	}
	d.margin, d.first = d.resolve(m.Margin), d.resolve(m.FirstMargin.Or(m.Margin))
	for _, opening := range []bool{false, true} {
		if area := d.area(opening, true); !(area.Width >= 1 && area.Height >= 1) {
			b.job.Abort(diag.Errorf(pos, "the margins leave no room for text on paper of %.4gpt by %.4gpt", d.width, d.height))
		}
	}

	d.noteGap = em
	if !m.MarginNoteGap.IsZero() {
		d.noteGap = m.MarginNoteGap.Resolve(em, d.width)
	}
	outer := min(d.margin.Right, d.first.Right)
	d.noteWidth = outer - 2*d.noteGap
	if !m.MarginNoteWidth.IsZero() {
		d.noteWidth = min(m.MarginNoteWidth.Resolve(em, d.width), outer-d.noteGap)
	}
	// In a narrower margin the notes go to the foot.
	const narrowestNote = 3
	if d.noteWidth < narrowestNote*em {
		d.noteWidth = 0
	}
	if m.NoteSeparator != nil {
		d.separator = b.composer.Furniture(m.NoteSeparator, nil)
	}
	b.designs[m] = d
	return d
}

func (d *design) resolve(margin content.Sides[content.Length]) content.Sides[Pt] {
	return content.Sides[Pt]{
		Top: max(margin.Top.Resolve(d.em, d.height), 0), Bottom: max(margin.Bottom.Resolve(d.em, d.height), 0),
		Left: max(margin.Left.Resolve(d.em, d.width), 0), Right: max(margin.Right.Resolve(d.em, d.width), 0),
	}
}

// area returns the text area of a page.
func (d *design) area(opening, recto bool) display.Rect {
	m := d.margin
	if opening {
		m = d.first
	}
	// The width is the same to the last bit on either side, so that caches for it hold.
	r := display.Rect{X: m.Left, Y: m.Top, Width: d.width - m.Left - m.Right, Height: d.height - m.Top - m.Bottom}
	if d.Mirror && !recto {
		r.X = m.Right
	}
	return r
}

// rules says how to fill the pages of a chapter.
func (d *design) rules(opening bool, leading Pt) *flow.PageRules {
	first, rest := d.area(opening, true), d.area(false, true)
	return &flow.PageRules{
		First: frame.Room{Width: first.Width, Full: first.Height}, Rest: frame.Room{Width: rest.Width, Full: rest.Height},
		Leading: leading, Grid: max(d.Grid.Resolve(d.em, leading), 0), FlushBottom: d.FlushBottom,
		NoteSeparator: d.separator, NoteGap: max(d.NoteGap.Resolve(d.em, 0), 0), MarginNoteWidth: d.noteWidth,
	}
}
