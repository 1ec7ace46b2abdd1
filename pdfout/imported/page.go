// Package imported turns the pages of other PDF files into images that pdfout can embed, with their text and
// vectors intact. It reads no files itself, and knows nothing of where a page is placed.
package imported

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"sync"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// File is an opened PDF. Goroutines can share it.
type File struct {
	mu     sync.Mutex
	reader *reader
	digest [32]byte
	// leaves are the pages' dictionaries, with what they inherit.
	leaves []dictionary
	pages  map[int]*Page
	graphs map[reference]*pdf.Graph
}

func headerOffset(data []byte) int { return bytes.Index(data[:min(len(data), 1024)], []byte("%PDF-")) }

// IsPDF reports whether a file begins as a PDF does.
func IsPDF(data []byte) bool { return headerOffset(data) >= 0 }

// Open finds the pages of a file, and keeps its bytes. Errors do not name the file, which the caller knows.
func Open(data []byte) (file *File, err error) {
	if !IsPDF(data) {
		return nil, errors.New("it is not a PDF")
	}
	defer catch(&err)
	r := newReader(data[headerOffset(data):])
	if r.trailer["Encrypt"] != nil {
		return nil, errors.New("the PDF is encrypted; save a copy without a password or restrictions")
	}
	f := &File{reader: r, digest: sha256.Sum256(data), pages: map[int]*Page{}, graphs: map[reference]*pdf.Graph{}}
	f.collect(r.dictionary(r.trailer["Root"])["Pages"], nil, map[reference]bool{})
	if len(f.leaves) == 0 {
		fail("it has no pages")
	}
	return f, nil
}

func (f *File) collect(node value, parent dictionary, seen map[reference]bool) {
	r := f.reader
	defer r.descend()()
	ref, isReference := node.(reference)
	entries := maps.Clone(r.dictionary(node))
	if !isReference || entries == nil || seen[ref] {
		fail("its list of pages is malformed")
	}
	for _, key := range [...]name{"Resources", "MediaBox", "CropBox", "Rotate"} {
		if entries[key] == nil {
			entries[key] = parent[key]
		}
	}
	if entries["Kids"] == nil {
		f.leaves = append(f.leaves, entries)
	}
	seen[ref] = true
	for _, kid := range r.list(entries["Kids"]) {
		f.collect(kid, entries, seen)
	}
}

// Count returns the number of pages.
func (f *File) Count() int { return len(f.leaves) }

// Page returns the page with a number from 1, cropped and turned as a viewer shows it.
func (f *File) Page(number int) (page *Page, err error) {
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
		f.pages[number] = f.convert(number)
	}
	return f.pages[number], nil
}

// Page is a page in the form that a PDF holds. It never changes.
type Page struct {
	width, height display.Pt
	embedding     pdf.Image
}

// Size returns the size of the page's crop box.
func (p *Page) Size() (width, height display.Pt) { return p.width, p.height }

// Embedding is for pdfout.
func (p *Page) Embedding() *pdf.Image { return &p.embedding }

func (f *File) convert(number int) *Page {
	r, leaf := f.reader, f.leaves[number-1]
	c := &copier{reader: r, digest: f.digest, graphs: f.graphs}
	box, unit := r.visibleBox(leaf), display.Pt(r.number(leaf["UserUnit"], 1))
	const largestPage = 1e6
	if min(box.Width*unit, box.Height*unit) < 0.01 || max(box.Width*unit, box.Height*unit) > largestPage {
		refuse("page %d claims to be %g by %g points", number, box.Width*unit, box.Height*unit)
	}
	var operators []byte
	for _, piece := range r.list(leaf["Contents"]) {
		s, ok := r.resolve(piece).(stream)
		if !ok {
			fail("the content of a page is missing")
		}
		operators = append(append(operators, r.decode(s)...), '\n')
	}
	// The page is a form inside a form, so that whatever state it leaves cannot affect its annotations.
	sheet := new(pdf.Graph)
	c.fill(sheet, form(box, dictionary{"Resources": leaf["Resources"], "Group": leaf["Group"]}, untagged(operators)))
	c.graphs[sheetReference] = sheet
	defer delete(c.graphs, sheetReference)

	var drawing pdf.Buffer
	drawing.Raw("0 g 0 G/Sheet Do\n")
	objects := dictionary{"Sheet": sheetReference}
	r.drawAnnotations(leaf, &drawing, objects)
	toSquare, _ := box.Matrix().Inverse()
	whole := new(pdf.Graph)
	c.fill(whole, form(box, dictionary{"Resources": dictionary{"XObject": objects}, "Matrix": numbers(toSquare[:]...)}, drawing.Bytes))

	quarters := (r.integer(leaf["Rotate"], 0)/90%4 + 4) % 4
	page := &Page{width: box.Width * unit, height: box.Height * unit, embedding: pdf.Image{
		IsForeign: true, Claims: r.metadata(), Graph: whole, Digest: sha256.Sum256(strconv.AppendInt(f.digest[:], int64(number), 10)),
		Upright: [...][6]float64{{1, 0, 0, 1, 0, 0}, {0, -1, 1, 0, 0, 1}, {-1, 0, 0, -1, 1, 1}, {0, 1, -1, 0, 1, 0}}[quarters],
	}}
	if quarters%2 == 1 {
		page.width, page.height = page.height, page.width
	}
	return page
}

