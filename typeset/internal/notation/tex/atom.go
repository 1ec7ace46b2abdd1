package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// font is how characters are read at some place.
type font struct {
	// alphabet, if hasAlphabet, takes the place of each letter's usual one.
	alphabet            formula.Alphabet
	hasAlphabet, isBold bool
	// isName is for the name of an operator, in which a hyphen is no minus.
	isText, isName bool
	// text is the pattern for words that are read as text. Its own Text is empty.
	text formula.Text
}

// The characters that are read as if they were in a script.
const (
	superscripts = "⁺⁻⁼⁽⁾⁰¹²³⁴⁵⁶⁷⁸⁹ᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵝᵞᵟᵠᵡᶿ"
	subscripts   = "₊₋₌₍₎₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ"
)

// scriptSign returns ^ or _ for a character that is a script, and otherwise the character.
func scriptSign(c rune) rune {
	switch {
	case c < utf8.RuneSelf:
	case strings.ContainsRune(superscripts, c):
		return '^'
	case strings.ContainsRune(subscripts, c):
		return '_'
	}
	return c
}

func isPrime(c rune) bool { return c == '\'' || c == '’' || '′' <= c && c <= '‴' }

// atom reads a nucleus with its scripts.
func (p *parser) atom(t token) formula.Node {
	var s formula.Scripts
	if sign := scriptSign(t.char); sign == '^' || sign == '_' || isPrime(sign) {
		p.putBack(t) // It is a script without a nucleus.
	} else {
		s.Base = p.nucleus(t)
		if s.Base == nil {
			return nil
		}
	}
	s.Limits = p.limits
	p.limits = formula.Beside
	// Each combining mark wraps the nucleus once more, and so counts towards the limit on nesting.
	marks := 0
	for {
		t = token{}
		if !p.isPlainAhead() {
			t = p.nextNonSpace()
		}
		switch sign := scriptSign(t.char); {
		case t.name == "limits":
			s.Limits = formula.Stacked
		case t.name == "nolimits":
			s.Limits = formula.Beside
		case t.name == "displaylimits":
			s.Limits = formula.StackedInDisplay
		case sign == '_':
			s.Sub = p.script(s.Sub, t, "subscript")
		case sign == '^', isPrime(sign):
			s.Sup = p.script(s.Sup, t, "superscript")
		case t.char >= utf8.RuneSelf && unicode.Is(unicode.Mn, t.char):
			p.descend(t)
			marks++
			s.Base = marked(s.Base, t.char)
		default:
			if t != (token{}) {
				p.putBack(t)
			}
			p.depth -= marks
			if s.Sub == nil && s.Sup == nil {
				return s.Base
			}
			return new(s)
		}
	}
}

// isPlainAhead skips spaces and reports, more quickly than a token could, that no script follows.
func (p *parser) isPlainAhead() bool {
	if len(p.pending) > 0 {
		return false
	}
	p.skipWhile(isSpace)
	if p.at == len(p.text) {
		return true
	}
	c := p.text[p.at]
	return c < utf8.RuneSelf && c != '^' && c != '_' && c != '\'' && c != '\\' && c != '%'
}

// script reads a script, which is never nil. had is that which the nucleus has already.
func (p *parser) script(had formula.Node, t token, kind string) formula.Node {
	if had != nil {
		p.fail(t, "put braces round the first, or round both", "a second %s follows the first", kind)
	}
	var row formula.Row
	switch sign := scriptSign(t.char); {
	case isPrime(t.char):
		for ; isPrime(t.char); t = p.nextNonSpace() {
			// Both apostrophes have lower codes than the prime, which they stand for.
			row = append(row, &formula.Symbol{Text: string(max(t.char, '′'))})
		}
		if t.char == '^' {
			return append(row, p.field(t))
		}
	case sign != t.char:
		// A run of characters such as ²³ is read as their plain forms.
		for ; scriptSign(t.char) == sign && t.char != sign; t = p.take() {
			row = append(row, p.character(firstRune(norm.NFKD.String(string(t.char)))))
		}
	default:
		if body := p.field(t); body != nil {
			return body
		}
		return row
	}
	p.putBack(t)
	return row
}

func firstRune(text string) rune {
	c, _ := utf8.DecodeRuneInString(text)
	return c
}

// nucleus reads what a token begins. It is nil for what prints nothing, such as a definition.
func (p *parser) nucleus(t token) formula.Node {
	switch t.char {
	case '{':
		return p.ordinary(p.group(t, token{char: '}'}))
	case '~', '\u00a0':
		return p.wordSpace(t)
	case '#':
		p.fail(t, `write \# for the sign`, "# is outside the definition of a macro")
	case 0:
		// It is a command.
	default:
		return p.character(t.char)
	}
	c := t.command
	switch {
	case c == nil && endsList(t):
		p.stray(t)
	case c == nil:
		p.unknown(t)
	case c.symbol != nil:
		return p.symbol(c.symbol)
	case c.declare != nil:
		c.declare(p, t)
		return nil
	}
	p.descend(t)
	node := c.parse(p, t)
	p.depth--
	return node
}

