// Package printrun tells a layout where its record stands in a batch, and notes what the layout has asked, since its
// pages are then right in that place only. It knows nothing of scripts or of how a batch finds the place.
package printrun

// Place is where a record stands in a batch. The zero Place is that of a document by itself.
type Place struct {
	// RecordsBefore counts the records before this one, failed ones too, and SheetsBefore the sheets that they take.
	RecordsBefore, SheetsBefore int
	// IsDuplex says that a sheet has a page on each side.
	IsDuplex bool
}

// Sheets returns how many sheets some pages take.
func (p Place) Sheets(pages int) int {
	if p.IsDuplex {
		return (pages + 1) / 2
	}
	return pages
}

// Sheet returns the number in its record, from 1, of the sheet that has the page with an index.
func (p Place) Sheet(index int) int { return p.Sheets(index + 1) }

// IsFront reports whether the page with an index is the first side of its sheet.
func (p Place) IsFront(index int) bool { return !p.IsDuplex || index%2 == 0 }

// Asked says which of the numbers that depend on other records a layout has read.
type Asked struct{ RecordNumber, RunSheet bool }

// Reader answers one layout's questions about its place.
type Reader struct {
	Place
	Asked Asked
}

// RecordNumber counts from 1.
func (r *Reader) RecordNumber() int {
	r.Asked.RecordNumber = true
	return r.RecordsBefore + 1
}

// RunSheet returns the number in the whole run, from 1, of the sheet that has the page with an index.
func (r *Reader) RunSheet(index int) int {
	r.Asked.RunSheet = true
	return r.SheetsBefore + r.Sheet(index)
}
