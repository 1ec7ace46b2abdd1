package svg

import (
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// parser reads the CSS in one node of the picture.
func (p *painter) parser(n *xmlsrc.Node) css.Parser {
	var taken int64
	spend := func(bytes int) bool {
		taken += int64(bytes)
		return p.admit(taken, n.Pos())
	}
	return css.Parser{Expand: expandShorthand, Warn: p.warn, Spend: spend}
}

func (p *painter) readSheet(into *css.Sheet, style *xmlsrc.Node) {
	for n := range style.Children() {
		if n.Kind() == xmlsrc.TextNode {
			known := len(into.Scopes)
			p.parser(n).ReadSheet(into, n.Text(), n.PosAt)
			for _, scope := range into.Scopes[known:] {
				if scope.Import != "" {
					p.warn(scope.Pos, "the CSS rule @import is not applied")
				}
			}
		}
	}
}

func (p *painter) substitution(e *element) css.Substitution {
	return css.Substitution{Spend: func(bytes int) bool { return p.spend(bytes, e.Node) }}
}

// variablesOf returns the custom properties of an element, given those that it inherits.
func (p *painter) variablesOf(e *element, inherited *css.Variables) *css.Variables {
	var declared map[string]string
	for _, d := range e.declarations {
		if css.IsCustomProperty(d.Name) {
			if declared == nil {
				declared = map[string]string{}
			}
			declared[d.Name] = d.Value
		}
	}
	if declared == nil {
		return inherited
	}
	return p.substitution(e).Declare(inherited, declared)
}

// substitute replaces each var() in a value. One that is not set leaves no value, and so sets nothing.
func (p *painter) substitute(e *element, variables *css.Variables, value string) string {
	value, _ = p.substitution(e).Apply(variables, value)
	return value
}

func expandShorthand(to []css.Declaration, d css.Declaration) []css.Declaration {
	if d.Name == "font" {
		return append(to, expandFont(d)...)
	}
	return append(to, d)
}

// isRoot reports whether an element is the outermost of its picture, which may lie within a document.
func (p *painter) isRoot(n *xmlsrc.Node) bool { return n == p.sources[n.Document()].root }

// expandFont spells out the shorthand, as in "italic 700 10px/1.2 'DejaVu Sans', serif".
func expandFont(d css.Declaration) []css.Declaration {
	part := func(name, value string) css.Declaration {
		return css.Declaration{Name: "font-" + name, Value: value, Pos: d.Pos, IsImportant: d.IsImportant}
	}
	all := []css.Declaration{part("style", "normal"), part("weight", "normal"), part("variant", "normal")}
	for offset, word := range css.Split(d.Value, spaces) {
		size, _, _ := strings.Cut(word, "/")
		_, isWeight := parseWeight(word, 0)
		_, isSize := parseFontSize(size, 1)
		switch {
		case isWeight:
			all = append(all, part("weight", word))
		case word == "italic" || word == "oblique":
			all = append(all, part("style", word))
		case word == "small-caps":
			all = append(all, part("variant", word))
		case isSize:
			return append(all, part("size", size), part("family", strings.TrimSpace(d.Value[offset+len(word):])))
		}
	}
	return nil
}
