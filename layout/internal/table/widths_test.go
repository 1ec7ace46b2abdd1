package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

const prose = "it is a way I have of driving off the spleen"

var flushRight = &content.Style{Align: content.Set(content.Right)}

func TestColumnsFitTheirContent(t *testing.T) {
	centred := content.Table{Box: &content.Box{Place: content.Center}}
	Set(t, Document(Paper(20, 4), Plain(R("a", "bbb", "c"), R("dddd", "e", "f")),
		Table(centred, R("a", "bbb"), R("cc", "d")))).Expect(t, `
		|a     bbb  c        |
		|dddd  e    f        |
		|       a   bbb      |
		|       cc  d        |
	`)
}

func TestFixedFractionalAndPercentWidths(t *testing.T) {
	columns := []content.Column{
		{Width: Columns(5)}, {Fraction: 1}, {Fraction: 2}, {Width: content.Percent(25), Style: flushRight},
	}
	Set(t, Document(Paper(40, 2), Table(content.Table{Columns: columns}, R("a b c", "d", "e", "f")))).Expect(t, `
		|a b   d       e                        f|
		|c                                       |
	`)
}

func TestAWidthStretchesAutomaticColumns(t *testing.T) {
	table := content.Table{
		Box: &content.Box{Width: content.Percent(100)}, OtherColumns: content.Column{Style: flushRight},
	}
	Set(t, Document(Paper(20, 1), Table(table, R("aa", "bb")))).Expect(t, `
		|       aa         bb|
	`)
}

func TestShortEntriesWrapLast(t *testing.T) {
	Set(t, Document(Paper(36, 3), Plain(R("1 May 1851", prose, "12 oz")))).Expect(t, `
		|1 May 1851  it is a way I      12 oz|
		|            have of driving         |
		|            off the spleen          |
	`)
}

func TestAFractionKeepsRoomBesideLongText(t *testing.T) {
	table := content.Table{Columns: []content.Column{{}, {Fraction: 1}}}
	Set(t, Document(Paper(50, 3), Table(table, R(prose+" and more", prose)))).Expect(t, `
		|it is a way I have of driving  it is a way I have |
		|off the spleen and more        of driving off the |
		|                               spleen             |
	`)
}

func TestSpansWidenTheirColumns(t *testing.T) {
	Set(t, Document(Paper(24, 4), Plain(
		R(Span(2, 1, "a wide heading"), "x"),
		R(Span(1, 2, Lines("t", 3)), "b", "y"),
		R("c", "z"),
	))).Expect(t, `
		|a wide heading  x       |
		|t1       b      y       |
		|t2       c      z       |
		|t3                      |
	`)
}

func TestAnAddressStaysInItsCellAndGainsNoHyphen(t *testing.T) {
	for _, address := range []string{
		"ishmael.of.the.pequod.nantucket@whalers.example.org",
		"https://example.org/voyages/pequod/log?day=212&p=4",
		"0x52908400098527886E0F7030069857D2E4169EE7ab12cd34",
	} {
		for width := 6.0; width < 30; width++ {
			table := content.Table{
				Columns: []content.Column{{Width: Columns(width)}, {}},
				Style:   &content.Style{Hyphenate: content.Set(true)},
			}
			r := Set(t, Document(Paper(40, 20), Table(table, R(address, "next"))))
			var printed string
			for _, w := range r.Words[:len(r.Words)-1] {
				printed += w.Text
				assert.Less(t, w.Box.X+w.Box.Width, display.Pt(width)*Column, "%s", r)
			}
			assert.Equal(t, address, printed)
		}
	}
}

func TestALongWordIsCutBeforeNumbersAre(t *testing.T) {
	Set(t, Document(Paper(32, 4), Plain(R("1,204.50", strings.Repeat("0123456789", 4), "2026")))).Expect(t, `
		|1,204.50 01234567890123456  2026|
		|         78901234567890123      |
		|         456789                 |
		|                                |
	`)
}

