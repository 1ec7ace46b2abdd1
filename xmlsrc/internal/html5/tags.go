package html5

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// The library's tree has no positions. So the text is tokenized once more, and each element of the tree is paired
// with a start tag of its name. Where the parser has mended wrong markup, an element may get the place of a
// neighbour. The tree itself is never affected.

const space = " \t\n\f\r"

// extent is a stretch of the source.
type extent struct{ start, end int }

// startTag is one that is written in the source.
type startTag struct {
	extent
	name string
}

// tagList is the start tags of a source, which are handed out to elements in turn.
type tagList struct {
	doctype extent
	all     []startTag
	// waiting has, for each name, the indexes in all of the tags that no element has taken yet.
	waiting map[string][]int
	// next is the index after that of the tag which was taken last.
	next int
}

// listTags also reserves the memory that the parser's tree will take, and stops if there is not enough.
func listTags(source *diag.Source, input *stoppableReader, out *xmlsrc.Builder) *tagList {
	const bytesPerTag, mostExpected = 24, 1024
	expected := min(len(source.Text)/bytesPerTag, mostExpected)
	list := &tagList{all: make([]startTag, 0, expected), waiting: map[string][]int{}}
	tokens := html.NewTokenizer(input)
	var formatting openFormatting
	offset := 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		here := extent{start: offset, end: offset + len(tokens.Raw())}
		offset = here.end
		var token html.Token
		if kind != html.TextToken { // Decoding a text would be wasted here.
			token = tokens.Token()
		}
		if len(token.Attr) > scan.MaxAttributes {
			const format = "<%.40s> has more attributes than the limit of %d"
			out.Fail(diag.Errorf(source.At(here.start), format, token.Data, scan.MaxAttributes))
			break
		}
		switch token.Type {
		case html.DoctypeToken:
			if len(list.all) == 0 && list.doctype.end == 0 {
				list.doctype = here
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			list.waiting[token.Data] = append(list.waiting[token.Data], len(list.all))
			list.all = append(list.all, startTag{extent: here, name: token.Data})
			formatting.open(token.DataAtom, source.Text[here.start:here.end])
			// The parser tells its own tokenizer the same of <noscript>, and of <title/> and the like in SVG.
			if token.DataAtom == atom.Noscript || token.Type == html.SelfClosingTagToken {
				tokens.NextIsNotRawText()
			}
		case html.EndTagToken:
			formatting.close(token.DataAtom)
			continue
		}
		const bytesPerNode, bytesPerAttribute = 160, 48
		nodes := 1
		if startsAfresh(token.DataAtom) {
			nodes += len(formatting)
		}
		bytes := nodes*bytesPerNode + len(token.Attr)*bytesPerAttribute + 2*(here.end-here.start)
		if !out.Reserve(int64(bytes), source.At(here.start)) {
			break
		}
	}
	if input.stopped != nil {
		out.Fail(diag.Errorf(source.At(offset), "%w", input.stopped))
	}
	return list
}

// take returns the start tag of the next element in the tree's order. It reports false if the element has none.
func (l *tagList) take(element *html.Node, parent extent) (extent, bool) {
	name := strings.ToLower(element.Data)
	waiting := l.waiting[name]
	// Tags that the parser has dropped, such as a <td> outside any table, are passed over.
	earliest := parent.start
	isDoubtful := mayLackTag(element)
	if isDoubtful && l.next > 0 {
		earliest = max(earliest, l.all[l.next-1].start)
	}
	for len(waiting) > 0 && l.all[waiting[0]].start < earliest {
		waiting = waiting[1:]
	}
	l.waiting[name] = waiting
	// One tag may stand between, since that may have been dropped too.
	if len(waiting) == 0 || isDoubtful && waiting[0] > l.next+1 {
		return extent{}, false
	}
	l.waiting[name] = waiting[1:]
	l.next = waiting[0] + 1
	return l.all[waiting[0]].extent, true
}

// nextStart returns where the tag after the last one taken starts, or else the end that is given.
func (l *tagList) nextStart(end int) int {
	if l.next < len(l.all) {
		return l.all[l.next].start
	}
	return end
}

// mayLackTag reports whether the parser makes such elements by itself too.
func mayLackTag(element *html.Node) bool {
	switch element.DataAtom {
	case atom.Html, atom.Head, atom.Body, atom.Tbody, atom.Tr, atom.Colgroup, atom.P, atom.Br:
		return len(element.Attr) == 0
	}
	return isFormatting(element.DataAtom)
}

// isFormatting reports whether an element that is left open is opened again in each following block.
func isFormatting(name atom.Atom) bool {
	switch name {
	case atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike,
		atom.Strong, atom.Tt, atom.U:
		return true
	}
	return false
}

// startsAfresh reports whether an element is one of the usual blocks, in which formatting is opened again.
func startsAfresh(name atom.Atom) bool {
	switch name {
	case atom.P, atom.Div, atom.Li, atom.Dd, atom.Dt, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	}
	return false
}

// openFormatting is roughly the formatting elements that the parser would copy into a new block.
// Through them a small file can make a very large tree.
type openFormatting []formattingTag

type formattingTag struct {
	name atom.Atom
	text string
}

func (f *openFormatting) open(name atom.Atom, text string) {
	if !isFormatting(name) || len(*f) == maxDepth {
		return
	}
	if name == atom.A {
		f.close(name) // Links do not nest.
	}
	const mostAlike = 3
	tag := formattingTag{name: name, text: text}
	alike := 0
	for _, other := range *f {
		if other == tag {
			alike++
		}
	}
	if alike < mostAlike {
		*f = append(*f, tag)
	}
}

func (f *openFormatting) close(name atom.Atom) {
	if name == atom.Td || name == atom.Table {
		*f = nil // Formatting does not outlast a cell.
	}
	for i, tag := range slices.Backward(*f) {
		if tag.name == name {
			*f = slices.Delete(*f, i, i+1)
			return
		}
	}
}
