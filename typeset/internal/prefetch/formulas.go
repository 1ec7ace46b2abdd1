package prefetch

import (
	"slices"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/tex"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const (
	// formulasBeforeGuessing spares a short document the other core.
	formulasBeforeGuessing = 32
	// Nothing counts the memory of a stretch, so mostFormulas and mostSize, in bytes and tokens of TeX, bound it.
	mostFormulas, mostSize = 512, 128 << 10
)

// Formulas reads a document's TeX. It expects the next elements of the same name to hold formulas too, and has
// another core read a stretch of those ahead. It belongs to one goroutine.
type Formulas struct {
	queue *Queue
	// count is how many have been asked for.
	count int
	// present is the stretch that the rules have reached, and next the one after it. Either may be nil.
	present, next *stretch
}

// stretch is some elements in the order of the document.
type stretch struct {
	elements []*xmlsrc.Node
	// formulas has one for each element, which is nil until it has been read.
	formulas []atomic.Pointer[tex.Early]
	// passed counts the elements that the rules have left behind.
	passed atomic.Int32
}

// Formulas returns a reader that has read none.
func (q *Queue) Formulas() *Formulas { return &Formulas{queue: q} }

// Parse is [tex.Parse] for the text of a node.
func (f *Formulas) Parse(n *xmlsrc.Node, isDisplay bool, macros *tex.Macros) (formula.Reading, error) {
	f.count++
	if f.count >= formulasBeforeGuessing && !f.queue.isStopped {
		f.keepAhead(n, macros)
		if early := f.present.take(n); early != nil {
			if read, ok := early.Reading(isDisplay, macros); ok {
				return read, nil
			}
		}
	}
	return tex.Parse(n.Text(), isDisplay, macros)
}

// keepAhead starts another stretch whenever the rules pass the end of one.
func (f *Formulas) keepAhead(n *xmlsrc.Node, macros *tex.Macros) {
	if f.present != nil && !f.present.endsBefore(n) {
		return
	}
	f.present = f.next
	if f.present == nil || f.present.endsBefore(n) {
		f.present = f.startAfter(n, macros)
	}
	if f.present != nil {
		f.next = f.startAfter(f.present.last(), macros)
	}
}

// startAfter returns nil if no element of the same name follows. A stretch is no longer than the formulas so far,
// since those that follow may belong to other records.
func (f *Formulas) startAfter(n *xmlsrc.Node, macros *tex.Macros) *stretch {
	alike, _ := n.Document().ElementsNamed(n.LocalName())
	at, isListed := slices.BinarySearchFunc(alike, n, xmlsrc.Compare)
	if !isListed || at == len(alike)-1 {
		return nil
	}
	following := alike[at+1:]
	count := min(len(following), f.count, mostFormulas)
	s := &stretch{elements: following[:count], formulas: make([]atomic.Pointer[tex.Early], count)}
	copied := macros.Copy()
	f.queue.addUrgent(func() { s.read(copied) })
	return s
}

func (s *stretch) last() *xmlsrc.Node { return s.elements[len(s.elements)-1] }

func (s *stretch) endsBefore(n *xmlsrc.Node) bool { return xmlsrc.Compare(s.last(), n) < 0 }

// read runs on the other core.
func (s *stretch) read(macros *tex.Macros) {
	room := mostSize
	for i, element := range s.elements {
		text := element.FirstChild()
		isPassed := i < int(s.passed.Load())
		if isPassed || text == nil || text.Kind() != xmlsrc.TextNode || text.NextSibling() != nil {
			continue
		}
		if len(text.Text()) > room {
			return
		}
		early := tex.ParseEarly(text.Text(), macros)
		if early == nil {
			return
		}
		s.formulas[i].Store(early)
		room -= early.Size()
	}
}

// take returns an element's formula once, or nil if that has not been read. The stretch may be nil.
func (s *stretch) take(n *xmlsrc.Node) *tex.Early {
	if s == nil {
		return nil
	}
	at, _ := slices.BinarySearchFunc(s.elements, n, xmlsrc.Compare)
	if at == len(s.elements) || s.elements[at] != n {
		return nil
	}
	s.passed.Store(int32(at + 1))
	return s.formulas[at].Swap(nil)
}
