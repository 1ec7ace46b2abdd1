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
	scopeCommand
	argumentCommand
	bareCommand
)

const logos = "TeX LaTeX KaTeX"

// knownName returns a command's name as this file spells it. KiTTy lets it begin with a capital.
func knownName(name string) string {
	if isAmong(name, logos) || name == "" {
		return name
	}
	for logo := range strings.FieldsSeq(logos) {
		if name == strings.ToLower(logo) {
			return logo
		}
	}
	return strings.ToLower(name[:1]) + name[1:]
}

func formOf(name string) commandForm {
	switch name = knownName(name); {
	case isAmong(name, "bigger smaller bold italic itaric underline color font footnote monotype sans raise lower url def"):
		return scopeCommand
	case isAmong(name, "ref pageref textref nameref label pack verb ruby arrow unicode char use deftext hspace vspace glue image inlineimage"):
		return argumentCommand
	case isAmong(name, logos), isAmong(name, "noindent apos copyright hs prime dprime lbrace rbrace forcebreak"):
		return bareCommand
	}
	return unknownCommand
}

// isLabelScope tells \label[name]{Title} from \label{name}.
func isLabelScope(c call) bool {
	return knownName(c.name) == "label" && c.options != "" && !strings.Contains(c.options, "=")
}

// options are the pairs in "a=1,b=2".
type options map[string]string

func optionsIn(text string) options {
	all, last := options{}, ""
	for part := range strings.SplitSeq(text, ",") {
		if key, value, ok := strings.Cut(part, "="); ok && scan.IsName(strings.TrimSpace(key)) {
			last = strings.TrimSpace(key)
			all[last] = strings.TrimSpace(value)
		} else if last == "caption" {
			all[last] += "," + part
		}
	}
	return all
}

// length knows the two ways of KiTTy's that layouts do not: the unit ex, and points without a unit.
func length(text string) string {
	const xHeight = 0.46
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return text + "pt"
	}
	if number, ok := strings.CutSuffix(text, "ex"); ok {
		if size, err := strconv.ParseFloat(number, 64); err == nil {
			return strconv.FormatFloat(size*xHeight, 'f', 3, 64) + "em"
		}
	}
	return text
}

// group is a command whose brace is open.
type group struct {
	name string
	node *node
}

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
	if formOf(c.name) != unknownCommand {
		c.name = knownName(c.name)
	}
	if !c.opens && formOf(c.name) != unknownCommand {
		r.standalone(c, pos)
		return
	}
	n := r.scope(c, pos)
	if c.name == "def" {
		r.definitions[cmp.Or(optionsIn(c.options)["name"], c.options)] = n
	} else {
		r.add(n)
	}
	if c.opens {
		r.push(n)
		r.run.groups = append(r.run.groups, &group{c.name, n})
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
		return element("span", pos, "raise", length(given["height"]))
	case "lower":
		return element("span", pos, "raise", strings.TrimPrefix("-"+length(cmp.Or(given["height"], "0")), "--"))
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
		if key, value, ok := strings.Cut(strings.TrimSpace(part), "="); ok && scan.IsName(key) && !strings.Contains(key, ":") {
			n.set("data-"+key, strings.TrimSpace(value))
		}
	}
	return n
}

func (r *reader) fontChange(given options, pos diag.Pos) *node {
	n := element("span", pos, "size", length(given["size"]), "font", strings.Replace(given["type"], "monotype", "monospace", 1))
	f, isLoaded := r.fonts[given["name"]]
	if n.set("font", given["name"]); isLoaded {
		n.set("font", f.family)
	}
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
	if heading := r.nearest("h1", "h2", "h3", "h4", "h5", "h6"); heading != nil {
		r.labels.add(name, heading)
	} else {
		r.labels.addPlace(name, n)
	}
	return n
}

func (r *reader) standalone(c call, pos diag.Pos) {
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
		r.add(r.asFigure(r.picture(c.argument, "", optionsIn(c.options), pos)))
	case "inlineimage":
		r.add(r.picture(c.argument, "", optionsIn(c.options), pos))
	case "hspace", "vspace":
		given := optionsIn(c.options)
		r.add(element("command", pos, "name", c.name, "options", length(cmp.Or(c.argument, given["width"], given["height"], c.options))))
	case "TeX", "LaTeX", "KaTeX":
		r.add(forLayout(c, pos).addText(c.name))
	case "glue":
		given := optionsIn(c.options)
		r.add(element("command", pos, "name", c.name,
			"data-width", length(given["width"]), "data-stretch", length(given["stretch"]), "data-shrink", length(given["shrink"])))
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

// characters returns what a command stands for, or "".
func characters(c call) (text string) {
	names := "apos=’ copyright=© prime=′ dprime=″ lbrace={ rbrace=}"
	switch c.name {
	case "arrow":
		c.name = c.argument
		names = "left=← up=↑ right=→ down=↓ left-right=↔ up-down=↕ left-up=↖ right-up=↗ right-down=↘ left-down=↙ right-and-left=⇄ " +
			"up-and-down=⇅ left-and-right=⇆ left-right-harpoon=⇋ right-left-harpoon=⇌ left-x=⇐ right-x=⇒ left-right-x=⇔"
	case "unicode", "char":
		for number := range strings.SplitSeq(c.argument, ",") {
			code, err := strconv.ParseInt(strings.TrimSpace(number), 0, 32)
			if err != nil || code < ' ' || !utf8.ValidRune(rune(code)) {
				return ""
			}
			text += string(rune(code))
		}
		return text
	}
	return lookUp(c.name, names)
}

// lookUp finds a name in a text of pairs, as in "a=1 b=2".
func lookUp(name, pairs string) string {
	_, rest, _ := strings.Cut(" "+pairs, " "+name+"=")
	value, _, _ := strings.Cut(rest, " ")
	return value
}

// ruby gives each character its own reading if bars part as many readings as there are characters.
func ruby(c call, pos diag.Pos) *node {
	readings, bases := strings.Split(c.options, "|"), strings.Split(c.argument, "")
	if len(readings) != len(bases) {
		readings, bases = []string{strings.Join(readings, "")}, []string{c.argument}
	}
	n := element("ruby", pos)
	for i, base := range bases {
		n.addText(base).add(element("rt", pos).addText(readings[i]))
	}
	return n
}
