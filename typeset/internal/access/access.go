// Package access decides which files an input may read. Package confine enforces the decision.
//
// A document is a file that the operator named, and reads below its root. Data is an input that somebody else may
// have written: an e-invoice, a request, stdin, or a file that was found in a folder. It reads nothing and chooses
// no layout, unless the operator names a root.
package access

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// These allow no file. Each gives its own reason for refusing one.
var (
	ForData    = confine.Refusing("this input brings only data")
	ForInvoice = confine.Refusing("an e-invoice brings only data")
	ForEPUB    = confine.Refusing("a zipped EPUB reads only itself")
)

// invoiceNamespaces are how those of e-invoices begin: UBL, CII, ZUGFeRD 1, and the envelope that Peppol sends.
var invoiceNamespaces = []string{
	"urn:oasis:names:specification:ubl:schema:xsd:Invoice-",
	"urn:oasis:names:specification:ubl:schema:xsd:CreditNote-",
	"urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:",
	"urn:ferd:CrossIndustryDocument:",
	"http://www.unece.org/cefact/namespaces/StandardBusinessDocumentHeader",
}

// IsInvoice reports whether an element, which may be nil, is the outermost of an e-invoice.
func IsInvoice(element *xmlsrc.Node) bool {
	return element != nil && slices.ContainsFunc(invoiceNamespaces, func(start string) bool {
		return strings.HasPrefix(element.NamespaceURI(), start)
	})
}

// UnlessInvoice returns a reader that is like read, but refuses every file if the input is an e-invoice.
// Entities are read while the input is being parsed, so it has to look at the outermost element by itself.
// It does so only when a file is asked for, which most inputs never do.
func UnlessInvoice(input xmlsrc.Input, read func(path string) ([]byte, error)) func(path string) ([]byte, error) {
	isInvoice := sync.OnceValue(func() bool { return IsInvoice(input.Outermost()) })
	return func(path string) ([]byte, error) {
		if isInvoice() {
			return ForInvoice.ReadFile(path)
		}
		return read(path)
	}
}

// InMemory returns an input that reads some bytes.
func InMemory(name string, data []byte) xmlsrc.Input {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	return xmlsrc.Input{Name: name, Open: open}
}
