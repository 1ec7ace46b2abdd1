package tex

import (
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Macros holds the definitions that last from one formula to the next. The zero value has none.
type Macros struct {
	byName map[string]*macro
	colors map[string]display.Color
	// revision counts the definitions that have outlasted their formula.
	revision int
	// scratch keeps its memory for the next formula.
	scratch parser
}

// macro does not change once it is defined.
type macro struct {
	// prefix must follow its name. ends has, for each parameter, the tokens that end the argument, if any do.
	prefix []token
	ends   [][]token
	// option, if hasOption, is the first argument when none is given in square brackets.
	option    []token
	hasOption bool
	body      []token
}

// shadowed is what a name meant before a definition that ends with its group.
type shadowed struct {
	name  string
	macro *macro
}

// mostTokens is how many tokens macros may read and supply in one formula, beyond some for each byte of it.
const (
	mostTokens    = 100_000
	tokensPerByte = 20
)

// spend counts the work of macros, which could otherwise go on for ever.
func (p *parser) spend(tokens int, at token) {
	p.spent += tokens + 1
	if p.spent > mostTokens+tokensPerByte*len(p.text) {
		p.fail(at, "look for a macro that uses itself",
			"macros expand to more than the limit of %d tokens here", mostTokens)
	}
}

// next returns the next token that is not a macro.
func (p *parser) next() token {
	for {
		if t := p.take(); t.name == "" || !p.expand(t) {
			return t
		}
	}
}

func (p *parser) nextNonSpace() token {
	for {
		if t := p.next(); t.char != ' ' {
			return t
		}
	}
}

func (p *parser) macroOf(t token) *macro {
	if t.isBuiltIn || t.name == "" {
		return nil
	}
	return p.macros.byName[t.name]
}

// expand replaces a macro, which has just been taken, with its meaning. It reports whether the token is one.
func (p *parser) expand(t token) bool {
	if m := p.macroOf(t); m != nil {
		p.substitute(m, t)
		return true
	}
	c := t.command
	switch {
	case c == nil:
		return false
	case c.macro != "":
		p.supply(c.macro, t)
	case c.expand != nil:
		p.spend(0, t)
		p.descend(t)
		c.expand(p, t)
		p.depth--
	default:
		return false
	}
	return true
}

// supply expands a built-in macro, which has as many parameters as its text uses.
func (p *parser) supply(text string, use token) {
	var m macro
	s := scanner{text: text}
	for s.at < len(text) {
		t := s.scan()
		t.isBuiltIn = true
		if t.char == '#' {
			t.parameter = uint8(s.scan().char - '0')
			m.ends = make([][]token, max(len(m.ends), int(t.parameter)))
		}
		m.body = append(m.body, t)
	}
	p.substitute(&m, use)
}

// substitute reads a macro's arguments, and makes its body with those in it the next tokens.
func (p *parser) substitute(m *macro, use token) {
	for _, wanted := range m.prefix {
		if !p.take().is(wanted) {
			p.fail(use, "", "%s must be followed by %s", use, wanted)
		}
	}
	arguments := make([][]token, len(m.ends))
	for i, end := range m.ends {
		switch {
		case i == 0 && m.hasOption:
			var isGiven bool
			arguments[i], isGiven = p.rawOption()
			if !isGiven {
				arguments[i] = slices.Clone(m.option)
				for j := range arguments[i] {
					arguments[i][j].at = use.at
				}
			}
		case len(end) > 0:
			arguments[i] = p.delimitedArgument(end, use)
		default:
			arguments[i] = p.rawArgument(use)
		}
	}
	p.spend(len(m.prefix)+len(m.option)+len(m.body), use)
	for _, t := range slices.Backward(m.body) {
		if t.parameter > 0 {
			p.spend(len(arguments[t.parameter-1]), use)
			p.putBack(arguments[t.parameter-1]...)
			continue
		}
		t.at = use.at
		t.isSupplied = true
		p.putBack(t)
	}
}

// delimitedArgument takes the tokens before some that end it. As in TeX, one that is a single group loses its braces.
func (p *parser) delimitedArgument(end []token, use token) (tokens []token) {
	groups := 0
	for {
		t := p.take()
		p.spend(len(end), use)
		tokens = append(tokens, t)
		switch t.char {
		case '{':
			tokens = append(tokens, p.restOfGroup(t)...)
			groups++
		case '}', endOfText:
			p.fail(use, "", "%s lacks the %s that ends its argument", use, end[0])
		}
		if length := len(tokens) - len(end); length >= 0 && slices.EqualFunc(tokens[length:], end, token.is) {
			if groups == 1 && length > 1 && tokens[0].char == '{' && tokens[length-1].char == '}' {
				return tokens[1 : length-1]
			}
			return tokens[:length]
		}
	}
}

// expandAll expands the macros in some tokens, except those that only stand for built-in commands.
func (p *parser) expandAll(tokens []token, of token) (expanded []token) {
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.name != "" }) {
		return tokens
	}
	p.putBack(token{char: endOfText, at: of.at})
	p.putBack(tokens...)
	for {
		switch t := p.take(); {
		case t.char == endOfText:
			return expanded
		case t.name == "noexpand":
			expanded = append(expanded, p.rawArgument(t)...)
		case t.name == "" || p.macroOf(t) == nil && t.command.isMacro() || !p.expand(t):
			expanded = append(expanded, t)
		}
	}
}

