package styled

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// FixedSize returns the width and the height that CSS gives an element, or zeros unless both are plain lengths.
// An SVG with no proportions of its own has the size that browsers give it where CSS does not.
func (p *Page) FixedSize(n *xmlsrc.Node) (width, height display.Pt) {
	e, _ := p.Element(n) // The error ends the job anyway.
	if e == nil {
		return 0, 0
	}
	_, hasProportions := n.Attr("viewBox")
	read := func(name, usual string) (content.Length, error) {
		text := e.Value(name)
		if !hasProportions && (text == "" || text == "auto") {
			text = usual
		}
		return css.ParseLength(text)
	}
	across, acrossErr := read("width", "300px")
	down, downErr := read("height", "150px")
	if acrossErr != nil || downErr != nil || across.Percent != 0 || down.Percent != 0 || down.Pt == 0 {
		return 0, 0
	}
	return across.Pt, down.Pt
}

// These are families of properties, such as stroke for stroke-width too.
var (
	// svgInherited are those that a picture takes from the page round it. Its font and colour reach it as text's do.
	svgInherited = []string{
		"fill", "stroke", "text-anchor", "dominant-baseline", "paint-order", "font-weight", "font-style",
	}
	// svgOwn are those that count only within a picture, since the outermost element is a box of the page.
	svgOwn = []string{
		"color", "font", "letter-spacing", "stop", "marker", "opacity", "display", "visibility", "transform",
		"vector-effect",
	}
)

func isAmong(name string, families []string) bool {
	return slices.ContainsFunc(families, func(family string) bool {
		return name == family || strings.HasPrefix(name, family+"-")
	})
}

// ForSVG returns what the page's sheets declare for an element of a picture in it, the weakest first.
// The picture's outermost element also gets what it inherits from the page.
func (p *Page) ForSVG(n *xmlsrc.Node, isOutermost bool) (all []css.Declaration) {
	if n.Kind() != xmlsrc.ElementNode || n.Document() != p.config.Top.Document() {
		return nil
	}
	if isOutermost {
		// A picture that says nothing of its paint by an attribute takes that of the page.
		isOverruled := func(d css.Declaration) bool { return n.Attribute(d.Name) != nil }
		all = slices.DeleteFunc(p.ForSVG(n.Parent(), true), isOverruled)
	}
	style := p.element(n).Computed
	for _, d := range slices.Backward(cascade.Ranked(p.matchedFor(n, p.match(n), css.NoPseudo))) {
		isWanted := isAmong(d.Name, svgInherited) || !isOutermost && isAmong(d.Name, svgOwn)
		if !isWanted || d.From.Origin != cascade.AuthorOrigin {
			continue
		}
		if value, isSet := p.cascade.Substitute(style, d.Value); isSet {
			all = append(all, css.Declaration{Name: d.Name, Value: strings.TrimSpace(value), Pos: d.Pos})
		}
	}
	return all
}
