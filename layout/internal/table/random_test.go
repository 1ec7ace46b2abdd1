package table_test

import (
	"flag"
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

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of the random tests")
	seedCount = flag.Uint64("seeds", 300, "how many documents each random test makes")
)

func eachSeed(t *testing.T, test func(*testing.T, *generator)) {
	t.Helper()
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, &generator{Rand: rand.New(rand.NewPCG(seed, 0))}) })
	}
}

// generator makes random tables in which each passage has a colour of its own, so that it can be
// found again however it is cut.
type generator struct {
	*rand.Rand
	passages []passage
	// notes pairs the passage of each mark with that of its note.
	notes [][2]int
}

type passage struct {
	text    string
	repeats bool
}

func (g *generator) chance(percent int) bool        { return g.IntN(100) < percent }
func (g *generator) between(low, high int) int      { return low + g.IntN(high-low+1) }
func (g *generator) points(most int) content.Length { return content.Pt(g.Float64() * float64(most)) }
func (g *generator) stroke() (stroke content.Stroke) {
	return content.Stroke{Width: g.points(g.IntN(2) * 2)}
}

func (g *generator) words(most int, repeats bool) content.Node {
	vocabulary := strings.Fields("a of sea oil 12.5 whale ships harpoon 1,204 captain forecastle someone@example.org")
	words := make([]string, g.between(1, most))
	for i := range words {
		words[i] = vocabulary[g.IntN(len(vocabulary))]
	}
	text, index := strings.Join(words, " "), len(g.passages)
	g.passages = append(g.passages, passage{text, repeats})
	color := display.Color{R: 1, G: uint8(index >> 8), B: uint8(index)}
	return &content.Group{Style: &content.Style{Color: content.Set(color)}, Children: Nodes(text)}
}

func (g *generator) content(depth int, repeats bool) []content.Node {
	switch n := g.IntN(100); {
	case n < 5:
		return nil
	case n < 10 && !repeats:
		return Nodes(g.words(120, repeats))
	case n < 14 && depth < 2:
		return Nodes(g.table(depth+1, repeats))
	case n < 17:
		return Nodes(&content.Image{
			Source: Picture{Columns: display.Pt(g.between(1, 30)), Rows: display.Pt(g.between(1, 30))},
		})
	case n < 20 && !repeats:
		g.notes = append(g.notes, [2]int{len(g.passages), len(g.passages) + 1})
		return Nodes(&content.InlineBox{
			Children: Nodes(g.letter(), &content.Note{Children: Nodes(g.words(12, false))}),
		})
	case n < 25:
		return Nodes(Box(content.Box{
			KeepTogether: g.chance(50), Padding: content.All(g.points(2)),
		}, g.words(8, repeats)), P(g.words(8, repeats)))
	default:
		return Nodes(g.words(g.between(1, 5), repeats))
	}
}

func (g *generator) letter() content.Node {
	mark := g.words(1, false).(*content.Group)
	mark.Children = Nodes("*")
	g.passages[len(g.passages)-1].text = "*"
	return mark
}

// rows tiles a rectangle with cells, so that no row is ragged and no spans overlap.
func (g *generator) rows(count, columns, depth int, repeats bool) (rows []content.Node) {
	until, spans := make([]int, columns), []int{0, 10, 50}[g.IntN(3)]
	for r := range count {
		row := &content.Row{}
		if g.chance(15) {
			row.Box = &content.Box{
				KeepTogether: g.chance(40), KeepWithNext: g.chance(40), Height: g.points(g.IntN(2) * 40),
			}
			row.Box.Border.Top = g.stroke()
			row.Box.Border.Bottom = g.stroke()
		}
		for c := 0; c < columns; c++ {
			if until[c] > r {
				continue
			}
			cell := &content.Cell{ColumnSpan: 1, RowSpan: 1, Box: &content.Box{VAlign: content.VAlign(g.IntN(4))}}
			if g.chance(spans) {
				cell.RowSpan = int32(g.between(1, min(count-r, 5)))
			}
			if g.chance(10) {
				cell.Box.Border.Bottom = g.stroke()
			}
			for until[c] = r + int(cell.RowSpan); c+1 < columns && until[c+1] <= r &&
				g.chance(spans/2); cell.ColumnSpan++ {
				c++
				until[c] = r + int(cell.RowSpan)
			}
			first := len(g.passages)
			cell.Children = g.content(depth, repeats)
			for i := first; i < len(g.passages) && cell.RowSpan > 1; i++ {
				isNote := slices.ContainsFunc(g.notes, func(pair [2]int) bool { return pair[1] == i })
				g.passages[i].repeats = !isNote
			}
			row.Children = append(row.Children, cell)
		}
		rows = append(rows, row)
	}
	return rows
}

