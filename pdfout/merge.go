package pdfout

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// mergeStep is how many pages are gathered before they are written, so that short documents use every processor.
const mergeStep = 64

// Merger streams many documents into one file, in which they share fonts and images. Each keeps its page numbers
// and links, and gets a bookmark with its title that holds its own outline. Of a document that has been written,
// only a few hundred bytes stay in memory.
type Merger struct {
	w         *writer
	documents int
	// open has the pages that [Merger.Place] may still add to, and placed counts what it has put on unwritten ones.
	open   []*collage
	placed int
}

// NewMerger starts a file with a title. After an error, out holds part of one.
func NewMerger(out io.Writer, title string, options Options) (*Merger, error) {
	whole := display.Document{Metadata: display.Metadata{Title: title}, Destinations: map[string]display.Destination{}}
	w, err := newWriter(out, whole, options, pdf.Thorough)
	if err != nil {
		return nil, err
	}
	w.isMerged = true
	return &Merger{w: w}, nil
}

// Printing is what a viewer's print dialog should start with.
type Printing struct {
	// Duplex is for both sides of sheets that are turned over from left to right.
	Duplex bool
	// ActualSize keeps the pages from being scaled to the printer's margins.
	ActualSize bool
}

// Suggest says how the file is meant to be printed.
func (m *Merger) Suggest(printing Printing) { m.w.printing = printing }

func (w *writer) appendPrinting(preferences *pdf.Buffer) {
	if w.printing.ActualSize {
		preferences.Raw("/PrintScaling/None")
	}
	// PDF/X-4 is of version 1.6, which lacks this entry.
	if !w.printing.Duplex || w.Standards&X4 != 0 {
		return
	}
	if first := &w.document.Pages[0]; first.Width > first.Height {
		preferences.Raw("/Duplex/DuplexFlipShortEdge")
	} else {
		preferences.Raw("/Duplex/DuplexFlipLongEdge")
	}
}

// Add appends a document. Its destination x is named 7/x if it is the seventh.
func (m *Merger) Add(ctx context.Context, document *display.Document) error {
	w, whole := m.w, m.w.document
	first := len(whole.Pages)
	err := m.enter(document, first+len(document.Pages), func(to display.Destination) display.Destination {
		to.Page += first
		return to
	})
	if err != nil {
		return err
	}
	w.starts = append(w.starts, first)
	for i, page := range document.Pages {
		if page.Label == (display.PageLabel{}) {
			page.Label.Number = i + 1
		}
		whole.Pages = append(whole.Pages, page)
	}
	if len(whole.Pages)-len(w.tree.pages) < mergeStep {
		return nil
	}
	return m.flush(ctx)
}

// move returns where a place in a document is in the file.
type move func(display.Destination) display.Destination

// enter takes in all of a document but its pages, which come before the file's page with the index end.
func (m *Merger) enter(document *display.Document, end int, moved move) error {
	w, whole := m.w, m.w.document
	if own := &document.Metadata; own.Protection != nil || len(own.Attachments)+len(own.Schemas) > 0 {
		return errors.New("a document with a password, attachments or XMP of its own cannot be merged with others")
	}
	m.documents++
	language := document.Metadata.Language
	if m.documents == 1 {
		whole.Metadata.Language = strings.Clone(language)
		whole.RightToLeft = document.RightToLeft
	} else if language != whole.Metadata.Language && document.Structure == nil {
		whole.Metadata.Language = "" // With a structure, each document names its own.
	}
	w.expectStructure(document, end)
	if document.Structure != nil && w.tagging.merged == 0 {
		w.tagging.merged = w.file.Reserve()
	}
	for name, to := range document.Destinations {
		whole.Destinations[scopeOfDocument(m.documents)+name] = moved(to)
	}
	own := display.Bookmark{Title: document.Metadata.Title, Children: document.Outline}
	whole.Outline = append(whole.Outline, shifted([]display.Bookmark{own}, moved)...)
	return nil
}

// flush writes the pages that are complete, and lets go of their content.
func (m *Merger) flush(ctx context.Context) error {
	unwritten := m.w.document.Pages[len(m.w.tree.pages):]
	err := m.w.writePages(ctx)
	if err == nil {
		m.w.writeTrees()
	}
	for i := range unwritten {
		unwritten[i].Content = nil
	}
	m.w.file.Compact()
	return err
}

// AddBlankPage appends an empty page like the last, of which there must be one.
func (m *Merger) AddBlankPage() {
	whole := m.w.document
	blank := whole.Pages[len(whole.Pages)-1]
	blank.Content = nil
	blank.Label.Number++
	whole.Pages = append(whole.Pages, blank)
}

// Close writes the rest of the file. It does not close the writer.
func (m *Merger) Close(ctx context.Context) error {
	m.closePages(math.MaxInt)
	if len(m.w.document.Pages) == 0 {
		return errNoPages
	}
	return m.w.finish(ctx)
}

// shifted copies the titles too, which may be parts of a large text.
func shifted(outline []display.Bookmark, moved move) []display.Bookmark {
	copied := slices.Clone(outline)
	for i := range copied {
		b := &copied[i]
		b.Title = strings.Clone(b.Title)
		b.Destination = moved(b.Destination)
		b.Children = shifted(b.Children, moved)
	}
	return copied
}

// scopeOf returns what precedes the names of destinations in the document that has a page.
func (w *writer) scopeOf(page int) string {
	if w.starts == nil {
		return ""
	}
	number, _ := slices.BinarySearch(w.starts, page+1)
	return scopeOfDocument(number)
}

func scopeOfDocument(number int) string { return strconv.Itoa(number) + "/" }
