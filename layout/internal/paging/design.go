package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/compose"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// pageDesign is a master with its lengths worked out.
type pageDesign struct {
	*content.Master
	em, leading, width, height Pt
	bleed                      Pt
	boundOnRight               bool
	// first is the margin of an opening page. Both grow for a tall header or footer.
	margin, first content.Sides[Pt]
	// padding is the part of either that lies within the margin boxes.
	padding   content.Sides[Pt]
	leftShift display.Point
	// noteWidth is that of margin notes, or 0 if there is no room for them. noteGap is their distance from the text.
	noteWidth, noteGap Pt
	// separator stands above the footnotes, and may be nil.
	separator *galley.Flow
}

// These are the limits, in points, of what PDF readers accept.
const smallestPaper, largestPaper = 3, 14400

// design returns the measurements of a master. Errors point at pos.
func (b *book) design(m *content.Master, pos diag.Pos) *pageDesign {
	if known := b.designs[m]; known != nil {
		return known
	}
	em, leading := b.composer.Root().Size, b.composer.Root().Leading()
	d := &pageDesign{
		Master:       m,
		em:           em,
		leading:      leading,
		width:        m.Width.Resolve(em, 0),
		height:       m.Height.Resolve(em, 0),
		boundOnRight: b.boundOnRight(),
	}
	// The tests are written so that NaN fails them.
	isAllowed := func(side Pt) bool { return side >= smallestPaper && side <= largestPaper }
	if !isAllowed(d.width) || !isAllowed(d.height) {
		b.job.Abort(diag.Errorf(pos, "the paper is %.4gpt by %.4gpt; each side must be from 3pt to %dpt",
			d.width, d.height, largestPaper))
	}
	d.bleed = m.Bleed.Resolve(em, 0)
	d.padding = content.ResolveSides(m.Padding, em, 0)
	d.leftShift = m.LeftShift
	d.margin = m.Margins(false, em, leading)
	d.first = m.Margins(true, em, leading)
	if min(d.margin.Left, d.margin.Right, d.margin.Top, d.margin.Bottom) < 0 {
		b.job.Abort(diag.Errorf(pos, "so many characters or lines do not fit on paper of %.4gpt by %.4gpt",
			d.width, d.height).
			WithHint("ask for fewer, or for a smaller size or leading"))
	}
	for _, opening := range []bool{false, true} {
		if area := d.area(opening, true); !(area.Width >= 1 && area.Height >= 1) {
			b.job.Abort(diag.Errorf(pos, "the margins leave no room for text on paper of %.4gpt by %.4gpt",
				d.width, d.height))
		}
	}

	d.enlarge(b.zoom)

	d.noteGap = em
	if !m.MarginNoteGap.IsZero() {
		d.noteGap = m.MarginNoteGap.Resolve(em, d.width)
	}
	outer := min(d.margin.Right, d.first.Right)
	if m.Vertical {
		outer = min(d.margin.Bottom, d.first.Bottom)
	}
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

func (b *book) boundOnRight() bool {
	return compose.Master(b.doc.Master).Vertical || b.composer.Root().RightToLeft
}

// isFlipped reports whether a page has its outer margin on the left.
func (d *pageDesign) isFlipped(recto bool) bool { return d.Mirror && recto == d.boundOnRight }

// area returns the text area of a page.
func (d *pageDesign) area(opening, recto bool) display.Rect {
	m := d.margin
	if opening {
		m = d.first
	}
	// The width is the same to the last bit on either side, so that caches for it hold.
	r := display.Rect{X: m.Left, Y: m.Top, Width: d.width - m.Left - m.Right, Height: d.height - m.Top - m.Bottom}
	if d.isFlipped(recto) {
		r.X = m.Right
	}
	hasOwnMargin := opening && d.FirstMargin.IsSet
	if recto == d.boundOnRight && !hasOwnMargin {
		r.X += d.leftShift.X
		r.Y += d.leftShift.Y
	}
	return r
}

// room returns the length of a page's lines, and the depth that they have to follow each other.
func (d *pageDesign) room(opening bool) frame.Room {
	area := d.area(opening, true)
	if d.Vertical {
		return frame.Room{Width: area.Height, Full: area.Width}
	}
	return frame.Room{Width: area.Width, Full: area.Height}
}

// rules says how to fill the pages of a chapter.
func (d *pageDesign) rules(opening bool) *pagebreak.PageRules {
	rules := &pagebreak.PageRules{
		First:           d.room(opening),
		Rest:            d.room(false),
		Leading:         d.leading,
		Grid:            max(d.Grid.Resolve(d.em, d.leading), 0),
		FlushBottom:     d.FlushBottom,
		NoteGap:         max(d.NoteGap.Resolve(d.em, 0), 0),
		MarginNoteWidth: d.noteWidth,

		EachPageContains: d.IsForPaper,
	}
	// A nil pointer in the interface would not count as no separator.
	if d.separator != nil {
		rules.NoteSeparator = d.separator
	}
	return rules
}
