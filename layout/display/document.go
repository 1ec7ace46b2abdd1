// Package display is the finished product of layout: pages of positioned glyphs, shapes,
// images and links, which every output format reads. It knows neither how they came to be placed
// nor any file format.
//
// Coordinates are in points from the top left corner of the page, with y growing downwards.
package display

import (
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Pt is a length in points, 72 to the inch.
type Pt float64

// Point is a place on a page.
type Point struct{ X, Y Pt }

// Rect is an upright rectangle, given by its top left corner.
type Rect struct{ X, Y, Width, Height Pt }

// Document is a sequence of pages whose positions have all settled.
type Document struct {
	Metadata Metadata
	Pages    []Page
	// Destinations holds every place that a link or a bookmark names, and every id of the source.
	Destinations map[string]Destination
	Outline      []Bookmark
	// RightToLeft says that the pages are bound on the right.
	RightToLeft bool
	// IsTwoSided says that rectos and versos differ, so that the pages are right only if the first is a recto.
	IsTwoSided bool
	// Structure is nil if the pages are not tagged. It has ElementCount elements.
	Structure    *Element
	ElementCount int
}

// Metadata describes a document. Any field may be empty.
type Metadata struct {
	Title    string
	Authors  []string
	Subject  string
	Keywords []string
	// Language is a BCP 47 tag.
	Language string
	Date     time.Time

	Attachments []Attachment
	Schemas     []Schema
	// Protection is nil for a document that anyone may open and use.
	Protection *Protection
	// Signature is nil for a document that is not signed.
	Signature *Signature
}

// Attachment is a file that travels with a document.
type Attachment struct {
	Name, MediaType, Description string
	// Relationship is what it is to the document: Source, Data, Alternative, Supplement or Unspecified.
	Relationship string
	Data         []byte
	// Date is when the file was last changed. If it is zero, the file has the document's date.
	Date   time.Time
	Source diag.Pos
}

// Schema is properties of the user's own, as pairs of a name and a text.
type Schema struct {
	Namespace, Prefix, Description string
	Properties                     [][2]string
}

// Protection is the passwords of a document, and what a reader should refuse to those without the owner's.
type Protection struct {
	Password, OwnerPassword string
	NoPrint, NoCopy, NoEdit bool
	// MayFill lets the fields of a form be filled in despite NoEdit.
	MayFill bool
}

// Page is one side of a sheet. It is held in a compact form until an output asks for its list,
// so that a long document never has all its glyphs in memory.
type Page struct {
	Width, Height Pt
	// Bleed is how far the content reaches beyond each edge, to be trimmed off. Slug is the paper beyond that.
	Bleed, Slug Pt
	Label       PageLabel
	Content     Painter
}

// Painter is the content of a page.
type Painter interface {
	// Paint appends the content to list. It gives the same result each time, and pages may be
	// painted in any order and at once, each into its own list.
	Paint(list *List)
}

// Destination is a place that can be jumped to.
type Destination struct {
	// Page is an index into Document.Pages.
	Page int
	At   Point
}

// Bookmark is an entry of the outline.
type Bookmark struct {
	Title       string
	Destination Destination
	Children    []Bookmark
}

// PageLabel is the number that a page goes by.
type PageLabel struct {
	Numerals Numerals
	Number   int
}

func (l PageLabel) String() string { return l.Numerals.Format(l.Number) }
