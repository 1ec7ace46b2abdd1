package portable

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// Digests remembers those of faces, whose files may be large. It is safe for concurrent use.
type Digests struct {
	mu     sync.Mutex
	byFace map[*fonts.Face]digest
}

func (d *Digests) of(face *fonts.Face) (digest, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if known, isKnown := d.byFace[face]; isKnown {
		return known, nil
	}
	packed, err := face.Pack()
	if err != nil {
		return digest{}, err
	}
	hash := sha256.New()
	hash.Write(packed.File)
	packed.File = nil
	packed.Path = "" // Each worker has its own copy of a file.
	fmt.Fprintf(hash, "%#v", *packed)

	// Each record may declare faces of its own.
	const mostFaces = 256
	if d.byFace == nil || len(d.byFace) == mostFaces {
		d.byFace = map[*fonts.Face]digest{}
	}
	d.byFace[face] = digest(hash.Sum(nil))
	return d.byFace[face], nil
}

// Packer fills one bundle.
type Packer struct {
	Bundle Bundle
	// KeepsSources gives each element its place in the source, for the faults that a standard of PDF finds in it.
	KeepsSources bool

	digests *Digests
	isHeld  map[digest]bool
	// faces and images have the indexes in the bundle.
	faces  map[*fonts.Face]int
	images map[digest]int
}

// NewPacker takes what [Stock.Held] has returned at the receiver.
func NewPacker(digests *Digests, held []byte) *Packer {
	p := &Packer{digests: digests, isHeld: map[digest]bool{}, faces: map[*fonts.Face]int{}, images: map[digest]int{}}
	for one := range slices.Chunk(held, sha256.Size) {
		if len(one) == sha256.Size {
			p.isHeld[digest(one)] = true
		}
	}
	return p
}

// Add appends a document. If that is nil, or cannot be painted, it is unpacked as nil.
func (p *Packer) Add(from *display.Document) (err error) {
	var packed document
	defer func() {
		if cause := recover(); cause != nil {
			err = diag.Recovered(cause)
		}
		if err != nil {
			packed = document{}
		}
		p.Bundle.Documents = append(p.Bundle.Documents, packed)
	}()
	if from == nil {
		return nil
	}
	packed.Plain = *from
	packed.Plain.Structure = nil
	packed.Plain.Pages = slices.Clone(from.Pages)
	tree := &treePacker{
		numbers: map[*display.Element]int{}, detailIndexes: map[*display.Details]int{}, keepsSources: p.KeepsSources,
	}
	tree.addAll(from.Structure)
	packed.Pages = make([]page, len(from.Pages))
	for i, given := range from.Pages {
		var list display.List
		if given.Content != nil {
			given.Content.Paint(&list)
		}
		packed.Plain.Pages[i].Content = nil
		if packed.Pages[i], err = p.page(&list, tree); err != nil {
			return fmt.Errorf("page %d: %w", i+1, err)
		}
	}
	packed.Elements = tree.elements
	packed.Details = tree.details
	return nil
}

// page takes the list's memory.
func (p *Packer) page(list *display.List, tree *treePacker) (page, error) {
	packed := page{
		Ops: list.Ops, Runs: list.Runs, Fills: list.Fills, Shapes: list.Shapes, Links: list.Links,
		Glyphs: list.Glyphs, Text: list.Text,
	}
	for i := range packed.Runs {
		face, err := p.face(packed.Runs[i].Face)
		if err != nil {
			return page{}, err
		}
		packed.RunFaces = append(packed.RunFaces, face)
		packed.Runs[i].Face = nil
	}
	for _, shown := range list.Pictures {
		embedding, err := pdfout.EmbeddingOf(shown.Image)
		if err != nil {
			return page{}, err
		}
		packed.Pictures = append(packed.Pictures, picture{shown.Rect, p.image(embedding)})
	}
	for i := range list.Groups {
		g, err := p.group(&list.Groups[i])
		if err != nil {
			return page{}, err
		}
		packed.Groups = append(packed.Groups, g)
	}
	for _, t := range list.Tags {
		packed.Tags = append(packed.Tags, tag{tree.number(t.Element), t.Slot})
	}
	return packed, nil
}

