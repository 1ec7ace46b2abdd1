package farm

import (
	"crypto/rand"
	"errors"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/pdfout/portable"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// ticket is a message on the work queue. It stands for a parcel, and holds nothing of the records.
type ticket struct {
	Job    string
	Number int
}

// parcel is the records that a worker takes at once.
type parcel struct {
	// Documents has each after the one above it.
	Documents []document
	Records   []record
	// WantsPages says that the records are to be merged.
	WantsPages bool
}

// document is a DOM that records lie in, or one that surrounds them.
type document struct {
	// Above counts in the parcel's documents from 1, and is 0 for none.
	Above int
	// Packed is nil for a large document, which a worker asks for once, by its ID.
	Packed *xmlsrc.Packed
	ID     string
}

// record is an element, by its document's number in the parcel, its index there and its local name.
type record struct {
	Document, Index int
	Name            string
	Place           typeset.BatchPlace
}

// reply is what became of a parcel. It has no results if the workers gave up.
type reply struct {
	Results []batch.Result
	// Pages is nil unless the parcel wants them.
	Pages *portable.Bundle
}

const (
	// A parcel is full at either limit. Size is that of the DOM, and stands for the work that a record takes.
	parcelRecords = 16
	parcelSize    = 256 << 10
	// largeDocument is the size from which a document is not put in parcels.
	largeDocument = 128 << 10
)

// shipment is a parcel as the batch knows it.
type shipment struct {
	tasks []*batch.Task
	// large has the encoded large documents of the records, by their IDs.
	large map[string][]byte

	// These serve while the parcel is being filled. places counts in its Documents from 1.
	parcel
	size   int64
	places map[*xmlsrc.Document]int

	// encoded is the parcel once it is sealed.
	encoded []byte
	// attempts has the workers' tries at it. The dispatch's lock guards it.
	attempts map[string]bool
	// pieces has the replies that are arriving, by attempt and then by index.
	pieces map[string]map[int][]byte
}

// packer remembers the large documents of the last parcel, which the next is likely to share.
type packer struct {
	last, current map[*xmlsrc.Document]largePack
}

type largePack struct {
	id   string
	data []byte
}

func newShipment() *shipment {
	return &shipment{
		large:    map[string][]byte{},
		places:   map[*xmlsrc.Document]int{},
		attempts: map[string]bool{},
		pieces:   map[string]map[int][]byte{},
	}
}

func (s *shipment) isFull() bool { return len(s.tasks) == parcelRecords || s.size >= parcelSize }

// seal encodes the parcel, and lets go of what it was made from.
func (s *shipment) seal() {
	s.encoded = encode(&s.parcel)
	s.parcel = parcel{}
	s.places = nil
}

func (p *packer) add(s *shipment, t *batch.Task) {
	if len(s.tasks) == 0 {
		p.last = p.current
		p.current = map[*xmlsrc.Document]largePack{}
	}
	s.tasks = append(s.tasks, t)
	place := p.place(s, t.Record.Document())
	s.Records = append(s.Records, record{
		Document: place, Index: t.Record.Index(), Name: t.Record.LocalName(), Place: t.Place,
	})
	s.WantsPages = t.WantsPages()
}

// place puts a document in a parcel, after those above it, and returns its number there. That of nil is 0.
func (p *packer) place(s *shipment, doc *xmlsrc.Document) int {
	if doc == nil || s.places[doc] > 0 {
		return s.places[doc]
	}
	entry := document{Above: p.place(s, doc.Above())}
	if doc.Size() < largeDocument {
		entry.Packed = pack(doc)
		s.size += doc.Size()
	} else {
		entry.ID = p.placeLarge(s, doc)
	}
	s.Documents = append(s.Documents, entry)
	s.places[doc] = len(s.Documents)
	return len(s.Documents)
}

// placeLarge keeps the ID that a document had in the last parcel, so that a worker which has it need not ask again.
func (p *packer) placeLarge(s *shipment, doc *xmlsrc.Document) (id string) {
	large, isShared := p.last[doc]
	if !isShared {
		large = largePack{id: rand.Text(), data: encode(pack(doc))}
		s.size += doc.Size()
	}
	p.current[doc] = large
	s.large[large.id] = large.data
	return large.id
}

func pack(doc *xmlsrc.Document) *xmlsrc.Packed {
	packed := doc.Pack()
	// Layouts are found from this path, which a worker would complete with its own folder.
	packed.Name = confine.Absolute(packed.Name)
	return packed
}

var errDamaged = errors.New("the parcel is damaged")

// unpack returns the records. It gets each large document from fetch.
func (p *parcel) unpack(
	fetch func(id string, above *xmlsrc.Document) (*xmlsrc.Document, error),
) ([]*xmlsrc.Node, error) {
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
