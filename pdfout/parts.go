package pdfout

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"sync"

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
	// mask is the form with which the entries of a soft mask end.
	mask *part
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
		return p.mask == nil || p.mask.suitsAnyFile()
	}
	return len(p.uses.fonts)+len(p.uses.images) == 0 && !slices.ContainsFunc(p.uses.parts, func(inner *part) bool { return !inner.suitsAnyFile() })
}

type partKind uint8

const (
	formPart partKind = iota
	statePart
	patternPart
	shadingPart
	// A spacePart's entries are those of an array.
	spacePart
)

func newPart(kind partKind, entries, operators []byte, uses *partUses) *part {
	digest := sha256.New()
	digest.Write(entries)
	digest.Write(operators)
	return &part{kind: kind, name: "/D" + base64.RawURLEncoding.EncodeToString(digest.Sum(nil)[:12]), entries: entries, operators: operators, uses: uses}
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
		u.named[p.name], u.parts = true, append(u.parts, p)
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
	for kind, key := range [...]string{formPart: "/XObject<<", statePart: "/ExtGState<<", patternPart: "/Pattern<<", shadingPart: "/Shading<<", spacePart: "/ColorSpace<<"} {
		before := len(out.Bytes)
		out.Raw(key)
		if partKind(kind) == formPart {
			w.appendImages(out, uses.images)
		}
		if partKind(kind) == spacePart {
			out.Bytes = append(out.Bytes, w.defaultSpaces.Bytes...)
		}
		for _, p := range uses.parts {
			if p.kind == partKind(kind) {
				out.Raw(p.name).Ref(w.writePart(p))
			}
		}
		if len(out.Bytes) == before+len(key) {
			out.Bytes = out.Bytes[:before]
		} else {
			out.Raw(">>")
		}
	}
	out.Raw(">>")
}

func (w *writer) appendImages(out *pdf.Buffer, images []*image) {
	for _, image := range images {
		if image.ref == 0 {
			image.ref, image.Graph = w.file.Copy(image.Graph), nil
		}
		out.Resource('I', image.number).Ref(image.ref)
	}
}

func (w *writer) writePart(p *part) pdf.Ref {
	if ref, ok := w.resources.parts[p.name]; ok {
		return ref
	}
	if w.resources.parts == nil {
		w.resources.parts = map[string]pdf.Ref{}
	}
	ref := w.file.Reserve()
	w.resources.parts[p.name] = ref
	var out pdf.Buffer
	if p.uses != nil {
		w.appendResources(out.Raw(string(p.entries)), p.uses)
		w.file.Deflated(ref, &out, p.deflated(w.effort))
		return ref
	}
	if p.kind == spacePart {
		w.checkInk(p)
		w.file.Object(ref, out.Raw("[").Raw(string(p.entries)).Raw("]"))
		return ref
	}
	out.Raw("<<").Raw(string(p.entries))
	if p.mask != nil {
		out.Ref(w.writePart(p.mask)).Raw(">>")
	}
	w.file.Object(ref, out.Raw(">>"))
	return ref
}
