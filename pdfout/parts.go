package pdfout

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// part is a resource that a drawing needs. It is named after its content, so pages can make parts
// in any order and equal ones are stored once.
type part struct {
	kind partKind
	name string
	// entries is the inside of its dictionary.
	entries []byte
	// A form or a tile has operators, and the resources that they use.
	operators []byte
	uses      *partUses
	// nested, if not nil, is the last value of a dictionary that the entries leave open: the form of a soft mask,
	// or the colour space of a shading.
	nested *part
	// marks is set for a form with marked content, whose name holds on its own page only.
	marks *formMarks
	// ink is set for the colour space of a spot colour.
	ink *display.Spot
	// packed has the operators compressed with each effort, since a part may serve many documents.
	packed [pdf.Thorough + 1]struct {
		sync.Once
		bytes []byte
	}
}

func (p *part) deflated(effort pdf.Effort) []byte {
	packed := &p.packed[effort]
	packed.Do(func() { packed.bytes = effort.Deflate(nil, p.operators) })
	return packed.bytes
}

// suitsAnyFile reports whether the part does without fonts and images, which each file numbers in its own way.
func (p *part) suitsAnyFile() bool {
	if p.uses == nil {
		return p.nested == nil || p.nested.suitsAnyFile()
	}
	if len(p.uses.fonts) > 0 || len(p.uses.images) > 0 {
		return false
	}
	return !slices.ContainsFunc(p.uses.parts, func(inner *part) bool { return !inner.suitsAnyFile() })
}

type partKind uint8

const (
	formPart partKind = iota
	statePart
	patternPart
	shadingPart
	spacePart
)

// resourceKeys has the entry of a resource dictionary that lists each kind of part.
var resourceKeys = [...]string{
	formPart:    "/XObject",
	statePart:   "/ExtGState",
	patternPart: "/Pattern",
	shadingPart: "/Shading",
	spacePart:   "/ColorSpace",
}

func newPart(kind partKind, entries, operators []byte, uses *partUses) *part {
	const nameBytes = 12 // Enough that no two parts will ever share a name.
	digest := sha256.New()
	digest.Write(entries)
	digest.Write(operators)
	name := "/D" + base64.RawURLEncoding.EncodeToString(digest.Sum(nil)[:nameBytes])
	return &part{kind: kind, name: name, entries: entries, operators: operators, uses: uses}
}

// newPartAround makes a part that ends with a nested one, and is named after the content of both.
func newPartAround(kind partKind, entries []byte, nested *part) *part {
	p := newPart(kind, entries, []byte(nested.name), nil)
	p.nested = nested
	return p
}

// partUses is the resources of a page or a form.
type partUses struct {
	fonts  []*font
	images []*image
	parts  []*part
	named  map[string]bool
}

func (u *partUses) add(p *part) {
	if u.named == nil {
		u.named = map[string]bool{}
	}
	if !u.named[p.name] {
		u.named[p.name] = true
		u.parts = append(u.parts, p)
	}
}

func include[T comparable](set []T, member T) []T {
	if slices.Contains(set, member) {
		return set
	}
	return append(set, member)
}

// appendResources appends a resource dictionary, and writes whatever it is the first to name.
func (w *writer) appendResources(out *pdf.Buffer, uses *partUses) {
	out.Raw("/Resources<</Font<<")
	for _, font := range uses.fonts {
		if font.ref == 0 {
			font.ref = w.file.Reserve()
		}
		out.Resource('F', font.number).Ref(font.ref)
	}
	out.Raw(">>")
	for kind := range resourceKeys {
		w.appendParts(out, partKind(kind), uses)
	}
	out.Raw(">>")
}

// appendParts appends the entry for one kind of resource, unless there are none.
func (w *writer) appendParts(out *pdf.Buffer, kind partKind, uses *partUses) {
	start := len(out.Bytes)
	out.Raw(resourceKeys[kind]).Raw("<<")
	empty := len(out.Bytes)
	switch kind {
	case formPart:
		w.appendImages(out, uses.images)
	case spacePart:
		w.appendDefaultSpaces(out)
	default:
	}
	for _, p := range uses.parts {
		if p.kind == kind {
			out.Raw(p.name).Ref(w.writePart(p))
		}
	}
	if len(out.Bytes) == empty {
		out.Bytes = out.Bytes[:start]
		return
	}
	out.Raw(">>")
}

func (w *writer) appendImages(out *pdf.Buffer, images []*image) {
	for _, image := range images {
		if image.ref == 0 {
			image.ref = w.file.Copy(image.Graph)
			image.Graph = nil // A merged file would otherwise keep every record's pictures in memory.
		}
		out.Resource('I', image.number).Ref(image.ref)
	}
}

func (w *writer) writeMarkedForm(p *part) pdf.Ref {
	var out pdf.Buffer
	out.Append(p.entries).Raw("/StructParents").Int(p.marks.key)
	w.appendResources(&out, p.uses)
	w.file.Deflated(p.marks.ref, &out, p.deflated(w.effort))
	return p.marks.ref
}

func (w *writer) writePart(p *part) pdf.Ref {
	if p.marks != nil {
		return w.writeMarkedForm(p)
	}
	if ref, ok := w.resources.parts[p.name]; ok {
		return ref
	}
	if w.resources.parts == nil {
		w.resources.parts = map[string]pdf.Ref{}
	}
	ref := w.file.Reserve()
	w.resources.parts[p.name] = ref
	var out pdf.Buffer
	switch {
	case p.uses != nil:
		out.Append(p.entries)
		w.appendResources(&out, p.uses)
		w.file.Deflated(ref, &out, p.deflated(w.effort))
	case p.kind == spacePart:
		w.writeSpace(ref, p)
	default:
		out.Raw("<<").Append(p.entries)
		if p.nested != nil {
			out.Ref(w.writePart(p.nested)).Raw(">>")
		}
		w.file.Object(ref, out.Raw(">>"))
	}
	return ref
}
