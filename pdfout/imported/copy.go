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
	// pageResources serve the forms that have none of their own.
	pageResources value
}

// isLeftBehind is true of entries that lead to the rest of the document, or to what its maker kept for itself.
func isLeftBehind(key name) bool {
	switch key {
	case "Parent", "PieceInfo", "Metadata", "StructParent", "StructParents", "AF":
		return true
	}
	return false
}

// objectWriter gathers the tokens of one object.
type objectWriter struct {
	graph *pdf.Graph
	// syntax is what has been written since the last reference.
	syntax pdf.Buffer
}

func (w *objectWriter) flush() {
	if len(w.syntax.Bytes) > 0 {
		w.graph.Entries = append(w.graph.Entries, pdf.Token{Syntax: string(w.syntax.Bytes)})
		w.syntax.Reset()
	}
}

func (w *objectWriter) add(token pdf.Token) {
	w.flush()
	w.graph.Entries = append(w.graph.Entries, token)
}

func (c *copier) write(w *objectWriter, v value) {
	c.spend(valueCost)
	switch v := v.(type) {
	case atom:
		c.spend(len(v))
		isString := v[0] == '(' || v[0] == '<'
		if isString && !w.graph.Plain {
			// A string in a stream's dictionary would escape encryption, so it becomes an object.
			w.add(pdf.Token{Target: &pdf.Graph{Plain: true, Entries: []pdf.Token{{Syntax: string(v)}}}})
		} else {
			w.syntax.Raw(string(v))
		}
	case name:
		if c.intent != nil && v == c.intent.device {
			w.add(pdf.Token{Target: c.spaceOf(c.intent), DefaultFor: c.intent.components, Otherwise: "/" + string(v)})
		} else {
			c.writeName(w, v)
		}
	case array:
		w.syntax.Raw("[")
		for _, element := range v {
			c.write(w, element)
		}
		w.syntax.Raw("]")
	case dictionary:
		w.syntax.Raw("<<")
		c.writeEntries(w, v)
		w.syntax.Raw(">>")
	case reference:
		if target, isName := c.resolve(v).(name); isName {
			c.write(w, target) // It may become a reference, and no object may be only that.
			return
		}
		switch c.name(c.dictionary(v)["Type"]) {
		case "Page", "Pages", "Catalog":
			w.syntax.Raw("null")
		default:
			w.add(pdf.Token{Target: c.graph(v)})
		}
	default:
		w.syntax.Raw("null")
	}
}

func (c *copier) writeName(w *objectWriter, n name) {
	c.spend(valueCost + len(n))
	w.syntax.Name(string(n))
	w.syntax.Bytes = append(w.syntax.Bytes, ' ') // The name may be empty.
}

func (c *copier) writeEntries(w *objectWriter, entries dictionary) {
	c.addDefaultSpace(c.dictionary(entries["Resources"]))
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		intent, isIntent := entries[key].(*outputIntent)
		switch {
		case isIntent:
			w.add(pdf.Token{Syntax: "/" + string(key), Target: c.spaceOf(intent), DefaultFor: intent.components})
		case key == "Alternate" && c.name(entries[key]) != "":
			// A profile may name the device's space as its stand-in, which must not become the profile itself.
			c.writeName(w, key)
			c.writeName(w, c.name(entries[key]))
		case !isLeftBehind(key):
			c.writeName(w, key)
			c.write(w, entries[key])
		}
	}
}

func (c *copier) graph(ref reference) *pdf.Graph {
	if c.graphs[ref] == nil {
		defer c.descend()()
		// It is known before it is filled, since objects may refer to each other.
		c.graphs[ref] = &pdf.Graph{Origin: pdf.Origin{Digest: c.digest, Number: int(ref)}}
		object := c.resolve(ref)
		if s, isStream := object.(stream); isStream && c.layers != nil {
			object = c.shownPart(s)
		}
		c.fill(c.graphs[ref], object)
	}
	return c.graphs[ref]
}

// shownPart returns an image, a form or a pattern without what belongs to hidden layers.
func (c *copier) shownPart(s stream) stream {
	if c.isHidden(s.dictionary["OC"]) {
		return form(unitSquare, dictionary{}, nil)
	}
	s.dictionary = maps.Clone(s.dictionary)
	delete(s.dictionary, "OC")
	hasContent := c.name(s.dictionary["Subtype"]) == "Form" || s.dictionary["PatternType"] != nil
	resources := s.dictionary["Resources"]
	if resources == nil {
		resources = c.pageResources
	}
	if !hasContent || c.dictionary(resources)["Properties"] == nil {
		return s
	}
	content, shownResources := c.withoutLayers(c.decode(s), resources)
	if s.dictionary["Resources"] != nil {
		s.dictionary["Resources"] = shownResources
	}
	return deflated(s.dictionary, content)
}

// deflated makes a stream, and changes the entries to suit.
func deflated(entries dictionary, content []byte) stream {
	entries["Filter"] = name("FlateDecode")
	delete(entries, "DecodeParms")
	delete(entries, "DL")
	return stream{entries, pdf.Thorough.Deflate(nil, content)}
}

func (c *copier) fill(graph *pdf.Graph, object value) {
	w := objectWriter{graph: graph}
	if s, isStream := object.(stream); isStream {
		if s.dictionary["F"] != nil {
			refuse("the PDF keeps part of a page in another file")
		}
		entries := maps.Clone(s.dictionary)
		delete(entries, "Length")
		c.writeEntries(&w, entries)
		graph.Data = s.data
	} else {
		graph.Plain = true
		c.write(&w, object)
	}
	w.flush()
}
