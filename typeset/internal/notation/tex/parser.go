// Package tex reads formulas in the notation of LaTeX and amsmath, as KaTeX does. It knows nothing of
// XML, scripts or fonts.
package tex

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// maxDepth is how far groups and arguments may nest.
const maxDepth = 400

type parser struct {
	scanner
	// pending holds tokens that come before the scanner's, the first one last.
	pending  []token
	commands map[string]*command
	depth    int

	macros   *Macros
	shadowed []shadowed
	// global has, for a name that was defined globally, how many of shadowed are older than that.
	global map[string]int
	// spent counts the tokens that macros have read and supplied.
	spent int
	// isGlobal is for the next definition, and isPreamble for all.
	isGlobal, isPreamble bool

	font font
	// limits is where the scripts of the nucleus that was read last belong.
	limits formula.Limits
	// open holds the nodes of the lists that are being read, the innermost last.
	open []formula.Node

	// isDisplay must be read through asksIfDisplay, which sets hasAsked.
	isDisplay, hasAsked bool
	isInLines           bool
	// line is the line of the display that is being read, and lines those before it.
	line  formula.Line
	lines []formula.Line
	links []formula.Link
}

// Parse reads a formula. Its error is an [*Error].
func Parse(text string, isDisplay bool, macros *Macros) (read formula.Reading, err error) {
	p := newParser(text, macros)
	defer p.finish(&err)
	p.isDisplay = isDisplay
	p.unwrap()
	root := p.formula()
	if isDisplay && len(p.lines) == 0 {
		p.lines = []formula.Line{p.line}
	}
	return formula.Reading{Root: root, Lines: p.lines, Links: p.links, Size: len(text) + p.spent}, nil
}

// Define reads definitions such as \newcommand, for all later formulas. Its error is an [*Error].
func (m *Macros) Define(text string) (err error) {
	p := newParser(text, m)
	defer p.finish(&err)
	p.isPreamble = true
	for t := p.nextNonSpace(); t.char != endOfText; t = p.nextNonSpace() {
		if t.char != '$' && p.nucleus(t) != nil {
			p.fail(t, `write definitions such as \newcommand{\R}{\mathbb{R}}`, "%s defines nothing", t)
		}
	}
	return nil
}

func newParser(text string, macros *Macros) *parser {
	p := &macros.scratch
	*p = parser{
		scanner: scanner{text: text}, macros: macros, commands: builtIn(),
		pending: p.pending[:0], open: p.open[:0],
	}
	return p
}

// unwrap leaves out what other formats keep round a formula: its dollar signs, or a whole LaTeX document.
func (p *parser) unwrap() {
	const begin, end = `\begin{document}`, `\end{document}`
	whole := p.text
	if preamble, rest, isWhole := strings.Cut(p.text, begin); isWhole {
		body, _, _ := strings.Cut(rest, end)
		// The preamble's definitions count, and its packages do not.
		p.text = preamble
		for t := p.take(); t.char != endOfText; t = p.take() {
			if t.command != nil && t.command.declare != nil {
				t.command.declare(p, t)
			}
		}
		p.at = len(preamble) + len(begin)
		p.text = whole[:p.at+len(body)]
	}
	p.skipWhile(isSpace)
	body := strings.TrimRight(p.text[p.at:], " \t\r\n")
	for _, ends := range [...][2]string{{"$$", "$$"}, {"$", "$"}, {`\[`, `\]`}, {`\(`, `\)`}} {
		if inner, ok := strings.CutPrefix(body, ends[0]); ok && strings.HasSuffix(inner, ends[1]) {
			p.text = p.text[:p.at+len(body)-len(ends[1])]
			p.at += len(ends[0])
			return
		}
	}
}

// finish ends the local definitions, and turns a fault into an error.
func (p *parser) finish(err *error) {
	p.forget(0)
	switch fault := recover().(type) {
	case nil:
	case *Error:
		*err = fault
	default:
		panic(fault)
	}
}

func (p *parser) descend(at token) {
	p.depth++
	if p.depth > maxDepth {
		p.fail(at, "", "the formula is nested more deeply than the limit of %d", maxDepth)
	}
}

// formula reads all of the text. A display with \\ in it has lines, as if it were in gather*.
func (p *parser) formula() formula.Node {
	var rows []formula.TableRow
	var gap formula.Length
	for {
		body, end := p.list()
		if len(p.lines) == 0 && (isRowEnd(end) || end.char == endOfText && rows != nil) && p.asksIfDisplay() {
			if body != nil || isRowEnd(end) {
				rows = append(rows, formula.TableRow{Cells: []formula.Cell{{Body: body}}, Gap: gap})
			}
			if isRowEnd(end) {
				gap = p.rowGap(end)
				gap.Em += jot
				continue
			}
			return &formula.Table{Rows: rows, Strut: strut, IsLines: true, IsAlignment: true}
		}
		if isRowEnd(end) {
			p.putBack(end)
			body = p.listWithBreaks(body, token{}, token{char: endOfText})
		} else if end.char != endOfText {
			p.stray(end)
		}
		if _, isTable := body.(*formula.Table); !isTable && len(p.lines) > 1 {
			p.fail(token{}, `inside a formula, write aligned or gathered`,
				"an environment whose lines are numbered must be all of its display")
		}
		return body
	}
}

