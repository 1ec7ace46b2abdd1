package formula

import (
	"strings"
	"unicode"
)

// Class is the part that an atom plays, which decides the space round it.
type Class uint8

// TeX's classes.
const (
	Ordinary Class = iota
	Operator
	Binary
	Relation
	Opening
	Closing
	Punctuation
	Inner
)

const (
	binaries   = "+−±∓×÷·⋅∗∘∙∖∔∸∧∨∩∪≀⊌⊍⊎⊓⊔⊕⊖⊗⊘⊙⊚⊛⊜⊝⊞⊟⊠⊡⊺⊻⊼⊽⋄⋆⋇⋉⋊⋋⋌⋎⋏⋒⋓⌅⌆†‡•◯△▽◁▷◃▹⧵⅋"
	ordinaries = "∀∁∂∃∄∅∆∇∎∕√∛∜∞∟∠∡∢∿⊤⊥⊹⊾⊿⋮"
)

// ClassOf returns the class that a character has unless something says otherwise.
func ClassOf(c rune) Class {
	switch {
	case 'a' <= c && c <= 'z', '0' <= c && c <= '9', unicode.IsLetter(c):
		return Ordinary
	case c == ',', c == ';':
		return Punctuation
	case c == '!', c == '?', c == '⌝', c == '⌟', c == '⎱', unicode.Is(unicode.Pe, c):
		return Closing
	case c == '⌜', c == '⌞', c == '⎰', unicode.Is(unicode.Ps, c):
		return Opening
	case c == '…', '⋯' <= c && c <= '⋱':
		return Inner
	case IsIntegral(c), '∏' <= c && c <= '∑', '⋀' <= c && c <= '⋃', '⨀' <= c && c <= '⨊':
		return Operator
	case strings.ContainsRune(binaries, c), '⨢' <= c && c <= '⩥':
		return Binary
	case strings.ContainsRune(ordinaries, c):
		return Ordinary
	case strings.ContainsRune("=<>:⟂⌢⌣", c), '←' <= c && c <= '⋿', '⟰' <= c && c <= '⟿', '⤀' <= c && c <= '⥿', '⩦' <= c && c <= '⫿':
		return Relation
	}
	return Ordinary
}

// IsIntegral reports whether c is one of the large operators whose limits stay beside them.
func IsIntegral(c rune) bool { return '∫' <= c && c <= '∳' || '⨋' <= c && c <= '⨜' }

// Sign returns the character that mathematics prints for one that keyboards offer in its place.
func Sign(c rune) rune {
	switch c {
	case '-', '‐':
		return '−'
	case '*':
		return '∗'
	case '\'':
		return '′'
	case '·':
		return '⋅'
	case 'µ':
		return 'μ'
	case '\u2329', '\u3008':
		return '⟨'
	case '\u232a', '\u3009':
		return '⟩'
	}
	return c
}

// SymbolOf returns a character as it is set unless something says otherwise.
func SymbolOf(c rune) Symbol {
	c = Sign(c)
	class := ClassOf(c)
	return Symbol{Text: string(c), Class: class, Alphabet: Usual(c), Large: class == Operator}
}

// ClassOfNode returns the class of a node that is one sign, perhaps with scripts, and otherwise Ordinary.
func ClassOfNode(node Node) Class {
	switch n := node.(type) {
	case *Symbol:
		return n.Class
	case *Atom:
		return n.Class
	case *Scripts:
		return ClassOfNode(n.Base)
	case *Styled:
		return ClassOfNode(n.Body)
	}
	return Ordinary
}
