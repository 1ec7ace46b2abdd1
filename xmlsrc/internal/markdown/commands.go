package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// commandForm says what a command does with its braces.
type commandForm int

const (
	// unknownCommand may be a layout's own. Its braces hold Markdown, as a scopeCommand's do.
	unknownCommand commandForm = iota
	// scopeCommand has Markdown in its braces.
	scopeCommand
	// argumentCommand has plain text in its braces.
	argumentCommand
	// bareCommand needs no braces.
	bareCommand
)

var logos = []string{"TeX", "LaTeX", "KaTeX"}

// knownName returns a command's name as this file spells it. KiTTy lets it begin with a capital.
func knownName(name string) string {
	for _, logo := range logos {
		if name == logo || name == strings.ToLower(logo) {
			return logo
		}
	}
	if name == "" {
		return ""
	}
	return strings.ToLower(name[:1]) + name[1:]
}

func formOf(name string) commandForm {
	switch knownName(name) {
	case "bigger", "smaller", "bold", "italic", "itaric", "underline", "color", "font", "footnote",
		"monotype", "sans", "raise", "lower", "url", "def":
		return scopeCommand
	case "ref", "pageref", "textref", "nameref", "label", "pack", "verb", "ruby", "arrow", "unicode", "char",
		"use", "deftext", "hspace", "vspace", "glue", "image", "inlineimage":
		return argumentCommand
	case "TeX", "LaTeX", "KaTeX", "noindent", "apos", "copyright", "hs", "prime", "dprime", "lbrace", "rbrace",
		"forcebreak":
		return bareCommand
	}
	return unknownCommand
}

// options are the pairs in "a=1,b=2".
type options map[string]string

func optionsIn(text string) options {
	all := options{}
	lastKey := ""
	for part := range strings.SplitSeq(text, ",") {
		key, value, isPair := strings.Cut(part, "=")
		key = strings.TrimSpace(key)
		if isPair && scan.IsName(key) {
			all[key] = strings.TrimSpace(value)
			lastKey = key
		} else if lastKey == "caption" {
			// A caption may have commas of its own.
			all[lastKey] += "," + part
		}
	}
	return all
}

// asLength knows the two ways of KiTTy's that layouts do not: the unit ex, and points without a unit.
func asLength(text string) string {
	const xHeight = 0.46
	number, isEx := strings.CutSuffix(text, "ex")
	size, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil:
		return text
	case isEx:
		return strconv.FormatFloat(size*xHeight, 'f', 3, 64) + "em"
	}
	return text + "pt"
}

// group is a command whose brace is open.
type group struct {
	name string
	node *node
}

// closeGroup ends the innermost open brace, and reports whether it was a command's.
func (r *reader) closeGroup() bool {
	if len(r.run.groups) == 0 {
		return false
	}
	last := len(r.run.groups) - 1
	g := r.run.groups[last]
	r.run.groups = r.run.groups[:last]
	switch {
	case g == nil:
		return false
	case r.top() == g.node:
		r.open = r.open[:len(r.open)-1]
	case slices.Contains(r.open, g.node):
		r.warn(g.node.pos, `the brace of \%s closes inside other markup, so it ends with the paragraph`, g.name)
	}
	return true
}

func (r *reader) command(c call, pos diag.Pos) {
	isKnown := formOf(c.name) != unknownCommand
	if isKnown {
		c.name = knownName(c.name)
	}
	if isKnown && !c.opens {
		r.standalone(c, pos)
		return
	}
	n := r.scope(c, pos)
	if c.name == "def" {
		name := cmp.Or(optionsIn(c.options)["name"], c.options)
		r.definitions[name] = n
	} else {
		r.add(n)
	}
	if c.opens {
		r.push(n)
		r.run.groups = append(r.run.groups, &group{name: c.name, node: n})
	}
}

// scope returns the element that holds what is in a command's braces.
func (r *reader) scope(c call, pos diag.Pos) *node {
	given := optionsIn(c.options)
	switch c.name {
	case "bold":
		return element("strong", pos)
	case "italic", "itaric":
		return element("em", pos)
	case "underline":
		return element("u", pos)
	case "monotype":
		return element("code", pos)
	case "footnote":
		return element("footnote", pos)
	case "sans":
		return element("span", pos, "font", "sans-serif")
	case "bigger":
		return element("span", pos, "size", "1.1em")
	case "smaller":
		return element("span", pos, "size", "0.9em")
	case "color":
		return element("span", pos, "color", color(c.options))
	case "raise":
		return element("span", pos, "raise", asLength(given["height"]))
	case "lower":
		depth := asLength(cmp.Or(given["height"], "0"))
		return element("span", pos, "raise", strings.TrimPrefix("-"+depth, "--"))
	case "url":
		return element("a", pos, "href", strings.TrimPrefix(c.options, "url="))
	case "font":
		return r.fontChange(given, pos)
	case "label":
		return r.label(c.options, pos)
	case "def":
		return element("span", pos)
	}
	return forLayout(c, pos)
}

// forLayout leaves a command to a rule. Its options are also attributes, each with "data-" before it.
func forLayout(c call, pos diag.Pos) *node {
	n := element("command", pos, "name", c.name, "options", c.options)
	for part := range strings.SplitSeq(c.options, ",") {
		key, value, isPair := strings.Cut(strings.TrimSpace(part), "=")
		if isPair && isUnprefixedName(key) {
			n.set("data-"+key, strings.TrimSpace(value))
		}
	}
	return n
}

