package dispatch

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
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

// Origin is a rule, a style, an attribute, a parameter or a rule of CSS.
type Origin struct {
	// Kind is one of the first four words, or css. Name is the pattern, the name or the selector.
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

	// The rest is for a declaration of CSS, whose name and value are as it writes them.
	Pos diag.Pos
	// IsRefused says that it is wrong or is not supported.
	IsRefused, IsImportant bool
	// Decides has the scripts' names of the properties for which no other CSS is stronger.
	Decides []string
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

// tracer fills in a trace.
type tracer struct {
	trace     Trace
	styler    *styler
	outermost *xmlsrc.Node
	// ofParams is the look that parameters give to the outermost element.
	ofParams *cascade.Look
}

// noteElement records what matches a node that is being applied or styled, if it is one of those to be traced.
// All of the matching has been done before, without error.
func (t *tracer) noteElement(place Place, style elementStyle, isApplied bool) {
	n := place.node
	earlier, isTraced := t.trace[n]
	if !isTraced {
		return
	}
	// Being applied says more than being styled, and so replaces it.
	if old := t.trace.find(n, place.mode); old != nil && (old.IsApplied || !isApplied) {
		return
	}
	treatment := &Treatment{Element: n, Mode: place.mode, IsApplied: isApplied, IsHidden: style.look.IsHidden()}
	earlier = slices.DeleteFunc(earlier, func(old *Treatment) bool { return old.Mode == place.mode })
	t.trace[n] = append(earlier, treatment)

	winner := noRule
	if isApplied {
		treatment.Rules = t.rulesOf(place)
	}
	if len(treatment.Rules) > 0 {
		winner = treatment.Rules[0].index
	}
	treatment.Styles = slices.Concat(t.paramsOf(n), t.attributesOf(n), t.stylesOf(place, winner))
	if style.css == nil {
		return
	}
	if t.styler.isStyledPage() {
		treatment.Styles = append(treatment.Styles, t.cssOf(n)...)
	} else {
		treatment.Styles = append(t.cssOf(n), treatment.Styles...)
	}
}

// cssOf returns the rules of CSS for an element, the strongest first. The important declarations of one stand apart.
func (t *tracer) cssOf(n *xmlsrc.Node) (origins []Origin) {
	own, ofPseudoElements := t.styler.sheets.Explain(n)
	var last *cascade.Matched
	for i, d := range slices.Concat(own, ofPseudoElements) {
		if d.From != last {
			origins = append(origins, cssOrigin(d.From))
			last = d.From
		}
		p := Property{Name: d.Name, Value: d.Value, Pos: d.Pos, IsRefused: d.IsRefused, IsImportant: d.IsImportant}
		p.IsOverridden = len(d.Decides) == 0 && !d.IsRefused
		if i < len(own) {
			p.Decides = d.Decides
			p.IsInherited = d.IsInherited
		}
		origin := &origins[len(origins)-1]
		origin.Properties = append(origin.Properties, p)
	}
	for _, origin := range origins {
		slices.Reverse(origin.Properties) // That is the order in which they were written.
	}
	return origins
}

func cssOrigin(matched *cascade.Matched) Origin {
	origin := Origin{Kind: "css", Name: matched.Selector, Pos: matched.Pos}
	if matched.IsAttached {
		origin.Name = "style attribute"
	} else if matched.Origin == cascade.HintOrigin {
		origin.Name = "presentational attributes"
	}
	return origin
}

func (t *tracer) rulesOf(place Place) (origins []Origin) {
	book := t.styler.book
	matches := book.table.Match(place.node, place.mode)
	for {
		index, _ := book.nextRule(&matches)
		if index == noRule {
			return origins
		}
		selector := &book.declared.Selectors[index]
		origins = append(origins, Origin{Kind: "rule", Name: selector.Pattern.Text, Pos: selector.Pos, index: index})
	}
}

func (t *tracer) paramsOf(n *xmlsrc.Node) (origins []Origin) {
	if n != t.outermost {
		return nil
	}
	for _, p := range propertiesOf(t.ofParams) {
		origins = append(origins, Origin{Kind: "parameter", Name: cascade.KebabCase(p.Name), Properties: []Property{p}})
	}
	return origins
}

func (t *tracer) attributesOf(n *xmlsrc.Node) (origins []Origin) {
	own, _ := t.styler.fromAttributes(n)
	for attribute := range n.Attributes() {
		isOther := func(p Property) bool { return p.Name != cascade.CamelCase(attribute.LocalName()) }
		origin := Origin{Kind: "attribute", Name: attribute.Name(), Pos: attribute.Pos()}
		origin.Properties = slices.DeleteFunc(propertiesOf(own.look), isOther)
		origins = append(origins, origin)
	}
	return origins
}

func (t *tracer) stylesOf(place Place, rule int) (origins []Origin) {
	book := t.styler.book
	_ = book.styles.Each(book.styleQuery(place, rule), &book.env, func(s *rules.Selector, look *cascade.Look) {
		origin := Origin{Kind: "style", Name: s.Pattern.Text, Pos: s.Pos, Properties: propertiesOf(look)}
		origins = append(origins, origin)
	})
	return origins
}

// noteRule records that a rule has run. It has made nothing if it failed.
func (t *tracer) noteRule(at *frame, index int, made *fragment.Fragment) {
	treatment := t.trace.find(at.node, at.mode)
	if treatment == nil {
		return
	}
	for i := range treatment.Rules {
		rule := &treatment.Rules[i]
		if rule.index != index {
			continue
		}
		rule.HasRun = true
		// What is styled already has the styles mixed in.
		if made != nil && made.IsOpen && !at.isStyled {
			rule.Properties = propertiesOf(made.Look)
		}
	}
}

func propertiesOf(look *cascade.Look) (all []Property) {
	for _, d := range look.Declarations() {
		isInherited := cascade.Find(d.Name).IsInherited()
		all = append(all, Property{Name: d.Name, Value: d.Value.String(), IsInherited: isInherited})
	}
	return all
}
