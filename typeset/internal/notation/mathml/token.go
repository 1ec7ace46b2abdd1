package mathml

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func isXMLSpace(c rune) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

func collapsed(text string) string {
	if !strings.ContainsFunc(text, isXMLSpace) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, isXMLSpace), " ")
}

// isInvisible is true of the operators for applying a function, multiplying and so on, and of a space without width.
func isInvisible(c rune) bool { return '\u2061' <= c && c <= '\u2064' || c == '\u200b' }

// tokenText returns what a token prints.
func (r *reader) tokenText(n *xmlsrc.Node) string {
	var text strings.Builder
	for child := range n.Children() {
		if child.LocalName() == "mglyph" {
			text.WriteString(r.element(child).(*formula.Text).Text)
		} else if kind := child.Kind(); kind == xmlsrc.TextNode || kind == xmlsrc.ElementNode {
			text.WriteString(child.Text())
		}
	}
	r.size += text.Len()
	return strings.Map(func(c rune) rune {
		if isInvisible(c) {
			return -1
		}
		return c
	}, text.String())
}

// symbolOf returns one character as it usually is, and several upright.
func symbolOf(text string) formula.Symbol {
	if c, size := utf8.DecodeRuneInString(text); size > 0 && size == len(text) {
		return formula.SymbolOf(c)
	}
	return formula.Symbol{Text: strings.Map(formula.Sign, text)}
}

func isFunction(name string) bool {
	if len(name) < 2 {
		return false // Most identifiers are one letter, and are spared the search.
	}
	return slices.Contains(formula.Functions, name) || slices.Contains(formula.FunctionsWithLimits, name)
}

// isApplied reports whether the sign for applying a function follows an element.
func isApplied(n *xmlsrc.Node) bool {
	next := n.NextSibling()
	for next != nil && next.Kind() != xmlsrc.ElementNode {
		next = next.NextSibling()
	}
	return next != nil && next.LocalName() == "mo" && collapsed(next.Text()) == "\u2061"
}

func (r *reader) identifier(n *xmlsrc.Node) formula.Node {
	symbol := symbolOf(collapsed(r.tokenText(n)))
	if symbol.Text == "" {
		return &formula.Atom{}
	}
	first, size := utf8.DecodeRuneInString(symbol.Text)
	isOne := size == len(symbol.Text)
	switch {
	case n.LocalName() == "mn":
		symbol.Alphabet = formula.Upright
	case isFunction(symbol.Text) || !isOne && isApplied(n):
		symbol.Class = formula.Operator
	case isOne && unicode.Is(unicode.Greek, first):
		symbol.Alphabet = formula.Italic // Unlike TeX, MathML slants the capitals too.
	}
	symbol.Alphabet = r.alphabet(n, symbol.Alphabet)
	return &symbol
}

func (r *reader) text(n *xmlsrc.Node) formula.Node {
	// Writers count on a space at either end, though MathML drops it.
	raw := r.tokenText(n)
	text := collapsed(raw)
	if text == "" && raw != "" || strings.HasPrefix(raw, " ") && !strings.Contains(raw, "\n") {
		text = " " + text
	}
	if text != " " && strings.HasSuffix(raw, " ") && !strings.Contains(raw, "\n") {
		text += " "
	}
	if n.LocalName() == "ms" {
		text = cmp.Or(attribute(n, "lquote"), `"`) + text + cmp.Or(attribute(n, "rquote"), `"`)
	}
	node := &formula.Text{Text: text}
	switch alphabet := r.alphabet(n, formula.Upright); alphabet {
	case formula.Upright:
	case formula.Bold:
		node.Bold = formula.On
	case formula.Italic:
		node.Italic = formula.On
	case formula.BoldItalic:
		node.Bold = formula.On
		node.Italic = formula.On
	case formula.Sans:
		node.Family = "sans-serif"
	case formula.Monospace:
		node.Family = "monospace"
	default:
		return &formula.Symbol{Text: text, Alphabet: alphabet}
	}
	return node
}

// fenceOf returns the form of a character that can grow.
func fenceOf(text string) string {
	switch text {
	case "∣":
		return "|"
	case "∥", "||":
		return "‖"
	case "<":
		return "⟨"
	case ">":
		return "⟩"
	}
	return text
}

