package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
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

func (r *Run) vocabulary(args []script.Value) (script.Value, error) {
	selector, err := r.selector(args[0].Str(), "")
	if err == nil {
		r.sheet.vocabularies = append(r.sheet.vocabularies, vocabulary{selector.Pattern, args[1].Object()})
		r.callbacks = append(r.callbacks, args[1])
	}
	return script.Value{}, err
}

// chooseVocabulary keeps the declarations that are about this document.
func (r *Run) chooseVocabulary() error {
	var chosen []vocabulary
	for _, v := range r.sheet.vocabularies {
		for _, alternative := range v.root.Alternatives {
			ok, err := alternative.Match(r.outermost, &r.env)
			if err != nil {
				return err
			}
			if ok {
				chosen = append(chosen, v)
			}
		}
	}
	r.sheet.vocabularies = chosen
	return nil
}

// ownAttributes yields the attributes that the rules for an element read.
func (s *sheet) ownAttributes(element string, yield func(string) bool) {
	for _, v := range s.vocabularies {
		for _, key := range [...]string{element, "*"} {
			for name := range strings.FieldsSeq(v.attributes.Get(key).Str()) {
				if !yield(name) {
					return
				}
			}
		}
	}
}

func (s *sheet) isOwnAttribute(element, attribute string) (found bool) {
	s.ownAttributes(element, func(name string) bool {
		found = name == attribute || name == "*" && attribute != "id" && attribute != "lang"
		return !found
	})
	return found
}

// isMentioned reports whether some pattern tests an attribute, which makes it the layout's own.
// The built-in styles declare theirs, element by element.
func (s *sheet) isMentioned(attribute string) bool {
	mentions := func(selector rules.Selector) bool {
		if isBuiltin(selector.Pos) {
			return false
		}
		for _, after := range strings.Split(selector.Pattern.Text, "@")[1:] {
			if end := strings.IndexAny(after+" ", " =!<>]),|/"); after[:end] == attribute {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(s.declaredRules.Selectors, mentions) || slices.ContainsFunc(s.declaredStyles.Selectors, mentions)
}

// checkElement warns of an element that has no rule, unless a style gives it a look.
func (r *Run) checkElement(n *xmlsrc.Node, mode string) {
	// A style for every element, such as "*", says nothing of this one.
	styles := r.sheet.styles.Match(n, mode)
	for index, _ := styles.Next(&r.env); index >= 0; index, _ = styles.Next(&r.env) {
		if strings.Contains(r.sheet.declaredStyles.Selectors[index].Pattern.Text, n.LocalName()) {
			return
		}
	}
	key := report{message: "<" + n.Name()}
	if r.reported[key] {
		return
	}
	known := slices.AppendSeq(slices.Collect(r.sheet.rules.ElementNames()), r.sheet.styles.ElementNames())
	if slices.Contains(known, n.LocalName()) {
		r.reportOnce(key, diag.Warningf(n.Pos(), "<%s> does not belong in %s; its text is printed as it is", n.Name(), describe(n.Parent())))
		return
	}
	for _, v := range r.sheet.vocabularies {
		known = v.attributes.AppendKeys(known)
	}
	known = slices.DeleteFunc(known, func(name string) bool { return name == "*" || name == n.LocalName() })
	r.reportOnce(key, diag.Warningf(n.Pos(), "unknown element <%s>; its text is printed as it is", n.Name()).
		WithHint(diag.Suggest(n.LocalName(), slices.Values(known))))
}

// finishOfAttributes reads xml:lang in any document, and style properties and ids in a vocabulary.
func (r *Run) finishOfAttributes(n *xmlsrc.Node) (finish, error) {
	var f finish
	var settings []props.Setting
	for attribute := range n.Attributes() {
		name := attribute.Name()
		if name == "xml:id" {
			name = "id"
		}
		switch {
		case name == "xml:space" && attribute.Text() == "preserve":
			settings = append(settings, props.Setting{Name: "whiteSpace", Value: script.String("preserve")})
			continue
		case name == "xml:lang":
			name = "lang"
		case len(r.sheet.vocabularies) == 0 || r.sheet.isOwnAttribute(n.LocalName(), name):
			continue
		case name == "id":
			f.id = attribute.Text()
			continue
		case attribute.Prefix() != "" || strings.HasPrefix(name, "data-"):
			continue
		}
		if name = camelCase(name); props.IsLook(name) {
			settings = append(settings, props.Setting{Name: name, Value: script.String(attribute.Text())})
		} else if err := r.checkAttribute(n, attribute); err != nil {
			return f, err
		}
	}
	slices.SortFunc(settings, func(a, b props.Setting) int { return strings.Compare(a.Name, b.Name) })
	var err error
	f.look, err = r.program.looks.Of(settings)
	if fault, ok := errors.AsType[*props.Error](err); ok {
		d := diag.Errorf(n.Pos(), "%s", fault.Message).WithHint(fault.Hint)
		for attribute := range n.Attributes() {
			if camelCase(attribute.LocalName()) == fault.Name {
				d.Pos = attribute.Pos()
			}
		}
		return f, d
	}
	return f, err
}

// checkAttribute refuses a misspelling, and warns of an attribute that resembles nothing.
func (r *Run) checkAttribute(n, attribute *xmlsrc.Node) error {
	name := attribute.Name()
	key := report{message: "@" + n.Name() + " " + name}
	if r.reported[key] || r.sheet.isMentioned(name) {
		return nil
	}
	message := fmt.Sprintf("<%s> has no attribute %q", n.Name(), name)
	hint := diag.Suggest(name, func(yield func(string) bool) {
		r.sheet.ownAttributes(n.LocalName(), yield)
		for property := range props.LookNames() {
			yield(kebabCase(property))
		}
	})
	if hint != "" {
		return diag.Errorf(attribute.Pos(), "%s", message).WithHint(hint)
	}
	r.reportOnce(key, diag.Warningf(attribute.Pos(), "%s; it is ignored", message).WithHint("begin the names of your own attributes with data-"))
	return nil
}

// camelCase turns an attribute's name, such as margin-top, into a script's.
func camelCase(name string) string {
	head, tail, found := strings.Cut(name, "-")
	if !found || tail == "" {
		return name
	}
	return head + strings.ToUpper(tail[:1]) + camelCase(tail[1:])
}

func kebabCase(name string) string {
	i := strings.IndexFunc(name, func(c rune) bool { return 'A' <= c && c <= 'Z' })
	if i < 0 {
		return name
	}
	return name[:i] + "-" + kebabCase(strings.ToLower(name[i:i+1])+name[i+1:])
}
