package xmlsrc_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// trickling gives a text a byte at a time, so that every token meets the end of a read.
func trickling(name, text string) *xmlsrc.Input {
	return &xmlsrc.Input{Name: name, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(iotest.OneByteReader(strings.NewReader(text))), nil
	}}
}

func markupOf(t *testing.T, n *xmlsrc.Node) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, n.Write(&text, xmlsrc.WriteOptions{}))
	return text.String()
}

func TestOtherFormatsAsADOM(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.csv", "id,Unit price\n1, 2<3 \n", `<records><record><id>1</id><Unit_price name="Unit price">2&lt;3</Unit_price></record></records>`},
		{"a.json", `{"n": 1.50, "no": null, "tag": ["a", "b"], "grid": [[true]]}`, `<record><n>1.50</n><tag>a</tag><tag>b</tag><grid><item>true</item></grid></record>`},
		{"a.jsonl", "{\"1\": \"x\"}\n\n7", `<records><record><_1 name="1">x</_1></record><record>7</record></records>`},
	} {
		doc, lost, err := trickling(c.name, c.text).Read()
		require.NoError(t, err)
		assert.Empty(t, lost)
		assert.Equal(t, c.want, markupOf(t, doc.Element()))
	}
}

// FuzzRecords compares the records that stream, and their packed copies, with those of the whole input.
func FuzzRecords(f *testing.F) {
	formats := []string{"a.xml", "a.csv", "a.json", "a.jsonl"}
	f.Add(uint8(0), `<!DOCTYPE a [<!ENTITY e "é<b/>">]><a xmlns:p="u" k="1"><r p:id="1">x&e;<![CDATA[<]]></r> <!--c--><r/></a>`)
	f.Add(uint8(1), "a;b\r\n1;\"x\r\n\"\"y\"\r\n3\r\n;\r\n4;5")
	f.Add(uint8(2), `[{"a": [1, {"b": "\u00e9"}]}, null]`)
	f.Add(uint8(3), "{\"a\": 1}\n{oops\n[2]")
	f.Fuzz(func(t *testing.T, format uint8, text string) {
		input := trickling(formats[int(format)%len(formats)], text)
		var streamed []string
		for record, err := range input.Survey(xmlsrc.Path{"*", "*"}).Records() {
			if err == nil {
				streamed = append(streamed, record.Name()+": "+record.Text())
				above, err := record.Document().Above().Pack().Unpack(nil)
				require.NoError(t, err)
				copied, err := record.Document().Pack().Unpack(above)
				require.NoError(t, err)
				require.Equal(t, markupOf(t, record), markupOf(t, copied.ElementAt(record.LocalName(), record.Index())))
			}
		}
		if doc, _, err := input.Read(); err == nil {
			var whole []string
			for n := range doc.Element().Children() {
				if n.Kind() == xmlsrc.ElementNode {
					whole = append(whole, n.Name()+": "+n.Text())
				}
			}
			assert.Equal(t, whole, streamed)
		}
	})
}
