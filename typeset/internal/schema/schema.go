// Package schema writes the vocabulary of <document> as RELAX NG. Names come from what the styles declare as they run.
// It adds only what scripts decide as they go: where an element belongs, and the words that an attribute takes.
package schema

import (
	"io"
	"maps"
	"slices"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
)

// Every stands for all elements, or for all attributes.
const Every = "*"

// Vocabulary is what some layouts know.
type Vocabulary struct {
	// Properties are the attributes that any element may have.
	Properties map[string]Values
	// attributes has those that the rules for each element read.
	attributes map[string][]string
}

// Values is what an attribute may be. Without words it is anything.
type Values struct {
	Words []string
	// IsOpen allows other text besides.
	IsOpen bool
	// IsInherited is for a property of text.
	IsInherited bool
}

// New returns a vocabulary with the cascade's properties, and with the elements that no pattern names, since
// the rule of their parent reads them.
func New() *Vocabulary {
	v := &Vocabulary{Properties: map[string]Values{"id": {}}, attributes: map[string][]string{}}
	for property := range cascade.Properties() {
		words, isOpen := property.Words()
		name := cascade.KebabCase(property.Name)
		v.Properties[name] = Values{Words: words, IsOpen: isOpen, IsInherited: property.IsInherited()}
	}
	for _, part := range readByParent {
		v.Declare(part.element, part.attributes...)
	}
	return v
}

// Declare adds an element and some of its attributes.
func (v *Vocabulary) Declare(element string, attributes ...string) {
	v.attributes[element] = append(v.attributes[element], attributes...)
}

// Elements lists the elements in order.
func (v *Vocabulary) Elements() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v.attributes)), func(name string) bool { return name == Every })
}

// Attributes returns those of an element that its rules read.
func (v *Vocabulary) Attributes(element string) map[string]Values {
	own := map[string]Values{}
	for _, name := range v.attributes[element] {
		own[name] = valuesOf(element, name)
	}
	return own
}

// Write writes the grammar in RELAX NG's XML syntax.
func (v *Vocabulary) Write(w io.Writer) error {
	document := etree.NewDocument()
	document.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	document.CreateComment(" The vocabulary of kitty's <document>, from the command kitty schema. ")
	g := grammar{document.CreateElement("grammar"), v}
	g.root.CreateAttr("xmlns", "http://relaxng.org/ns/structure/1.0")
	start := g.root.CreateElement("start").CreateElement("choice")
	for _, name := range roots {
		named(start, "ref", name)
	}
	for _, name := range v.Elements() {
		g.defineElement(name)
	}
	g.defineFlow()
	g.defineProperties()
	g.defineForeign()
	document.Indent(2)
	_, err := document.WriteTo(w)
	return err
}

type grammar struct {
	root *etree.Element
	*Vocabulary
}

func named(parent *etree.Element, tag, name string) *etree.Element {
	child := parent.CreateElement(tag)
	child.CreateAttr("name", name)
	return child
}

func anyOf(parent *etree.Element) *etree.Element {
	return parent.CreateElement("zeroOrMore").CreateElement("choice")
}

func (g grammar) defineElement(name string) {
	element := named(named(g.root, "define", name), "element", name)
	children := childrenOf(name)
	if slices.Contains(g.attributes[name], Every) {
		named(element, "ref", "any.attributes")
	} else {
		g.addAttributes(element, name)
	}
	if len(children) == 0 {
		return
	}
	choice := anyOf(element)
	for _, child := range children {
		if child == "text()" {
			choice.CreateElement("text")
		} else {
			named(choice, "ref", child) // a validator refuses the schema if the styles no longer have the element
		}
	}
	if !slices.Contains(children, "any.element") {
		named(choice, "ref", "any.foreign")
	}
}

// addAttributes lets an element's own attribute take the place of the property with its name.
func (g grammar) addAttributes(element *etree.Element, name string) {
	own := g.Attributes(name)
	for _, attribute := range slices.Sorted(maps.Keys(own)) {
		if _, isCommon := g.common(attribute); !isCommon || g.isContested(attribute) {
			addAttribute(element, attribute, own[attribute])
		}
	}
	for _, attribute := range g.commonNames() {
		if _, isOwn := own[attribute]; !isOwn && g.isContested(attribute) {
			named(element, "ref", "property."+attribute)
		}
	}
	named(element, "ref", "any.property")
}

func (g grammar) common(attribute string) (Values, bool) {
	values, isProperty := g.Properties[attribute]
	return values, isProperty || slices.Contains(g.attributes[Every], attribute)
}

func (g grammar) commonNames() []string {
	names := slices.AppendSeq(slices.Clone(g.attributes[Every]), maps.Keys(g.Properties))
	slices.Sort(names)
	return slices.Compact(names)
}

// isContested reports whether an attribute of every element has other values on one of them.
func (g grammar) isContested(attribute string) bool {
	usual, _ := g.common(attribute)
	for element, own := range g.attributes {
		if slices.Contains(own, attribute) && (usual.Words != nil || valuesOf(element, attribute).Words != nil) {
			return true
		}
	}
	return false
}

func addAttribute(parent *etree.Element, name string, values Values) {
	attribute := named(parent.CreateElement("optional"), "attribute", name)
	if len(values.Words) == 0 {
		return
	}
	choice := attribute.CreateElement("choice")
	for _, word := range values.Words {
		choice.CreateElement("value").SetText(word)
	}
	if values.IsOpen {
		choice.CreateElement("text")
	}
}

// defineFlow allows all the elements that have no particular place, so one that a layout adds may stand anywhere.
func (g grammar) defineFlow() {
	choice := named(g.root, "define", "any.flow").CreateElement("choice")
	choice.CreateElement("text")
	for _, name := range g.Elements() {
		if !hasPlace(name) {
			named(choice, "ref", name)
		}
	}
}

func (g grammar) defineProperties() {
	all := named(g.root, "define", "any.property")
	for _, name := range g.commonNames() {
		parent := all
		if g.isContested(name) {
			parent = named(g.root, "define", "property."+name)
		}
		if name != Every {
			addAttribute(parent, name, g.Properties[name])
		}
	}
	prefixed := all.CreateElement("zeroOrMore").CreateElement("attribute")
	prefixed.CreateElement("anyName").CreateElement("except").CreateElement("nsName").CreateAttr("ns", "")
}

// defineForeign leaves XInclude, MathML and SVG unchecked.
func (g grammar) defineForeign() {
	attributes := named(g.root, "define", "any.attributes").CreateElement("zeroOrMore")
	attributes.CreateElement("attribute").CreateElement("anyName")
	unchecked := []*etree.Element{named(g.root, "define", "any.element").CreateElement("element")}
	unchecked[0].CreateElement("anyName")
	choice := named(g.root, "define", "any.foreign").CreateElement("choice")
	for _, f := range foreign {
		element := named(choice, "element", f.element)
		element.CreateAttr("ns", f.namespace)
		unchecked = append(unchecked, element)
	}
	for _, element := range unchecked {
		named(element, "ref", "any.attributes")
		choice := anyOf(element)
		choice.CreateElement("text")
		named(choice, "ref", "any.element")
	}
}
