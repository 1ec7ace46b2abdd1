package layout_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func TestRandomStyledContainers(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 2))}
			g.budget = g.between(5, 40)
			var body []content.Node
			for g.budget > 0 {
				body = append(body, g.container(place{}, g.styledItemContent))
			}
			r := SetWithFaults(t, styledDocument(Paper(100, float64(g.between(10, 30))), body))
			problems := g.check(r)
			if len(problems) > 0 && *seedCount == 1 {
				t.Logf("\n%s", r)
			}
			assert.Empty(t, problems)
		})
	}
}

func (g *generator) styledItemContent(at place) (nodes []content.Node) {
	for range g.between(1, 2) {
		g.budget--
		if g.budget > 0 && g.chance(25) {
			nodes = append(nodes, g.container(at, g.styledItemContent))
			continue
		}
		box := content.Box{Margin: content.Sides[content.Length]{Top: g.points(20), Bottom: g.points(20)}}
		if g.chance(5) {
			box.BreakBefore = content.Set(content.NextPage)
		}
		nodes = append(nodes, Box(box, g.words(at, []int{3, 20, 150}[g.IntN(3)])))
	}
	return nodes
}

// container makes a flex container or a grid whose items cannot overlap, so that the pages can be checked for that.
func (g *generator) container(at place, fill func(place) []content.Node) content.Node {
	alignment := func() content.Alignment {
		return content.Alignment{Mode: content.AlignMode(g.IntN(int(content.AlignLastBaseline) + 1))}
	}
	c := &content.Container{
		Layout: content.Flex, RowGap: g.points(12), ColumnGap: content.Set(Columns(1)), AlignItems: alignment(),
		Direction: content.FlexDirection(g.IntN(4)), Wrap: content.FlexWrap(g.IntN(3)),
	}
	columns := 1
	if at.depth < 2 {
		columns = 2
	} else {
		c.Direction |= content.FlexColumn
	}
	if g.chance(50) {
		share := content.Track{Max: content.Breadth{Fraction: content.Set(1.0)}}
		share.Min.Kind = content.Exact
		c.Layout = content.Grid
		c.IsDense = g.chance(30)
		for range columns {
			c.Columns.Tracks = append(c.Columns.Tracks, share)
		}
	}
	container := Box(content.Box{Container: c, KeepTogether: g.chance(10)})
	isSingleRow := c.Layout == content.Flex && c.Direction < content.FlexColumn && c.Wrap == content.SingleLine
	count := g.between(1, 6)
	if isSingleRow {
		count = min(count, columns)
	}
	for range count {
		item := Box(g.itemBox(c, columns), fill(at.deeper()))
		container.Children = append(container.Children, item)
	}
	return container
}

func (g *generator) itemBox(c *content.Container, columns int) content.Box {
	item := &content.Item{Order: g.IntN(2)}
	item.Row.End = content.GridLine{IsSpan: true, Number: 1 + g.IntN(4)/3}
	item.Column.End = content.GridLine{IsSpan: true, Number: g.between(1, columns)}
	if c.Direction < content.FlexColumn {
		item.Basis = content.Exactly(content.Percent(45))
		item.Grow = 1
	}
	box := content.Box{Item: item, KeepTogether: g.chance(15), KeepWithNext: g.chance(10)}
	box.Margin.Top, box.Margin.Bottom = g.points(6), g.points(6)
	if g.chance(40) {
		box.Padding = content.All(g.points(4))
		box.Border = content.All(content.Stroke{Width: g.points(2)})
	}
	if g.chance(10) {
		box.Height = g.points(400)
	}
	return box
}
