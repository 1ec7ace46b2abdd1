package farm

import (
	"crypto/rand"
	"errors"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// parcel is some records, as a message on the work queue.
type parcel struct {
	Job    string
	Number int
	// Documents has each after the one above it.
	Documents []document
	Records   []record
}

// document is a DOM that records lie in, or one that surrounds them.
type document struct {
	// Above counts in the parcel's documents from 1, and is 0 for none.
	Above int
	// Packed is nil for a large document, which a worker asks for once, by its ID.
	Packed *xmlsrc.Packed
	ID     string
}

type record struct {
	Document, Index int
	Name            string
}

// reply is what became of a parcel. It has no results if the workers gave up.
type reply struct{ Results []batch.Result }

const (
	// A parcel is full at either limit. Size is that of the DOM, and stands for the work that a record takes.
	parcelRecords = 16
	parcelSize    = 256 << 10
	// largeDocument is the size from which a document is not put in parcels.
	largeDocument = 128 << 10
)

// shipment is a parcel as the batch knows it.
type shipment struct {
	parcel
	tasks []*batch.Task
	size  int64
	// places counts in Documents from 1.
	places map[*xmlsrc.Document]int
	large  map[string][]byte
	// pieces has the replies that are arriving, by the worker's attempt.
	pieces map[string]map[int][]byte
}

// packer remembers the large documents of the last record, which the next is likely to share.
type packer struct {
	last, current map[*xmlsrc.Document]largePack
}

type largePack struct {
	id   string
	data []byte
}

func newShipment(job string) *shipment {
	return &shipment{
		parcel: parcel{Job: job}, places: map[*xmlsrc.Document]int{}, large: map[string][]byte{}, pieces: map[string]map[int][]byte{},
	}
}

func (s *shipment) isFull() bool { return len(s.tasks) == parcelRecords || s.size >= parcelSize }

func (p *packer) add(s *shipment, t *batch.Task) {
	if len(s.tasks) == 0 {
		p.last, p.current = p.current, map[*xmlsrc.Document]largePack{}
	}
	s.tasks = append(s.tasks, t)
	s.Records = append(s.Records, record{p.place(s, t.Record.Document()), t.Record.Index(), t.Record.LocalName()})
}

func (p *packer) place(s *shipment, doc *xmlsrc.Document) int {
	if doc == nil || s.places[doc] > 0 {
		return s.places[doc]
	}
	entry := document{Above: p.place(s, doc.Above())}
	if large, isShared := p.last[doc]; doc.Size() < largeDocument {
		entry.Packed, s.size = pack(doc), s.size+doc.Size()
	} else {
		if !isShared {
			large, s.size = largePack{rand.Text(), encode(pack(doc))}, s.size+doc.Size()
		}
		entry.ID, s.large[large.id], p.current[doc] = large.id, large.data, large
	}
	s.Documents = append(s.Documents, entry)
	s.places[doc] = len(s.Documents)
	return len(s.Documents)
}

func pack(doc *xmlsrc.Document) *xmlsrc.Packed {
	packed := doc.Pack()
	// Layouts are found from this path, which a worker would complete with its own folder.
	packed.Name = confine.Absolute(packed.Name)
	return packed
}

var errDamaged = errors.New("the parcel is damaged")

// unpack returns the records. It gets each large document from fetch.
func (p *parcel) unpack(fetch func(id string, above *xmlsrc.Document) (*xmlsrc.Document, error)) ([]*xmlsrc.Node, error) {
	documents := []*xmlsrc.Document{nil}
	for _, d := range p.Documents {
		var doc *xmlsrc.Document
		var err error
		switch {
		case d.Above < 0 || d.Above >= len(documents):
			err = errDamaged
		case d.Packed == nil:
			doc, err = fetch(d.ID, documents[d.Above])
		default:
			doc, err = d.Packed.Unpack(documents[d.Above])
		}
		if err != nil {
			return nil, err
		}
		documents = append(documents, doc)
	}
	records := make([]*xmlsrc.Node, len(p.Records))
	for i, r := range p.Records {
		if r.Document > 0 && r.Document < len(documents) {
			records[i] = documents[r.Document].ElementAt(r.Name, r.Index)
		}
		if records[i] == nil {
			return nil, errDamaged
		}
	}
	return records, nil
}
