package markdown

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/entities"
)

const (
	htmlSpace = " \t\n"
	digits    = "0123456789"
)

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isAlphanumeric is true only within ASCII.
func isAlphanumeric(c rune) bool { return c < utf8.RuneSelf && util.IsAlphaNumeric(byte(c)) }

// isWide reports whether a character belongs to writing that has no spaces between its words.
func isWide(c rune) bool {
	const firstCJKRadical = 0x2E80
	return c >= firstCJKRadical && util.IsEastAsianWideRune(c)
}

func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}

// unescape resolves the backslashes and the references to characters in Markdown.
func unescape(text string) string { return resolveEscapes(text, `\&`) }

// unescapeHTML resolves only references to characters.
func unescapeHTML(text string) string { return resolveEscapes(text, "&") }

// resolveEscapes gets the characters that may begin an escape.
func resolveEscapes(text, introducers string) string {
	at := strings.IndexAny(text, introducers)
	if at < 0 {
		return text
	}
	var all strings.Builder
	for at >= 0 {
		character, length := readEscape(text[at:])
		all.WriteString(text[:at])
		all.WriteString(character)
		text = text[at+length:]
		at = strings.IndexAny(text, introducers)
	}
	all.WriteString(text)
	return all.String()
}

// readEscape reads \*, &name; or &#number;. A backslash or an ampersand that begins none stands for itself.
func readEscape(text string) (character string, length int) {
	if text[0] == '\\' {
		if len(text) > 1 && util.IsPunct(text[1]) {
			return text[1:2], 2
		}
		return `\`, 1
	}
	const longestReference = 34
	name, _, isClosed := strings.Cut(text[1:min(len(text), longestReference)], ";")
	if !isClosed {
		return "&", 1
	}
	character, ok := characterNamed(name)
	if !ok {
		return "&", 1
	}
	return character, len(name) + len("&;")
}

func characterNamed(name string) (character string, ok bool) {
	digits, isNumber := strings.CutPrefix(strings.ToLower(name), "#")
	if !isNumber {
		return entities.Lookup(name)
	}
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 24)
	if code == 0 {
		code = utf8.RuneError
	}
	return string(rune(code)), err == nil
}
