package table_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// randomRows returns rows of three cells or so, most of which are plain.
func randomRows(random *rand.Rand) (rows []content.Node) {
	boxes := []*content.Box{nil, nil, {Fill: content.Set(display.Color{R: 200})}, {KeepWithNext: true}}
	breaking := &content.Box{BreakAfter: content.Set(content.NextPage)}
	for i := range 150 {
		cell := func(text string) *content.Cell { return &content.Cell{Children: layouttest.Nodes(text)} }
		texts := []string{"a", "b c", "words that have to wrap in so narrow a column", " ", "x\u2028y", "y\u00a0"}
		heading, middle, amount := cell(fmt.Sprint(i)), cell(texts[random.IntN(len(texts))]), cell(fmt.Sprint(i, ".5"))
		heading.Role = display.RoleTableHeader
		row := &content.Row{Box: boxes[random.IntN(len(boxes))], Children: layouttest.Nodes(heading, middle, "\n", amount)}
		switch random.IntN(40) {
		case 0:
			middle.RowSpan = 2
		case 1:
			row.Box = breaking
		case 2:
			row.Children = row.Children[:2]
		case 3, 4, 5:
			middle.Children = nil
		}
		rows = append(rows, row)
	}
	return rows
}

func packed(rows []content.Node) (nodes []content.Node) {
	var packer content.RowPacker
	var open *content.PlainRows
	for _, row := range rows {
		switch next, _ := packer.Pack(open, row.(*content.Row)); {
		case next == nil:
			nodes = append(nodes, row)
			open = nil
		case next != open:
			nodes = append(nodes, next)
			open = next
		}
	}
	return nodes
}

// taggedText lists each run of text with the role of what holds it.
func taggedText(r *layouttest.Result) string {
	var out strings.Builder
	for i := range r.Lists {
		list := &r.Lists[i]
		for _, op := range list.Ops {
			if tag := list.TagAt(op.Tag); op.Kind == display.OpRun && tag.Element != nil {
				fmt.Fprintln(&out, tag.Role(), string(list.TextOf(&list.Runs[op.Index])))
			}
		}
	}
	return out.String()
}

func TestPlainRowsMeanWhatTheirRowsDo(t *testing.T) {
	for seed := range uint64(9) {
		rows := randomRows(rand.New(rand.NewPCG(seed, 0)))
		set := func(children []content.Node) *layouttest.Result {
			table := &content.Table{Children: children, Style: &content.Style{CSSModel: content.Set(seed%3 == 0)}}
			if seed%3 == 1 {
				table.Columns = []content.Column{{}, {}, {Decimal: true}}
			}
			return layouttest.SetWithFaults(t, layouttest.Document(layouttest.Paper(30, 20), table))
		}
		want, got := set(rows), set(packed(rows))
		require.Equal(t, want.Words, got.Words, seed)
		require.Equal(t, taggedText(want), taggedText(got), seed)
		require.Equal(t, fmt.Sprint(want.Faults), fmt.Sprint(got.Faults), seed)
		for page := range want.Lists {
			require.Equal(t, want.Lists[page].Fills, got.Lists[page].Fills, seed)
		}
		require.Less(t, got.ElementCount, want.ElementCount, seed)
	}
}
