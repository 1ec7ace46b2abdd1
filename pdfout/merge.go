package pdfout

import (
	"context"
	"errors"
	"io"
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
type Merger struct{ w *writer }

// NewMerger starts a file with a title. After an error, out holds part of one.
func NewMerger(out io.Writer, title string, options Options) (*Merger, error) {
	whole := display.Document{Metadata: display.Metadata{Title: title}, Destinations: map[string]display.Destination{}}
	w, err := newWriter(out, whole, options, pdf.Thorough)
	return &Merger{w}, err
}

// Add appends a document. Its destination x is named 7/x if it is the seventh.
func (m *Merger) Add(ctx context.Context, document *display.Document) error {
	w, whole := m.w, m.w.document
	if own := &document.Metadata; own.Protection != nil || len(own.Attachments)+len(own.Schemas) > 0 {
		return errors.New("a document with a password, attachments or XMP of its own cannot be merged with others")
	}
	first := len(whole.Pages)
	language := document.Metadata.Language
	if first == 0 {
		whole.Metadata.Language = strings.Clone(language)
		whole.RightToLeft = document.RightToLeft
	} else if language != whole.Metadata.Language && document.Structure == nil {
		whole.Metadata.Language = "" // With a structure, each document names its own.
	}
	w.expectStructure(document, first+len(document.Pages))
	if document.Structure != nil && w.tagging.merged == 0 {
		w.tagging.merged = w.file.Reserve()
	}
	w.starts = append(w.starts, first)
	for i, page := range document.Pages {
		if page.Label == (display.PageLabel{}) {
			page.Label.Number = i + 1
		}
		whole.Pages = append(whole.Pages, page)
	}
	for name, to := range document.Destinations {
		to.Page += first
		whole.Destinations[w.scopeOf(first)+name] = to
	}
	own := display.Bookmark{Title: document.Metadata.Title, Children: document.Outline}
	whole.Outline = append(whole.Outline, shifted([]display.Bookmark{own}, first)...)

	unwritten := whole.Pages[len(w.tree.pages):]
	if len(unwritten) < mergeStep {
		return nil
	}
	err := w.writePages(ctx)
	for i := range unwritten {
		unwritten[i].Content = nil
	}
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
	if len(m.w.document.Pages) == 0 {
		return errNoPages
	}
	return m.w.finish(ctx)
}

// shifted copies the titles too, which may be parts of a large text.
func shifted(outline []display.Bookmark, pages int) []display.Bookmark {
	moved := slices.Clone(outline)
	for i := range moved {
		b := &moved[i]
		b.Title = strings.Clone(b.Title)
		b.Destination.Page += pages
		b.Children = shifted(b.Children, pages)
	}
	return moved
}

// scopeOf returns what precedes the names of destinations in the document that has a page.
func (w *writer) scopeOf(page int) string {
	if w.starts == nil {
		return ""
	}
	number, _ := slices.BinarySearch(w.starts, page+1)
	return strconv.Itoa(number) + "/"
}
