package bind

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Treatment is what the layout did with an element in one mode.
type Treatment struct {
	Element *xmlsrc.Node
	Mode    string
	// IsApplied is false if another element's rule only took its styles, with styled.
	IsApplied bool
	// IsHidden says that display: none kept its rule from running.
	IsHidden bool
	// Rules are those that match, the winner first.
	Rules []Origin
	// Styles are the parameters, attributes and styles that go on it, the strongest first.
	Styles []Origin
}

// Subject names the element as a message would.
func (t Treatment) Subject() string {
	if t.Element.Kind() == xmlsrc.RootNode {
		return "the document"
	}
	return "<" + t.Element.Name() + ">"
}

// Origin is a rule, a style, an attribute or a parameter.
type Origin struct {
	// Kind is one of those four words, and Name is the pattern or the name.
	Kind, Name string
	Pos        diag.Pos
	// HasRun is for a rule: the winner, or one that next reached.
	HasRun bool
	// Properties are, for a rule, those that it gave to the one thing that it returned.
	Properties []Property

	index int
}

// Property is a style or box property, with its value as a script would write it.
type Property struct {
	Name, Value string
	// IsInherited says that it holds within the element too, and IsOverridden that something stronger sets it again.
	IsInherited, IsOverridden bool
}

// Trace records how some elements are treated.
type Trace map[*xmlsrc.Node][]*Treatment

func (t Trace) find(n *xmlsrc.Node, mode string) *Treatment {
	for _, treatment := range t[n] {
		if treatment.Mode == mode {
			return treatment
		}
	}
	return nil
}

// trace notes what matches a node that is being applied or styled, if it is one of those to be traced.
// Matching was done before without error.
func (r *Run) trace(n *xmlsrc.Node, mode string, f finish, isApplied bool) {
	earlier, isTraced := r.job.Trace[n]
	if old := r.job.Trace.find(n, mode); !isTraced || old != nil && (old.IsApplied || !isApplied) {
		return
	}
	t := &Treatment{Element: n, Mode: mode, IsApplied: isApplied, IsHidden: f.look != nil && f.look.Display == props.Hidden}
	r.job.Trace[n] = append(slices.DeleteFunc(earlier, func(t *Treatment) bool { return t.Mode == mode }), t)

	for matches := r.sheet.rules.Match(n, mode); isApplied; {
		index, err := matches.Next(&r.env)
		if index < 0 || err != nil {
			break
		}
		selector := &r.sheet.declaredRules.Selectors[index]
		t.Rules = append(t.Rules, Origin{Kind: "rule", Name: selector.Pattern.Text, Pos: selector.Pos, index: index})
	}
	if n == r.outermost {
		given, _ := r.lookOfParams()
		for _, p := range propertiesOf(given) {
			t.Styles = append(t.Styles, Origin{Kind: "parameter", Name: kebabCase(p.Name), Properties: []Property{p}})
		}
	}
	own, _ := r.finishOfAttributes(n)
	for attribute := range n.Attributes() {
		isOther := func(p Property) bool { return p.Name != camelCase(attribute.LocalName()) }
		t.Styles = append(t.Styles, Origin{Kind: "attribute", Name: attribute.Name(), Pos: attribute.Pos(), Properties: slices.DeleteFunc(propertiesOf(own.look), isOther)})
	}
	withModeless := len(t.Rules) == 0 || r.sheet.declaredRules.Selectors[t.Rules[0].index].Mode == ""
	_ = r.eachStyle(n, mode, withModeless, func(index int) {
		selector := &r.sheet.declaredStyles.Selectors[index]
		t.Styles = append(t.Styles, Origin{Kind: "style", Name: selector.Pattern.Text, Pos: selector.Pos, Properties: propertiesOf(r.sheet.looks[index])})
	})
}

// traceRule notes that a rule has run for the current node. It has made nothing if it failed.
func (r *Run) traceRule(index int, made *piece) {
	t := r.job.Trace.find(r.at.node, r.at.mode)
	for i := 0; t != nil && i < len(t.Rules); i++ {
		if rule := &t.Rules[i]; rule.index == index {
			// What is finished already has the styles mixed in.
			if rule.HasRun = true; made != nil && made.isOpen && !r.at.isFinished {
				rule.Properties = propertiesOf(made.look)
			}
		}
	}
}

func propertiesOf(look *props.Look) (all []Property) {
	for _, s := range look.Settings() {
		value := fmt.Sprint(s.Value.Truthy())
		if s.Value.Kind() == script.KindString {
			value = strconv.Quote(s.Value.Str())
		} else if s.Value.IsNumber() {
			value = fmt.Sprint(s.Value.Double())
		}
		all = append(all, Property{Name: s.Name, Value: value, IsInherited: props.IsInherited(s.Name)})
	}
	return all
}
