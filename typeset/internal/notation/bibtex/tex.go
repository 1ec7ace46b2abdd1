package bibtex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

const texSpace = " \t\n"

// texReader reads one group of a field.
type texReader struct {
	value
	// rest is what has not been read of the text.
	rest  string
	depth int
	out   rich.Builder
}

// readTeX turns the TeX of a field into text. Characters that TeX would refuse, such as a bare &, are kept.
func readTeX(v value) rich.Text { return readGroup(v, 0).TrimSpace() }

func readGroup(v value, depth int) rich.Text {
	if depth == rich.MaxDepth {
		return rich.Text{{Kind: rich.Unknown, Text: "{", Pos: v.pos}}
	}
	r := texReader{value: v, rest: v.text, depth: depth}
	for r.rest != "" {
		r.readNext()
	}
	return r.out.Text()
}

func (r *texReader) offset() int { return len(r.text) - len(r.rest) }

func (r *texReader) take(prefix string) bool {
	var isThere bool
	r.rest, isThere = strings.CutPrefix(r.rest, prefix)
	return isThere
}

func (r *texReader) readNext() {
	switch {
	case strings.IndexByte(texSpace, r.rest[0]) >= 0:
		r.rest = strings.TrimLeft(r.rest, texSpace)
		r.writeSpace()
	case r.rest[0] == '{':
		// Braces protect capitals, but not those round an accent or a command such as {\em …}.
		isSpecial := strings.HasPrefix(r.rest, `{\`) && !takesText(r.rest[2:])
		text := r.argument()
		if !isSpecial {
			text = text.Marked(rich.KeepCase)
		}
		r.out.Add(text)
	case r.take("$"):
		// A dollar that is never closed is money.
		if !r.readMath("$") {
			r.out.Write("$")
		}
	case r.take(`\(`):
		if !r.readMath(`\)`) {
			r.out.Add(rich.Text{{Kind: rich.Unknown, Text: `\(`, Pos: r.at(r.offset() - 2)}})
			r.rest = ""
		}
	case r.take(`\`):
		r.readCommand()
	case r.take("}"):
	case r.take("~"):
		r.out.Write("\u00a0")
	case r.take("---"):
		r.out.Write("—")
	case r.take("--"):
		r.out.Write("–")
	case r.take("``"):
		r.out.Begin(rich.Quoted, "“", `"`)
	case r.take("''"):
		r.writeCharacter('”')
	case r.take("`"):
		r.writeCharacter('‘')
	default:
		c, size := utf8.DecodeRuneInString(r.rest)
		r.rest = r.rest[size:]
		r.writeCharacter(c)
	}
}

func (r *texReader) writeSpace() {
	if r.out.Last() != ' ' {
		r.out.Write(" ")
	}
}

func (r *texReader) writeCharacter(c rune) {
	next, _ := utf8.DecodeRuneInString(r.rest)
	r.out.WriteQuoting(c, next)
}

// cutCommand takes the name that follows a backslash. Spaces after a word belong to it.
func cutCommand(text string) (name, rest string) {
	rest = strings.TrimLeftFunc(text, func(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) })
	if len(rest) < len(text) {
		return text[:len(text)-len(rest)], strings.TrimLeft(rest, texSpace)
	}
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], text[size:]
}

// cutArgument takes a group without its braces, or else a command or a character.
func cutArgument(text string) (argument, rest string) {
	text = strings.TrimLeft(text, texSpace)
	if strings.HasPrefix(text, `\`) {
		_, rest = cutCommand(text[1:])
		return text[:len(text)-len(rest)], rest
	}
	if !strings.HasPrefix(text, "{") {
		_, size := utf8.DecodeRuneInString(text)
		return text[:size], text[size:]
	}
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return text[1:i], text[i+1:]
		}
	}
	return text[1:], ""
}

func (r *texReader) rawArgument() value {
	r.rest = strings.TrimLeft(r.rest, texSpace)
	start := r.offset()
	if strings.HasPrefix(r.rest, "{") {
		start++
	}
	var argument string
	argument, r.rest = cutArgument(r.rest)
	return r.slice(start, start+len(argument))
}

func (r *texReader) argument() rich.Text { return readGroup(r.rawArgument(), r.depth+1) }

func (r *texReader) readMath(closer string) (isClosed bool) {
	formula, rest, isClosed := strings.Cut(r.rest, closer)
	if isClosed {
		r.addMath(r.slice(r.offset(), r.offset()+len(formula)))
		r.rest = rest
	}
	return isClosed
}

// addMath sets the 2 of H$_2$O in the font of the text.
func (r *texReader) addMath(v value) {
	formula := strings.TrimSpace(v.text)
	if formula == "" {
		return
	}
	script, rest := cutArgument(formula[1:])
	isDigits := script != "" && rest == "" && strings.Trim(script, "0123456789") == ""
	switch {
	case isDigits && formula[0] == '_':
		r.out.Add(rich.Of(script).Marked(rich.Subscript))
	case isDigits && formula[0] == '^':
		r.out.Add(rich.Of(script).Marked(rich.Superscript))
	default:
		r.out.Add(rich.Text{{Kind: rich.Math, Text: v.text, Pos: v.pos}})
	}
}

func (r *texReader) readCommand() {
	pos := r.at(r.offset() - 1)
	var name string
	name, r.rest = cutCommand(r.rest)
	table := commands()
	if symbol, isSymbol := table.symbols[name]; isSymbol {
		if symbol == " " {
			r.writeSpace()
		} else {
			r.out.Write(symbol)
		}
	} else if accent, isAccent := table.accents[name]; isAccent {
		r.out.Write(accent.over(r.argument().String()))
	} else if mark, isFormat := table.formats[name]; isFormat {
		r.take("*")
		text := r.argument()
		if mark != rich.KeepCase {
			text = text.Marked(rich.KeepCase)
		}
		r.out.Add(text.Marked(mark))
	} else if mark, isDeclaration := table.declarations[name]; isDeclaration {
		text := readGroup(r.slice(r.offset(), len(r.text)), r.depth+1)
		r.out.Add(text.Marked(rich.KeepCase).Marked(mark))
		r.rest = ""
	} else if read, isSpecial := table.specials[name]; isSpecial {
		read(r)
	} else {
		r.out.Add(rich.Text{{Kind: rich.Unknown, Text: `\` + name, Pos: pos}})
	}
}

// accent has the combining character, and what is printed over nothing.
type accent struct{ combining, alone string }

func (a accent) over(letters string) string {
	first, size := utf8.DecodeRuneInString(letters)
	switch first {
	case utf8.RuneError:
		return a.alone
	case 'ı':
		first = 'i'
	case 'ȷ':
		first = 'j'
	}
	return norm.NFC.String(string(first) + a.combining + letters[size:])
}

// verbatim returns an address without the escapes that exporters put in for LaTeX's sake.
func verbatim(text string) string {
	text = strings.TrimSpace(text)
	if inner, isWrapped := strings.CutPrefix(text, `\url`); isWrapped {
		text, _ = cutArgument(inner)
	}
	return addressEscapes.Replace(text)
}

var addressEscapes = strings.NewReplacer(
	`\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", `\$`, "$", `\~`, "~",
	`\textasciitilde`, "~", `\textunderscore`, "_", `\textless`, "<", `\textgreater`, ">",
	"{", "", "}", "", "\n", "", "\t", "",
)
