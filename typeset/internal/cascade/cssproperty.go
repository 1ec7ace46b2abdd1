package cascade

import (
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// cssIndex is the properties as style sheets know them.
type cssIndex struct {
	byName map[string]*Property
	// longhands has those of each shorthand.
	longhands map[*Property][]*Property
	// all has the longhands that the property all sets.
	all     []*Property
	borders []*Property
}

var cssProperties = sync.OnceValue(func() *cssIndex {
	index := &cssIndex{byName: map[string]*Property{}, longhands: map[*Property][]*Property{}}
	every := slices.Collect(Properties())
	for i := range generatedProperties {
		every = append(every, &generatedProperties[i])
	}
	for i := range pagedProperties {
		every = append(every, &pagedProperties[i])
	}
	isShorthand := map[string]bool{}
	for _, p := range every {
		isShorthand[p.Shorthand] = true
	}
	for _, p := range every {
		index.byName[p.CSSName()] = p
		for _, alias := range p.CSSNames {
			index.byName[alias] = p
		}
		if isShorthand[p.Name] {
			continue
		}
		for whole := Find(p.Shorthand); whole != nil; whole = Find(whole.Shorthand) {
			index.longhands[whole] = append(index.longhands[whole], p)
		}
		if name := p.CSSName(); !p.IsOwn && name != "direction" && name != "unicode-bidi" {
			index.all = append(index.all, p)
		}
	}
	for _, side := range physicalSides {
		for _, aspect := range strokeAspects {
			index.borders = append(index.borders, index.byName["border-"+side+"-"+aspect])
		}
	}
	return index
})

// borderLonghands returns the width, the style and the colour of each side in turn.
func borderLonghands() []*Property { return cssProperties().borders }

// CSSName returns what a style sheet calls the property.
func (p *Property) CSSName() string {
	switch {
	case p.IsOwn:
		return "-kitty-" + KebabCase(p.Name)
	case len(p.CSSNames) > 0:
		return p.CSSNames[0]
	default:
		return KebabCase(p.Name)
	}
}

// findCSS returns the property that CSS calls something, or nil.
func findCSS(name string) *Property { return cssProperties().byName[name] }

// longhandsOf returns a shorthand's, or else the property alone.
func longhandsOf(p *Property) []*Property {
	if longhands := cssProperties().longhands[p]; longhands != nil {
		return longhands
	}
	return []*Property{p}
}

// setting is a property with a value that has no variables left in it, but is not yet computed.
type setting struct {
	// property is for text that runs from left to right, and mirrored for the other direction.
	// They differ for a logical property such as margin-inline-start.
	property, mirrored *Property
	value              []css.Token
	// keyword, unless it is empty, is one such as inherit, which takes the place of the value.
	keyword string
	// isLogical says that the property was named by the direction of the text, and not by a side of the page.
	isLogical bool
}

// reading is what a declaration of CSS comes to, whatever the element. One that is not valid has no settings.
type reading struct {
	settings []setting
	// isUnknown blames the name. Otherwise the value is at fault.
	isUnknown bool
}

type readingKey struct {
	name, value string
	isQuirky    bool
}

// longestReading keeps the memory small that outlives a document, whose values may hold whole pictures.
const longestReading = 256

// read splits a declaration into settings, and checks them.
func (c *Looks) read(key readingKey) *reading {
	if known, ok := c.readings.Load(key); ok {
		return known
	}
	// What is kept, here or in a style, must not hold on to a whole document.
	key.name = strings.Clone(key.name)
	key.value = strings.Clone(key.value)
	if len(key.name)+len(key.value) > longestReading {
		return newReading(key)
	}
	return c.readings.Store(key, newReading(key))
}

// SupportsCSS reports whether a declaration is one that would be applied.
func (c *Looks) SupportsCSS(name, value string) bool {
	if css.HasReference(value) {
		value = "unset"
	}
	return c.read(readingKey{name: name, value: value}).settings != nil
}

func newReading(key readingKey) *reading {
	name := standardName(key.name)
	value := css.Trim(css.Tokens(key.value))
	if key.isQuirky {
		value = withQuirks(name, value)
	}
	keyword := wideKeyword(value)
	whole, isShorthand := shorthandNamed(name)
	var settings []setting
	switch {
	case name == "all" && keyword != "":
		for _, p := range cssProperties().all {
			settings = append(settings, setting{property: p, mirrored: p, keyword: keyword})
		}
	case isShorthand && keyword != "":
		for _, longhand := range whole.longhands {
			settings = appendKeyword(settings, longhand, keyword)
		}
	case isShorthand:
		return readShorthand(whole, css.Solid(value))
	case findCSS(physicalName(name, false)) == nil:
		return &reading{isUnknown: true}
	case keyword != "":
		settings = appendKeyword(nil, name, keyword)
	case accepts(physicalName(name, false), value...):
		settings = []setting{settingOf(name, value)}
		settings = append(settings, alsoSet(name, value)...)
	}
	return &reading{settings: settings}
}

func readShorthand(whole shorthand, value []css.Token) *reading {
	values := whole.split(value)
	if len(value) == 0 || values == nil {
		return new(reading)
	}
	var settings []setting
	for i, name := range whole.longhands {
		switch {
		case i >= len(values) || len(values[i]) == 0:
			settings = appendKeyword(settings, name, "initial")
		case findCSS(physicalName(name, false)) == nil:
			// The rest of the shorthand still holds.
		case accepts(physicalName(name, false), values[i]...):
			settings = append(settings, settingOf(name, values[i]))
		default:
			return new(reading)
		}
	}
	return &reading{settings: settings}
}

func settingOf(name string, value []css.Token) setting {
	physical := physicalName(name, false)
	return setting{
		property: findCSS(physical), mirrored: findCSS(physicalName(name, true)), value: value, isLogical: physical != name,
	}
}

func appendKeyword(to []setting, name, keyword string) []setting {
	s := settingOf(name, nil)
	if s.property == nil {
		return to
	}
	mirrored := longhandsOf(s.mirrored)
	for i, longhand := range longhandsOf(s.property) {
		to = append(to, setting{property: longhand, mirrored: mirrored[i], keyword: keyword, isLogical: s.isLogical})
	}
	return to
}

// wideKeyword returns the value if it is one of the words that every property takes, and otherwise "".
func wideKeyword(value []css.Token) string {
	if len(value) == 1 && isWideKeyword(value[0]) {
		return value[0].Word()
	}
	return ""
}

func isWideKeyword(t css.Token) bool {
	return slices.Contains([]string{"inherit", "initial", "unset", "revert", "revert-layer"}, t.Word())
}

// accepts reports whether a property takes a value. That does not depend on the element, so any will do for a trial.
func accepts(name string, value ...css.Token) bool {
	p := findCSS(name)
	if p == nil || len(value) == 0 || len(value) > 1 && slices.ContainsFunc(value, isWideKeyword) {
		return false
	}
	work := computing{Computed: initialComputed(), parent: initialComputed(), viewport: css.UsualViewport}
	_, ok := work.compute(p, value, nil)
	return ok
}

// standardName returns a name without the prefix that browsers still allow it to have.
func standardName(name string) string {
	bare, isPrefixed := strings.CutPrefix(name, "-webkit-")
	if !isPrefixed || findCSS(name) != nil || strings.HasPrefix(bare, "-") {
		return name
	}
	if _, isShorthand := shorthandNamed(physicalName(bare, false)); isShorthand || findCSS(bare) != nil {
		return bare
	}
	// These are the first names of logical properties, which exported pages are full of.
	if box, side, _ := strings.Cut(bare, "-"); box == "margin" || box == "padding" {
		switch side {
		case "start", "end":
			return box + "-inline-" + side
		case "before":
			return box + "-top"
		case "after":
			return box + "-bottom"
		}
	}
	return name
}

// physicalName returns the property that a logical one stands for in level text, and any other name as it is.
func physicalName(name string, isRightToLeft bool) string {
	start, end := "left", "right"
	if isRightToLeft {
		start, end = end, start
	}
	for _, pair := range [...][2]string{
		{"inline-start", start}, {"inline-end", end}, {"block-start", "top"}, {"block-end", "bottom"},
		{"inline-size", "width"}, {"block-size", "height"},
		{"start-start", "top-" + start}, {"start-end", "top-" + end},
		{"end-start", "bottom-" + start}, {"end-end", "bottom-" + end},
		{"overflow-inline", "overflow-x"}, {"overflow-block", "overflow-y"},
	} {
		if strings.Contains(name, pair[0]) {
			return strings.TrimPrefix(strings.Replace(name, pair[0], pair[1], 1), "inset-")
		}
	}
	return name
}

// withQuirks gives units to plain numbers, and a # to colours, as browsers do in pages without a modern doctype.
func withQuirks(name string, value []css.Token) []css.Token {
	if strings.HasSuffix(name, "color") && len(value) == 1 {
		text := css.Write(value...)
		if value[0].Kind == css.Number || value[0].Kind == css.Dimension {
			text = strings.Repeat("0", max(0, 6-len(text))) + text
		}
		if _, ok := css.ParseColor("#" + text); ok && (len(text) == 3 || len(text) == 6) {
			return []css.Token{{Kind: css.Hash, Text: text}}
		}
	}
	takesPixels := strings.HasSuffix(name, "width") || strings.HasPrefix(name, "margin") ||
		strings.HasPrefix(name, "padding") || slices.Contains([]string{
		"height", "min-height", "max-height", "top", "right", "bottom", "left", "font-size", "text-indent",
		"letter-spacing", "word-spacing", "border-spacing", "vertical-align", "background-position",
	}, name)
	for i := range value {
		if takesPixels && value[i].Kind == css.Number {
			value[i].Kind = css.Dimension
			value[i].Text = "px"
		}
	}
	return value
}