func (r *reader) operator(n *xmlsrc.Node) formula.Node {
	symbol := symbolOf(collapsed(r.tokenText(n)))
	var node formula.Node
	if symbol.Text != "" {
		node = r.sign(n, symbol)
	} else if attribute(n, "separator") == "true" && !strings.ContainsFunc(n.Text(), isInvisible) {
		// This is what is left of LaTeXML's \quad once a publisher has trimmed it.
		return &formula.Space{Width: formula.Length{Em: 1}}
	}
	before, hasBefore := r.length(n, "lspace")
	after, hasAfter := r.length(n, "rspace")
	if _, isDelimiter := node.(*formula.Delimiter); !isDelimiter && (hasBefore || hasAfter) {
		// A sign that is given one space keeps its usual one on the other side.
		usual := usualSpace(symbol.Class)
		if !hasBefore {
			before = usual
		}
		if !hasAfter {
			after = usual
		}
		if symbol.Class == formula.Binary || symbol.Class == formula.Relation || symbol.Class == formula.Punctuation {
			node = &formula.Atom{Body: node}
		}
		if !isBase(n) {
			node = formula.Row{&formula.Space{Width: before}, node, &formula.Space{Width: after}}
		}
	}
	if attribute(n, "linebreak") == "newline" {
		return formula.Row{&formula.Break{Cost: formula.Always}, node}
	}
	return node
}

// usualSpace is what TeX puts on each side of a sign.
func usualSpace(class formula.Class) formula.Length {
	switch class {
	case formula.Binary:
		return formula.Mu(4)
	case formula.Relation:
		return formula.Mu(5)
	}
	return formula.Length{}
}

// isBase reports whether an element is a part of one with scripts.
func isBase(n *xmlsrc.Node) bool {
	if n.Parent() == nil {
		return false
	}
	switch n.Parent().LocalName() {
	case "msub", "msup", "msubsup", "munder", "mover", "munderover":
		return true
	}
	return false
}

// sign gives an operator its class, and makes a delimiter of one that is to grow.
func (r *reader) sign(n *xmlsrc.Node, symbol formula.Symbol) formula.Node {
	first, size := utf8.DecodeRuneInString(symbol.Text)
	isOne := size == len(symbol.Text)
	fence := fenceOf(symbol.Text)
	isBar := fence == "|" || fence == "‖"
	switch {
	case !isOne && unicode.IsLetter(first):
		symbol.Class = formula.Operator
	case !isOne && !isBar:
		last, _ := utf8.DecodeLastRuneInString(symbol.Text)
		symbol.Class = max(formula.ClassOf(first), formula.ClassOf(last))
	}
	form := attribute(n, "form")
	isFence := attribute(n, "fence") == "true"
	if isBar && form == "" && !isFence && isAtEnd(n) {
		isFence = true
		symbol.Class = formula.Ordinary
	}
	isBracket := symbol.Class == formula.Opening || symbol.Class == formula.Closing
	switch {
	case form == "prefix" && (isBar || isBracket || isFence):
		symbol.Class = formula.Opening
	case form == "postfix" && (isBar || isBracket || isFence):
		symbol.Class = formula.Closing
	case isBar && isFence, form == "prefix" && symbol.Class == formula.Binary:
		symbol.Class = formula.Ordinary
	}
	symbol.Alphabet = r.alphabet(n, formula.Upright)
	symbol.Large = isOne && r.flag(n, "largeop", symbol.Large)
	canGrow := isBar || isOne && (isBracket || isFence || strings.ContainsRune(`/\↑↓↕⇑⇓⇕`, first))
	if !canGrow || !r.flag(n, "stretchy", isBracket && first != '!' && first != '?' || isFence) {
		return &symbol
	}
	delimiter := &formula.Delimiter{Text: fence, Class: symbol.Class}
	if height, isGiven := r.length(n, "minsize"); isGiven && attribute(n, "maxsize") != "" {
		delimiter.Size = height.Times(0.96)
		return &formula.Atom{Class: symbol.Class, Body: delimiter}
	}
	return delimiter
}

// isAtEnd reports whether an element is the first or the last of several in a row that has its twin at the other end.
func isAtEnd(n *xmlsrc.Node) bool {
	if n.Parent() == nil {
		return false
	}
	end := func(from *xmlsrc.Node, step func(*xmlsrc.Node) *xmlsrc.Node) *xmlsrc.Node {
		for from.Kind() != xmlsrc.ElementNode {
			from = step(from)
		}
		return from
	}
	first := end(n.Parent().FirstChild(), (*xmlsrc.Node).NextSibling)
	last := end(n.Parent().LastChild(), (*xmlsrc.Node).PreviousSibling)
	if first == last || n != first && n != last {
		return false
	}
	return first.LocalName() == last.LocalName() && first.Text() == last.Text()
}

func (r *reader) space(n *xmlsrc.Node) formula.Node {
	width, _ := r.length(n, "width")
	row := formula.Row{&formula.Space{Width: width}}
	height, hasHeight := r.length(n, "height")
	depth, hasDepth := r.length(n, "depth")
	if hasHeight || hasDepth {
		row = append(row, &formula.Padded{Height: &formula.Extent{Plus: height}, Depth: &formula.Extent{Plus: depth}})
	}
	switch attribute(n, "linebreak") {
	case "newline", "indentingnewline":
		row = append(row, &formula.Break{Cost: formula.Always})
	case "goodbreak":
		row = append(row, &formula.Break{})
	case "nobreak":
		row = append(row, &formula.Break{Cost: formula.Never})
	}
	return row
}
