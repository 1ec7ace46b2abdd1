package portable

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// Stock unpacks bundles, and holds their faces and those of their pictures that come more than once.
// It is safe for concurrent use.
type Stock struct {
	mu     sync.Mutex
	faces  map[digest]*fonts.Face
	images map[digest]*embedded
	// hasCome has the pictures of all bundles so far, and imageBytes is the size of those that are held.
	hasCome    map[digest]bool
	imageBytes int
	held       []byte
}

// These bound the pictures that are held. Any others travel each time.
const (
	mostImages     = 1024
	mostImageBytes = 256 << 20
)

// Held returns the digests of what need not be sent again. Later results only add to the end of earlier ones.
func (s *Stock) Held() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held
}

var errNotHeld = errors.New("a font or a picture is missing")

// Unpack returns the documents of a bundle, with nil for each that has failed. It uses the bundle up.
func (s *Stock) Unpack(b *Bundle) (documents []*display.Document, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// A bundle refers to its parts by indexes, any of which may be wrong if it is damaged.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the pages do not fit together: %v", cause)
		}
	}()
	if s.faces == nil {
		s.faces = map[digest]*fonts.Face{}
		s.images = map[digest]*embedded{}
		s.hasCome = map[digest]bool{}
	}
	u := unpacker{faces: make([]*fonts.Face, len(b.Faces)), images: make([]*embedded, len(b.Images))}
	for i, packed := range b.Faces {
		if u.faces[i], err = s.face(packed); err != nil {
			return nil, err
		}
	}
	for i, packed := range b.Images {
		if u.images[i], err = s.image(packed); err != nil {
			return nil, err
		}
	}
	for i := range b.Documents {
		documents = append(documents, u.document(&b.Documents[i]))
	}
	return documents, nil
}

func (s *Stock) face(packed asset[fonts.Packed]) (*fonts.Face, error) {
	if face := s.faces[packed.Digest]; face != nil {
		return face, nil
	}
	if packed.Data == nil {
		return nil, errNotHeld
	}
	face, err := packed.Data.Unpack()
	if err != nil {
		return nil, err
	}
	s.faces[packed.Digest] = face
	s.held = append(s.held, packed.Digest[:]...)
	return face, nil
}

func (s *Stock) image(packed asset[image]) (*embedded, error) {
	if held := s.images[packed.Digest]; held != nil {
		return held, nil
	}
	if packed.Data == nil {
		return nil, errNotHeld
	}
	made, size := packed.Data.unpack()
	if s.hasCome[packed.Digest] && len(s.images) < mostImages && s.imageBytes+size <= mostImageBytes {
		s.images[packed.Digest] = made
		s.imageBytes += size
		s.held = append(s.held, packed.Digest[:]...)
	}
	s.hasCome[packed.Digest] = true
	return made, nil
}

// embedded is a picture that only a PDF can show.
type embedded struct{ image pdf.Image }

// Size no longer matters, since the picture has its place.
func (*embedded) Size() (width, height display.Pt) { return 1, 1 }

func (e *embedded) Embedding() *pdf.Image { return &e.image }

// unpack also returns the size of the picture's streams.
func (i *image) unpack() (made *embedded, size int) {
	for at := range i.Objects {
		o := &i.Objects[at]
		size += len(o.Plain.Data)
		for entry, target := range o.Targets {
			if target > 0 {
				o.Plain.Entries[entry].Target = &i.Objects[target-1].Plain
			}
		}
	}
	made = &embedded{i.Plain}
	made.image.Graph = &i.Objects[0].Plain
	return made, size
}

// unpacker has the faces and the pictures of one bundle.
type unpacker struct {
	faces  []*fonts.Face
	images []*embedded
}

func (u *unpacker) document(packed *document) *display.Document {
	if len(packed.Pages) == 0 {
		return nil
	}
	made := packed.Plain
	elements := unpackElements(packed.Elements, packed.Details)
	made.ElementCount = len(elements)
	if len(elements) > 0 {
		made.Structure = &elements[0]
	}
	for i := range made.Pages {
		made.Pages[i].Content = u.page(&packed.Pages[i], elements)
	}
	return &made
}

func unpackElements(packed []element, shared []details) []display.Element {
	elements := make([]display.Element, len(packed))
	for i := range shared {
		d := &shared[i]
		for _, cell := range d.PlainCells {
			d.Plain.PlainCells = append(d.Plain.PlainCells, &elements[cell])
		}
	}
	for i := range packed {
		from, e := &packed[i], &elements[i]
		*e = display.Element{
			Details: &shared[from.Details].Plain, Index: int32(i),
			Level: from.Level, Role: from.Role, HeadsRow: from.HeadsRow,
		}
		if from.Parent > 0 {
			e.Parent = &elements[:i][from.Parent-1]
		}
		for _, child := range from.Children {
			e.Children = append(e.Children, &elements[child])
		}
		if at := from.Source; at != nil {
			e.Source = new(diag.NewExcerpt(at.File, "", at.Line, at.Column).At(0))
		}
	}
	return elements
}

// painted is the content of a page, which has been painted elsewhere.
type painted struct{ list display.List }

func (p *painted) Paint(list *display.List) { list.Append(&p.list) }

func (u *unpacker) page(packed *page, elements []display.Element) *painted {
	list := display.List{
		Ops: packed.Ops, Runs: packed.Runs, Fills: packed.Fills, Shapes: packed.Shapes, Links: packed.Links,
		Glyphs: packed.Glyphs, Text: packed.Text,
	}
	for i := range list.Runs {
		list.Runs[i].Face = u.faces[packed.RunFaces[i]]
	}
	for _, shown := range packed.Pictures {
		list.Pictures = append(list.Pictures, display.Picture{Rect: shown.Rect, Image: u.images[shown.Image]})
	}
	for i := range packed.Groups {
		list.Groups = append(list.Groups, u.group(&packed.Groups[i]))
	}
	list.Tags = make([]display.Tag, len(packed.Tags))
	for i, t := range packed.Tags {
		list.Tags[i].Slot = t.Slot
		if t.Element > 0 {
			list.Tags[i].Element = &elements[t.Element-1]
		}
	}
	return &painted{list}
}

func (u *unpacker) group(g *group) display.Group {
	made := display.Group{
		Transform: g.Transform, Clip: g.Clip, Transparency: g.Transparency, Blend: g.Blend, Serves: g.Serves,
		ClipEvenOdd: g.ClipEvenOdd, IsBoxClip: g.IsBoxClip, IsIsolated: g.IsIsolated, Reused: g.Reused,
		Widget: g.Widget,
	}
	if g.IsKept {
		made.Kept = new(atomic.Value)
	}
	if g.WidgetFace > 0 {
		made.Widget.Typing.Face = u.faces[g.WidgetFace-1]
	}
	return made
}
