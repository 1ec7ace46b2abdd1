package imported

import (
	"bytes"
	"encoding/hex"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// bytes returns the content of a string or a stream, or nil.
func (r *reader) bytes(v value) []byte {
	switch v := r.resolve(v).(type) {
	case stream:
		return r.decode(v)
	case atom:
		r.spend(len(v))
		switch v[0] {
		case '(':
			return unescape(string(v[1 : len(v)-1]))
		case '<':
			return fromHex([]byte(v[1 : len(v)-1]))
		}
	}
	return nil
}

// fromHex passes over white space. A last digit on its own is followed by a 0.
func fromHex(text []byte) []byte {
	digits := make([]byte, 0, len(text)+1)
	for _, c := range text {
		if !isSpace(c) {
			digits = append(digits, c)
		}
	}
	if len(digits)%2 == 1 {
		digits = append(digits, '0')
	}
	data, err := hex.AppendDecode(nil, digits)
	if err != nil {
		fail("hexadecimal data is malformed")
	}
	return data
}

var escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f'}

// unescape takes the inside of a literal string.
func unescape(text string) (data []byte) {
	for {
		plain, rest, _ := strings.Cut(text, `\`)
		data = append(data, plain...)
		if rest == "" {
			return data
		}
		var code byte
		digits := 0
		for digits < min(3, len(rest)) && rest[digits] >= '0' && rest[digits] <= '7' {
			code = code<<3 | (rest[digits] - '0')
			digits++
		}
		text = rest[max(digits, 1):]
		switch first := rest[0]; {
		case digits > 0:
			data = append(data, code)
		case first == '\r': // The string goes on in the next line.
			text = strings.TrimPrefix(text, "\n")
		case first == '\n':
		case escapes[first] != 0:
			data = append(data, escapes[first])
		default:
			data = append(data, first)
		}
	}
}

// notLatin1 has the codes at which PDFDocEncoding differs from ISO 8859-1.
var notLatin1 = [...]rune{
	0x18: '˘', 'ˇ', 'ˆ', '˙', '˝', '˛', '˚', '˜',
	0x80: '•', '†', '‡', '…', '—', '–', 'ƒ', '⁄', '‹', '›', '−', '‰', '„', '“', '”', '‘',
	0x90: '’', '‚', '™', 'ﬁ', 'ﬂ', 'Ł', 'Œ', 'Š', 'Ÿ', 'Ž', 'ı', 'ł', 'œ', 'š', 'ž',
	0xA0: '€',
}

// text returns a string that is meant for people to read.
func (r *reader) text(v value) string {
	data := r.bytes(v)
	for _, mark := range [...]string{"\xfe\xff", "\xff\xfe", "\xef\xbb\xbf"} {
		if bytes.HasPrefix(data, []byte(mark)) {
			// What is malformed is replaced, so there is no error.
			text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
			return strings.ToValidUTF8(string(text), "\ufffd")
		}
	}
	var text strings.Builder
	for _, code := range data {
		char := rune(code)
		if int(code) < len(notLatin1) && notLatin1[code] != 0 {
			char = notLatin1[code]
		}
		text.WriteRune(char)
	}
	return text.String()
}
