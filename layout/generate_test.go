package layout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// generator makes a random document in which each passage has a colour of its own, so that its
// characters can be found again however it is cut.
type generator struct {
	*rand.Rand
	passages []passage
	// calls pairs the passage of each note's mark with the note's first.
	calls [][2]int
	// references pairs the passage of each page reference with its target's.
	references [][2]int
	budget     int
}

type passage struct {
	text string
	// repeats is true in a table's header or footer.
	repeats bool
}

// place is what the generator needs to know of where it is.
type place struct {
	depth           int
	inNote, repeats bool
	noteDepth       int
}

func (p place) deeper() place {
	p.depth++
	return p
}

func colorOf(passage int) display.Color {
	return display.Color{R: 1, G: uint8(passage >> 8), B: uint8(passage)}
}

func passageOf(c display.Color) (int, bool) { return int(c.G)<<8 | int(c.B), c.R == 1 }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) between(low, high int) int { return low + g.IntN(high-low+1) }

func (g *generator) points(most int) content.Length { return content.Pt(g.Float64() * float64(most)) }

func (g *generator) master() *content.Master {
	m := Paper(float64(g.between(36, 60)), float64(g.between(14, 30)))
	m.Margin = content.Sides[content.Length]{
		Top: g.points(12), Bottom: g.points(12), Left: g.points(12), Right: g.points(12),
	}
	m.Mirror = g.chance(50)
	m.FlushBottom = g.chance(40)
	m.NoteGap = g.points(4)
	if g.chance(30) {
		m.Margin.Right, m.Width = Columns(14), m.Width.Plus(Columns(12))
	}
	if g.chance(20) {
		m.Grid = Rows(1)
	}
	if g.chance(20) {
		first := m.Margin
		first.Top = g.points(50)
		first.Left = g.points(40)
		m.FirstMargin = content.Set(first)
	}
	return m
}

func (g *generator) document() *content.Document {
	g.budget = g.between(5, 60)
	var body []content.Node
	for g.budget > 0 {
		body = append(body, g.block(place{}))
	}
	doc := Document(g.master(), body)
	doc.Style.Hyphenate = content.Set(g.chance(50))
	doc.Style.Indent = content.Set(g.points(12))
	doc.Style.Align = content.Set(content.Align(g.IntN(4)))
	return doc
}

func (g *generator) colored(at place, text string, node content.Node) *content.Group {
	g.passages = append(g.passages, passage{text, at.repeats})
	last := len(g.passages) - 1
	return &content.Group{
		Meta:     content.Meta{ID: fmt.Sprint("p", last)},
		Style:    &content.Style{Color: content.Set(colorOf(last))},
		Children: Nodes(node),
	}
}

func (g *generator) words(at place, most int) *content.Group {
	vocabulary := strings.Fields("a of sea oil whale ships harpoon voyage captain forecastle particular")
	words := make([]string, g.between(1, most))
	for i := range words {
		words[i] = vocabulary[g.IntN(len(vocabulary))]
	}
	text := strings.Join(words, " ")
	return g.colored(at, text, &content.Text{Text: text})
}

func (g *generator) paragraph(at place) *content.Block {
	p := P()
	if g.chance(5) {
		g.passages = append(g.passages, passage{"T", at.repeats})
		meta := content.Meta{ID: fmt.Sprint("p", len(g.passages)-1)}
		own := &content.Style{Color: content.Set(colorOf(len(g.passages) - 1))}
		p.Children = Nodes(&content.DropCap{
			Meta: meta, Style: own, Text: "T", Lines: g.between(2, 3), Gap: content.Em(0.2),
		})
	}
	for range g.between(1, 3) {
		p.Children = append(p.Children, g.words(at, []int{3, 10, 40}[g.IntN(3)]))
		switch n := g.IntN(100); {
		case g.budget <= 0 || at.depth > 4:
		case n < 14:
			p.Children = append(p.Children, g.note(at))
		case n < 17:
			p.Children = append(p.Children, &content.Image{
				Source: Picture{Columns: display.Pt(g.between(1, 70)), Rows: display.Pt(g.between(1, 5))},
			})
		case n < 20:
			box := &content.InlineBox{
				Box: &content.Box{Padding: content.All(g.points(3))}, VAlign: content.VAlign(g.IntN(4)),
			}
			box.Children = Nodes(g.words(at, 2))
			p.Children = append(p.Children, box)
		case n < 23:
			p.Children = append(p.Children, g.float(at))
		case n < 27 && !at.repeats:
			target := g.IntN(len(g.passages))
			g.references = append(g.references, [2]int{len(g.passages), target})
			p.Children = append(p.Children, g.colored(at, "", &content.PageRef{To: fmt.Sprint("p", target)}))
		}
		p.Children = append(p.Children, Nodes(" ")...)
	}
	return p
}

func (g *generator) note(at place) content.Node {
	g.budget--
	mark := g.colored(at, "*", &content.Text{Text: "*"})
	// A note that is called within three others may start after the page of its mark.
	if at.noteDepth <= 2 {
		g.calls = append(g.calls, [2]int{len(g.passages) - 1, len(g.passages)})
	}
	at = place{depth: at.depth + 2, inNote: true, noteDepth: at.noteDepth + 1}
	note := &content.Note{InMargin: g.chance(25), Children: Nodes(P(g.words(at, 8)))}
	if g.chance(25) {
		note.Children = append(note.Children, g.blocks(at)...)
	}
	return Group(mark, note)
}

