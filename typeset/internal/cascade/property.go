// Package cascade decides how each element looks. It knows nothing of scripts: values reach it as literals, whether
// they were written in a layout, in an attribute or on the command line.
//
// A [Property] is declared once, in textproperties.go or boxproperties.go. A [Declaration] gives one a value.
// A [Look] is what a list of declarations comes to when they are applied in their order, and [Looks] makes and
// merges those. A [Sheet] holds the looks that a layout has given to patterns, and merges those that match an
// element, the strongest last. [Look.Apply] puts the result on content. Layout then does the inheriting.
package cascade

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
)

// Property is all that is known of a property of text or of a box. The schema, the suggestions for a misspelt name,
// explanations and the table in the manual all follow from these.
type Property struct {
	// Name is what scripts write. An attribute has the same with hyphens.
	Name string
	// CSSNames are what CSS calls it, if that is not the name with hyphens. The first is the standard one.
	CSSNames []string
	// IsOwn says that CSS has no such property. A style sheet then writes -kitty- before its name.
	IsOwn bool
	// Initial is the value of CSS's word initial. A property needs one if it is inherited or has a Shorthand.
	Initial string
	// Shorthand names the property that sets this one among others.
	Shorthand string
	// Description is a sentence of Markdown for the manual.
	Description string

	// A property has one of these parsers. Those that set part of a content.Style are inherited.
	setText func(*content.Style, *Value)
	setBox  func(*content.Box, *Value)
	setLook func(*Look, *Value)
	// inherits makes a property with setLook an inherited one.
	inherits bool
	// isGenerated marks one of generatedProperties.
	isGenerated bool
}

// IsInherited reports whether the property holds within an element too.
func (p *Property) IsInherited() bool { return p.setText != nil || p.inherits }

// set reads a value into a look that is being made.
func (p *Property) set(look *Look, v *Value) {
	switch {
	case v.Literal.kind == unusableKind:
		v.Expected("a string, a number or a boolean", "")
	case p.setText != nil:
		if look.Style == nil {
			look.Style = new(content.Style)
		}
		p.setText(look.Style, v)
	case p.setBox != nil:
		if look.Box == nil {
			look.Box = new(content.Box)
		}
		p.setBox(look.Box, v)
	default:
		p.setLook(look, v)
	}
}

// Words returns the words that the property takes, if it has a list, and whether it takes numbers too.
// It asks the parser, whose refusal of a wrong word lists the right ones, so no second list can go stale.
func (p *Property) Words() (words []string, isOpen bool) {
	try := func(text string) *Error {
		v := Value{Name: p.Name, Literal: Text(text)}
		p.set(new(Look), &v)
		return v.fault
	}
	if refusal := try("?"); refusal != nil {
		words = refusal.Words
	}
	return words, try("1") == nil
}

// Properties yields them all, in the order of the manual.
func Properties() iter.Seq[*Property] {
	return func(yield func(*Property) bool) {
		tables := [...][]Property{
			textProperties,
			variantProperties,
			lineProperties,
			tableProperties,
			boxProperties,
			blockProperties,
			containerProperties,
			borderProperties(),
			backgroundProperties,
			effectProperties,
		}
		for _, table := range tables {
			for i := range table {
				if !yield(&table[i]) {
					return
				}
			}
		}
	}
}

var propertiesByName = sync.OnceValue(func() map[string]*Property {
	byName := make(map[string]*Property, len(textProperties)+len(boxProperties))
	for p := range Properties() {
		byName[p.Name] = p
	}
	return byName
})

// Find returns the property of a name, or nil.
func Find(name string) *Property { return propertiesByName()[name] }

// CompareNames orders properties whose written order means nothing, so that a shorthand comes before its parts.
func CompareNames(a, b string) int {
	depth := func(name string) (shorthands int) {
		for p := Find(name); p != nil && p.Shorthand != ""; p = Find(p.Shorthand) {
			shorthands++
		}
		return shorthands
	}
	return cmp.Or(depth(a)-depth(b), strings.Compare(a, b))
}

// Names yields the names of the properties.
func Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for p := range Properties() {
			if !yield(p.Name) {
				return
			}
		}
	}
}

// Unknown returns the error for a name that is not among the known ones.
func Unknown(name string, known ...iter.Seq[string]) *Error {
	var all []string
	for _, names := range known {
		all = slices.AppendSeq(all, names)
	}
	hint := diag.Suggest(translated(name), slices.Values(all))
	return &Error{Name: name, Message: fmt.Sprintf("unknown property %.60q", name), Hint: hint}
}

// translated returns kitty's name for a property that CSS calls something else, and any other name as it is.
func translated(name string) string {
	isSame := func(cssName string) bool { return strings.EqualFold(CamelCase(cssName), CamelCase(name)) }
	for p := range Properties() {
		if slices.ContainsFunc(p.CSSNames, isSame) {
			return p.Name
		}
	}
	return name
}

// CamelCase turns an attribute's name, such as margin-top, into a script's.
func CamelCase(name string) string {
	head, tail, found := strings.Cut(name, "-")
	if !found || tail == "" {
		return name
	}
	return head + strings.ToUpper(tail[:1]) + CamelCase(tail[1:])
}

// KebabCase turns a script's name, such as marginTop, into an attribute's.
func KebabCase(name string) string {
	i := strings.IndexFunc(name, func(c rune) bool { return 'A' <= c && c <= 'Z' })
	if i < 0 {
		return name
	}
	return name[:i] + "-" + KebabCase(strings.ToLower(name[i:i+1])+name[i+1:])
}
