// Package pdfout writes finished pages as a PDF. It decides nothing about position, reads no clock,
// and gives the same bytes for the same document however its work is scheduled.
package pdfout

import (
	"context"
	"errors"
	"io"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// shortDocument is the most pages at which the time to start outweighs the size of the file.
const shortDocument = 4

var errNoPages = errors.New("a PDF needs at least one page")

// Write streams a document to out. Pages are painted, encoded and compressed on all processors, and only
// a few are in memory at once. Many goroutines may call it together. After an error, out holds part of a file.
func Write(ctx context.Context, out io.Writer, document *display.Document) error {
	if len(document.Pages) == 0 {
		return errNoPages
	}
	w := &writer{document: document, effort: pdf.Thorough}
	if len(document.Pages) <= shortDocument {
		w.effort = pdf.Quick
	}
	w.file = pdf.NewFile(out, w.effort)
	return w.finish(ctx)
}

// finish writes the pages that are left, and all that follows them.
func (w *writer) finish(ctx context.Context) error {
	if err := w.writePages(ctx); err != nil {
		return err
	}
	if err := w.writeFonts(); err != nil {
		return err
	}
	catalog, err := w.writeCatalog()
	if err != nil {
		return err
	}
	return w.file.Close(catalog, w.writeInfo())
}

// writer is the state of one file. Only the caller's goroutine touches the file.
type writer struct {
	file      *pdf.File
	document  *display.Document
	effort    pdf.Effort
	tree      pageTree
	resources resources
	// starts has the first page of each document in a merged file.
	starts []int
	// scratch holds the object being written.
	scratch pdf.Buffer
}

// add writes a new object.
func (w *writer) add(value *pdf.Buffer) pdf.Ref {
	ref := w.file.Reserve()
	w.file.Object(ref, value)
	return ref
}

func (w *writer) writeCatalog() (pdf.Ref, error) {
	var catalog pdf.Buffer
	catalog.Raw("<</Type/Catalog/Pages").Ref(w.tree.write(w.file)).Raw("/Metadata").Ref(w.writeXMP())
	if language := w.document.Metadata.Language; language != "" {
		catalog.Raw("/Lang").Text(language)
	}
	catalog.Raw("/ViewerPreferences<<")
	if w.document.Metadata.Title != "" {
		catalog.Raw("/DisplayDocTitle true")
	}
	if w.document.RightToLeft {
		catalog.Raw("/Direction/R2L")
	}
	catalog.Raw(">>")
	w.appendPageLabels(&catalog)
	if err := errors.Join(w.appendDestinations(&catalog), w.appendOutline(&catalog)); err != nil {
		return 0, err
	}
	return w.add(catalog.Raw(">>")), nil
}
