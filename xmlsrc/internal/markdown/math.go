package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// parseMath reads $…$ and $$…$$, but not prices or a shell's variables.
func parseMath(in text.Reader, isKiTTy bool) ast.Node {
	before, rest := in.PrecendingCharacter(), ahead(in)
	m, fence := &mark{kind: mathMark}, "$"
	if strings.HasPrefix(rest, "$$") {
		m.kind, fence = displayMark, "$$"
	}
	end := len(fence)
	for ; end < len(rest) && rest[end] != '$'; end++ {
		if rest[end] == '\\' {
			end++
		}
	}
	if end >= len(rest) || !strings.HasPrefix(rest[end:], fence) || before == '$' {
		return nil
	}
	m.text = rest[len(fence):end]
	after, _ := utf8.DecodeRuneInString(rest[end+len(fence):])
	if code, ok := strings.CutPrefix(m.text, "`"); ok && strings.HasSuffix(code, "`") {
		m.text = strings.TrimSuffix(code, "`")
	} else if strings.TrimSpace(m.text) == "" || strings.Contains(m.text, "`") || m.kind == mathMark && !isFormula(before, m.text, after, isKiTTy) {
		return nil
	}
	if isKiTTy && isEscapedTeX(m.text) {
		m.text = unescape(m.text)
	}
	return taken(in, end+len(fence), m)
}

func isFormula(before rune, tex string, after rune, isKiTTy bool) bool {
	endsLoosely, startsLoosely := util.IsSpace(tex[len(tex)-1]), util.IsSpace(tex[0])
	isPrice := isDigit(tex[0]) && (endsLoosely || strings.Contains(tex, " ") && !strings.ContainsAny(tex, `\^_=+-*/<>{`))
	if isPrice || '0' <= after && after <= '9' || endsLoosely != startsLoosely {
		return false
	}
	if isKiTTy {
		return true
	}
	isVariable := tex[0] == '{' && !strings.HasPrefix(tex, "{}")
	return !startsLoosely && !isVariable && !isAlphanumeric(before) && !isAlphanumeric(after) && after != '{' && after != '(' && after != '_'
}

// isEscapedTeX reports whether a formula has Markdown's escapes, as KiTTy needs, and so has no backslash of TeX's own.
func isEscapedTeX(tex string) bool {
	isEscaped := false
	for i := 0; i < len(tex)-1; i++ {
		if tex[i] == '\\' {
			if i++; isLetter(tex[i]) {
				return false
			}
			isEscaped = isEscaped || strings.IndexByte(`\_*[]<>`, tex[i]) >= 0
		}
	}
	return isEscaped
}
