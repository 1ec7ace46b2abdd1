package scan

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/kitty-typeset/kitty/internal/diag"
)

const (
	byteOrderMark = "\uFEFF"
	// declarationReach is how far into a file its encoding is looked for.
	declarationReach = 1024
	encodingHint     = `save the file as UTF-8, or name its encoding on the first line: ` +
		`<?xml version="1.0" encoding="windows-1252"?> (or Shift_JIS, ...)`
)

// signature returns the encoding that a file's first bytes prove, by appendix F of XML 1.0.
func signature(data []byte) (label string, proved encoding.Encoding) {
	starts := func(mark, markup string) bool {
		return bytes.HasPrefix(data, []byte(mark)) || bytes.HasPrefix(data, []byte(markup))
	}
	switch {
	case bytes.HasPrefix(data, []byte(byteOrderMark)):
		return "UTF-8", unicode.UTF8
	case starts("\xFF\xFE\x00\x00", "<\x00\x00\x00"):
		return "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xFE\xFF", "\x00\x00\x00<"):
		return "UTF-32", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xFF\xFE", "<\x00"):
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xFE\xFF", "\x00<"):
		return "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return "", nil
}

// declaredEncoding finds the label in an XML declaration. The scanner checks the syntax later.
func declaredEncoding(head string) (label string, offset int) {
	head, _, _ = strings.Cut(head, "?>")
	_, rest, found := strings.Cut(head, "encoding")
	rest = strings.TrimLeft(rest, Space+`="'`)
	if !found || !startsWithDeclaration(head) {
		return "", 0
	}
	return rest[:nameCharsLength(rest)], len(head) - len(rest)
}

// unicodeForm returns UTF-8, UTF-16 or UTF-32 for the labels that mean them, or "".
func unicodeForm(label string) string {
	label = strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(label), "-", ""), "iso10646")
	switch strings.TrimSuffix(strings.TrimSuffix(label, "le"), "be") {
	case "utf8":
		return "UTF-8"
	case "utf16", "ucs2", "unicode":
		return "UTF-16"
	case "utf32", "ucs4":
		return "UTF-32"
	}
	return ""
}

// legacyEncoding prefers the web's reading of a label,
// in which Latin-1 has the quotation marks that Windows puts there.
func legacyEncoding(label string) encoding.Encoding {
	if found, err := htmlindex.Get(label); err == nil && found != encoding.Replacement {
		return found
	}
	found, _ := ianaindex.IANA.Encoding(label)
	return found
}

// decode returns a file as UTF-8 text.
func (s *Scanner) decode(name string, data []byte) *diag.Source {
	s.checkSize(name, len(data))
	actual, codec := encodingOf(name, data)
	source := s.newSource(name, transcode(name, data, actual, codec))
	s.checkDeclared(source, actual)
	return source
}

// encodingOf returns the encoding that a file's bytes prove or declare.
func encodingOf(name string, data []byte) (label string, codec encoding.Encoding) {
	if label, codec = signature(data); codec != nil {
		return label, codec
	}
	head := diag.NewSource(name, string(data[:min(len(data), declarationReach)]))
	label, offset := declaredEncoding(head.Text)
	if label == "" || unicodeForm(label) != "" {
		return "UTF-8", unicode.UTF8
	}
	return label, declaredLegacy(data, label, head.At(offset))
}

// checkDeclared only warns: editors change the bytes and leave the declaration, and the bytes admit no doubt.
func (s *Scanner) checkDeclared(source *diag.Source, actual string) {
	label, offset := declaredEncoding(source.Text[:min(len(source.Text), declarationReach)])
	if label != "" && label != actual && unicodeForm(label) != actual {
		const format = "the file declares %s but is saved as %s, and was read as that"
		warning := diag.Warningf(source.At(offset), format, label, actual)
		s.warnings = append(s.warnings, warning.WithHint(`declare encoding="`+actual+`"`))
	}
}

func declaredLegacy(data []byte, label string, pos diag.Pos) encoding.Encoding {
	codec := legacyEncoding(label)
	if codec == nil {
		fail(diag.Errorf(pos, "the encoding %s is not known", label).WithHint(encodingHint))
	}
	// Decoding UTF-8 as something else would garble it without an error. A few double-byte characters
	// can pass for two-byte sequences by chance, so against such an encoding only longer ones count.
	telling := rune(0x800)
	if _, singleByte := codec.(*charmap.Charmap); singleByte {
		telling = utf8.RuneSelf
	}
	if utf8.Valid(data) && bytes.ContainsFunc(data, func(r rune) bool { return r >= telling }) {
		fail(diag.Errorf(pos, "the file declares %s but appears to be saved as UTF-8", label).
			WithHint(`declare encoding="UTF-8"`))
	}
	return codec
}

func transcode(name string, data []byte, label string, codec encoding.Encoding) string {
	if codec == unicode.UTF8 {
		return strings.TrimPrefix(string(data), byteOrderMark)
	}
	decoded, err := codec.NewDecoder().Bytes(data)
	text := strings.TrimPrefix(string(decoded), byteOrderMark)
	// Decoders put U+FFFD for bad bytes. One that the file really holds encodes back to the same bytes.
	at := strings.Index(text, string(utf8.RuneError))
	if err == nil && at < 0 {
		return text
	}
	if again, err := codec.NewEncoder().Bytes(decoded); err != nil || !bytes.Equal(again, data) {
		fail(undecodable(diag.NewSource(name, text).At(max(at, 0)), label))
	}
	return text
}

func undecodable(pos diag.Pos, label string) error {
	return diag.Errorf(pos, "the bytes here are not valid %s: the file is in another encoding, or damaged", label).
		WithHint(encodingHint)
}

func (s *Scanner) checkSize(name string, size int) {
	if s.held+int64(size) > MaxSize {
		start := diag.NewSource(name, "").At(0)
		fail(diag.Errorf(start, "the document is larger than the limit of %d MiB", MaxSize>>20))
	}
}

// newSource normalises line ends and checks every character, so that the rest of the scanner need do neither.
func (s *Scanner) newSource(name, text string) *diag.Source {
	s.checkSize(name, len(text))
	s.size += int64(len(text))
	s.held += int64(len(text))
	source := diag.NewSource(name, withPlainLineEnds(text))
	if at := firstIllegal(source.Text); at >= 0 {
		fail(illegal(source, at))
	}
	return source
}

func withPlainLineEnds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func illegal(source *diag.Source, at int) error {
	text := source.Text
	fault := diag.Errorf(source.At(at), "%w", CheckText(text[at:])).WithHint("remove it")
	switch r, _ := utf8.DecodeRuneInString(text[at:]); {
	case strings.HasPrefix(text, "PK\x03\x04"), strings.HasPrefix(text, "%PDF"), strings.HasPrefix(text, "\x1F\x8B"):
		fault = diag.Errorf(source.At(0), "this is an archive or a PDF, not XML")
	case r == utf8.RuneError:
		const format = "the byte 0x%02X is not valid UTF-8: the file is probably in another encoding"
		fault = diag.Errorf(source.At(at), format, text[at]).WithHint(encodingHint)
	case r == 0:
		fault.Hint = "the file may be binary, or UTF-16 without a byte order mark; save it as UTF-8"
	}
	return fault
}
