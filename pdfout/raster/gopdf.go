package raster

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/signintech/gopdf"

	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

var errScratch = errors.New("gopdf wrote something unexpected")

// encodeWithGopdf has gopdf place a JPEG or PNG in a scratch document, and lifts the image's objects out of that.
func encodeWithGopdf(data []byte) (*pdf.Graph, error) {
	var document gopdf.GoPdf
	document.Start(gopdf.Config{PageSize: gopdf.Rect{W: 1, H: 1}})
	document.SetNoCompression() // Only the page is spared it, whose compressor would take a megabyte.
	document.AddPage()
	if err := document.ImageByHolder(holder{bytes.NewReader(data)}, 0, 0, &gopdf.Rect{W: 1, H: 1}); err != nil {
		return nil, err
	}
	file, err := document.GetBytesPdfReturnErr()
	if err != nil {
		return nil, err
	}
	objects := splitObjects(file)
	// An image comes before its mask, which is an image too.
	return lift(objects, slices.IndexFunc(objects, func(object []byte) bool {
		dictionary, _, _ := bytes.Cut(object, []byte("stream\n"))
		return bytes.Contains(dictionary, []byte("/Subtype /Image"))
	}))
}

// holder spares gopdf the digest by which its own holders tell images apart.
type holder struct{ *bytes.Reader }

func (holder) ID() string { return "image" }

// splitObjects returns the bytes of each object, by number. gopdf writes them in that order.
func splitObjects(file []byte) [][]byte {
	var objects [][]byte
	start := 0 // The file's header stands in for object 0.
	crossReference := file[max(bytes.LastIndex(file, []byte("\nxref\n")), 0):]
	for row := range bytes.Lines(crossReference) {
		if digits, inUse := bytes.CutSuffix(row, []byte(" 00000 n \n")); inUse {
			end, _ := strconv.Atoi(string(digits))
			objects = append(objects, file[start:end])
			start = end
		}
	}
	return append(objects, file[start:])
}

// lift relies on gopdf's way of writing streams: no strings in the dictionary, and /Length last.
func lift(objects [][]byte, number int) (*pdf.Graph, error) {
	if number <= 0 || number >= len(objects) {
		return nil, errScratch
	}
	_, object, _ := bytes.Cut(objects[number], []byte("<<"))
	dictionary, data, _ := bytes.Cut(object, []byte(">>\nstream\n"))
	entries, size, _ := strings.Cut(string(dictionary), "/Length")
	length, err := strconv.Atoi(strings.TrimSpace(size))
	if err != nil || length > len(data) {
		return nil, errScratch
	}
	graph := &pdf.Graph{Data: bytes.Clone(data[:length])}
	words := strings.Fields(strings.ReplaceAll(entries, "]", " ]"))
	for len(words) > 0 {
		const referenceWords = 3 // As in 12 0 R.
		if len(words) < referenceWords || words[2] != "R" {
			graph.Entries = append(graph.Entries, pdf.Token{Syntax: words[0]})
			words = words[1:]
			continue
		}
		targetNumber, _ := strconv.Atoi(words[0]) // A failure gives 0, which is no object's.
		target, err := lift(objects, targetNumber)
		if err != nil {
			return nil, err
		}
		graph.Entries = append(graph.Entries, pdf.Token{Target: target})
		words = words[referenceWords:]
	}
	return graph, nil
}
