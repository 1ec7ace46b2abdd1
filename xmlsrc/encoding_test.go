package xmlsrc_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

func saved(t *testing.T, codec encoding.Encoding, label, text string) string {
	t.Helper()
	source := "<a>" + text + "</a>"
	if label != "" {
		source = `<?xml version="1.0" encoding="` + label + `"?>` + "\r\n" + source
	}
	data, err := codec.NewEncoder().String(source)
	require.NoError(t, err)
	return data
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		codec       encoding.Encoding
		label, text string
		warnings    int
	}{
		{unicode.UTF8BOM, "", "é\uFFFD", 0},
		{unicode.UTF8, "utf8", "é", 0},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", "é😀\uFFFD", 0},
		{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16BE", "é😀", 0},
		{utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "UTF-32", "é😀", 0},
		{charmap.ISO8859_1, "latin1", "café", 0},
		{charmap.Windows1252, "ISO-8859-1", "“café”", 0},
		{charmap.CodePage850, "IBM850", "café", 0},
		{japanese.ShiftJIS, "Shift_JIS", "表示①", 0},
		{japanese.ISO2022JP, "ISO-2022-JP", "草枕", 0},
		{simplifiedchinese.GBK, "GB2312", "联通", 0},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-8", "é", 1},
		{unicode.UTF8BOM, "Shift_JIS", "草枕", 1},
		{unicode.UTF8, "utf-16", "é", 1},
	} {
		doc := parse(t, saved(t, c.codec, c.label, c.text))
		assert.Equal(t, c.text, doc.Element().Text(), c.label)
		assert.Len(t, doc.Warnings(), c.warnings, c.label)
	}
}

func TestWrongEncodingsAreNamed(t *testing.T) {
	for data, want := range map[string]string{
		saved(t, charmap.Windows1252, "", "café"):          "1:7: the byte 0xE9 is not valid UTF-8: the file is probably in another encoding",
		saved(t, unicode.UTF8, "ISO-8859-1", "café"):       "1:31: the file declares ISO-8859-1 but appears to be saved as UTF-8",
		saved(t, unicode.UTF8, "Shift_JIS", "草枕"):          "1:31: the file declares Shift_JIS but appears to be saved as UTF-8",
		saved(t, charmap.Windows1252, "Shift_JIS", "café"): "2:7: the bytes here are not valid Shift_JIS: the file is in another encoding, or damaged",
		saved(t, unicode.UTF8, "klingon", ""):              "1:31: the encoding klingon is not known",
		"\xFF\xFE<\x00a\x00>\x00\x00\xD8<\x00":             "1:4: the bytes here are not valid UTF-16: the file is in another encoding, or damaged",
	} {
		_, err := xmlsrc.Parse("d.xml", []byte(data), xmlsrc.Options{})
		require.EqualError(t, err, "d.xml:"+want)
	}
}

func TestStringsAreAlreadyDecoded(t *testing.T) {
	doc, err := xmlsrc.ParseString("s", "\n  <?xml version='1.0' encoding='Shift_JIS'?><a>草枕</a>", xmlsrc.Options{})
	require.NoError(t, err)
	assert.Equal(t, "草枕", doc.Element().Text())
}
