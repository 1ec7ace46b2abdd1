package bind

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/gutter"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

// plainListing is how a listing looks until its theme and its layout say more.
var plainListing = sync.OnceValue(func() *cascade.Look {
	return cascade.Fixed("font", "monospace", "size", "0.8em", "leading", "1.35em", "whiteSpace", "preserve",
		"tabSize", "4", "features", "-liga, -calt", "align", "left", "hyphenate", "no", "wrapMark", "yes",
		"margin", "0.9em 0", "padding", "0.7em 0.9em")
})

type listingSettings struct {
	id, lang   string
	theme      theme
	isNumbered bool
	start      int
	// marked has the first and last numbers of stretches of lines.
	marked [][2]int
}

const (
	lastLineNumber = 1_000_000_000
	// The rest of a wrapped line starts so many columns beyond its indentation, up to a limit.
	turnoverColumns = 3
	deepestTurnover = 24
	// A page break leaves at least so many lines of a listing on each side.
	fewestLines = 4
)

var codeFields = props.Fields[listingSettings]{
	{Name: "id", Set: func(s *listingSettings, v *props.Value) { s.id = v.Text() }},
	{Name: "lang", Set: func(s *listingSettings, v *props.Value) { s.lang = v.Text() }},
	{Name: "theme", Set: func(s *listingSettings, v *props.Value) { s.theme = readTheme(v) }},
}

var listingFields = sync.OnceValue(func() props.Fields[listingSettings] {
	return slices.Concat(codeFields, props.Fields[listingSettings]{
		{Name: "numbers", Set: func(s *listingSettings, v *props.Value) { s.isNumbered = v.Bool() }},
		{Name: "start", Set: func(s *listingSettings, v *props.Value) { s.start = v.Int(0, lastLineNumber) }},
		{Name: "mark", Set: func(s *listingSettings, v *props.Value) { s.marked = lineRanges(v) }},
	})
})

