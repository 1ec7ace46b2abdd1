// Package portable turns finished pages into plain data for encoding/gob, and back, so that one process can lay
// documents out and another can merge them into a PDF. Fonts and pictures go with the pages, unless the receiver has
// said that it holds them. It knows nothing of how the data travels.
//
// A [Packer] fills a [Bundle] (pack.go), and a [Stock] unpacks it (unpack.go).
package portable

import (
	"crypto/sha256"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// digest identifies a face or a picture.
type digest = [sha256.Size]byte

// Bundle is some documents with the fonts and pictures that they use.
type Bundle struct {
	Documents []document
	// Faces and Images are referred to by their indexes.
	Faces  []asset[fonts.Packed]
	Images []asset[image]
}

// asset has no data if the receiver holds it.
type asset[T any] struct {
	Digest digest
	Data   *T
}

// document has no pages if it stands for one that failed.
type document struct {
	// Plain lacks the structure and the content of the pages.
	Plain display.Document
	Pages []page
	// Elements starts with the root, and has each element after its parent.
	Elements []element
	Details  []details
}

// page is a painted list. What the list would point to stands beside it.
type page struct {
	Ops    []display.Op
	Runs   []display.Run
	Fills  []display.Fill
	Shapes []*display.Shape
	Links  []display.Link
	Glyphs []display.Glyph
	Text   []byte

	// RunFaces has one for each run.
	RunFaces []int
	Pictures []picture
	Groups   []group
	Tags     []tag
}

type picture struct {
	Rect  display.Rect
	Image int
}

// group has the fields of a display.Group, whose Kept gob cannot carry.
type group struct {
	Transform                                  display.Matrix
	Clip                                       display.Path
	Transparency                               float64
	Blend                                      string
	Serves                                     display.Purpose
	ClipEvenOdd, IsBoxClip, IsIsolated, Reused bool
	IsKept                                     bool
	// Widget lacks its face. WidgetFace counts from 1, and is 0 for none.
	Widget     *display.Widget
	WidgetFace int
}

type tag struct {
	// Element counts from 1, and is 0 for an artifact.
	Element int
	Slot    int32
}

type element struct {
	// Parent counts from 1, and Children and Details from 0.
	Parent, Details int
	Children        []int

	Level    uint8
	Role     display.Role
	HeadsRow bool
	// Source may be nil.
	Source *position
}

type details struct {
	// Plain lacks its PlainCells, which count from 0.
	Plain      display.Details
	PlainCells []int
}

type position struct {
	File         string
	Line, Column int
}

// image is a pdf.Image whose objects are listed apart, since they may refer to each other in cycles.
type image struct {
	Plain pdf.Image
	// Objects starts with the root.
	Objects []object
}

type object struct {
	// Plain lacks the targets of its entries. Targets has one for each, which counts from 1, and is 0 for none.
	Plain   pdf.Graph
	Targets []int
}
