package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func heading(text string) *content.Row {
	across := Span(content.SpanToEnd, 1, text)
	across.Role = display.RoleTableHeader
	return R(across)
}

func Body(rows ...any) *content.RowGroup { return &content.RowGroup{Children: Nodes(rows...)} }

// summed returns a group that carries its second column, with labels that start with its name.
func summed(name string, rows ...any) *content.RowGroup {
	group := Body(rows...)
	group.Carry = &content.Carry{
		Columns: []int{1}, Forward: label(name + ">"), Brought: label(name + "<"), Subtotal: Group(name + "="),
	}
	return group
}

func TestHeadingsAreRepeatedWhileTheirRowsGoOn(t *testing.T) {
	inner := Body(heading("inner"), Numbered(4))
	Set(t, Document(Paper(8, 5), Plain(Header(R("A", "B")),
		Body(heading("outer"), inner, R("c", "d")), R("e", "f"), R("g", "h"), R("i", "j"), R("k", "l"),
	))).Expect(t, `
		|A   B   |A   B   |A   B   |A   B   |
		|outer   |outer   |outer   |i   j   |
		|inner   |inner   |c   d   |k   l   |
		|a1  b1  |a3  b3  |e   f   |        |
		|a2  b2  |a4  b4  |g   h   |        |
	`)
}

func TestTheNextHeadingTakesThePlaceOfTheLast(t *testing.T) {
	once := Boxed(content.Box{Repeat: content.Set(false)}, heading("three"))
	Set(t, Document(Paper(8, 3), Plain(heading("one"), R("a", "b"), heading("two"), Numbered(3), once, Numbered(4)))).
		Expect(t, `
		|one     |two     |two     |a1  b1  |a4  b4  |
		|a   b   |a1  b1  |a3  b3  |a2  b2  |        |
		|        |a2  b2  |three   |a3  b3  |        |
	`)
}

func TestAHeadingGivesWayToARowThatFillsThePage(t *testing.T) {
	tall := &content.Image{Source: Picture{Columns: 1, Rows: 3}}
	r := Set(t, Document(Paper(8, 4), Plain(Header(R("A", "B")), heading("one"), R("a", "b"), R("c", tall))))
	assert.Equal(t, []string{"A", "A"}, wordsLike(r, "A"))
	assert.Equal(t, []string{"one"}, wordsLike(r, "one"))
}

func TestASpanningCellIsRepeatedUnlessItIsAnAmount(t *testing.T) {
	table := content.Table{Carry: carry(2)}
	rows := []content.Node{R(Span(1, 6, "May"), "a", Span(1, 6, "5")), R("b"), R("c"), R("d"), R("e"), R("f")}
	Set(t, Document(Paper(10, 5), Table(table, rows))).Expect(t, `
		|May  a  5 |b/f     5 |
		|     b    |May  e    |
		|     c    |     f    |
		|     d    |          |
		|c/f     5 |          |
	`)
}

func TestEachGroupHasItsOwnUnit(t *testing.T) {
	Set(t, Document(Paper(12, 6), Plain(
		summed("x", R("a", "$1.50"), R("b", "$2")), summed("y", R("c", "€7"), R("d", "€1")),
	))).Expect(t, `
		|a   $1.50   |
		|b   $2      |
		|x=  $3.50   |
		|c   €7      |
		|d   €1      |
		|y=  €8      |
	`)
}

// Whatever the breaks, each total that is printed must be the sum of the amounts that are printed before it.
func TestRandomGroupsShowTheRightTotals(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		var groups []content.Node
		for g := range 1 + random.IntN(5) {
			rows := []content.Node{heading(fmt.Sprint("h", g))}
			for range 1 + random.IntN(15) {
				rows = append(rows, R("row", strconv.Itoa(1+random.IntN(9))))
			}
			groups = append(groups, summed("g", rows))
		}
		r := Set(t, Document(Paper(20, float64(9+random.IntN(6))), Table(content.Table{Carry: carry(1)}, groups)))
		sums, subtotals, lastHeading := map[byte]int{}, 0, ""
		for i, word := range r.Words {
			if word.Text[0] == 'h' {
				lastHeading = word.Text
			}
			amount, err := strconv.Atoi(word.Text)
			if err != nil {
				continue
			}
			switch label := r.Words[i-1].Text; {
			case label == "row":
				sums['g'] += amount
				sums['t'] += amount
				isHeading := func(w Word) bool { return w.Page == word.Page && w.Text == lastHeading }
				require.True(t, slices.ContainsFunc(r.Words[:i], isHeading), "seed %d\n%s", seed, r)
			case strings.HasSuffix(label, "/f"):
				require.Equal(t, sums['t'], amount, "seed %d\n%s", seed, r)
			default:
				require.Equal(t, sums['g'], amount, "seed %d\n%s", seed, r)
				if label == "g=" {
					sums['g'] = 0
					subtotals++
				}
			}
		}
		assert.Len(t, groups, subtotals)
	}
}
