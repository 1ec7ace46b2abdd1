package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// parseMath reads $…$ and $$…$$, but not prices or a shell's variables.
func (r *reader) parseMath(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	before := in.PrecendingCharacter()
	if before == '$' {
		return nil
	}
	rest := ahead(in)
	kind, fence := mathMark, "$"
	if strings.HasPrefix(rest, displayFence) {
		kind, fence = displayMark, displayFence
	}
	tex, afterTeX := cutAtDollar(rest[len(fence):])
	afterFence, isClosed := strings.CutPrefix(afterTeX, fence)
	if !isClosed {
		return nil
	}
	after, _ := utf8.DecodeRuneInString(afterFence)
	switch {
	case len(tex) >= 2 && tex[0] == '`' && tex[len(tex)-1] == '`':
		// GitHub's $`…`$ is always a formula.
		tex = tex[1 : len(tex)-1]
	case strings.TrimSpace(tex) == "", strings.Contains(tex, "`"):
		return nil
	case kind == mathMark && !r.isFormula(before, tex, after):
		return nil
	}
	if r.isKiTTy && isEscapedTeX(tex) {
		tex = unescape(tex)
	}
	in.Advance(len(rest) - len(afterFence))
	return &mark{kind: kind, text: tex, opening: len(fence)}
}

// cutAtDollar parts a text before its first dollar sign that is not escaped.
func cutAtDollar(text string) (before, rest string) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '$':
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// isFormula judges what lies between single dollar signs, given the characters outside them.
func (r *reader) isFormula(before rune, tex string, after rune) bool {
	startsWithSpace := util.IsSpace(tex[0])
	endsWithSpace := util.IsSpace(tex[len(tex)-1])
	isProse := strings.Contains(tex, " ") && !strings.ContainsAny(tex, `\^_=+-*/<>{`)
	opensPrice := isDigit(tex[0]) && (endsWithSpace || isProse)
	closesAtPrice := '0' <= after && after <= '9'
	if opensPrice || closesAtPrice || startsWithSpace != endsWithSpace {
		return false
	}
	if r.isKiTTy {
		return true
	}
	// As in ${A}/${B} and $HOME/$USER.
	opensVariable := tex[0] == '{' && !strings.HasPrefix(tex, "{}")
	closesAtVariable := isAlphanumeric(after) || strings.ContainsRune("{(_", after)
	return !startsWithSpace && !isAlphanumeric(before) && !opensVariable && !closesAtVariable
}

// isEscapedTeX reports whether a formula has Markdown's escapes, as KiTTy needs, and so has no backslash of TeX's own.
func isEscapedTeX(tex string) bool {
	isEscaped := false
	for {
		_, rest, _ := strings.Cut(tex, `\`)
		if rest == "" {
			return isEscaped
		}
		if isLetter(rest[0]) {
			return false
		}
		isEscaped = isEscaped || startsWithAny(rest, `\_*[]<>`)
		tex = rest[1:]
	}
}
