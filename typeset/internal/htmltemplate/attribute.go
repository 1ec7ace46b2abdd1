package htmltemplate

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// attribute is one that stays in the filled page.
type attribute struct {
	*pattern
	kind attributeKind
	// style is set for a style attribute that has fields.
	style []stylePart
}

// attributeKind is what an attribute's value means, and so what a field may put into it.
type attributeKind uint8

const (
	textAttribute attributeKind = iota
	// linkAttribute is an address that a reader may follow.
	linkAttribute
	// pictureAttribute is the path of a file that is read, and uriAttribute the same with escapes such as %20.
	pictureAttribute
	uriAttribute
	styleAttribute
	// flagAttribute says something by being there.
	flagAttribute
	// codeAttribute is a script, which never runs.
	codeAttribute
)

func kindOf(a *xmlsrc.Node) attributeKind {
	element := a.Parent().LocalName()
	switch name := a.LocalName(); {
	case name == "style":
		return styleAttribute
	case name == "href" && (element == "a" || element == "area"):
		return linkAttribute
	case name == "href", name == "background", name == "srcset":
		return uriAttribute
	case name == "src", name == "poster", name == "data":
		return pictureAttribute
	case slices.Contains([]string{"checked", "selected", "disabled", "hidden", "open"}, name):
		return flagAttribute
	case strings.HasPrefix(name, "on"):
		return codeAttribute
	}
	return textAttribute
}

func (c *compiler) attribute(n *xmlsrc.Node, isVerbatim bool) attribute {
	a := attribute{kind: kindOf(n)}
	a.pattern = c.pattern(n, isVerbatim || a.kind == codeAttribute)
	for _, piece := range a.pieces {
		if piece.field != nil && piece.field.isHTML {
			c.fail(diag.Errorf(n.Pos(), "an attribute cannot hold HTML"))
		}
	}
	switch {
	case a.kind == styleAttribute:
		a.style = c.style(a.pattern)
	case (a.kind == pictureAttribute || a.kind == uriAttribute) && !a.hasFields():
		c.noteAddress(n.Text())
	}
	return a
}

func (c *compiler) noteAddress(address string) {
	address = strings.TrimSpace(address)
	if address != "" && address[0] != '#' && !dataurl.Is(address) {
		c.template.Addresses = append(c.template.Addresses, address)
	}
}

// attributes fills those of an element. One with data in it gets the data's position, which tells whose it is.
func (f *filler) attributes(e *element) []xmlsrc.Attribute {
	filled := make([]xmlsrc.Attribute, 0, len(e.attributes))
	for _, a := range e.attributes {
		f.checkLookalikes(a.pattern)
		result := xmlsrc.Attribute{Name: a.node.Name(), Value: a.node.Text(), Pos: a.node.Pos()}
		if a.kind == flagAttribute && len(a.pieces) == 1 && a.hasFields() {
			if !f.holds(a.pieces[0].field) {
				continue
			}
			result.Value = ""
		} else if a.pieces != nil {
			result.Value = f.attributeValue(a)
			f.out.Reserve(int64(len(result.Value)), result.Pos)
		}
		if a.hasFields() {
			result.Pos = f.at.Pos()
		}
		if a.node.LocalName() == "lang" && result.Value != "" {
			f.language = result.Value
		}
		filled = append(filled, result)
	}
	return filled
}

func (f *filler) attributeValue(a attribute) string {
	switch {
	case !a.hasFields():
		return f.join(a.pieces)
	case a.kind == styleAttribute:
		return f.style(a.style)
	case a.kind == linkAttribute:
		return f.link(a.pieces)
	case a.kind == pictureAttribute:
		return f.path(a.pieces)
	case a.kind == uriAttribute:
		return asURI(f.path(a.pieces))
	}
	return f.join(a.pieces)
}

func (f *filler) join(pieces []piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		if piece.field == nil {
			text.WriteString(piece.text)
		} else {
			text.WriteString(f.text(piece.field))
		}
	}
	return text.String()
}

// link escapes the fields in an address, so that none adds a step to its path or a parameter to its query.
// A field that starts the address is an address itself.
func (f *filler) link(pieces []piece) string {
	var address strings.Builder
	for i, piece := range pieces {
		switch {
		case piece.field == nil:
			address.WriteString(piece.text)
		case i == 0, pieces[0].field == nil && strings.HasPrefix(pieces[0].text, "#"):
			address.WriteString(f.text(piece.field))
		default:
			address.WriteString(escapeInAddress(f.text(piece.field), address.String()))
		}
	}
	return address.String()
}

func escapeInAddress(value, before string) string {
	escaped := strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
	isRecipient := strings.HasPrefix(before, "mailto:") || strings.HasPrefix(before, "tel:")
	if isRecipient && !strings.Contains(before, "?") {
		return strings.NewReplacer("%40", "@", "%2B", "+").Replace(escaped)
	}
	return escaped
}

// path fills the name of a file. With data in it, it is the input's, and starts where the input lies.
func (f *filler) path(pieces []piece) string {
	reference := strings.TrimSpace(f.join(pieces))
	if reference == "" {
		for _, piece := range pieces {
			if piece.field != nil {
				f.fail(piece.field, errors.New("the path is empty; to do without the file, give the element a data-if"))
			}
		}
		return ""
	}
	if reference[0] == '#' || dataurl.Is(reference) {
		return reference
	}
	return f.Host.DataPath(reference)
}

// asURI escapes what a path may have and a URI would misread.
func asURI(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	for _, special := range "%?#" {
		path = strings.ReplaceAll(path, string(special), fmt.Sprintf("%%%02X", special))
	}
	return path
}