func (r *reader) fontChange(given options, pos diag.Pos) *node {
	generic := strings.Replace(given["type"], "monotype", "monospace", 1)
	f := r.fonts[given["name"]]
	n := element("span", pos, "size", asLength(given["size"]), "font", cmp.Or(f.family, given["name"], generic))
	if strings.Contains(f.shape, "bold") {
		n.set("weight", "bold")
	}
	if strings.Contains(f.shape, "italic") {
		n.set("slant", "italic")
	}
	return n
}

// label names the heading that is being read, or else a place in the text.
func (r *reader) label(name string, pos diag.Pos) *node {
	n := element("span", pos)
	if heading := r.nearest(headingNames...); heading != nil {
		r.labels.add(name, heading)
	} else {
		r.labels.addPlace(name, n)
	}
	return n
}

// standalone acts on a command that holds no Markdown.
func (r *reader) standalone(c call, pos diag.Pos) {
	given := optionsIn(c.options)
	switch c.name {
	case "noindent":
		if p := r.nearest("p"); p != nil {
			p.set("indent", "0")
		}
	case "forcebreak":
		r.add(element("br", pos))
	case "ref", "pageref", "textref", "nameref":
		r.add(r.labels.reference(c, pos))
	case "label":
		r.add(r.label(c.argument, pos))
	case "pack":
		r.add(element("span", pos, "white-space", "nowrap").addText(c.argument))
	case "verb":
		r.add(element("code", pos).addText(c.argument))
	case "ruby":
		r.add(ruby(c, pos))
	case "deftext":
		r.definitions[c.options] = element("span", pos).addText(c.argument)
	case "use":
		r.use(c.argument, pos)
	case "image":
		r.add(r.asFigure(r.picture(c.argument, "", given, pos)))
	case "inlineimage":
		r.add(r.picture(c.argument, "", given, pos))
	case "hspace", "vspace":
		size := cmp.Or(c.argument, given["width"], given["height"], c.options)
		r.add(element("command", pos, "name", c.name, "options", asLength(size)))
	case "TeX", "LaTeX", "KaTeX":
		r.add(forLayout(c, pos).addText(c.name))
	case "glue":
		glue := element("command", pos, "name", c.name)
		for _, name := range []string{"width", "stretch", "shrink"} {
			glue.set("data-"+name, asLength(given[name]))
		}
		r.add(glue)
	case "hs":
		r.add(forLayout(c, pos))
	default:
		if text := characters(c); text != "" {
			r.addText(text, pos)
		} else {
			r.warn(pos, `\%s means nothing with [%.40s] and {%.40s}`, c.name, c.options, c.argument)
			r.addText(c.argument, pos)
		}
	}
}

func (r *reader) use(name string, pos diag.Pos) {
	definition := r.definitions[name]
	if definition == nil || slices.Contains(r.open, definition) {
		r.warn(pos, `no \def before this has the name %.60q`, name)
		r.addText(name, pos)
		return
	}
	r.repeat(definition.size(), pos)
	r.top().add(definition.children...)
}

// namedText is a row of a small table.
type namedText struct{ name, text string }

// lookUp returns "" for a name that a table lacks.
func lookUp(table []namedText, name string) string {
	for _, row := range table {
		if row.name == name {
			return row.text
		}
	}
	return ""
}

var signs = []namedText{
	{"apos", "’"}, {"copyright", "©"}, {"prime", "′"}, {"dprime", "″"}, {"lbrace", "{"}, {"rbrace", "}"},
}

var arrows = []namedText{
	{"left", "←"}, {"up", "↑"}, {"right", "→"}, {"down", "↓"}, {"left-right", "↔"}, {"up-down", "↕"},
	{"left-up", "↖"}, {"right-up", "↗"}, {"right-down", "↘"}, {"left-down", "↙"},
	{"right-and-left", "⇄"}, {"up-and-down", "⇅"}, {"left-and-right", "⇆"},
	{"left-right-harpoon", "⇋"}, {"right-left-harpoon", "⇌"},
	{"left-x", "⇐"}, {"right-x", "⇒"}, {"left-right-x", "⇔"},
}

// characters returns what a command stands for, or "".
func characters(c call) string {
	switch c.name {
	case "arrow":
		return lookUp(arrows, c.argument)
	case "unicode", "char":
		return charactersNumbered(c.argument)
	}
	return lookUp(signs, c.name)
}

// charactersNumbered reads numbers with commas between them, and returns "" if any is not that of a character.
func charactersNumbered(numbers string) string {
	var text []rune
	for number := range strings.SplitSeq(numbers, ",") {
		code, err := strconv.ParseInt(strings.TrimSpace(number), 0, 32)
		if err != nil || code < ' ' || !utf8.ValidRune(rune(code)) {
			return ""
		}
		text = append(text, rune(code))
	}
	return string(text)
}

// ruby gives each character its own reading if bars part as many readings as there are characters.
func ruby(c call, pos diag.Pos) *node {
	readings := strings.Split(c.options, "|")
	bases := strings.Split(c.argument, "")
	if len(readings) != len(bases) {
		readings = []string{strings.Join(readings, "")}
		bases = []string{c.argument}
	}
	n := element("ruby", pos)
	for i, base := range bases {
		n.addText(base)
		n.add(element("rt", pos).addText(readings[i]))
	}
	return n
}
