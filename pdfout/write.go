// Package pdfout writes finished pages as a PDF. It decides nothing about position, reads no clock,
// and gives the same bytes for the same document however its work is scheduled.
package pdfout

import (
	"context"
	"errors"
	"io"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// shortDocument is the most pages at which the time to start outweighs the size of the file.
const shortDocument = 4

var errNoPages = errors.New("a PDF needs at least one page")

// Write streams a document to out. Pages are painted, encoded and compressed on all processors, and only
// a few are in memory at once. Many goroutines may call it together. After an error, out holds part of a file.
func Write(ctx context.Context, out io.Writer, document *display.Document, options Options) error {
	if len(document.Pages) == 0 {
		return errNoPages
	}
	effort := pdf.Thorough
	if len(document.Pages) <= shortDocument {
		effort = pdf.Quick
	}
	w, err := newWriter(out, *document, options, effort)
	if err != nil {
		return err
	}
	w.expectStructure(document, len(document.Pages))
	return w.finish(ctx)
}

func newWriter(out io.Writer, document display.Document, options Options, effort pdf.Effort) (*writer, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	version := "1.7"
	if options.Standards&X4 != 0 {
		version = "1.6"
	}
	if document.Metadata.Date.IsZero() {
		document.Metadata.Date = options.Date
	}
	w := &writer{Options: options, file: pdf.NewFile(out, effort, version), document: &document, effort: effort}
	if protection := document.Metadata.Protection; protection != nil {
		w.protect(protection)
	}
	w.resources.printsFields = options.Standards&X4 != 0
	w.manageColor()
	return w, nil
}

// finish writes the pages that are left, and all that follows them.
func (w *writer) finish(ctx context.Context) error {
	w.checkDocument()
	if err := w.writePages(ctx); err != nil {
		return err
	}
	embeddings := w.startEmbedding()
	w.writeTrees()
	if err := w.writeFonts(embeddings); err != nil {
		return err
	}
	catalog, err := w.writeCatalog()
	if err != nil {
		return err
	}
	if len(w.faults) > 0 {
		return w.faults
	}
	return w.closeFile(catalog, w.writeInfo())
}

// writer is the state of one file. Only the caller's goroutine touches the file.
type writer struct {
	Options
	file      *pdf.File
	document  *display.Document
	effort    pdf.Effort
	tree      pageTree
	resources resources
	tagging   tagging
	form      interactiveForm
	// intents is an entry of the catalog.
	intents pdf.Buffer
	// defaultRGB and defaultCMYK are the colour spaces that say what such colours mean. Each is empty if the output
	// intent says that, or if nothing need say it.
	defaultRGB, defaultCMYK pdf.Buffer
	// inks are the spot colours so far, and restricted the faces that may not be embedded.
	inks       []string
	restricted []*fonts.Face
	// faults say why the file cannot conform.
	faults   diag.List
	isMerged bool
	// starts has the first page of each document in a merged file, unless they share their pages.
	starts   []int
	printing Printing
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
	catalog.Raw("<</Type/Catalog/Pages").Ref(w.tree.write(w.file))
	catalog.Raw("/Metadata").Ref(w.writeXMP())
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
	w.appendPrinting(&catalog)
	catalog.Raw(">>")
	w.appendPageLabels(&catalog)
	w.appendStructure(&catalog)
	catalog.Append(w.intents.Bytes)
	if err := w.appendForm(&catalog); err != nil {
		return 0, err
	}
	if m := &w.document.Metadata; m.Protection != nil || m.Signature != nil {
		// AES-256 and PAdES came after PDF 1.7, as an extension of Adobe's.
		catalog.Raw("/Extensions<</ADBE<</BaseVersion/1.7/ExtensionLevel 8>>>>")
	}
	attachments := w.writeAttachments(&catalog)
	if err := w.appendOutline(&catalog); err != nil {
		return 0, err
	}
	catalog.Raw("/Names<<")
	if err := w.appendDestinations(&catalog); err != nil {
		return 0, err
	}
	if attachments != 0 {
		catalog.Raw("/EmbeddedFiles").Ref(attachments)
	}
	catalog.Raw(">>>>")
	return w.add(&catalog), nil
}