var tagging = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/MCID\s+\d+\s*>>\s*BDC|/Artifact\s*(BMC|<<)`) })

// untagged renames the marks of a page's own structure, which mean nothing, or the wrong thing, in another's.
func untagged(operators []byte) []byte {
	if !bytes.Contains(operators, []byte("/MCID")) && !bytes.Contains(operators, []byte("/Artifact")) {
		return operators
	}
	return tagging().ReplaceAllFunc(operators, func(mark []byte) []byte { return append([]byte("/Was"), mark[1:]...) })
}

// metadata returns the file's XMP. If that is damaged the pages are still good, but claim nothing.
func (r *reader) metadata() (xmp string) {
	defer catch(new(error))
	if s, ok := r.resolve(r.dictionary(r.trailer["Root"])["Metadata"]).(stream); ok {
		return string(r.decode(s))
	}
	return ""
}

// sheetReference stands for the form that holds a page's own content. No file has such an object.
const sheetReference reference = -1

func form(box display.Rect, entries dictionary, operators []byte) stream {
	maps.DeleteFunc(entries, func(_ name, v value) bool { return v == nil })
	if entries["Resources"] == nil {
		entries["Resources"] = dictionary{}
	}
	entries["Subtype"], entries["Filter"] = name("Form"), name("FlateDecode")
	entries["BBox"] = numbers(float64(box.X), float64(box.Y), float64(box.X+box.Width), float64(box.Y+box.Height))
	return stream{entries, pdf.Thorough.Deflate(nil, operators)}
}

func numbers(values ...float64) (all array) {
	for _, v := range values {
		all = append(all, atom(new(pdf.Buffer).Precise(v).Bytes))
	}
	return all
}

// rectangle returns a box by its lowest corner, or an empty one.
func (r *reader) rectangle(v value) display.Rect {
	n := r.numbers(v)
	if len(n) != 4 {
		return display.Rect{}
	}
	return display.Identity().Cover(display.Rect{X: display.Pt(n[0]), Y: display.Pt(n[1]), Width: display.Pt(n[2] - n[0]), Height: display.Pt(n[3] - n[1])})
}

func (r *reader) visibleBox(leaf dictionary) display.Rect {
	media, crop := r.rectangle(leaf["MediaBox"]), r.rectangle(leaf["CropBox"])
	x, y := max(media.X, crop.X), max(media.Y, crop.Y)
	both := display.Rect{X: x, Y: y, Width: min(media.X+media.Width, crop.X+crop.Width) - x, Height: min(media.Y+media.Height, crop.Y+crop.Height) - y}
	if both.Width <= 0 || both.Height <= 0 {
		return media
	}
	return both
}

// drawAnnotations paints those that would be printed, such as stamps and the values in a form.
func (r *reader) drawAnnotations(leaf dictionary, drawing *pdf.Buffer, objects dictionary) {
	const hidden, printed = 2, 4
	for i, v := range r.list(leaf["Annots"]) {
		annotation := r.dictionary(v)
		appearance := r.dictionary(annotation["AP"])["N"]
		if states := r.dictionary(appearance); states != nil {
			appearance = states[r.name(annotation["AS"])]
		}
		look, ok := r.resolve(appearance).(stream)
		if !ok || r.integer(annotation["F"], 0)&(hidden|printed) != printed {
			continue
		}
		matrix := display.Identity()
		copy(matrix[:], r.numbers(look.dictionary["Matrix"]))
		if toSquare, ok := matrix.Cover(r.rectangle(look.dictionary["BBox"])).Matrix().Inverse(); ok {
			look.dictionary["Subtype"] = name("Form") // An appearance may leave it unsaid.
			placed, key := toSquare.Then(r.rectangle(annotation["Rect"]).Matrix()), "A"+strconv.Itoa(i)
			objects[name(key)] = appearance
			drawing.Raw("q").Precise(placed[:]...).Raw("cm").Name(key).Raw("Do Q\n")
		}
	}
}