// lineRanges reads numbers and ranges, as in "3, 7-9".
func lineRanges(v *props.Value) (ranges [][2]int) {
	text := strconv.FormatFloat(v.Raw.Double(), 'f', -1, 64)
	if !v.Raw.IsNumber() {
		text = v.Text()
	}
	for part := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, badFirst := strconv.Atoi(from)
		last, badLast := strconv.Atoi(to)
		if badFirst != nil || badLast != nil || first > last {
			v.Fail("", `expected line numbers such as "3, 7-9", not %.60q`, part)
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return ranges
}

func makeInlineCode(r *Run, args []script.Value) (script.Value, error) {
	var s listingSettings
	look, children, err := construct(r, codeFields, &s, args)
	if err != nil {
		return script.Value{}, err
	}
	c, err := newColorist(r, &s, children.Nodes)
	if err != nil {
		return script.Value{}, err
	}
	lines := c.divide(children.Nodes, [][]content.Node{nil})
	node := &content.Group{Meta: r.cursor.Meta(display.RoleCode), Children: lines[0]}
	node.ID = s.id
	base := cascade.Fixed("font", "monospace", "hyphenate", "no")
	return r.build.Open(node, r.looks.Merge(base, look), children, &fragment.Fragment{Size: c.size})
}

func makeListing(r *Run, args []script.Value) (script.Value, error) {
	s := listingSettings{start: 1}
	look, children, err := construct(r, listingFields(), &s, args)
	if err != nil {
		return script.Value{}, err
	}
	c, err := newColorist(r, &s, children.Nodes)
	if err == nil {
		// A short text can have a great many lines.
		const lineSize = 4 * fragment.NodeSize
		c.size += lineSize * int64(strings.Count(c.code, "\n")+1)
		err = r.build.CheckSize(&fragment.Fragment{Size: c.size})
	}
	if err != nil {
		return script.Value{}, err
	}
	c.splitsLines = true
	lines := withoutOuterBlanks(c.divide(children.Nodes, [][]content.Node{nil}))
	node := &content.Block{Meta: r.cursor.Meta(display.RoleCode), Children: stackLines(r, &s, c.palette, lines)}
	node.ID = s.id
	base := r.looks.Merge(plainListing(), c.palette.listing)
	// Each token lies in a span, which lies in the block of its line.
	added := &fragment.Fragment{Size: c.size, Depth: children.Depth + 2}
	return r.build.Open(node, r.looks.Merge(base, look), children, added)
}

// withoutOuterBlanks drops the rest of the start tag's line, and the blank lines before the end tag.
func withoutOuterBlanks(lines [][]content.Node) [][]content.Node {
	isBlank := func(line []content.Node) bool {
		_, blank := indentOf(line)
		return blank
	}
	if len(lines) > 1 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 1 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// indentOf returns about how many columns of space begin a line, and whether it has nothing else.
func indentOf(line []content.Node) (columns int, isBlank bool) {
	const tabColumns = 4
	for _, node := range line {
		more := 0
		switch n := node.(type) {
		case *content.Text:
			space := n.Text[:len(n.Text)-len(strings.TrimLeft(n.Text, " \t"))]
			more = len(space) + (tabColumns-1)*strings.Count(space, "\t")
			isBlank = space == n.Text
		case *content.Group:
			more, isBlank = indentOf(n.Children)
		default:
			isBlank = false
		}
		columns += more
		if !isBlank || node.Info().ID != "" {
			return columns, false
		}
	}
	return columns, true
}

// stackLines makes a block of each line, so that each has its number, and wraps below its own indentation.
func stackLines(r *Run, s *listingSettings, colors *palette, lines [][]content.Node) []content.Node {
	var plain content.Box
	if s.isNumbered {
		plain.MarkerGap = content.Em(1)
		plain.MarkerAlign = content.Right
		plain.MarkerWidth = gutter.NumberWidth(s.start + len(lines) - 1).Plus(plain.MarkerGap)
	}
	marks := markedLines(s, len(lines))
	numbers := gutter.Numbers{Color: colors.lineNumbers}
	blocks := make([]content.Block, len(lines))
	nodes := make([]content.Node, len(lines))
	for i, line := range lines {
		block := &blocks[i]
		block.Pos = r.cursor.Pos()
		block.Children = line
		nodes[i] = block
		indent, isBlank := indentOf(line)
		if isBlank {
			block.Children = []content.Node{&content.Text{Meta: block.Meta, Text: "\n"}}
		}
		block.Style = hangingStyles()[min(indent+turnoverColumns, deepestTurnover)]
		box := plain
		box.KeepWithNext = i+1 < len(lines) && (i+1 < fewestLines || i+fewestLines >= len(lines))
		if marks[i] {
			box.Fill = colors.markedLines
		}
		if box != plain {
			block.Box = new(box)
		} else if s.isNumbered {
			block.Box = &plain
		}
		if s.isNumbered {
			block.Marker = numbers.Of(s.start+i, block.Pos)
		}
	}
	return nodes
}

func markedLines(s *listingSettings, count int) []bool {
	// reach has, by line, where the longest range that starts there ends.
	reach := make([]int, count)
	marks := make([]bool, count)
	for _, marked := range s.marked {
		if first := max(marked[0]-s.start, 0); first < count {
			reach[first] = max(reach[first], min(marked[1], math.MaxInt32)-s.start+1)
		}
	}
	end := 0
	for i := range marks {
		end = max(end, reach[i])
		marks[i] = i < end
	}
	return marks
}

// hangingStyles are by columns, and are shared because layout remembers what it has computed for a style.
var hangingStyles = sync.OnceValue(func() (styles [deepestTurnover + 1]*content.Style) {
	const columnWidth = 0.6
	for i := range styles {
		styles[i] = &content.Style{Hang: content.Set(content.Em(columnWidth * float64(i)))}
	}
	return styles
})
