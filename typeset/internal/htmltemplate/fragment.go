package htmltemplate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// Fragment is HTML that the data holds. It is parsed alone, so it cannot close an element of the page round it.
// It brings no style sheet, reads no file, and cannot place itself over the rest of the page.
type Fragment struct {
	Markup string
	// From is where the data has it.
	From   diag.Pos
	Host   Host
	Limits xmlsrc.Options
}

// MarkupOf returns the HTML in a field, which is its text unless XML has it as elements.
func MarkupOf(n *xmlsrc.Node) (string, error) {
	if n.IsPartial() {
		return "", xmlsrc.ErrWithheld
	}
	hasElements := false
	for child := range n.Children() {
		hasElements = hasElements || child.Kind() == xmlsrc.ElementNode
	}
	if !hasElements {
		return n.Text(), nil
	}
	var markup strings.Builder
	writeContent(&markup, n)
	return markup.String(), nil
}

// writeContent writes elements as HTML reads them: without prefixes, and with end tags however empty they are.
func writeContent(to *strings.Builder, parent *xmlsrc.Node) {
	escaper := strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;")
	var write func(parent *xmlsrc.Node)
	write = func(parent *xmlsrc.Node) {
		for n := range parent.Children() {
			if n.Kind() == xmlsrc.TextNode {
				to.WriteString(escaper.Replace(n.Text()))
			}
			if n.Kind() != xmlsrc.ElementNode {
				continue
			}
			to.WriteString("<" + n.LocalName())
			for a := range n.Attributes() {
				fmt.Fprintf(to, ` %s="%s"`, a.Name(), escaper.Replace(a.Text()))
			}
			to.WriteString(">")
			write(n)
			if n.LocalName() != "br" { // HTML takes </br> for a second break.
				to.WriteString("</" + n.LocalName() + ">")
			}
		}
	}
	write(parent)
}

// Document returns a page whose body is the fragment and has a style attribute.
func (f Fragment) Document(bodyStyle string) (*xmlsrc.Document, error) {
	out := xmlsrc.NewBuilder(f.From.Source)
	out.Limit(f.Limits)
	out.SetDoctype("html", "", "", xmlsrc.HTMLStandards)
	out.Open("html", f.From, xmlsrc.Attribute{Name: "xmlns", Value: "http://www.w3.org/1999/xhtml", Pos: f.From})
	out.Open("body", f.From, xmlsrc.Attribute{Name: "style", Value: bodyStyle, Pos: f.From})
	f.copyTo(out)
	out.Close()
	out.Close()
	return out.Document()
}

func (f Fragment) copyTo(out *xmlsrc.Builder) {
	if f.Markup == "" || out.Failed() {
		return
	}
	line, _ := f.From.LineColumn()
	name := fmt.Sprintf("(HTML from %s, line %d)", filepath.Base(f.From.File()), line)
	page, err := assemble.ParseHTML(name, []byte(f.Markup), "utf-8", f.Limits)
	if err != nil {
		out.Fail(err)
		return
	}
	f.Host.Confine(page.Root().Pos().Source)
	// The parser has made a head and a body, whether or not they were written.
	for part := range page.Element().Children() {
		f.copyChildren(out, part)
	}
}

func (f Fragment) copyChildren(out *xmlsrc.Builder, parent *xmlsrc.Node) {
	for n := range parent.Children() {
		switch name := n.LocalName(); {
		case n.Kind() == xmlsrc.TextNode:
			out.CopyLeaf(n)
		case name == "style" || name == "link":
			f.Host.Report(diag.Warningf(n.Pos(), "<%s> is left out, since HTML in a field brings no style sheet", name))
		case slices.Contains([]string{"script", "template", "meta", "base", "title"}, name):
			// These show nothing, and are not to speak for the whole page.
		default:
			out.OpenCopy(n, f.attributes(n))
			f.copyChildren(out, n)
			out.Close()
		}
	}
}

func (f Fragment) attributes(n *xmlsrc.Node) []xmlsrc.Attribute {
	list := n.AttributeList()
	for i, a := range list {
		if a.Name != "style" {
			continue
		}
		var kept strings.Builder
		for _, d := range (css.Parser{}).Declarations(a.Value, func(int) diag.Pos { return a.Pos }) {
			if staysInPlace(d) {
				kept.WriteString(d.Name + ":" + d.Value + ";")
			} else {
				f.Host.Report(diag.Warningf(a.Pos, "\"%s: %.60s\" is left out of the HTML in a field", d.Name, d.Value).
					WithHint("such HTML may style its text, lists and tables, but not place itself or show files"))
			}
		}
		list[i].Value = kept.String()
	}
	return list
}

// harmlessFamilies are the first words of the properties that editors of rich text write.
var harmlessFamilies = []string{
	"background", "border", "color", "direction", "float", "font", "height", "letter", "line", "list", "margin", "max",
	"min", "padding", "text", "vertical", "white", "width", "word",
}

// staysInPlace reports whether a declaration affects only the fragment's own room on the page.
func staysInPlace(d css.Declaration) bool {
	family, _, _ := strings.Cut(d.Name, "-")
	if !slices.Contains(harmlessFamilies, family) || d.Name == "text-shadow" || strings.HasPrefix(d.Name, "border-image") {
		return false
	}
	isSpacing := family == "letter" || family == "word"
	return !css.Contains(css.Tokens(d.Value), func(t css.Token) bool {
		isColor := t.Kind == css.Function && slices.Contains([]string{"rgb", "rgba", "hsl", "hsla"}, css.Lower(t.Text))
		return t.Kind == css.URL || t.Kind == css.Function && !isColor || t.Number < 0 && !isSpacing
	})
}