// ordinary makes one atom of a group.
func (p *parser) ordinary(body formula.Node) formula.Node {
	switch n := body.(type) {
	case *formula.Symbol:
		if n.Class == formula.Ordinary {
			return n
		}
	case *formula.Text, *formula.Fraction, *formula.Radical, *formula.Accent, *formula.Table:
		return n
	}
	return &formula.Atom{Body: body}
}

func (p *parser) character(c rune) formula.Node {
	if p.font.isName && (c == '-' || c == '*') {
		return &formula.Symbol{Text: string(c)}
	}
	if c < utf8.RuneSelf {
		return p.symbol(&tables.ascii[c])
	}
	if unicode.IsSpace(c) {
		return &formula.Text{Text: string(c)}
	}
	// An accented Latin letter is set as the plain one under an accent, since the alphabets have only those.
	if parts := []rune(norm.NFD.String(string(c))); len(parts) > 1 && parts[0] < utf8.RuneSelf && unicode.IsLetter(c) {
		node := p.character(parts[0])
		for _, mark := range parts[1:] {
			node = marked(node, mark)
		}
		return node
	}
	return p.symbol(new(formula.SymbolOf(c)))
}

// marked puts a combining character on a node.
func marked(node formula.Node, mark rune) formula.Node {
	const over, under = 230, 220 // Unicode's combining classes
	class := norm.NFD.PropertiesString(string(mark)).CCC()
	if symbol, ok := node.(*formula.Symbol); ok && class != over && class != under {
		joined := *symbol
		joined.Text = norm.NFC.String(symbol.Text + string(mark))
		return &joined
	}
	return &formula.Accent{Base: node, Char: mark, Under: class == under}
}

// symbol returns a symbol, which it does not change, in the current font.
func (p *parser) symbol(s *formula.Symbol) formula.Node {
	if s.Large && !formula.IsIntegral(firstRune(s.Text)) {
		p.limits = formula.StackedInDisplay
	}
	if p.font.isText {
		return p.words(s.Text)
	}
	alphabet, isBold := s.Alphabet, p.font.isBold
	if p.font.hasAlphabet {
		// As in LaTeX, the alphabets leave small Greek letters slanted.
		if c := firstRune(s.Text); 'α' <= c && c <= 'ϵ' || c == '∂' {
			isBold = isBold || p.font.alphabet == formula.Bold
		} else {
			alphabet = p.font.alphabet
		}
	}
	if isBold {
		alphabet = alphabet.Emboldened()
	}
	if alphabet != s.Alphabet {
		s = new(*s)
		s.Alphabet = alphabet
	}
	return s
}

// joinLetters returns two nodes as one word, or nil if they are not letters of an alphabet for words.
func joinLetters(first, second formula.Node) formula.Node {
	const longestWord = 64
	a, isSymbol := first.(*formula.Symbol)
	b, isAlsoSymbol := second.(*formula.Symbol)
	if !isSymbol || !isAlsoSymbol || a.Alphabet != b.Alphabet || len(a.Text) > longestWord {
		return nil
	}
	if !isWordPart(a) || !isWordPart(b) {
		return nil
	}
	return &formula.Symbol{Text: a.Text + b.Text, Alphabet: a.Alphabet}
}

func isWordPart(s *formula.Symbol) bool {
	isScript := s.Alphabet == formula.Script || s.Alphabet == formula.Roundhand
	return s.Class == formula.Ordinary && isLetter(s.Text[0]) && !isScript
}

// not strikes out the next symbol.
func (p *parser) not(t token) formula.Node {
	const solidus = '\u0338'
	body := p.argument(t)
	if _, isSymbol := body.(*formula.Symbol); isSymbol {
		return marked(body, solidus)
	}
	struck := &formula.Enclosed{Body: body, Lines: formula.RisingStrike}
	return &formula.Atom{Class: formula.ClassOfNode(body), Body: struck}
}

// dots chooses low or centred dots by what follows, as amsmath does.
func (p *parser) dots(t token) {
	next := p.nextNonSpace()
	p.putBack(next)
	var symbol formula.Symbol
	if c := next.command; c != nil && c.symbol != nil {
		symbol = *c.symbol
	} else if next.char > 0 {
		symbol = formula.SymbolOf(next.char)
	}
	switch {
	case p.font.isText:
		p.supply(`\ldots`, t)
	case formula.IsIntegral(firstRune(symbol.Text)):
		p.supply(`\dotsi`, t)
	case symbol.Class == formula.Binary, symbol.Class == formula.Relation, symbol.Large, next.name == "not":
		p.supply(`\cdots`, t)
	default:
		p.supply(`\ldots`, t)
	}
}
