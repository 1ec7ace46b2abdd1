package markdown

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// output builds the DOM. It turns each place in a text with inclusions into one in the file as it was written.
type output struct {
	*xmlsrc.Builder
	// expansion is nil unless the file is a book's chapter that includes something.
	expansion *expansion
}

func (o output) Open(name string, pos diag.Pos, attributes ...xmlsrc.Attribute) {
	if o.expansion != nil {
		attributes = slices.Clone(attributes)
		for i, a := range attributes {
			attributes[i].Pos = o.expansion.origin(a.Pos)
		}
	}
	o.Builder.Open(name, o.expansion.origin(pos), attributes...)
}

func (o output) Text(text string, pos diag.Pos) {
	if text != "" {
		o.Builder.Text(text, o.expansion.origin(pos))
	}
}

func (o output) Warn(warning *diag.Diagnostic) {
	warning.Pos = o.expansion.origin(warning.Pos)
	o.Builder.Warn(warning)
}

func (o output) Fail(fault *diag.Diagnostic) {
	fault.Pos = o.expansion.origin(fault.Pos)
	o.Builder.Fail(fault)
}
