package dispatch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/typeset/internal/schema"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// vocabulary is a layout's word that it knows every element of some documents. In those, what has no rule
// is doubtful, and an attribute that no rule reads is a style property.
type vocabulary struct {
	root *rules.Pattern
	// attributes has, by element or under "*", the names that rules read, between spaces.
	// The name "*" stands for all but id and lang, and "id" for xml:id too.
	attributes *script.Object
}

// ownAttributes yields the attributes that the rules for an element read.
func (b *Rulebook) ownAttributes(element string, yield func(string) bool) {
	for _, v := range b.vocabularies {
		for _, key := range [...]string{element, "*"} {
			for name := range strings.FieldsSeq(v.attributes.Get(key).Str()) {
				if !yield(name) {
					return
				}
			}
		}
	}
}

func (b *Rulebook) isOwnAttribute(element, attribute string) (found bool) {
	b.ownAttributes(element, func(name string) bool {
		found = name == attribute || name == "*" && attribute != "id" && attribute != "lang"
		return !found
	})
	return found
}

// isMentioned reports whether some pattern tests an attribute, which makes it the layout's own.
// The built-in styles declare theirs, element by element.
func (b *Rulebook) isMentioned(attribute string) bool {
	mentions := func(selector rules.Selector) bool {
		if report.IsBuiltin(selector.Pos) {
			return false
		}
		for _, after := range strings.Split(selector.Pattern.Text, "@")[1:] {
			if end := strings.IndexAny(after+" ", " =!<>]),|/"); after[:end] == attribute {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(b.declared.Selectors, mentions) ||
		slices.ContainsFunc(b.styles.Selectors(), mentions)
}

// checkElement warns of an element that has no rule, unless a style gives it a look.
func (b *Rulebook) checkElement(place Place, log *report.Log) {
	n := place.node
	isNamedByStyle := false
	// These patterns have been matched before, without error.
	_ = b.styles.Each(b.styleQuery(place, noRule), &b.env, func(selector *rules.Selector, _ *cascade.Look) {
		// A style for every element, such as "*", says nothing of this one.
		isNamedByStyle = isNamedByStyle || strings.Contains(selector.Pattern.Text, n.LocalName())
	})
	topic := "<" + n.Name()
	if isNamedByStyle || log.Repeat(topic, n.Pos()) {
		return
	}
	const outcome = "its text is printed as it is"
	known := b.elementNames()
	if slices.Contains(known, n.LocalName()) {
		parent := report.Describe(n.Parent())
		log.AddOnce(topic, diag.Warningf(n.Pos(), "<%s> does not belong in %s; %s", n.Name(), parent, outcome))
		return
	}
	for _, v := range b.vocabularies {
		known = v.attributes.AppendKeys(known)
	}
	known = slices.DeleteFunc(known, func(name string) bool { return name == "*" || name == n.LocalName() })
	warning := diag.Warningf(n.Pos(), "unknown element <%s>; %s", n.Name(), outcome)
	log.AddOnce(topic, warning.WithHint(diag.Suggest(n.LocalName(), slices.Values(known))))
}

// checkAttribute refuses a misspelling, and warns of an attribute that resembles nothing.
func (b *Rulebook) checkAttribute(n, attribute *xmlsrc.Node, log *report.Log) error {
	name := attribute.Name()
	topic := "@" + n.Name() + " " + name
	if log.Repeat(topic, attribute.Pos()) || b.isMentioned(name) {
		return nil
	}
	message := fmt.Sprintf("<%s> has no attribute %q", n.Name(), name)
	hint := diag.Suggest(name, func(yield func(string) bool) {
		b.ownAttributes(n.LocalName(), yield)
		for property := range cascade.Names() {
			yield(cascade.KebabCase(property))
		}
	})
	if hint != "" {
		return diag.Errorf(attribute.Pos(), "%s", message).WithHint(hint)
	}
	warning := diag.Warningf(attribute.Pos(), "%s; it is ignored", message)
	log.AddOnce(topic, warning.WithHint("begin the names of your own attributes with data-"))
	return nil
}

// Survey adds what the layout has declared for a kind of document to v. It takes the place of applying the rules.
func (b *Rulebook) Survey(top *xmlsrc.Node, v *schema.Vocabulary) error {
	if err := b.close(outermostOf(top)); err != nil {
		return err
	}
	for _, declared := range b.vocabularies {
		for _, element := range declared.attributes.Keys() {
			v.Declare(element, strings.Fields(declared.attributes.Get(element).Str())...)
		}
	}
	for _, element := range b.elementNames() {
		v.Declare(element)
	}
	for n := range top.Descendants() {
		for attribute := range n.Attributes() {
			name := attribute.Name()
			if strings.HasPrefix(name, "data-") || attribute.Prefix() == "" && b.isMentioned(name) {
				v.Declare(schema.Every, name)
			}
		}
	}
	return nil
}