// define gives a name a meaning until the end of the group or, if the definition is global, for good.
func (p *parser) define(name string, m *macro) {
	if p.macros.byName == nil {
		p.macros.byName = map[string]*macro{}
	}
	if p.isGlobal || p.isPreamble {
		if p.global == nil {
			p.global = map[string]int{}
		}
		p.global[name] = len(p.shadowed)
		p.macros.revision++
	} else {
		p.shadowed = append(p.shadowed, shadowed{name, p.macros.byName[name]})
	}
	p.macros.byName[name] = m
	p.isGlobal = false
}

// forget ends the local definitions after the first few, except where a global one has replaced them.
func (p *parser) forget(keep int) {
	for i := len(p.shadowed) - 1; i >= keep; i-- {
		old := p.shadowed[i]
		if i < p.global[old.name] {
			p.global[old.name] = i
		} else {
			p.macros.byName[old.name] = old.macro
		}
	}
	p.shadowed = p.shadowed[:keep]
}

// definedName takes the command that is to be defined, with or without braces.
func (p *parser) definedName(by token) string {
	tokens := slices.DeleteFunc(p.rawArgument(by), func(t token) bool { return t.char == ' ' })
	if len(tokens) != 1 || tokens[0].name == "" {
		p.fail(by, "", `%s must be followed by the command to define, such as \name`, by)
	}
	return tokens[0].name
}

// withParameters marks the parameters in a macro's body.
func (p *parser) withParameters(tokens []token, count int) (body []token) {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.char == '#' && i+1 < len(tokens) {
			switch number := tokens[i+1].char - '0'; {
			case tokens[i+1].char == '#':
				i++
			case 1 <= number && int(number) <= count:
				t.parameter = uint8(number)
				i++
			case 1 <= number && number <= 9 && !isColor(tokens[i+1:]):
				p.fail(t, "", "the macro has no parameter #%d", number)
			}
		}
		body = append(body, t)
	}
	return body
}

// isColor reports whether tokens start with three or six hexadecimal digits that end a group.
// That is how #123 is told from a parameter.
func isColor(tokens []token) bool {
	isOther := func(t token) bool { return digitValue(t.char) >= 16 }
	length := slices.IndexFunc(tokens[:min(len(tokens), 7)], isOther)
	return (length == 3 || length == 6) && tokens[length].char == '}'
}

