package layout_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func TestBreaksAreChosenOverTheWholeParagraph(t *testing.T) {
	// Filling the first line would leave the second nearly empty.
	Set(t, Document(Paper(12, 3), "aaaaaaa bbbb ccc dddddddddddd")).Expect(t, `
		|aaaaaaa     |
		|bbbb ccc    |
		|dddddddddddd|`)
}

func TestJustifiedLinesFillTheMeasure(t *testing.T) {
	r := Set(t, Document(Paper(12, 3),
		Styled(content.Style{Align: content.Set(content.Justify)}, "aa bb ccccc dddddd eeee ff gg")))
	for _, word := range []string{"ccccc", "eeee"} {
		box := r.Find(t, word).Box
		assert.InDelta(t, float64(12*Column), float64(box.X+box.Width), 0.01)
	}
	assert.InDelta(t, float64(3*Column), float64(r.Find(t, "gg").Box.X), 0.01)
}

func TestHyphensGoOnlyWhereTheyCannotMislead(t *testing.T) {
	for text, want := range map[string]string{
		"hyphenation":       "hyphen- ation",
		"wxyzwx\u00adyzwxy": "wxyzwx- yzwxy",
		"harpoon@whale.org": "harpoon @whale .org",
		"UNHYPHENATED":      "UNHYPHEN ATED",
	} {
		r := Set(t, Document(Paper(8, 5), Styled(content.Style{Hyphenate: content.Set(true)}, text)))
		assert.Equal(t, want, strings.Join(textOf(r, 0), " "))
	}
}

func TestWhiteSpace(t *testing.T) {
	in := func(mode content.WhiteSpace) *content.Block {
		return Styled(content.Style{WhiteSpace: content.Set(mode), TabSize: content.Set(4)}, " a  b\r\nc\td")
	}
	Set(t, Document(Paper(8, 5), in(content.Collapse), in(content.Preserve), in(content.PreserveLines))).Expect(t, `
		|a b c d |
		| a  b   |
		|c   d   |
		|a b     |
		|c d     |`)
}

func TestAShapeAndAFillPlaceTheLines(t *testing.T) {
	shaped := &content.Block{
		Shape:    []content.LineShape{{Indent: Columns(4), Width: Columns(3)}, {Indent: Columns(2)}},
		Children: Nodes("aaa bbb ccc"),
	}
	Set(t, Document(Paper(10, 3), shaped, P("left", &content.Glue{Fill: 1}, "9"))).Expect(t, `
		|    aaa   |
		|  bbb ccc |
		|left     9|`)
}
