package display

import (
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
)

// List is what a page shows. Reuse one list for page after page to keep its memory.
type List struct {
	// Ops gives the order of painting, which for body text is also the order of reading.
	Ops      []Op
	Runs     []Run
	Fills    []Fill
	Pictures []Picture
	Shapes   []*Shape
	Groups   []Group
	Links    []Link
	Tags     []Tag

	// Glyphs and Text are the storage that runs point into.
	Glyphs []Glyph
	Text   []byte

	// HasGuides asks painters to add theirs.
	HasGuides bool
	// SnapsBoxes asks painters to move the edges of boxes and pictures to whole pixels of CSS, as a browser does.
	SnapsBoxes bool
	// Window is the text area of such a page, which fixed backgrounds are placed in. It is empty under a transform.
	Window Rect
	// Detail is Everything, except while a page is checked or mapped. Passages and Words are filled only if it asks.
	Detail   Detail
	Passages []Passage
	Words    []Word

	later []func()
	// layers are those that wait for the end of a Stack.
	layers []layer
	// tag is the number of the current one, which cannot change while isSealed.
	tag      int32
	isSealed bool
}

// Later puts painting off to the end of the page or group, so that it does not interrupt the text around it.
func (l *List) Later(paint func()) { l.later = append(l.later, paint) }

// Complete calls paint, and then all that it has put off.
func (l *List) Complete(paint func()) {
	first := len(l.later)
	paint()
	for i := first; i < len(l.later); i++ {
		l.later[i]()
	}
	l.later = slices.Delete(l.later, first, len(l.later))
}

// OpKind says which slice of a list an operation indexes.
type OpKind uint8

const (
	OpRun OpKind = iota
	OpFill
	OpPicture
	OpShape
	// OpBegin and OpEnd enclose the operations of a group, and both index Groups. Groups nest.
	OpBegin
	OpEnd
)

// Op paints one run, fill, picture or shape, or marks an end of a group.
type Op struct {
	Kind  OpKind
	Index int32
	// Tag is for List.TagAt, or NoTag.
	Tag int32
}

// Span is the half-open range of a slice.
type Span struct{ Start, End int32 }

// Run is glyphs of one face, size and colour on one baseline, from left to right.
// A space between words is a glyph like any other.
type Run struct {
	Face  *fonts.Face
	Size  Pt
	Color Color
	fonts.Form
	// RightToLeft says that the characters within each cluster are read leftward, as the clusters are.
	RightToLeft bool
	// Origin is a point on the baseline, from which the glyphs are placed.
	Origin Point
	// Glyphs is a range of List.Glyphs, and Text of List.Text.
	Glyphs, Text Span
}

// Glyph is a glyph at its final place.
type Glyph struct {
	// X and Y are points from the run's origin, with all kerning and justification applied.
	X, Y float32
	ID   uint16
	// TextLen is how many bytes of the run's text belong to the cluster that this glyph begins,
	// following on from the cluster before. It is 0 for the further glyphs of a cluster.
	TextLen uint16
}

// Fill is a rectangle of one colour: a rule, a border or a background.
type Fill struct {
	Rect  Rect
	Color Color
}

// Image is a picture that layout only needs to measure. Each output knows the concrete types
// that it can embed. They are comparable, so an image that is used twice can be stored once.
type Image interface {
	// Size is the natural size, after any rotation that the file asks for.
	Size() (width, height Pt)
}

// Picture is an image scaled to a rectangle.
type Picture struct {
	Rect  Rect
	Image Image
}

// Link is an area that leads to a URL or else to one of Document.Destinations.
type Link struct {
	Rect        Rect
	URL         string
	Destination string
	// Text is the range of List.Text that the area covers. Tag is for List.TagAt.
	Text Span
	Tag  int32
}

// Reset empties the list and keeps its memory.
func (l *List) Reset() {
	*l = List{
		Ops:      l.Ops[:0],
		Runs:     l.Runs[:0],
		Fills:    l.Fills[:0],
		Pictures: l.Pictures[:0],
		Shapes:   l.Shapes[:0],
		Groups:   l.Groups[:0],
		Links:    l.Links[:0],
		Tags:     l.Tags[:0],
		Glyphs:   l.Glyphs[:0],
		Text:     l.Text[:0],
		Passages: l.Passages[:0],
		Words:    l.Words[:0],
	}
}

// GlyphsOf returns the glyphs of a run of this list.
func (l *List) GlyphsOf(r *Run) []Glyph { return l.Glyphs[r.Glyphs.Start:r.Glyphs.End] }

// TextOf returns the UTF-8 source text of a run of this list.
func (l *List) TextOf(r *Run) []byte { return l.Text[r.Text.Start:r.Text.End] }

// AddRun paints a run whose glyphs and text are already in the list.
func (l *List) AddRun(r Run) {
	l.Ops = append(l.Ops, Op{OpRun, int32(len(l.Runs)), l.tag})
	l.Runs = append(l.Runs, r)
	if r.Face.HasPictures() {
		l.addColorGlyphs(&l.Runs[len(l.Runs)-1])
	}
}

// AddFill paints a rectangle.
func (l *List) AddFill(f Fill) {
	if f.Color.Opacity() == 0 {
		return
	}
	l.Ops = append(l.Ops, Op{OpFill, int32(len(l.Fills)), l.decoration()})
	l.Fills = append(l.Fills, f)
}

// AddPicture paints an image.
func (l *List) AddPicture(p Picture) {
	l.Ops = append(l.Ops, Op{OpPicture, int32(len(l.Pictures)), l.tag})
	l.Pictures = append(l.Pictures, p)
}
