// Package html5 reads HTML as browsers do, into a DOM with positions. The parsing is that of golang.org/x/net/html.
// It knows nothing of CSS or of typesetting, and opens no file.
package html5

import (
	"context"
	"io"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// maxDepth is how deep the parser lets elements nest. Browsers have the same limit.
const maxDepth = 512

// Parse reads a file of HTML. The encoding, unless it is empty, overrides the one that the file declares.
// No markup is an error in HTML, so only bytes that are not text and the limits can make it fail.
func Parse(name string, data []byte, encoding string, limits xmlsrc.Options) (*xmlsrc.Document, error) {
	if encoding == "" {
		encoding = encodingOf(data)
	}
	source, err := textstream.Whole(name, data, encoding)
	if err != nil {
		return nil, err
	}
	out := xmlsrc.NewBuilder(source)
	out.Limit(limits)
	tags := listTags(source, &stoppableReader{text: source.Text, ctx: limits.Context}, out)
	if out.Failed() {
		return out.Document()
	}

	text := withLowerCaseDoctype(source.Text, tags.doctype)
	input := &stoppableReader{text: text, ctx: limits.Context}
	// No script will run, so what is in <noscript> is markup.
	tree, err := html.ParseWithOptions(input, html.ParseOptionEnableScripting(false))
	if input.stopped != nil {
		return nil, diag.Errorf(source.At(input.offset), "%w", input.stopped)
	}
	if err != nil {
		// The depth is the only fault that the parser has of its own.
		return nil, diag.Errorf(source.At(input.offset), "elements are nested deeper than the limit of %d", maxDepth).
			WithHint("an element before this place may lack its end tag many times over")
	}

	c := &copier{source: source, tags: tags, out: out}
	c.document(tree, text[tags.doctype.start:tags.doctype.end])
	return out.Document()
}

// encodingOf returns the encoding that a byte order mark or a <meta> gives. The library falls back on Windows-1252
// after a look at the first kilobyte, whereas a browser sees whether the whole of a local file is UTF-8.
func encodingOf(data []byte) string {
	_, label, _ := charset.DetermineEncoding(data, "")
	if label == "windows-1252" && utf8.Valid(data) {
		return "utf-8"
	}
	return label
}

// stoppableReader gives the parser little text at a time, so that it can be stopped, and its place is known.
type stoppableReader struct {
	text   string
	offset int
	// ctx may be nil.
	ctx     context.Context
	stopped error
}

func (r *stoppableReader) Read(buffer []byte) (int, error) {
	if r.ctx != nil && r.ctx.Err() != nil {
		r.stopped = context.Cause(r.ctx)
		return 0, r.stopped
	}
	if r.offset == len(r.text) {
		return 0, io.EOF
	}
	const portion = 256
	end := min(r.offset+portion, len(r.text))
	count := copy(buffer, r.text[r.offset:end])
	r.offset += count
	return count, nil
}