func TestDecimalAlignment(t *testing.T) {
	mark := &content.Group{Style: &content.Style{Script: content.Set(content.Superscript)}, Children: Nodes("1")}
	table := content.Table{OtherColumns: content.Column{Decimal: true}}
	r := Set(t, Document(Paper(24, 8), Table(table,
		Header(R("Tons 1.5", "DE")),
		R("1,150.5", "1.150,5"), R("45", "45"), R("(0.125)", "0,25"), R("3.5 kg", "1 000,75"),
		R("none", Group("7", mark)),
		Footer(R("$12.00", "2,5")),
	)))
	r.Expect(t, `
		|  Tons 1.5        DE    |
		|1,150.5     1.150,5     |
		|   45          45       |
		|   (0.125)      0,25    |
		|    3.5 kg  1 000,75    |
		|      none      71      |
		|  $12.00        2,5     |
		|                        |
	`)
}

func TestVerticalAlignment(t *testing.T) {
	at := func(valign content.VAlign, text string) *content.Cell {
		return &content.Cell{Box: &content.Box{VAlign: valign}, Children: Nodes(text)}
	}
	Set(t, Document(Paper(30, 6), Plain(
		R(Lines("l", 3), at(content.Top, "top"), at(content.Middle, "mid"), at(content.Bottom, "low")),
		R(&content.Image{Source: Picture{Columns: 2, Rows: 2.5}}, "beside", "a", "picture"),
	))).Expect(t, `
		|l1  top                       |
		|l2          mid               |
		|l3               low          |
		|##  beside  a    picture      |
		|##                            |
		|##                            |
	`)
}

func TestFirstBaselinesLineUp(t *testing.T) {
	r := Set(t, Document(Paper(30, 6),
		Plain(R("small", Styled(content.Style{Size: content.Set(content.Pt(20))}, "large")))))
	assert.InDelta(t, float64(r.Find(t, "large").Baseline), float64(r.Find(t, "small").Baseline), 0.001)
}

func wide(columns int) (rows []content.Node) {
	for _, name := range []string{"h", "a", "b"} {
		cells := []any{name}
		for i := range columns {
			cells = append(cells, fmt.Sprintf("%s%03d", name, i+1))
		}
		rows = append(rows, R(cells...))
	}
	return Nodes(Header(rows[0]), rows[1:])
}

func TestTooManyColumnsGoOnBelow(t *testing.T) {
	Set(t, Document(Paper(22, 8), Table(content.Table{Stub: content.Set(1)}, wide(8)))).Expect(t, `
		|h  h001   h002   h003 |h  h007  h008         |
		|a  a001   a002   a003 |a  a007  a008         |
		|b  b001   b002   b003 |b  b007  b008         |
		|                      |                      |
		|h  h004   h005   h006 |                      |
		|a  a004   a005   a006 |                      |
		|b  b004   b005   b006 |                      |
		|                      |                      |
	`)
}

func TestTwoHundredColumns(t *testing.T) {
	r := SetWithFaults(t, Document(Paper(80, 40), At(3, Plain(wide(200)))))
	require.Len(t, r.Faults, 1)
	assert.Contains(t, r.Faults[0].Error(),
		"doc.xml:3:1: warning: the table's 201 columns do not fit a width of 480pt, so it is set in 16 parts")
	assert.Len(t, wordsLike(r, "b"), 201)
	assert.Empty(t, r.Collisions())

	assert.Len(t, Set(t, Document(Paper(1300, 3), Plain(wide(200)))).Pages, 1)
}

func TestFixedWidthsGiveWayToTheMeasure(t *testing.T) {
	table := content.Table{Columns: []content.Column{{Width: Columns(20)}, {Width: Columns(20)}}}
	r := SetWithFaults(t, Document(Paper(20, 1), Table(table, R("a", "b"))))
	require.ErrorContains(t, r.Faults, "the columns' widths add up to more than the 120.0pt that there is room for")
	r.Expect(t, `
		|a          b        |
	`)
}

func TestMeasureFindsTheNaturalWidth(t *testing.T) {
	table := Table(content.Table{Columns: []content.Column{{}, {Fraction: 1}}}, R("abc", "de fg"), R("a", "b"))
	size, err := Engine().Measure(t.Context(), nil, table, 0, Document(nil).Style)
	require.NoError(t, err)
	assert.InDelta(t, float64(10*Column), float64(size.Width), 0.01)
	assert.InDelta(t, float64(2*Row), float64(size.Height), 0.01)
}
