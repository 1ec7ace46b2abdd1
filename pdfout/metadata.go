package pdfout

import (
	"bytes"
	"encoding/xml"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

const producer = "kitty"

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
		entry("CreationDate", m.Date.Format("D:20060102150405-07'")+m.Date.Format("-0700'")[3:])
	}
	return w.add(info.Raw(">>"))
}

// writeXMP leaves the stream uncompressed, for programs that look for XMP without reading PDF.
func (w *writer) writeXMP() pdf.Ref {
	m := &w.document.Metadata
	xmp := bytes.NewBuffer(make([]byte, 0, 1024))
	// property writes the values that are not empty, each between before and after.
	property := func(name, container, before, after string, values ...string) {
		if strings.Join(values, "") == "" {
			return
		}
		xmp.WriteString("<" + name + ">")
		if container != "" {
			xmp.WriteString("<" + container + ">")
		}
		for _, value := range values {
			xmp.WriteString(before)
			_ = xml.EscapeText(xmp, []byte(value)) // Writing to a bytes.Buffer does not fail.
			xmp.WriteString(after)
		}
		if container != "" {
			xmp.WriteString("</" + container + ">")
		}
		xmp.WriteString("</" + name + ">")
	}
	simple := func(name, value string) { property(name, "", "", "", value) }
	translated := func(name, value string) {
		property(name, "rdf:Alt", `<rdf:li xml:lang="x-default">`, "</rdf:li>", value)
	}

	xmp.WriteString("<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>" +
		`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
		`<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"` +
		` xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:xmp="http://ns.adobe.com/xap/1.0/">`)
	translated("dc:title", m.Title)
	property("dc:creator", "rdf:Seq", "<rdf:li>", "</rdf:li>", m.Authors...)
	translated("dc:description", m.Subject)
	property("dc:language", "rdf:Bag", "<rdf:li>", "</rdf:li>", m.Language)
	simple("pdf:Keywords", strings.Join(m.Keywords, ", "))
	simple("pdf:Producer", producer)
	if !m.Date.IsZero() {
		simple("xmp:CreateDate", m.Date.Format(time.RFC3339))
	}
	xmp.WriteString(`</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="r"?>`)

	ref := w.file.Reserve()
	w.file.Stream(ref, w.scratch.Reset().Raw("/Type/Metadata/Subtype/XML"), xmp.Bytes())
	return ref
}
