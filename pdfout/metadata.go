package pdfout

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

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

const (
	pdfNamespace        = "http://ns.adobe.com/pdf/1.3/"
	managementNamespace = "http://ns.adobe.com/xap/1.0/mm/"
)

// writeXMP leaves the stream uncompressed, for programs that look for XMP without reading PDF.
func (w *writer) writeXMP() pdf.Ref {
	p := newPacket()
	p.describe(&w.document.Metadata)
	if w.Standards&X4 != 0 {
		p.schema(identitySchema(sha256.Sum256(append(w.file.Digest(), p.Bytes()...))))
	}
	schemas := slices.Concat(w.document.Metadata.Schemas, w.claimedSchemas())
	for _, s := range schemas {
		p.schema(s)
	}
	if w.Standards&archival != 0 {
		part := "2"
		if w.Standards&A3b != 0 {
			part = "3"
		}
		p.schema(newSchema("pdfaid", archivalNamespace, property{"part", part}, property{"conformance", "B"}))
		if len(schemas) > 0 {
			p.declare(schemas)
		}
	}
	ref := w.file.Reserve()
	w.file.Stream(ref, w.scratch.Reset().Raw("/Type/Metadata/Subtype/XML"), p.finish())
	return ref
}

func newSchema(prefix, namespace string, properties ...property) display.Schema {
	return display.Schema{Namespace: namespace, Prefix: prefix, Properties: properties}
}

// claimedSchemas returns those that claim standards other than PDF/A, to which they must be declared.
func (w *writer) claimedSchemas() (schemas []display.Schema) {
	if w.Standards&UA1 != 0 {
		schemas = append(schemas, newSchema("pdfuaid", accessibleNamespace, property{"part", "1"}))
	}
	if w.Standards&X4 != 0 {
		schemas = append(schemas,
			newSchema("pdfxid", printNamespace, property{"GTS_PDFXVersion", "PDF/X-4"}),
			newSchema("pdf", pdfNamespace, property{"Trapped", "False"}))
	}
	return schemas
}

// identitySchema names a document, as PDF/X asks. The name is made of a digest, so that it is the same on every run.
func identitySchema(digest [sha256.Size]byte) display.Schema {
	id := fmt.Sprintf("uuid:%x-%x-%x-%x-%x", digest[:4], digest[4:6], digest[6:8], digest[8:10], digest[10:16])
	return newSchema("xmpMM", managementNamespace,
		property{"DocumentID", id}, property{"VersionID", "1"}, property{"RenditionClass", "default"})
}
