package htmltemplate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// This file keeps data that is put into a style attribute within one value.

// stylePart is a stretch of a style attribute.
type stylePart struct {
	kind   stylePartKind
	pieces []piece
}

type stylePartKind uint8

const (
	bareStyle stylePartKind = iota
	// The pieces of these two are the content of a string or of a url(), without its escapes.
	styleString
	styleAddress
)

// fieldMark stands for a field while the attribute is read as CSS. It is no character, so no page has it.
const fieldMark = "\uFDD0"

// style cuts an attribute at the strings and addresses that have fields, and notes the addresses that have none.
func (c *compiler) style(p *pattern) (parts []stylePart) {
	text := p.node.Text()
	var fields []*field
	if p.pieces != nil {
		var marked strings.Builder
		for _, piece := range p.pieces {
			marked.WriteString(strings.ReplaceAll(piece.text, fieldMark, ""))
			if piece.field != nil {
				marked.WriteString(fieldMark)
				fields = append(fields, piece.field)
			}
		}
		text = marked.String()
	}
	add := func(kind stylePartKind, marked string) {
		part := stylePart{kind: kind}
		for i, literal := range strings.Split(marked, fieldMark) {
			if i > 0 && len(fields) > 0 {
				part.pieces = append(part.pieces, piece{field: fields[0]})
				fields = fields[1:]
			}
			part.pieces = append(part.pieces, piece{text: literal})
		}
		parts = append(parts, part)
	}
	done := 0
	eachQuoted(css.Tokens(text), func(t css.Token, kind stylePartKind, content string) {
		if strings.Contains(content, fieldMark) {
			add(bareStyle, text[done:t.Start])
			add(kind, content)
			done = int(t.Stop)
		} else if kind == styleAddress {
			c.noteAddress(content)
		}
	})
	add(bareStyle, text[done:])
	return parts
}

// eachQuoted visits the strings and the addresses among some tokens, in order.
func eachQuoted(tokens []css.Token, visit func(t css.Token, kind stylePartKind, content string)) {
	for _, t := range tokens {
		if address, isAddress := t.Address(); isAddress {
			visit(t, styleAddress, address)
		} else if t.Kind == css.String {
			visit(t, styleString, t.Text)
		} else {
			eachQuoted(t.Children, visit)
		}
	}
}

func (f *filler) style(parts []stylePart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part.kind {
		case styleString:
			text.WriteString(quoted(f.join(part.pieces)))
		case styleAddress:
			text.WriteString("url(" + quoted(asURI(f.path(part.pieces))) + ")")
		case bareStyle:
			for _, piece := range part.pieces {
				text.WriteString(piece.text)
				if piece.field != nil {
					text.WriteString(f.styleValue(piece.field))
				}
			}
		}
	}
	return text.String()
}

func quoted(text string) string { return css.Write(css.Token{Kind: css.String, Text: text}) }

func (f *filler) styleValue(of *field) string {
	value := strings.TrimSpace(f.text(of))
	if !isPlainValue(value) {
		f.fail(of, fmt.Errorf("in a style, a field must be a number, a length, a colour or words, not %.60q", value))
	}
	return value
}

// isPlainValue refuses all that could end a declaration, name a file, or change how the rest is read.
func isPlainValue(value string) bool {
	function, arguments, isCall := strings.Cut(value, "(")
	isColor := slices.Contains([]string{"rgb", "rgba", "hsl", "hsla", "oklch", "cmyk"}, css.Lower(function))
	if isCall && isColor && strings.HasSuffix(arguments, ")") {
		value = strings.TrimSuffix(arguments, ")")
	}
	return !strings.ContainsFunc(value, func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune(" #.%+-_,/", char)
	})
}
