package pdfout

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/layout/display"
)

// packet is XMP in the making.
type packet struct{ bytes.Buffer }

// property is a name and a value.
type property = [2]string

type namespace struct{ prefix, uri string }

func newPacket() *packet {
	const usualSize = 1024
	p := new(packet)
	p.Grow(usualSize)
	// The id is the same in every packet: it is what programs search for.
	p.WriteString("<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>")
	p.WriteString(`<x:xmpmeta xmlns:x="adobe:ns:meta/">`)
	p.WriteString(`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">`)
	return p
}

func (p *packet) finish() []byte {
	p.WriteString(`</rdf:RDF></x:xmpmeta><?xpacket end="r"?>`)
	return p.Bytes()
}

func (p *packet) escaped(text string) {
	_ = xml.EscapeText(p, []byte(text)) // Writing to a bytes.Buffer does not fail.
}

// element writes one around what inner writes. The attributes are empty, or begin with a space.
func (p *packet) element(name, attributes string, inner func()) {
	p.WriteString("<" + name + attributes + ">")
	inner()
	p.WriteString("</" + name + ">")
}

// description writes a group of properties, in some namespaces.
func (p *packet) description(namespaces []namespace, inner func()) {
	p.WriteString(`<rdf:Description rdf:about=""`)
	for _, n := range namespaces {
		p.WriteString(" xmlns:" + n.prefix + `="`)
		p.escaped(n.uri)
		p.WriteByte('"')
	}
	p.WriteByte('>')
	inner()
	p.WriteString("</rdf:Description>")
}

// text writes a property, unless it is empty.
func (p *packet) text(name, value string) {
	if value != "" {
		p.element(name, "", func() { p.escaped(value) })
	}
}

// list writes a property whose values are in a container, unless all are empty.
func (p *packet) list(name, container, itemAttributes string, values ...string) {
	if strings.Join(values, "") == "" {
		return
	}
	p.element(name, "", func() {
		p.element(container, "", func() {
			for _, value := range values {
				p.element("rdf:li", itemAttributes, func() { p.escaped(value) })
			}
		})
	})
}

// describe writes the usual properties of a document.
func (p *packet) describe(m *display.Metadata) {
	const anyLanguage = ` xml:lang="x-default"`
	namespaces := []namespace{
		{"dc", "http://purl.org/dc/elements/1.1/"},
		{"pdf", pdfNamespace},
		{"xmp", "http://ns.adobe.com/xap/1.0/"},
	}
	p.description(namespaces, func() {
		p.list("dc:title", "rdf:Alt", anyLanguage, m.Title)
		p.list("dc:creator", "rdf:Seq", "", m.Authors...)
		p.list("dc:description", "rdf:Alt", anyLanguage, m.Subject)
		p.list("dc:language", "rdf:Bag", "", m.Language)
		p.text("pdf:Keywords", strings.Join(m.Keywords, ", "))
		p.text("pdf:Producer", producer)
		if !m.Date.IsZero() {
			date := m.Date.Format(time.RFC3339)
			p.text("xmp:CreateDate", date)
			p.text("xmp:ModifyDate", date)
			p.text("xmp:MetadataDate", date)
		}
	})
}

func (p *packet) schema(s display.Schema) {
	p.description([]namespace{{s.Prefix, s.Namespace}}, func() {
		for _, pair := range s.Properties {
			p.text(s.Prefix+":"+pair[0], pair[1])
		}
	})
}

// asStructure is the attribute of an item that has properties of its own.
const asStructure = ` rdf:parseType="Resource"`

// declare describes the schemas that PDF/A does not know, as it requires.
func (p *packet) declare(schemas []display.Schema) {
	const base = "http://www.aiim.org/pdfa/ns/"
	namespaces := []namespace{
		{"pdfaExtension", base + "extension/"},
		{"pdfaSchema", base + "schema#"},
		{"pdfaProperty", base + "property#"},
	}
	p.description(namespaces, func() {
		p.WriteString("<pdfaExtension:schemas><rdf:Bag>")
		for _, s := range schemas {
			p.element("rdf:li", asStructure, func() { p.declareSchema(s) })
		}
		p.WriteString("</rdf:Bag></pdfaExtension:schemas>")
	})
}

func (p *packet) declareSchema(s display.Schema) {
	kind, category := "Text", "external"
	if s.Namespace == accessibleNamespace {
		kind, category = "Integer", "internal"
	}
	p.text("pdfaSchema:schema", cmp.Or(s.Description, s.Prefix))
	p.text("pdfaSchema:namespaceURI", s.Namespace)
	p.text("pdfaSchema:prefix", s.Prefix)
	p.WriteString("<pdfaSchema:property><rdf:Seq>")
	for _, pair := range s.Properties {
		p.element("rdf:li", asStructure, func() {
			p.text("pdfaProperty:name", pair[0])
			p.text("pdfaProperty:valueType", kind)
			p.text("pdfaProperty:category", category)
			p.text("pdfaProperty:description", pair[0])
		})
	}
	p.WriteString("</rdf:Seq></pdfaSchema:property>")
}
