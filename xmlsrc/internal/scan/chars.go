package scan

import (
	"errors"
	"fmt"
	"unicode/utf8"
)

// Space is the characters that XML counts as white space.
const Space = " \t\n\r"

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isChar(r rune) bool {
	return r >= 0x20 && r <= 0xD7FF || r == '\n' || r == '\t' || r == '\r' ||
		r >= 0xE000 && r <= 0xFFFD || r >= 0x10000 && r <= utf8.MaxRune
}

// firstIllegal returns the offset of the first bytes that are not UTF-8 or not a character of XML, or -1.
func firstIllegal(text string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i := 0; i < len(text); {
		if rest := text[i:]; len(rest) >= 8 {
			word := uint64(rest[0]) | uint64(rest[1])<<8 | uint64(rest[2])<<16 | uint64(rest[3])<<24 |
				uint64(rest[4])<<32 | uint64(rest[5])<<40 | uint64(rest[6])<<48 | uint64(rest[7])<<56
			// Eight bytes from 0x20 to 0x7F neither have a high bit nor borrow one.
			if (word|(word-0x20*ones))&highs == 0 {
				i += 8
				continue
			}
		}
		for end := min(i+8, len(text)); i < end; {
			r, size := utf8.DecodeRuneInString(text[i:])
			if !isChar(r) || r == utf8.RuneError && size == 1 {
				return i
			}
			i += size
		}
	}
	return -1
}

// CheckText returns an error if XML cannot hold the text.
func CheckText(text string) error {
	at := firstIllegal(text)
	if at < 0 {
		return nil
	}
	if r, _ := utf8.DecodeRuneInString(text[at:]); r != utf8.RuneError {
		return fmt.Errorf("the character %U is not allowed in XML", r)
	}
	return errors.New("the text is not valid UTF-8")
}

// The ranges are those of XML 1.0, fifth edition, section 2.3.
func isNameStart(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r == '_' || r == ':'
	}
	return r >= 0xC0 && r <= 0x2FF && r != 0xD7 && r != 0xF7 || r >= 0x370 && r <= 0x1FFF && r != 0x37E ||
		r == 0x200C || r == 0x200D || r >= 0x2070 && r <= 0x218F || r >= 0x2C00 && r <= 0x2FEF ||
		r >= 0x3001 && r <= 0xD7FF || r >= 0xF900 && r <= 0xFDCF || r >= 0xFDF0 && r <= 0xFFFD ||
		r >= 0x10000 && r <= 0xEFFFF
}

// nameCharsLength returns how many bytes at the start of text may continue a name.
func nameCharsLength(text string) int {
	for i, r := range text {
		switch {
		case r >= 'a' && r <= 'z', r >= '-' && r <= ':' && r != '/', r >= 'A' && r <= 'Z', r == '_':
		case r < utf8.RuneSelf:
			return i
		case !isNameStart(r) && r != 0xB7 && (r < 0x300 || r > 0x36F) && r != 0x203F && r != 0x2040:
			return i
		}
	}
	return len(text)
}

// NameLength returns the length in bytes of the name that text starts with, or 0.
func NameLength(text string) int {
	if r, size := utf8.DecodeRuneInString(text); size == 0 || !isNameStart(r) {
		return 0
	}
	return nameCharsLength(text)
}

// IsName reports whether text is one XML name.
func IsName(text string) bool {
	return text != "" && NameLength(text) == len(text) && utf8.ValidString(text)
}
