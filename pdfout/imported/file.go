// Package imported turns the pages of other PDF files into images that pdfout can embed, with their text and
// vectors intact. It reads no files itself, and knows nothing of where a page is placed.
package imported

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// File is an opened PDF. Goroutines can share it.
type File struct {
	// Bytes is about how much memory it holds before any page is asked for.
	Bytes int

	mu     sync.Mutex
	reader *reader
	digest [32]byte
	// leaves are the pages' dictionaries, with what they inherit.
	leaves []dictionary
	// xmp is the metadata, in which the file claims its standards.
	xmp    string
	pages  map[int]*Page
	graphs map[reference]*pdf.Graph
}

// headerOffset allows for the junk that viewers allow before the header.
func headerOffset(data []byte) int { return bytes.Index(data[:min(len(data), 1024)], []byte("%PDF-")) }

// IsPDF reports whether a file begins as a PDF does.
func IsPDF(data []byte) bool { return headerOffset(data) >= 0 }

// Open finds the pages of a file, and keeps its bytes. Errors do not name the file, which the caller knows.
func Open(data []byte, room budget.Room) (file *File, err error) {
	if !IsPDF(data) {
		return nil, errors.New("it is not a PDF")
	}
	defer catch(&err)
	r := newReader(data[headerOffset(data):], room)
	if r.trailer["Encrypt"] != nil {
		return nil, errors.New("the PDF is encrypted; save a copy without a password or restrictions")
	}
	r.catalog = r.dictionary(r.trailer["Root"])
	r.layers = r.readLayers(r.catalog)
	r.intent = r.readOutputIntent(r.catalog)
	f := &File{reader: r, digest: sha256.Sum256(data), pages: map[int]*Page{}, graphs: map[reference]*pdf.Graph{}}
	f.collect(r.catalog["Pages"], nil, map[reference]bool{})
	if len(f.leaves) == 0 {
		fail("it has no pages")
	}
	f.xmp = r.metadata()
	f.Bytes = len(data) + r.taken()
	return f, nil
}

// collect adds the pages below a node of the file's tree of pages.
func (f *File) collect(node value, parent dictionary, seen map[reference]bool) {
	r := f.reader
	defer r.descend()()
	ref, isReference := node.(reference)
	entries := maps.Clone(r.dictionary(node))
	if !isReference || entries == nil || seen[ref] {
		fail("its list of pages is malformed")
	}
	seen[ref] = true
	r.spend(valueCost * (len(entries) + 8))
	for _, key := range [...]name{"Resources", "MediaBox", "CropBox", "Rotate"} {
		if entries[key] == nil {
			entries[key] = parent[key]
		}
	}
	if entries["Kids"] == nil {
		f.leaves = append(f.leaves, entries)
	}
	for _, kid := range r.list(entries["Kids"]) {
		f.collect(kid, entries, seen)
	}
}

// metadata returns the file's XMP. If that is damaged the pages are still good, but claim nothing.
func (r *reader) metadata() (xmp string) {
	var err error
	defer func() {
		// The result is kept for other documents, so it must not depend on the limits of this one.
		if errors.Is(err, budget.ErrMemory) || err != nil && r.room.Admit(0) != nil {
			panic(refusal{err})
		}
	}()
	defer catch(&err)
	return string(r.bytes(r.catalog["Metadata"]))
}

// Count returns the number of pages.
func (f *File) Count() int { return len(f.leaves) }

// Page returns the page with a number from 1, cropped and turned as a viewer shows it.
func (f *File) Page(number int, room budget.Room) (page *Page, err error) {
	if number < 1 || number > len(f.leaves) {
		return nil, fmt.Errorf("there is no page %d: the last is %d", number, len(f.leaves))
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	defer func() {
		if err != nil {
			clear(f.graphs) // Some are half made.
		}
	}()
	defer catch(&err)
	if f.pages[number] == nil {
		f.reader.begin(room)
		f.pages[number] = f.convert(number)
	}
	return f.pages[number], nil
}