func isRowEnd(t token) bool { return t.name == `\` || t.name == "cr" || t.name == "newline" }

func isInfix(t token) bool {
	switch t.name {
	case "over", "atop", "above", "choose", "brace", "brack":
		return true
	}
	return false
}

// endsList reports whether a token is for whatever holds the list to read.
func endsList(t token) bool {
	switch t.char {
	case endOfText, '}', '&', '$':
		return true
	case 0:
		return t.name == "right" || t.name == "middle" || t.name == "endgroup" || t.name == ")" ||
			isRowEnd(t) || isInfix(t) || strings.HasPrefix(t.name, endPrefix)
	}
	return false
}

// atoms reads as far as a token that ends a list, and returns that too.
func (p *parser) atoms() (formula.Node, token) {
	start := len(p.open)
	for {
		t := p.next()
		switch {
		case t.char == '$' && p.font.isText:
			p.add(p.mathInText(t, t), start)
		case endsList(t):
			return p.close(start), t
		case p.font.isText:
			p.addText(t, start)
		case t.char != ' ':
			p.add(p.atom(t), start)
		}
	}
}

// add appends a node to the list that began at start. Letters in a named alphabet join into words.
func (p *parser) add(node formula.Node, start int) {
	if node == nil {
		return
	}
	if last := len(p.open) - 1; p.font.hasAlphabet && last >= start {
		if word := joinLetters(p.open[last], node); word != nil {
			p.open[last] = word
			return
		}
	}
	p.open = append(p.open, node)
}

// close ends the list that began at start, and returns it as one node, or nil if it is empty.
func (p *parser) close(start int) (node formula.Node) {
	switch nodes := p.open[start:]; len(nodes) {
	case 0:
	case 1:
		node = nodes[0]
	default:
		node = formula.Row(slices.Clone(nodes))
	}
	p.open = p.open[:start]
	return node
}

// list is atoms, which may be the two halves of a fraction.
func (p *parser) list() (formula.Node, token) {
	body, end := p.atoms()
	if !isInfix(end) {
		return body, end
	}
	fraction := p.infix(end)
	below, last := p.atoms()
	if isInfix(last) {
		p.fail(last, "put one of the fractions in braces", "%s follows %s in the same group", last, end)
	}
	return fraction.of(body, below), last
}

// listWithBreaks reads as far as a closing token, after what has been read. In it \\ ends a line.
func (p *parser) listWithBreaks(before formula.Node, opener, closer token) formula.Node {
	start := len(p.open)
	p.add(before, start)
	for {
		body, end := p.list()
		p.add(body, len(p.open))
		switch {
		case end.is(closer):
			return p.close(start)
		case isRowEnd(end):
			p.rowGap(end)
			p.open = append(p.open, &formula.Break{Cost: formula.Always})
		case end.char == endOfText:
			p.fail(opener, "", "no %s closes this %s", closer, opener)
		default:
			p.stray(end)
		}
	}
}

// scope is what a group restores at its end.
type scope struct {
	font     font
	shadowed int
}

func (p *parser) enter(at token) scope {
	p.descend(at)
	return scope{p.font, len(p.shadowed)}
}

func (p *parser) leave(outer scope) {
	p.forget(outer.shadowed)
	p.font = outer.font
	p.limits = formula.Beside
	p.depth--
}

// group reads what is between an opening token, which has been taken, and a closing one.
func (p *parser) group(opener, closer token) formula.Node {
	outer := p.enter(opener)
	body := p.listWithBreaks(nil, opener, closer)
	p.leave(outer)
	return body
}

// rest reads what a switch such as \color applies to.
func (p *parser) rest(of token) formula.Node {
	p.descend(of)
	body, end := p.atoms()
	p.putBack(end)
	p.depth--
	return body
}

// argument reads a group or one token. A macro counts as one token.
func (p *parser) argument(of token) formula.Node {
	t := p.takeNonSpace()
	if t.char == '{' {
		return p.group(t, token{char: '}'})
	}
	if m := p.macroOf(t); m != nil && len(m.ends) == 0 || p.font.isText && !endsList(t) {
		p.putBackGroup([]token{t}, t)
	} else {
		p.putBack(t)
	}
	return p.field(of)
}

// field reads a group or one nucleus, once macros are expanded.
func (p *parser) field(of token) formula.Node {
	t := p.nextNonSpace()
	switch {
	case t.char == '{':
		return p.group(t, token{char: '}'})
	case endsList(t), t.char == '^', t.char == '_':
		p.fail(of, "", "%s lacks an argument", of)
	}
	outer := p.enter(t)
	node := p.nucleus(t)
	p.leave(outer)
	return node
}

// argumentIn reads an argument in another font.
func (p *parser) argumentIn(f font, of token) formula.Node {
	outer := p.font
	p.font = f
	body := p.argument(of)
	p.font = outer
	return body
}

// option reads what is between square brackets, if those come next.
func (p *parser) option(of token) formula.Node {
	tokens, isGiven := p.rawOption()
	if !isGiven {
		return nil
	}
	p.putBackGroup(tokens, of)
	return p.field(of)
}
