package csl

import "github.com/kitty-typeset/kitty/xmlsrc"

// nameOptions are the attributes of a name element, which it can inherit from its layout and its style.
type nameOptions struct {
	and, delimiter, listDelimiter             string
	delimiterBeforeEtAl, delimiterBeforeLast  string
	etAlMin, etAlUseFirst                     int
	etAlSubsequentMin, etAlSubsequentUseFirst int
	etAlUseLast                               bool
	form, inverted, sortSeparator             string
	// initializeWith follows each initial. It counts only if hasInitials, since it may be empty.
	initializeWith          string
	hasInitials, initialize bool
}

var defaultNameOptions = nameOptions{
	delimiter:           ", ",
	delimiterBeforeEtAl: "contextual",
	delimiterBeforeLast: "contextual",
	form:                "long",
	sortSeparator:       ", ",
	initialize:          true,
}

// nameSetting is an attribute that an element has. Those that it lacks are inherited.
type nameSetting func(*nameOptions)

func (o *nameOptions) apply(settings []nameSetting) {
	for _, set := range settings {
		set(o)
	}
}

// nameSettings reads a name element, or else one that it inherits from, where some attributes have longer names.
func (r *styleReader) nameSettings(n *xmlsrc.Node, isInherited bool) []nameSetting {
	var settings []nameSetting
	for a := range n.Attributes() {
		option := a.Name()
		if !isInherited && (option == "form" || option == "delimiter") {
			option = "name-" + option
		}
		if setting := r.nameSetting(n, a.Name(), option); setting != nil {
			settings = append(settings, setting)
		}
	}
	return settings
}

func (r *styleReader) nameSetting(n *xmlsrc.Node, name, option string) nameSetting {
	value := attribute(n, name)
	whenToDelimit := []string{"contextual", "after-inverted-name", "always", "never"}
	switch option {
	case "and":
		r.choice(n, name, "text", "symbol")
		return func(o *nameOptions) { o.and = value }
	case "name-delimiter":
		return func(o *nameOptions) { o.delimiter = value }
	case "names-delimiter":
		return func(o *nameOptions) { o.listDelimiter = value }
	case "delimiter-precedes-et-al":
		r.choice(n, name, whenToDelimit...)
		return func(o *nameOptions) { o.delimiterBeforeEtAl = value }
	case "delimiter-precedes-last":
		r.choice(n, name, whenToDelimit...)
		return func(o *nameOptions) { o.delimiterBeforeLast = value }
	case "et-al-min":
		count := r.count(n, name, 0)
		return func(o *nameOptions) { o.etAlMin = count }
	case "et-al-use-first", "names-use-first":
		count := r.count(n, name, 0)
		return func(o *nameOptions) { o.etAlUseFirst = count }
	case "names-min":
		return r.nameSetting(n, name, "et-al-min")
	case "et-al-subsequent-min":
		count := r.count(n, name, 0)
		return func(o *nameOptions) { o.etAlSubsequentMin = count }
	case "et-al-subsequent-use-first":
		count := r.count(n, name, 0)
		return func(o *nameOptions) { o.etAlSubsequentUseFirst = count }
	case "et-al-use-last", "names-use-last":
		isOn := r.flag(n, name)
		return func(o *nameOptions) { o.etAlUseLast = isOn }
	case "name-form":
		r.choice(n, name, "long", "short", "count")
		return func(o *nameOptions) { o.form = value }
	case "name-as-sort-order":
		r.choice(n, name, "first", "all")
		return func(o *nameOptions) { o.inverted = value }
	case "sort-separator":
		return func(o *nameOptions) { o.sortSeparator = value }
	case "initialize":
		isOn := r.flag(n, name)
		return func(o *nameOptions) { o.initialize = isOn }
	case "initialize-with":
		return func(o *nameOptions) {
			o.initializeWith = value
			o.hasInitials = true
		}
	}
	return nil
}