func (g *generator) table(depth int, repeats bool) *content.Table {
	t := &content.Table{
		Columns: make([]content.Column, g.between(1, 3-min(depth, 1))),
		CellPadding: content.Sides[content.Length]{
			Top: g.points(3), Bottom: g.points(3), Left: Columns(0.5), Right: Columns(0.5),
		},
		Rules: content.TableRules{
			Outer: content.All(g.stroke()), Header: g.stroke(), Rows: g.stroke(), Columns: g.stroke(), Gap: g.points(2),
		},
		Box:        &content.Box{Place: content.Align(g.IntN(3)), KeepTogether: g.chance(10)},
		HeaderOnce: g.chance(20), FooterOnce: g.chance(40),
	}
	columns := len(t.Columns)
	for i := range t.Columns {
		c := &t.Columns[i]
		switch g.IntN(6) {
		case 0:
			c.Fraction = float64(g.between(1, 3))
		case 1:
			c.Width = content.Percent(float64(g.between(25, 33)))
		case 2:
			c.Decimal = true
		}
	}
	if g.chance(30) {
		t.Caption = g.words(6, repeats)
		t.Continued = Group("more")
	}
	if g.chance(50) {
		t.Children = Nodes(Header(g.rows(g.between(1, 2), columns, 2, true)))
	}
	t.Children = append(t.Children, g.rows(g.between(1, 20/(1+3*depth)), columns, depth, repeats)...)
	if g.chance(30) {
		t.Children = append(t.Children, Footer(g.rows(1, columns, 2, true)))
	}
	return t
}

func TestRandomTablesPrintEveryWordOnce(t *testing.T) {
	eachSeed(t, func(t *testing.T, g *generator) {
		var body content.Node = g.table(0, false)
		master := Paper(float64(g.between(50, 80)), float64(g.between(12, 30)))
		switch g.IntN(10) {
		case 0:
			body = &content.Columns{Count: 2, Gap: Columns(2), Children: Nodes(body)}
			master.Width = Columns(120)
		case 1:
			master.FirstMargin = content.Set(content.Sides[content.Length]{Top: Rows(4), Left: Columns(7)})
		}
		r := SetWithFaults(t, Document(master, Filler(g.IntN(12)), body, P("end")))
		for _, fault := range r.Faults {
			if !strings.Contains(fault.Message, "too little room to repeat") {
				t.Errorf("%v in\n%s", fault, r)
			}
		}
		assert.Empty(t, r.Collisions(), "%s", r)

		printed, firstPage := make([]string, len(g.passages)), make([]int, len(g.passages))
		for page := range r.Lists {
			for _, run := range r.Lists[page].Runs {
				i := int(run.Color.G)<<8 | int(run.Color.B)
				if run.Color.R == 1 {
					if printed[i] == "" {
						firstPage[i] = page
					}
					printed[i] += strings.ReplaceAll(string(r.Lists[page].TextOf(&run)), " ", "")
				}
			}
		}
		for i, p := range g.passages {
			want := strings.ReplaceAll(p.text, " ", "")
			if p.repeats {
				want = strings.Repeat(want, max(len(printed[i])/len(want), 1))
			}
			require.Equal(t, want, printed[i], "%s", r)
		}
		for _, pair := range g.notes {
			require.Equal(t, firstPage[pair[0]], firstPage[pair[1]], "a note has left its mark in\n%s", r)
		}
	})
}

func TestRandomTotalsAreThoseOfWhatIsPrinted(t *testing.T) {
	eachSeed(t, func(t *testing.T, g *generator) {
		var rows []content.Node
		for range g.between(5, 40) {
			amount := Span(1, 1, fmt.Sprint("$", g.IntN(1000)))
			rows = append(rows, R(Lines("w", []int{1, 1, 1, 2, 4, 25}[g.IntN(6)]), amount))
			if g.chance(20) {
				amount.RowSpan = 2
				rows = append(rows, R(Lines("w", g.between(1, 9))))
			}
		}
		exact := func(mark string) content.CarryRow {
			return func(totals []content.Total) (content.Node, error) { return R("", mark+totals[0].Exact), nil }
		}
		table := content.Table{Carry: &content.Carry{Columns: []int{1}, Forward: exact(">"), Brought: exact("<")}}
		r := Set(t, Document(Paper(20, float64(g.between(8, 20))), Filler(g.IntN(10)),
			Table(table, Header(R("h", "h")), rows)))

		firstPage := r.Words[slices.IndexFunc(r.Words, func(w Word) bool { return w.Text == "h" })].Page
		var sum, breaks int
		for _, w := range r.Words {
			n, _ := strconv.Atoi(w.Text[1:])
			switch w.Text[0] {
			case '$':
				sum += n
			case '>', '<':
				breaks++
				require.Equal(t, sum, n, "%s", r)
			}
		}
		assert.Equal(t, 2*(len(r.Pages)-1-firstPage), breaks, "%s", r)
	})
}