func (g *generator) float(at place) content.Node {
	g.budget--
	f := &content.Float{Side: content.Side(g.IntN(6)), Gap: g.points(12), SpanColumns: g.chance(30)}
	if g.chance(50) {
		f.Width = content.Percent(float64(g.between(25, 60)))
	}
	f.Children = g.blocks(at.deeper())
	return f
}

// wrapped makes a side float with enough plain text after it for the float to wait for the next page.
func (g *generator) wrapped(at place) content.Node {
	float := &content.Float{
		Side:     content.LeftSide + content.Side(g.IntN(2)),
		Width:    Columns(12),
		Gap:      g.points(12),
		Children: Nodes(g.words(at, 16)),
	}
	group := Group(float)
	for range g.between(2, 9) {
		if g.chance(30) {
			group.Children = append(group.Children, g.box(at))
		} else {
			group.Children = append(group.Children, g.paragraph(at))
		}
	}
	return group
}

func (g *generator) blocks(at place) (nodes []content.Node) {
	for range g.between(1, 3) {
		nodes = append(nodes, g.block(at.deeper()))
	}
	return nodes
}

func (g *generator) box(at place) content.Node {
	box := content.Box{
		Margin: content.Sides[content.Length]{
			Top: g.points(15), Bottom: g.points(15), Left: g.points(12), Right: g.points(12),
		},
		KeepTogether:     g.chance(15),
		KeepWithNext:     g.chance(15),
		KeepWithPrevious: g.chance(5),
		Clear:            g.chance(10),
		SpanColumns:      g.chance(15),
		AboveFloats:      g.chance(5),
		FitContent:       g.chance(10),
		Place:            content.Align(g.IntN(3)),
	}
	if g.chance(40) {
		box.Padding = content.All(g.points(6))
		box.Border = content.All(content.Stroke{Width: g.points(2)})
	}
	if g.chance(5) {
		box.Height = g.points(60)
		box.VAlign = content.VAlign(g.IntN(4))
	}
	b := Box(box)
	if g.chance(30) {
		b.Marker = g.words(at, 1)
		b.Box.MarkerWidth = Columns(3)
		b.Box.MarkerGap = Columns(1)
	}
	b.Children = g.blocks(at)
	return b
}

func (g *generator) block(at place) content.Node {
	g.budget--
	switch n := g.IntN(100); {
	case g.budget <= 0 || at.depth > 4 || n < 45:
		return g.paragraph(at)
	case n < 48:
		return g.wrapped(at)
	case n < 63:
		return g.box(at)
	case n < 72:
		return g.float(at)
	case n < 79:
		return &content.Columns{
			Count: g.between(2, 3), Gap: Columns(1), Unbalanced: g.chance(15), Children: g.blocks(at),
		}
	case n < 82:
		return &content.Space{Height: g.points(40), Fill: float64(g.IntN(4) / 3)}
	case n < 85:
		return &content.PageBreak{To: content.BreakTo(g.IntN(4)), Opens: g.chance(20)}
	case n < 87:
		return &content.Pages{Master: g.master(), Children: g.blocks(at)}
	case n < 89:
		return &content.FirstFit{Alternatives: Nodes(Group(g.blocks(at)))}
	case n < 92:
		return P(&content.Image{
			Source: Picture{Columns: display.Pt(g.between(5, 70)), Rows: display.Pt(g.between(1, 40))},
		})
	case n < 96:
		return g.container(at, g.blocks)
	default:
		return g.table(at)
	}
}

func (g *generator) table(at place) content.Node {
	columns := g.between(1, 3)
	t := &content.Table{
		CellPadding: content.All(g.points(3)), Rules: content.TableRules{Rows: content.Stroke{Width: g.points(1)}},
	}
	t.OtherColumns.Fraction = float64(g.IntN(2))
	if g.chance(30) {
		t.Caption = P(g.words(at, 4))
	}
	at = at.deeper().deeper()
	if g.chance(50) {
		header, row := at, &content.Row{}
		header.repeats = true
		for range columns {
			row.Children = append(row.Children, &content.Cell{Children: Nodes(g.words(header, 2))})
		}
		if g.chance(20) {
			cell := row.Children[0].(*content.Cell)
			cell.Children = append(cell.Children, g.note(header))
		}
		t.Children = Nodes(&content.RowGroup{Part: content.TableHeader, Children: Nodes(row)})
	}
	// taken counts the rows for which a span from above still fills each column.
	taken := make([]int, columns)
	for left := g.between(1, 8); left > 0; left-- {
		row := &content.Row{}
		for column := range taken {
			if taken[column] == 0 {
				cell := &content.Cell{}
				taken[column] = 1
				if g.chance(15) {
					taken[column] = g.between(1, left)
				}
				inCell := at
				inCell.repeats = at.repeats || taken[column] > 1
				if g.chance(25) {
					cell.Children = g.blocks(inCell)
				} else {
					cell.Children = Nodes(g.words(inCell, 5))
				}
				cell.RowSpan = int32(taken[column])
				row.Children = append(row.Children, cell)
			}
			taken[column]--
		}
		t.Children = append(t.Children, row)
	}
	return t
}