// def is \def, \gdef, \edef and \xdef.
func (p *parser) def(by token) {
	name := p.definedName(by)
	m := new(macro)
	t := p.take()
	for ; t.char != '{'; t = p.take() {
		switch last := len(m.ends) - 1; {
		case t.char == endOfText, t.char == '}':
			p.fail(by, "", `the definition of \%s has no body`, name)
		case t.char == '#':
			if number := p.take(); int(number.char-'1') != len(m.ends) || number.char > '9' {
				p.fail(t, "", "parameters must be numbered in order, from #1 to #9")
			}
			m.ends = append(m.ends, nil)
		case last < 0:
			m.prefix = append(m.prefix, t)
		default:
			m.ends[last] = append(m.ends[last], t)
		}
	}
	body := p.tokensUntil('}', t)
	if by.name == "edef" || by.name == "xdef" {
		body = p.expandAll(body, by)
	}
	m.body = p.withParameters(body, len(m.ends))
	p.isGlobal = p.isGlobal || by.name == "gdef" || by.name == "xdef"
	p.define(name, m)
}

// signature takes what LaTeX puts between a name and its body: [count] and [first argument].
func (p *parser) signature(by token) *macro {
	m := new(macro)
	if text := p.optionalWord(by); text != "" {
		count, err := strconv.Atoi(text)
		if err != nil || count < 0 || count > 9 {
			p.fail(by, "", "a macro has from 0 to 9 arguments, not %.20q", text)
		}
		m.ends = make([][]token, count)
		m.option, m.hasOption = p.rawOption()
	}
	m.body = p.withParameters(p.rawArgument(by), len(m.ends))
	return m
}

// newCommand lets a document replace any command, since it cannot know which are built in.
func (p *parser) newCommand(by token) {
	p.acceptNonSpace('*')
	name := p.definedName(by)
	m := p.signature(by)
	if by.name != "providecommand" || p.macros.byName[name] == nil && p.commands[name] == nil {
		p.define(name, m)
	}
}

// An environment of the document's own is two macros, with names that no command can have.
const beginPrefix, endPrefix = "begin ", "end "

func (p *parser) newEnvironment(by token) {
	name := p.word(by)
	p.define(beginPrefix+name, p.signature(by))
	p.define(endPrefix+name, &macro{body: p.rawArgument(by)})
}

// boundary expands \begin or \end. For a built-in environment it leaves a token named by both words.
func (p *parser) boundary(t token) {
	t.name += " " + p.word(t)
	t.command = p.commands[t.name]
	t.isBuiltIn = false
	p.putBack(t)
}

func (p *parser) declareOperator(by token) {
	operator := token{name: "operatorname", command: p.commands["operatorname"], isBuiltIn: true}
	if p.acceptNonSpace('*') {
		operator.name = "operatornamewithlimits"
	}
	name := p.definedName(by)
	body := slices.Concat([]token{operator, {char: '{'}}, p.rawArgument(by), []token{{char: '}'}})
	p.define(name, &macro{body: body})
}

// let is \let and \futurelet.
func (p *parser) let(by token) {
	name := p.definedName(by)
	var meaning token
	if by.name == "let" {
		p.acceptNonSpace('=')
		meaning = p.takeNonSpace()
	} else {
		first := p.take()
		meaning = p.take()
		p.putBack(first, meaning)
	}
	if meaning.char == endOfText {
		p.fail(by, "", "%s lacks an argument", by)
	}
	m := p.macroOf(meaning)
	if m == nil {
		meaning.isBuiltIn = true // It keeps the meaning that it has now.
		m = &macro{body: []token{meaning}}
	}
	p.define(name, m)
}

func (p *parser) expandAfter(token) {
	first := p.take()
	second := p.take()
	if !p.expand(second) {
		p.putBack(second)
	}
	p.putBack(first)
}

// either takes two arguments, and leaves the first if a test, which is made after them, holds.
func (p *parser) either(t token, test func() bool) {
	yes := p.rawArgument(t)
	no := p.rawArgument(t)
	if test() {
		p.putBack(yes...)
	} else {
		p.putBack(no...)
	}
}

func (p *parser) ifNextChar(t token) {
	wanted := p.rawArgument(t)
	p.either(t, func() bool {
		next := p.takeNonSpace()
		p.putBack(next)
		return len(wanted) == 1 && next.is(wanted[0])
	})
}
