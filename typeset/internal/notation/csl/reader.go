package csl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// styleReader turns the XML of a style into elements. It goes on after a fault, and keeps the first.
type styleReader struct {
	err         error
	macroSource map[string]*xmlsrc.Node
	// macros has nil for one that is being read.
	macros map[string]*groupElement
	depth  int
	// hasYearSuffix says that the style places the letter of "1999a" itself.
	hasYearSuffix bool
}

// deepestNesting counts elements and calls of macros. The Chicago styles reach about 70.
const deepestNesting = 500

func (r *styleReader) fail(fault *diag.Diagnostic) {
	if r.err == nil {
		r.err = fault
	}
}

func attribute(n *xmlsrc.Node, name string) string {
	value, _ := n.Attr(name)
	return value
}

func elementsIn(n *xmlsrc.Node) []*xmlsrc.Node {
	var elements []*xmlsrc.Node
	for child := range n.Children() {
		if child.Kind() == xmlsrc.ElementNode {
			elements = append(elements, child)
		}
	}
	return elements
}

func childNamed(n *xmlsrc.Node, name string) *xmlsrc.Node {
	for child := range n.Children() {
		if child.Kind() == xmlsrc.ElementNode && child.LocalName() == name {
			return child
		}
	}
	return nil
}

// choice reads an attribute that must be one of some words, and is the first if it is absent.
func (r *styleReader) choice(n *xmlsrc.Node, name string, words ...string) string {
	value, isGiven := n.Attr(name)
	if !isGiven {
		return words[0]
	}
	if !slices.Contains(words, value) {
		known := strings.TrimPrefix(strings.Join(words, ", "), ", ")
		r.fail(diag.Errorf(n.Attribute(name).Pos(), "%s is %.40q, but must be one of %s", name, value, known))
		return words[0]
	}
	return value
}

func (r *styleReader) flag(n *xmlsrc.Node, name string) bool {
	return r.choice(n, name, "false", "true") == "true"
}

func (r *styleReader) count(n *xmlsrc.Node, name string, fallback int) int {
	value, isGiven := n.Attr(name)
	if !isGiven {
		return fallback
	}
	number, err := strconv.Atoi(strings.TrimSpace(value))
	if err != nil || number < 0 {
		r.fail(diag.Errorf(n.Attribute(name).Pos(), "%s must be a whole number, not %.40q", name, value))
		return fallback
	}
	return number
}

// children reads the rendering elements within another.
func (r *styleReader) children(parent *xmlsrc.Node) []element {
	if r.depth == deepestNesting {
		r.fail(diag.Errorf(parent.Pos(), "elements and macros nest more than %d deep", deepestNesting))
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	var elements []element
	for _, n := range elementsIn(parent) {
		switch n.LocalName() {
		case "text":
			elements = append(elements, r.text(n))
		case "number":
			elements = append(elements, r.number(n))
		case "label":
			elements = append(elements, r.label(n))
		case "date":
			elements = append(elements, r.date(n))
		case "names":
			elements = append(elements, r.names(n))
		case "group":
			elements = append(elements, r.group(n))
		case "choose":
			elements = append(elements, r.choose(n))
		default:
			known := []string{"text", "number", "label", "date", "names", "group", "choose"}
			r.failUnknown(n, known...)
		}
	}
	return elements
}

func (r *styleReader) failUnknown(n *xmlsrc.Node, known ...string) {
	r.fail(diag.Errorf(n.Pos(), "CSL 1.0.2 has no <%s> in <%s>", n.Name(), n.Parent().Name()).
		WithHint(diag.Suggest(n.LocalName(), slices.Values(known))))
}
