package content

import "github.com/kitty-typeset/kitty/layout/display"

// Master is the design of a series of pages. Ems are those of the document's style.
type Master struct {
	Width, Height Length
	// Margin surrounds the text area. With Mirror, Left is the inner margin and Right the outer.
	Margin Sides[Length]
	Mirror bool
	// FirstMargin replaces Margin on an opening page, as a letterhead needs.
	FirstMargin Opt[Sides[Length]]
	// Padding lies between the margins and the text area. Only Boxes tell the two apart.
	Padding Sides[Length]
	// LeftShift moves the text area of left-hand pages.
	LeftShift display.Point
	// AtStart, if not nil, takes this master's place if the document starts with it, up to the next opening page.
	AtStart  *Master
	Numerals display.Numerals
	// Number, if not nil, gives each page its number. The page's Label has the one that comes next.
	Number func(Page) int
	// Vertical lines run downward and follow each other to the left. All else turns with them: columns become tiers,
	// and footnotes stand at the left. Margins, furniture and fixed content do not turn.
	Vertical bool
	// Characters and Lines, if not zero, size the text area in ems and leadings of the document's style.
	// The margins share what is left in their proportions.
	Characters, Lines int
	// Bleed extends the background and the foreground beyond the paper's edges. CropMarks show where to trim.
	Bleed     Length
	CropMarks bool
	// CrossMarks are for lining up the plates.
	CrossMarks bool

	// Header ends HeaderGap above the text area and Footer starts FooterGap below it. A zero gap
	// centres them in the margin. A margin that is too small for them grows.
	Header, Footer       Furniture
	HeaderGap, FooterGap Length
	// Background and Foreground are set on the whole paper, under and over everything else.
	Background, Foreground Furniture
	// Boxes, if not nil, is called as furniture is. The margins do not grow for what it returns.
	Boxes func(Page) (*PageBoxes, error)
	// MarginBoxes, if not nil, fills the places that Boxes leaves empty. It is in the order of MarginPlaces.
	MarginBoxes *[len(MarginPlaces)]Furniture
	// IsForPaper says that a document with CSS was designed for these pages, and not for a browser. An absolute box that
	// no box contains then goes on the page where it stands in the text, and the pages are never scaled down.
	IsForPaper bool

	// FlushBottom stretches the space between blocks so that full pages end level.
	FlushBottom bool
	// Grid, if not zero, moves each line whose leading equals it down on to a common grid.
	Grid Length

	// NoteSeparator stands between the text and the footnotes, with its margins.
	NoteSeparator Node
	// NoteGap is the space between one note and the next.
	NoteGap Length
	// MarginNoteGap separates margin notes from the text, and from the paper's edge if
	// MarginNoteWidth is zero. It defaults to 1em.
	MarginNoteWidth, MarginNoteGap Length

	// LineNumber, if not nil, makes what stands in the margin beside a line of the text, given the line's number in
	// the document and on its page. It is called as Furniture is, and may return nil. Notes, floats and tables are
	// not counted.
	LineNumber func(inDocument, onPage int) (Node, error)
}

// Margins returns those of an opening page or of another, given the size and leading of the document's style.
func (m *Master) Margins(opening bool, em, leading display.Pt) Sides[display.Pt] {
	width := m.Width.Resolve(em, 0)
	height := m.Height.Resolve(em, 0)
	given := m.Margin
	if opening && m.FirstMargin.IsSet {
		given = m.FirstMargin.Value
	}
	share := func(whole, text display.Pt, before, after Length) (a, b display.Pt) {
		a = max(before.Resolve(em, whole), 0)
		b = max(after.Resolve(em, whole), 0)
		spare := whole - text
		switch {
		case text == 0 || opening && m.FirstMargin.IsSet:
			return a, b
		case a+b == 0:
			return spare / 2, spare / 2
		default:
			return spare * a / (a + b), spare * b / (a + b)
		}
	}
	across := display.Pt(m.Characters) * em
	down := display.Pt(m.Lines) * leading
	if m.Vertical {
		across, down = down, across
	}
	var s Sides[display.Pt]
	s.Left, s.Right = share(width, across, given.Left, given.Right)
	s.Top, s.Bottom = share(height, down, given.Top, given.Bottom)
	padding := ResolveSides(m.Padding, em, 0)
	s.Top += padding.Top
	s.Right += padding.Right
	s.Bottom += padding.Bottom
	s.Left += padding.Left
	return s
}

// TextArea returns the length of a page's lines, and the room that they have to follow each other.
func (m *Master) TextArea(opening bool, em, leading display.Pt) (measure, depth display.Pt) {
	s := m.Margins(opening, em, leading)
	measure = m.Width.Resolve(em, 0) - s.Left - s.Right
	depth = m.Height.Resolve(em, 0) - s.Top - s.Bottom
	if m.Vertical {
		return depth, measure
	}
	return measure, depth
}

// Furniture makes a header, a footer or a background, which may be nil. It is called in page
// order on the goroutine that called layout, after the text has settled.
type Furniture func(Page) (Node, error)

// Page is what furniture knows of its page.
type Page struct {
	// Index counts the document's pages from 0, and Count is how many there are.
	Index, Count int
	// InSeries counts the pages from 0 since a break last gave a master.
	InSeries int
	Label    display.PageLabel
	// Total is the last number before the numbering restarts: the Y of "page X of Y".
	Total int
	// Opening is true of the document's first page and of one after a PageBreak that opens.
	Opening bool
	// Blank is true of a page that was added to reach a recto or a verso.
	Blank bool
	Recto bool
	// IsLeft is true of a verso, or of a recto in a book that is bound on the right.
	IsLeft bool
	// Outer is the alignment that leads away from the binding.
	Outer Align
	// NoteSide is to be called by furniture that reads Recto or Outer. It makes the document two-sided.
	NoteSide func()
	// Marks finds the labels of a kind: the last before this page, if its ID is not empty, and
	// those on it. Quote them with Ref to make a running head.
	Marks func(kind string) (before Entry, on []Entry)
}

// BreakTo is where content resumes after a PageBreak.
type BreakTo uint8

const (
	NextPage BreakTo = iota
	NextRecto
	NextVerso
	// NextColumn is NextPage outside Columns.
	NextColumn
	// NextLeft and NextRight are for a Box alone. They are a verso and a recto, unless the book is bound on the right.
	NextLeft
	NextRight
)

// PageBreak ends the page, unless nothing is on it yet. Inside a cell, a note or a float it has
// no effect. A break to a recto at the end of a document leaves the back of its last sheet blank.
type PageBreak struct {
	Meta
	To BreakTo
	// Opens starts a chapter or the like: waiting floats and notes are printed first, and the next
	// page is an opening page. A recto, a verso, a Master and a Restart imply it.
	Opens bool
	// Master, if not nil, is used from here on.
	Master *Master
	// Restart, if set, is the number of the next page.
	Restart Opt[int]
}

// Pages sets its children on pages of their own with another master, then returns to the one
// before: front matter, a cover, a landscape table.
type Pages struct {
	Meta
	To       BreakTo
	Master   *Master
	Restart  Opt[int]
	Children []Node
}
