package pdfout

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

const producer = "kitty"

// The namespaces in which a file claims its standards.
const (
	archivalNamespace   = "http://www.aiim.org/pdfa/ns/id/"
	accessibleNamespace = "http://www.aiim.org/pdfua/ns/id/"
	printNamespace      = "http://www.npes.org/pdfx/ns/id/"
)

// writeInfo writes the older form of the metadata, which most viewers still show.
func (w *writer) writeInfo() pdf.Ref {
	m := &w.document.Metadata
	info := w.scratch.Reset().Raw("<<")
	entry := func(key, value string) {
		if value != "" {
			info.Name(key).Text(value)
		}
	}
	entry("Title", m.Title)
	entry("Author", strings.Join(m.Authors, ", "))
	entry("Subject", m.Subject)
	entry("Keywords", strings.Join(m.Keywords, ", "))
	entry("Producer", producer)
	if !m.Date.IsZero() {
		entry("CreationDate", dateText(m.Date))
		entry("ModDate", dateText(m.Date))
	}
	if w.Standards&X4 != 0 {
		entry("GTS_PDFXVersion", "PDF/X-4")
		info.Raw("/Trapped/False")
	}
	return w.add(info.Raw(">>"))
}

// packet is XMP in the making.
type packet struct{ bytes.Buffer }

func (p *packet) escaped(text string) {
	_ = xml.EscapeText(p, []byte(text)) // Writing to a bytes.Buffer does not fail.
}

func (p *packet) within(start, name string, inner func()) {
	p.WriteString("<" + name + start + ">")
	inner()
	p.WriteString("</" + name + ">")
}

// description takes pairs of a prefix and a namespace.
func (p *packet) description(inner func(), namespaces ...string) {
	p.WriteString(`<rdf:Description rdf:about=""`)
	for pair := range slices.Chunk(namespaces, 2) {
		p.WriteString(" xmlns:" + pair[0] + `="`)
		p.escaped(pair[1])
		p.WriteByte('"')
	}
	p.WriteByte('>')
	inner()
	p.WriteString("</rdf:Description>")
}

// simple takes pairs of a name and a value, and leaves out those that are empty.
func (p *packet) simple(properties ...string) {
	for pair := range slices.Chunk(properties, 2) {
		if pair[1] != "" {
			p.within("", pair[0], func() { p.escaped(pair[1]) })
		}
	}
}

func (p *packet) list(name, container, attribute string, values ...string) {
	if strings.Join(values, "") == "" {
		return
	}
	p.within("", name, func() {
		p.within("", container, func() {
			for _, value := range values {
				p.within(attribute, "rdf:li", func() { p.escaped(value) })
			}
		})
	})
}

func (p *packet) schema(s display.Schema) {
	p.description(func() {
		for _, property := range s.Properties {
			p.simple(s.Prefix+":"+property[0], property[1])
		}
	}, s.Prefix, s.Namespace)
}

// declare describes the schemas that PDF/A does not know, as it requires.
func (p *packet) declare(schemas []display.Schema) {
	const resource, base = ` rdf:parseType="Resource"`, "http://www.aiim.org/pdfa/ns/"
	one := func(s display.Schema) {
		p.simple("pdfaSchema:schema", cmp.Or(s.Description, s.Prefix), "pdfaSchema:namespaceURI", s.Namespace, "pdfaSchema:prefix", s.Prefix)
		p.WriteString("<pdfaSchema:property><rdf:Seq>")
		for _, property := range s.Properties {
			kind, category := "Text", "external"
			if s.Namespace == accessibleNamespace {
				kind, category = "Integer", "internal"
			}
			p.within(resource, "rdf:li", func() {
				p.simple("pdfaProperty:name", property[0], "pdfaProperty:valueType", kind, "pdfaProperty:category", category, "pdfaProperty:description", property[0])
			})
		}
		p.WriteString("</rdf:Seq></pdfaSchema:property>")
	}
	p.description(func() {
		p.WriteString("<pdfaExtension:schemas><rdf:Bag>")
		for _, s := range schemas {
			p.within(resource, "rdf:li", func() { one(s) })
		}
		p.WriteString("</rdf:Bag></pdfaExtension:schemas>")
	}, "pdfaExtension", base+"extension/", "pdfaSchema", base+"schema#", "pdfaProperty", base+"property#")
}

const pdfNamespace = "http://ns.adobe.com/pdf/1.3/"

// writeXMP leaves the stream uncompressed, for programs that look for XMP without reading PDF.
func (w *writer) writeXMP() pdf.Ref {
	m := &w.document.Metadata
	p := &packet{}
	p.Grow(1024)
	p.WriteString("<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>" +
		`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">`)
	p.description(func() {
		const anyLanguage = ` xml:lang="x-default"`
		p.list("dc:title", "rdf:Alt", anyLanguage, m.Title)
		p.list("dc:creator", "rdf:Seq", "", m.Authors...)
		p.list("dc:description", "rdf:Alt", anyLanguage, m.Subject)
		p.list("dc:language", "rdf:Bag", "", m.Language)
		p.simple("pdf:Keywords", strings.Join(m.Keywords, ", "), "pdf:Producer", producer)
		if date := m.Date.Format(time.RFC3339); !m.Date.IsZero() {
			p.simple("xmp:CreateDate", date, "xmp:ModifyDate", date, "xmp:MetadataDate", date)
		}
	}, "dc", "http://purl.org/dc/elements/1.1/", "pdf", pdfNamespace, "xmp", "http://ns.adobe.com/xap/1.0/")

	schemas := slices.Clone(m.Schemas)
	if w.Standards&UA1 != 0 {
		schemas = append(schemas, display.Schema{Namespace: accessibleNamespace, Prefix: "pdfuaid", Properties: [][2]string{{"part", "1"}}})
	}
	if w.Standards&X4 != 0 {
		schemas = append(schemas,
			display.Schema{Namespace: printNamespace, Prefix: "pdfxid", Properties: [][2]string{{"GTS_PDFXVersion", "PDF/X-4"}}},
			display.Schema{Namespace: pdfNamespace, Prefix: "pdf", Properties: [][2]string{{"Trapped", "False"}}})
		id := sha256.Sum256(append(w.file.Digest(), p.Bytes()...))
		p.schema(display.Schema{Namespace: "http://ns.adobe.com/xap/1.0/mm/", Prefix: "xmpMM", Properties: [][2]string{
			{"DocumentID", fmt.Sprintf("uuid:%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])}, {"VersionID", "1"}, {"RenditionClass", "default"},
		}})
	}
	for _, s := range schemas {
		p.schema(s)
	}
	if w.Standards&archival != 0 {
		part := map[bool]string{false: "2", true: "3"}[w.Standards&A3b != 0]
		p.schema(display.Schema{Namespace: archivalNamespace, Prefix: "pdfaid", Properties: [][2]string{{"part", part}, {"conformance", "B"}}})
		if len(schemas) > 0 {
			p.declare(schemas)
		}
	}
	p.WriteString(`</rdf:RDF></x:xmpmeta><?xpacket end="r"?>`)

	ref := w.file.Reserve()
	w.file.Stream(ref, w.scratch.Reset().Raw("/Type/Metadata/Subtype/XML"), p.Bytes())
	return ref
}
