package typeset

import (
	"errors"
	"fmt"
	"os"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// PDF says what kind of file a template writes. The zero value is a tagged PDF 1.7.
type PDF struct {
	// Options.Date is also what scripts take for now, as SOURCE_DATE_EPOCH asks.
	pdfout.Options
	Untagged bool
	// Password encrypts every document. PasswordFrom is XPath that gives each its own, from its outermost element
	// or record.
	Password, PasswordFrom string
}

// StandardNames lists what PDF.Standards may be set to.
func StandardNames() []string {
	all := ^pdfout.Standards(0) // It has a bit for each standard.
	return all.Names()
}

// check compiles PasswordFrom, which may be empty.
func (p *PDF) check() (passwordFrom *xpath.Expr, err error) {
	if p.Untagged && p.Standards&pdfout.UA1 != 0 {
		return nil, errors.New("PDF/UA-1 needs tags")
	}
	if p.PasswordFrom != "" {
		passwordFrom, err = xpath.Compile(p.PasswordFrom, xpath.Options{AnyNamespace: true, DocumentPrefixes: true})
		if err != nil {
			return nil, fmt.Errorf("the password's XPath: %w", err)
		}
	}
	return passwordFrom, p.Check()
}

// complete adds to a document's metadata what the options decide.
func (r *rendering) complete(m *display.Metadata, top *xmlsrc.Node) {
	options := &r.options.PDF
	if m.Date.IsZero() && options.Date.IsZero() && options.Standards&pdfout.X4 != 0 {
		// It must have a date, and this one is the same from run to run.
		if info, err := os.Stat(top.Document().Name()); err == nil {
			m.Date = info.ModTime().UTC()
		}
	}
	m.Signature = r.signature
	r.passwords.protect(m)
	r.report.IsEncrypted = m.Protection != nil
}

// checkFonts warns of those that may not be embedded in a PDF of some pages. What was found before has been judged.
func (r *rendering) checkFonts(pages *display.Document) error {
	r.found = r.options.PDF.FontWarnings(pages)
	if faults := r.judge(); len(faults) > 0 {
		return faults
	}
	return nil
}
