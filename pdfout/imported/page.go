package imported

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"regexp"
	"strconv"
	"sync"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// Page is a page in the form that a PDF holds. It never changes.
type Page struct {
	// Texts belong on the page too. Whoever shows the page must set them over it.
	Texts []Text
	// Bytes is about how much memory it adds to that of its file.
	Bytes int

	width, height display.Pt
	embedding     pdf.Image
}

// Size returns the size of the page's crop box.
func (p *Page) Size() (width, height display.Pt) { return p.width, p.height }

// Embedding is for pdfout.
func (p *Page) Embedding() *pdf.Image { return &p.embedding }

var (
	unitSquare = display.Rect{Width: 1, Height: 1}
	// flipSquare turns y from upward to downward, or back.
	flipSquare = display.Matrix{1, 0, 0, -1, 0, 1}
	// clockwise turns the unit square, whose y is upward, by some quarters.
	clockwise = [...]display.Matrix{{1, 0, 0, 1, 0, 0}, {0, -1, 1, 0, 0, 1}, {-1, 0, 0, -1, 1, 1}, {0, 1, -1, 0, 1, 0}}
)

// quarterTurns returns an index into clockwise.
func quarterTurns(degrees int) int { return (degrees/90%4 + 4) % 4 }

// These stand for objects that the copy adds. No file has such numbers.
const (
	// sheetReference is the form that holds a page's own content.
	sheetReference  reference = -1
	intentReference reference = -2
)

func (f *File) convert(number int) *Page {
	const smallestPage, largestPage = 0.01, 1e6
	r, leaf := f.reader, f.leaves[number-1]
	box, unit := r.visibleBox(leaf), display.Pt(r.number(leaf["UserUnit"], 1))
	page := &Page{width: box.Width * unit, height: box.Height * unit}
	if min(page.width, page.height) < smallestPage || max(page.width, page.height) > largestPage {
		refuse("page %d claims to be %g by %g points", number, page.width, page.height)
	}
	turn := quarterTurns(r.integer(leaf["Rotate"], 0))
	if turn%2 == 1 {
		page.width, page.height = page.height, page.width
	}

	// The page is a form inside a form, so that whatever state it leaves cannot affect its annotations.
	c := &copier{reader: r, digest: f.digest, graphs: f.graphs, pageResources: leaf["Resources"]}
	unpacked := r.contentOf(leaf)
	content, resources := r.withoutLayers(unpacked, leaf["Resources"])
	sheet := new(pdf.Graph)
	c.fill(sheet, form(box, dictionary{"Resources": resources, "Group": leaf["Group"]}, untagged(content)))
	c.graphs[sheetReference] = sheet
	defer delete(c.graphs, sheetReference)

	o := overlay{reader: r, objects: dictionary{"Sheet": sheetReference}, states: dictionary{}}
	o.operators.Raw("0 g 0 G/Sheet Do\n")
	for _, annotation := range r.list(leaf["Annots"]) {
		o.add(r.dictionary(annotation))
	}
	toSquare, _ := box.Matrix().Inverse()
	entries := dictionary{
		"Resources": dictionary{"XObject": o.objects, "ExtGState": o.states},
		"Matrix":    numbers(toSquare[:]...),
	}
	whole := new(pdf.Graph)
	c.fill(whole, form(box, entries, o.operators.Bytes))
	page.embedding = pdf.Image{
		Graph:     whole,
		Digest:    sha256.Sum256(strconv.AppendInt(f.digest[:], int64(number), 10)),
		Upright:   clockwise[turn],
		IsForeign: true,
		Claims:    f.xmp,
	}

	page.Bytes = max(r.taken()-len(unpacked), 0) + len(sheet.Data)

	toShown := toSquare.Then(clockwise[turn]).Then(flipSquare)
	toShown = toShown.Then(display.Scale(float64(page.width), float64(page.height)))
	for _, text := range o.texts {
		text.Place = text.Place.Then(toShown)
		page.Texts = append(page.Texts, text)
	}
	return page
}

// contentOf joins the streams of a page.
func (r *reader) contentOf(leaf dictionary) (content []byte) {
	for _, part := range r.list(leaf["Contents"]) {
		s, isStream := r.resolve(part).(stream)
		if !isStream {
			fail("the content of a page is missing")
		}
		content = append(content, r.decode(s)...)
		content = append(content, '\n')
	}
	return content
}

var tagging = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(MCID\s+\d+\s*>>\s*BDC|Artifact\s*(?:BMC|<<))`)
})

// untagged renames the marks of a page's own structure, which mean nothing, or the wrong thing, in another's.
func untagged(content []byte) []byte {
	if !bytes.Contains(content, []byte("/MCID")) && !bytes.Contains(content, []byte("/Artifact")) {
		return content
	}
	return tagging().ReplaceAll(content, []byte("/Was$1"))
}

// form makes an XObject of some entries, which it changes.
func form(box display.Rect, entries dictionary, content []byte) stream {
	maps.DeleteFunc(entries, func(_ name, v value) bool { return v == nil })
	if entries["Resources"] == nil {
		entries["Resources"] = dictionary{}
	}
	entries["Subtype"] = name("Form")
	entries["BBox"] = numbers(float64(box.X), float64(box.Y), float64(box.X+box.Width), float64(box.Y+box.Height))
	return deflated(entries, content)
}

func numbers(values ...float64) (all array) {
	for _, v := range values {
		all = append(all, atom(new(pdf.Buffer).Precise(v).Bytes))
	}
	return all
}

// rectangle returns a box by its lowest corner, or an empty one. A file may give any two opposite corners.
func (r *reader) rectangle(v value) display.Rect {
	corners := r.points(v)
	if len(corners) != 2 {
		return display.Rect{}
	}
	a, b := corners[0], corners[1]
	x, y := min(a.X, b.X), min(a.Y, b.Y)
	return display.Rect{X: x, Y: y, Width: max(a.X, b.X) - x, Height: max(a.Y, b.Y) - y}
}

// visibleBox returns the part of the medium that the crop box leaves, or all of it if that is nothing.
func (r *reader) visibleBox(leaf dictionary) display.Rect {
	media, crop := r.rectangle(leaf["MediaBox"]), r.rectangle(leaf["CropBox"])
	left, right := max(media.X, crop.X), min(media.X+media.Width, crop.X+crop.Width)
	bottom, top := max(media.Y, crop.Y), min(media.Y+media.Height, crop.Y+crop.Height)
	if right <= left || top <= bottom {
		return media
	}
	return display.Rect{X: left, Y: bottom, Width: right - left, Height: top - bottom}
}