func (p *Packer) group(g *display.Group) (group, error) {
	packed := group{
		Transform: g.Transform, Clip: g.Clip, Transparency: g.Transparency, Blend: g.Blend, Serves: g.Serves,
		ClipEvenOdd: g.ClipEvenOdd, IsBoxClip: g.IsBoxClip, IsIsolated: g.IsIsolated, Reused: g.Reused,
		IsKept: g.Kept != nil, Widget: g.Widget,
	}
	if g.Widget == nil || g.Widget.Typing.Face == nil {
		return packed, nil
	}
	face, err := p.face(g.Widget.Typing.Face)
	packed.Widget = new(*g.Widget)
	packed.Widget.Typing.Face = nil
	packed.WidgetFace = face + 1
	return packed, err
}

func (p *Packer) face(face *fonts.Face) (index int, err error) {
	if index, isKnown := p.faces[face]; isKnown {
		return index, nil
	}
	var packed asset[fonts.Packed]
	if packed.Digest, err = p.digests.of(face); err != nil {
		return 0, err
	}
	if !p.isHeld[packed.Digest] {
		if packed.Data, err = face.Pack(); err != nil {
			return 0, err
		}
	}
	p.isHeld[packed.Digest] = true // The receiver keeps every face.
	p.faces[face] = len(p.Bundle.Faces)
	p.Bundle.Faces = append(p.Bundle.Faces, packed)
	return p.faces[face], nil
}

func (p *Packer) image(embedding *pdf.Image) int {
	if index, isKnown := p.images[embedding.Digest]; isKnown {
		return index
	}
	packed := asset[image]{Digest: embedding.Digest}
	if !p.isHeld[packed.Digest] {
		packed.Data = &image{Plain: *embedding}
		packed.Data.Plain.Graph = nil
		packed.Data.add(embedding.Graph, map[*pdf.Graph]int{})
	}
	p.images[packed.Digest] = len(p.Bundle.Images)
	p.Bundle.Images = append(p.Bundle.Images, packed)
	return p.images[packed.Digest]
}

// add lists an object and those that it refers to, and returns its number. That of nil is 0.
func (i *image) add(graph *pdf.Graph, numbers map[*pdf.Graph]int) int {
	if graph == nil || numbers[graph] > 0 {
		return numbers[graph]
	}
	i.Objects = append(i.Objects, object{})
	numbers[graph] = len(i.Objects)
	packed := object{Plain: *graph}
	packed.Plain.Entries = slices.Clone(graph.Entries)
	for at, token := range graph.Entries {
		packed.Targets = append(packed.Targets, i.add(token.Target, numbers))
		packed.Plain.Entries[at].Target = nil
	}
	i.Objects[numbers[graph]-1] = packed
	return numbers[graph]
}

// treePacker lists the elements of one document.
type treePacker struct {
	elements      []element
	numbers       map[*display.Element]int
	details       []details
	detailIndexes map[*display.Details]int
	keepsSources  bool
}

// addAll lists an element, which may be nil, and all below it. It returns the element's number.
func (t *treePacker) addAll(e *display.Element) int {
	if e == nil {
		return 0
	}
	number := t.number(e)
	children := make([]int, len(e.Children))
	for i, child := range e.Children {
		children[i] = t.addAll(child) - 1
	}
	t.elements[number-1].Children = children
	return number
}

// number counts from 1, and is 0 for nil. It lists an element that is new.
func (t *treePacker) number(e *display.Element) int {
	if e == nil || t.numbers[e] > 0 {
		return t.numbers[e]
	}
	packed := element{Parent: t.number(e.Parent), Level: e.Level, Role: e.Role, HeadsRow: e.HeadsRow}
	packed.Details = t.indexOf(e.Details)
	if t.keepsSources && e.Source != nil && e.Source.IsValid() {
		line, column := e.Source.LineColumn()
		packed.Source = &position{e.Source.File(), line, column}
	}
	t.elements = append(t.elements, packed)
	t.numbers[e] = len(t.elements)
	return len(t.elements)
}

// indexOf lists details that are new.
func (t *treePacker) indexOf(d *display.Details) int {
	if index, isKnown := t.detailIndexes[d]; isKnown {
		return index
	}
	packed := details{Plain: *d}
	packed.Plain.PlainCells = nil
	for _, cell := range d.PlainCells {
		packed.PlainCells = append(packed.PlainCells, t.number(cell)-1)
	}
	t.detailIndexes[d] = len(t.details)
	t.details = append(t.details, packed)
	return t.detailIndexes[d]
}
