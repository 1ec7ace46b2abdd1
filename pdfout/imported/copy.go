package imported

import (
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// copier turns the values of one page into a graph.
type copier struct {
	*reader
	digest [32]byte
	graphs map[reference]*pdf.Graph
}

// isLeftBehind is true of entries that lead to the rest of the document, or to what its maker kept for itself.
func isLeftBehind(key name) bool {
	return key == "Parent" || key == "PieceInfo" || key == "Metadata" || key == "StructParent" || key == "StructParents" || key == "AF"
}

func (c *copier) append(to *pdf.Graph, syntax *pdf.Buffer, v value) {
	switch v := v.(type) {
	case atom:
		if to.Plain || v[0] != '(' && v[0] != '<' {
			syntax.Raw(string(v))
			return
		}
		// A string in a stream's dictionary would escape encryption, so it becomes an object.
		c.flush(to, syntax)
		to.Entries = append(to.Entries, pdf.Token{Target: &pdf.Graph{Plain: true, Entries: []pdf.Token{{Syntax: string(v)}}}})
	case name:
		syntax.Name(string(v))
		syntax.Bytes = append(syntax.Bytes, ' ') // The name may be empty.
	case array:
		syntax.Raw("[")
		for _, element := range v {
			c.append(to, syntax, element)
		}
		syntax.Raw("]")
	case dictionary:
		c.appendEntries(to, syntax.Raw("<<"), v)
		syntax.Raw(">>")
	case reference:
		if kind := c.name(c.dictionary(v)["Type"]); kind == "Page" || kind == "Pages" || kind == "Catalog" {
			syntax.Raw("null")
			return
		}
		c.flush(to, syntax)
		to.Entries = append(to.Entries, pdf.Token{Target: c.graph(v)})
	default:
		syntax.Raw("null")
	}
}

func (c *copier) appendEntries(to *pdf.Graph, syntax *pdf.Buffer, entries dictionary) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if !isLeftBehind(key) {
			c.append(to, syntax, key)
			c.append(to, syntax, entries[key])
		}
	}
}

func (c *copier) flush(to *pdf.Graph, syntax *pdf.Buffer) {
	if len(syntax.Bytes) > 0 {
		to.Entries = append(to.Entries, pdf.Token{Syntax: string(syntax.Bytes)})
		syntax.Reset()
	}
}

func (c *copier) graph(ref reference) *pdf.Graph {
	if c.graphs[ref] == nil {
		defer c.descend()()
		c.graphs[ref] = &pdf.Graph{Origin: pdf.Origin{Digest: c.digest, Number: int(ref)}}
		c.fill(c.graphs[ref], c.resolve(ref))
	}
	return c.graphs[ref]
}

func (c *copier) fill(graph *pdf.Graph, object value) {
	var syntax pdf.Buffer
	if s, ok := object.(stream); ok {
		entries := maps.Clone(s.dictionary)
		delete(entries, "Length")
		if entries["F"] != nil {
			refuse("the PDF keeps part of a page in another file")
		}
		c.appendEntries(graph, &syntax, entries)
		graph.Data = s.data
	} else {
		graph.Plain = true
		c.append(graph, &syntax, object)
	}
	c.flush(graph, &syntax)
}
