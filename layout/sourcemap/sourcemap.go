// Package sourcemap leads from a place on a finished page to the source of what is there, and back.
//
// Layout keeps only where each text begins. A map is made afterwards, and only for those who ask: the pages are
// painted once more for the places of their words (this file), and each word is looked for in its source (align.go).
// A map keeps the sources alive, but nothing of the layout. It does not change, so goroutines may share it.
package sourcemap

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/geometry"
)

// Map has the place of each word and picture of a document.
type Map struct {
	pages []Page
	// words are in the order of painting.
	words []word
	// bySource has indexes of words, in the order of their offsets and then of painting.
	bySource map[*diag.Source][]int32
	// files names the sources, of which a file may have several.
	files  []string
	byFile map[string][]*diag.Source
	// verticalWords counts those in lines that run down the page.
	verticalWords int
}

// Page is one of the document's pages.
type Page struct {
	// Number counts from 1, and Label is the number that is printed.
	Number int
	Label  string
	Height display.Pt
	// firstWord and endWord are a range of the map's words.
	firstWord, endWord int
}

// Spot is a word or a picture on a page.
type Spot struct {
	Page   Page
	Bounds display.Rect
	Source diag.Pos
}

// word is a Spot in a smaller form.
type word struct {
	source         *diag.Source
	offset, length int32
	// page indexes the map's pages.
	page                int32
	x, y, width, height float32
}

// bytesPerWord allows for its index, and for the growth of the slices.
const bytesPerWord = 64

// New maps a document.
func New(ctx context.Context, document *display.Document, memory *budget.Memory) (*Map, error) {
	m := &Map{bySource: map[*diag.Source][]int32{}, byFile: map[string][]*diag.Source{}}
	var list display.List
	texts := aligner{}
	for i := range document.Pages {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		page := &document.Pages[i]
		words := geometry.Words(page, &list)
		if err := memory.Spend(int64(len(words)) * bytesPerWord); err != nil {
			return nil, err
		}
		m.addPage(page, words, texts)
	}
	for _, indexes := range m.bySource {
		slices.SortStableFunc(indexes, func(a, b int32) int { return cmp.Compare(m.words[a].offset, m.words[b].offset) })
	}
	return m, nil
}

func (m *Map) addPage(page *display.Page, words []display.Word, texts aligner) {
	first := len(m.words)
	for i := range words {
		w := &words[i]
		if !w.From.IsValid() {
			continue
		}
		if w.IsVertical {
			m.verticalWords++
		}
		offset, length := texts.place(w)
		source := w.From.Source
		if m.bySource[source] == nil {
			m.addSource(source)
		}
		m.bySource[source] = append(m.bySource[source], int32(len(m.words)))
		m.words = append(m.words, word{
			source: source, offset: int32(offset), length: int32(length), page: int32(len(m.pages)),
			x: float32(w.Bounds.X), y: float32(w.Bounds.Y),
			width: float32(w.Bounds.Width), height: float32(w.Bounds.Height),
		})
	}
	m.pages = append(m.pages, Page{
		Number: len(m.pages) + 1, Label: page.Label.String(), Height: page.Height,
		firstWord: first, endWord: len(m.words),
	})
}

func (m *Map) addSource(source *diag.Source) {
	if m.byFile[source.Name] == nil {
		m.files = append(m.files, source.Name)
	}
	m.byFile[source.Name] = append(m.byFile[source.Name], source)
}

func (m *Map) spotOf(w *word) Spot {
	bounds := display.Rect{
		X: display.Pt(w.x), Y: display.Pt(w.y), Width: display.Pt(w.width), Height: display.Pt(w.height),
	}
	return Spot{Page: m.pages[w.page], Bounds: bounds, Source: w.source.At(int(w.offset))}
}

// Page returns the page with a number, counted from 1.
func (m *Map) Page(number int) (page Page, exists bool) {
	if number < 1 || number > len(m.pages) {
		return page, false
	}
	return m.pages[number-1], true
}

// IsVertical reports whether most of the text runs down the page.
func (m *Map) IsVertical() bool { return m.verticalWords > len(m.words)/2 }

// Files names those that the pages show something of, in the order in which they first do.
func (m *Map) Files() []string { return slices.Clone(m.files) }

// At returns what is at a point of a page, or close to it.
func (m *Map) At(pageNumber int, at display.Point) (spot Spot, isFound bool) {
	page, _ := m.Page(pageNumber)
	// reach, in points, lets a click between two words or lines count.
	const reach = 12
	var nearest *word
	least := float64(reach)
	x, y := float32(at.X), float32(at.Y)
	for i := page.firstWord; i < page.endWord; i++ {
		w := &m.words[i]
		across := max(w.x-x, x-w.x-w.width, 0)
		down := max(w.y-y, y-w.y-w.height, 0)
		distance := math.Hypot(float64(across), float64(down))
		// Of things that lie over each other, the smaller is meant: a word, and not the picture or watermark with it.
		if distance < least || distance == least && nearest != nil && w.height < nearest.height {
			nearest = w
			least = distance
		}
	}
	if nearest == nil {
		return spot, false
	}
	return m.spotOf(nearest), true
}
