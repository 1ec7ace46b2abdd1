// Package htmltemplate fills a page of HTML from a record. It knows nothing of scripts' rules or of typesetting, and
// opens no file.
//
// [Compile] parses the page once, and finds its fields and its directives, all of which are XPath.
// [Template.Fill] then builds a new DOM for each record. A value only ever becomes a text node or a part of an
// attribute, so data cannot add markup, unless a field says that it is HTML. Such a [Fragment] is cleaned first.
package htmltemplate

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// The attributes that direct the filling. None is left in the filled page.
const (
	eachAttribute = "data-each"
	ifAttribute   = "data-if"
	elseAttribute = "data-else"
	// letPrefix is followed by the name of a variable.
	letPrefix = "data-let-"
	// verbatimAttribute says that the braces in an element's content are all text.
	verbatimAttribute = "data-verbatim"
)

// ErrNoFields is the fault of a page that would be the same for every record.
var ErrNoFields = errors.New("the template has no fields, so it would print nothing of the data")

// Template is a compiled page. Any number of goroutines may fill it at once.
type Template struct {
	// Addresses are those of the files that the page itself names in its attributes.
	Addresses []string

	page      *xmlsrc.Document
	top       *element
	hasFields bool
}

// child is an *element or a *pattern.
type child interface {
	fill(f *filler)
}

// element is one of the template's, with its directives. Those that it lacks are nil.
type element struct {
	node       *xmlsrc.Node
	each, test *field
	// isElse shows the element only if the one before it was not shown.
	isElse     bool
	variables  []definition
	attributes []attribute
	children   []child
	// isWrapper marks a <template>, which stands for its content.
	isWrapper bool
}

type definition struct {
	name  string
	value *field
}

// IsFile reports whether a layout's path is that of a template.
func IsFile(path string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml"}, strings.ToLower(filepath.Ext(path)))
}

// Compile reads a template. An error is a diagnostic, or a list of them.
func Compile(path string, data []byte) (*Template, error) {
	var page *xmlsrc.Document
	var err error
	if strings.EqualFold(filepath.Ext(path), ".xhtml") {
		page, err = xmlsrc.Parse(path, data, xmlsrc.Options{})
	} else {
		page, err = assemble.ParseHTML(path, data, "", xmlsrc.Options{})
	}
	if err != nil {
		return nil, err
	}
	c := newCompiler(&Template{page: page})
	top := c.element(page.Element(), false)
	if top.each != nil || top.test != nil {
		c.fail(diag.Errorf(top.node.Pos(), "the outermost element cannot be repeated or left out").
			WithHint("kitty batch makes a PDF for each record, and its --each chooses them"))
	}
	if len(c.faults) > 0 {
		return nil, c.faults
	}
	c.template.top = top
	return c.template, nil
}

// Path returns that of the template's file.
func (t *Template) Path() string { return t.page.Name() }

// Page returns the template as it was written.
func (t *Template) Page() *xmlsrc.Document { return t.page }

// CheckFields returns an error that wraps ErrNoFields, or nil.
func (t *Template) CheckFields() error {
	if t.hasFields {
		return nil
	}
	return diag.Errorf(t.page.Element().Pos(), "%w", ErrNoFields).
		WithHint("a field is XPath in single braces with no space after the first, as in {customer/name}")
}

// compiler gathers all the faults of a template, so that its author sees them at once.
type compiler struct {
	template *Template
	options  xpath.Options
	// names are those that the template's expressions use.
	names  map[string]bool
	faults diag.List
}

func newCompiler(t *Template) *compiler {
	names := map[string]bool{}
	strict := &xpath.Strict{IsKnown: func(name string) bool { return names[name] }}
	options := xpath.Options{AnyNamespace: true, DocumentPrefixes: true, Functions: functions(), Strict: strict}
	return &compiler{template: t, options: options, names: names}
}

func (c *compiler) fail(fault *diag.Diagnostic) {
	const mostFaults = 20
	if len(c.faults) < mostFaults {
		c.faults = append(c.faults, fault)
	}
}

func (c *compiler) element(n *xmlsrc.Node, isVerbatim bool) *element {
	e := &element{node: n}
	for a := range n.Attributes() {
		if isVerbatim || !c.directive(e, a) {
			e.attributes = append(e.attributes, c.attribute(a, isVerbatim))
		}
	}
	saysVerbatim := n.Attribute(verbatimAttribute) != nil
	hasDirective := e.each != nil || e.test != nil || e.isElse || e.variables != nil || saysVerbatim
	e.isWrapper = n.LocalName() == "template" && hasDirective
	if e.isWrapper && n.Parent().LocalName() == "head" && showsContent(n) {
		c.fail(diag.Errorf(n.Pos(), "this <template> is in the page's head, where its content would not be shown").
			WithHint("put <body> before it"))
	}
	// A template without a directive is a script's, and is never shown.
	holdsCode := slices.Contains([]string{"style", "script", "template"}, n.LocalName()) && !e.isWrapper
	e.children = c.children(n, isVerbatim || saysVerbatim || holdsCode)
	return e
}

// showsContent reports whether an element holds any text or element that does not belong in a head.
func showsContent(parent *xmlsrc.Node) bool {
	for n := range parent.Children() {
		isOfHead := slices.Contains([]string{"link", "meta", "script", "style", "template", "title"}, n.LocalName())
		isText := n.Kind() == xmlsrc.TextNode && strings.TrimSpace(n.Text()) != ""
		if isText || n.Kind() == xmlsrc.ElementNode && !isOfHead {
			return true
		}
	}
	return false
}

func (c *compiler) children(parent *xmlsrc.Node, isVerbatim bool) (all []child) {
	var previous *element
	for n := range parent.Children() {
		switch n.Kind() {
		case xmlsrc.TextNode:
			all = append(all, c.pattern(n, isVerbatim))
		case xmlsrc.ElementNode:
			e := c.element(n, isVerbatim)
			if e.isElse && (previous == nil || previous.each == nil && previous.test == nil) {
				c.fail(diag.Errorf(n.Attribute(elseAttribute).Pos(),
					"%s must follow an element with %s or %s", elseAttribute, ifAttribute, eachAttribute))
			}
			all = append(all, e)
			previous = e
		}
	}
	return all
}

// directive takes an attribute if it is one.
func (c *compiler) directive(e *element, a *xmlsrc.Node) bool {
	variable, isDefinition := strings.CutPrefix(a.Name(), letPrefix)
	switch {
	case a.Name() == eachAttribute:
		e.each = c.expression(a)
	case a.Name() == ifAttribute:
		e.test = c.expression(a)
	case a.Name() == elseAttribute:
		e.isElse = true
		if a.Text() != "" {
			c.fail(diag.Errorf(a.Pos(), "%s takes no value", elseAttribute).
				WithHint("for a further condition, give the element a data-if too"))
		}
	case isDefinition:
		e.variables = append(e.variables, definition{variable, c.expression(a)})
	default:
		return a.Name() == verbatimAttribute
	}
	return true
}

// expression compiles a directive's value. Braces round it are a natural slip, and can mean nothing else.
func (c *compiler) expression(a *xmlsrc.Node) *field {
	source := strings.TrimSpace(a.Text())
	if strings.HasPrefix(source, "{") && strings.HasSuffix(source, "}") {
		source = source[1 : len(source)-1]
	}
	f, err := c.field(source, a.Pos(), a.Name()+`="`+source+`"`)
	if err != nil {
		c.fail(f.fault(err))
	}
	return f
}
