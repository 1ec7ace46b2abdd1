package markdown

import (
	"strings"

	"github.com/yuin/goldmark/parser"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// stop unwinds the reader at a limit. goldmark has no other way to be interrupted.
type stop struct{}

// reserve does not return if the document needs too much memory with some more bytes, or is no longer wanted.
func (r *reader) reserve(bytes int64, pos diag.Pos) {
	if !r.out.Reserve(bytes, pos) {
		panic(stop{})
	}
}

// catchStop turns a stop into the fault that caused it. It must be deferred.
func (r *reader) catchStop(err *error) {
	switch cause := recover().(type) {
	case nil:
	case stop:
		_, *err = r.out.Document()
	default:
		panic(cause)
	}
}

// watchedContext looks at the limits whenever goldmark begins a line, or meets a mark within one.
type watchedContext struct {
	parser.Context
	reader *reader
	file   *file
}

// Reference looks among the file's own definitions of links, then its headings, and then in the file round it.
func (c watchedContext) Reference(label string) (parser.Reference, bool) {
	if definition, ok := c.Context.Reference(label); ok {
		return definition, true
	}
	if heading, ok := c.file.headingLinks[label]; ok {
		return heading, true
	}
	if c.file.outer == nil {
		return nil, false
	}
	return c.file.outer.links.Reference(label)
}

func (c watchedContext) OpenedBlocks() []parser.Block {
	c.reader.reserve(0, c.reader.source.At(0))
	return c.Context.OpenedBlocks()
}

func (c watchedContext) Get(key parser.ContextKey) any {
	c.reader.reserve(0, c.reader.source.At(0))
	return c.Context.Get(key)
}

func (c watchedContext) PushDelimiter(delimiter *parser.Delimiter) {
	c.reader.reserve(0, c.reader.source.At(0))
	c.Context.PushDelimiter(delimiter)
}

// sizeOfSyntax returns about how many bytes the syntax tree of a text will take. goldmark cannot count as it goes,
// but each of its nodes begins at a mark or a line end, and those can be counted beforehand.
func sizeOfSyntax(text string) int64 {
	const bytesPerByte, bytesPerMark = 4, 400
	marks := 0
	for _, mark := range []string{"\n", "*", "_", "`", "[", "<", ">", "|", "~", "$", "\\", "- ", "+ ", "&", "@", "{"} {
		marks += strings.Count(text, mark)
	}
	return bytesPerByte*int64(len(text)) + bytesPerMark*int64(marks)
}
