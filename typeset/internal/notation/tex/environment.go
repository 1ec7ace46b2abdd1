package tex

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// LaTeX's measurements, in ems.
const (
	strut     = 1.2
	jot       = 0.3
	columnGap = 1
	pairGap   = 2
)

// mostRules is how many lines are drawn side by side.
const mostRules = 9

// grid says how an environment sets its cells.
type grid struct {
	// columns has a letter for each column, l, c or r, and repeats.
	columns     string
	left, right string
	style       formula.Style
	// strut and gap are in ems. gap is between columns or, if isPaired, between pairs of them.
	strut, gap float32
	// isPaired makes each second column continue the first, and isSpaced adds a jot between rows.
	isPaired, isSpaced bool
	// isLines makes the rows the lines of the display, and isNumbered numbers those.
	isLines, isNumbered, isStaggered bool
	// hasText makes the second column text.
	hasText bool
	// prepare reads the environment's arguments.
	prepare func(*parser, *grid, token)
	edges   []formula.Edge
}

func (all commandTable) addEnvironments() {
	all.addMatrices()
	all.addCases()
	all.addAlignments()
	for _, name := range [...]string{"equation", "equation*", "displaymath", "math"} {
		all.parses(names{beginPrefix + name}, func(p *parser, t token) formula.Node {
			p.line.IsNumbered = name == "equation"
			return p.group(t, token{name: endPrefix + name})
		})
	}
	all.parses(names{beginPrefix + "CD"}, (*parser).diagram)
}

func (all commandTable) addGrid(name string, g grid) { all.parses(names{beginPrefix + name}, g.parse) }

// matrixFences has the letter before "matrix" that asks for each pair of delimiters.
var matrixFences = [...]struct{ letter, left, right string }{
	{"", "", ""}, {"p", "(", ")"}, {"b", "[", "]"}, {"B", "{", "}"}, {"v", "|", "|"}, {"V", "‖", "‖"},
}

func (all commandTable) addMatrices() {
	addWithFences := func(name string, g grid) {
		for _, fences := range matrixFences {
			variant := g
			variant.left = fences.left
			variant.right = fences.right
			all.addGrid(fences.letter+name, variant)
			variant.prepare = (*parser).optionalColumns
			all.addGrid(fences.letter+name+"*", variant)
		}
	}
	addWithFences("matrix", grid{columns: "c", style: formula.TextStyle, strut: strut, gap: columnGap})
	small := grid{columns: "c", style: formula.ScriptStyle, strut: 0.6, gap: 0.28}
	addWithFences("smallmatrix", small)
	small.prepare = func(p *parser, g *grid, t token) { g.columns = p.alignment(p.word(t), t) }
	all.addGrid("subarray", small)

	array := grid{style: formula.TextStyle, strut: strut, gap: columnGap, prepare: (*parser).columnsOfArray}
	all.addGrid("array", array)
	array.style = formula.DisplayStyle
	all.addGrid("darray", array)
}

func (all commandTable) addCases() {
	add := func(name string, g grid, left, right string) {
		g.left = left
		g.right = right
		all.addGrid(name, g)
		g.hasText = true
		all.addGrid(name+"*", g)
	}
	cases := grid{columns: "l", style: formula.TextStyle, strut: 1.2 * strut, gap: columnGap}
	add("cases", cases, "{", "")
	add("rcases", cases, "", "}")
	cases.style = formula.DisplayStyle
	cases.isSpaced = true
	add("dcases", cases, "{", "")
	add("drcases", cases, "", "}")
}

func (all commandTable) addAlignments() {
	gather := grid{columns: "c", style: formula.DisplayStyle, strut: strut, isSpaced: true}

	align := gather
	align.columns = "rl"
	align.isPaired = true
	align.gap = pairGap

	alignat := align
	alignat.gap = 0
	alignat.prepare = func(p *parser, _ *grid, t token) {
		p.skipPosition()
		p.word(t) // This is the number of pairs, which the rows show anyway.
	}

	multline := gather
	multline.isStaggered = true

	eqnarray := gather
	eqnarray.columns = "rcl"
	eqnarray.gap = 5.0 / 18

	// These make the lines of a display, and number them unless the name has a star.
	addDisplay := func(name string, g grid) {
		g.isLines = true
		all.addGrid(name+"*", g)
		g.isNumbered = true
		all.addGrid(name, g)
	}
	addDisplay("gather", gather)
	addDisplay("align", align)
	addDisplay("flalign", align)
	addDisplay("alignat", alignat)
	addDisplay("multline", multline)
	addDisplay("eqnarray", eqnarray)

	// These are parts of a formula.
	all.addGrid("split", align)
	all.addGrid("alignedat", alignat)
	addPositioned := func(name string, g grid) {
		g.prepare = func(p *parser, _ *grid, _ token) { p.skipPosition() }
		all.addGrid(name, g)
	}
	addPositioned("aligned", align)
	addPositioned("gathered", gather)
	addPositioned("multlined", gather)
}

// skipPosition skips [t], [c] or [b], but not a row that starts with a bracket.
func (p *parser) skipPosition() {
	open := p.takeNonSpace()
	letter := p.take()
	end := p.take()
	if open.char != '[' || !strings.ContainsRune("tcb", letter.char) || end.char != ']' {
		p.putBack(open, letter, end)
	}
}

func (p *parser) alignment(letter string, of token) string {
	if letter != "l" && letter != "c" && letter != "r" {
		p.fail(of, "", "a column is aligned by l, c or r, not %.20q", letter)
	}
	return letter
}

func (p *parser) optionalColumns(g *grid, t token) {
	if letter := p.optionalWord(t); letter != "" {
		g.columns = p.alignment(letter, t)
	}
}

func (p *parser) columnsOfArray(g *grid, t token) {
	p.skipPosition()
	g.columns, g.edges = p.columns(t)
}

// columns reads an argument such as {l|cc}.
func (p *parser) columns(of token) (letters string, edges []formula.Edge) {
	tokens := p.rawArgument(of)
	p.putBack(token{char: endOfText, at: of.at})
	p.putBack(tokens...)
	var aligns []byte
	edges = []formula.Edge{{Gap: formula.Length{Em: columnGap / 2.0}}}
	isFixed := false // It is set when @{...} has taken the place of the gap before the next column.
	for t := p.nextNonSpace(); t.char != endOfText; t = p.nextNonSpace() {
		edge := &edges[len(edges)-1]
		switch t.char {
		case '|', ':':
			edge.Rules.Count = min(edge.Rules.Count+1, mostRules)
			edge.Rules.IsDashed = t.char == ':'
		case '@':
			edge.Gap = formula.Length{}
			isFixed = true
			edge.Between = p.argumentIn(font{}, t)
		case '*':
			count, err := strconv.ParseUint(p.word(t), 10, 8)
			if err != nil {
				p.fail(t, "write *{3}{c}", "* needs a number of columns, up to 255")
			}
			repeated := p.rawArgument(t)
			p.spend(int(count)*len(repeated), t)
			p.putBack(slices.Repeat(repeated, int(count))...)
		default:
			if len(aligns) > 0 && !isFixed {
				edge.Gap.Em = columnGap
			}
			aligns = append(aligns, p.alignment(t.String(), t)...)
			isFixed = false
			edges = append(edges, formula.Edge{Gap: formula.Length{Em: columnGap / 2.0}})
		}
	}
	if len(aligns) == 0 {
		p.fail(of, `write a letter for each, as in \begin{array}{lcr}`, "the array has no columns")
	}
	return string(aligns), edges
}

func alignOf(letter byte) formula.Align {
	switch letter {
	case 'l':
		return formula.Left
	case 'r':
		return formula.Right
	}
	return formula.Center
}

func (g grid) parse(p *parser, begin token) formula.Node {
	if g.prepare != nil {
		g.prepare(p, &g, begin)
	}
	// Only the outermost environment of a display has lines.
	g.isLines = g.isLines && p.asksIfDisplay() && !p.isInLines && len(p.lines) == 0
	table := &formula.Table{
		Strut: g.strut, Edges: g.edges, IsLines: g.isLines, Staggered: g.isStaggered,
		IsAlignment: g.isSpaced && g.left == "" && g.right == "",
	}
	if stretch := p.macros.byName["arraystretch"]; stretch != nil && !g.isSpaced && g.style != formula.ScriptStyle {
		times, err := strconv.ParseFloat(p.textOf(stretch.body, begin), 32)
		if err == nil && times >= 0 && times < 100 {
			table.Strut *= float32(times)
		}
	}
	wasInLines := p.isInLines
	p.isInLines = wasInLines || g.isLines
	g.readRows(p, table, begin)
	p.isInLines = wasInLines

	widest := 0
	for _, row := range table.Rows {
		widest = max(widest, len(row.Cells))
	}
	for i := len(table.Edges); i < widest; i++ {
		table.Edges = append(table.Edges, formula.Edge{})
		if i > 0 && (!g.isPaired || i%2 == 0) {
			table.Edges[i].Gap.Em = g.gap
		}
	}
	if g.left != "" && g.right != "" {
		// TeX's brackets have this room in their glyphs.
		air := &formula.Space{Width: formula.Mu(1.5)}
		return fenced(g.left, formula.Row{air, table, air}, g.right)
	}
	return fenced(g.left, table, g.right)
}

func (g grid) readRows(p *parser, table *formula.Table, begin token) {
	name := strings.TrimPrefix(begin.name, beginPrefix)
	hasOwnLines := g.isLines && !g.isStaggered
	if g.isLines && g.isStaggered {
		p.line.IsNumbered = g.isNumbered
	}
	row := formula.TableRow{Rules: p.horizontalRules()}
	for {
		column := 0
		var end token
		for isLast := false; !isLast; isLast = end.char != '&' {
			var cell formula.Cell
			cell, end = g.cell(p, column, begin)
			row.Cells = append(row.Cells, cell)
			column += 1 + cell.Extra
		}
		if column > formula.MostColumns {
			p.fail(end, "", "the row has more than the limit of %d columns", formula.MostColumns)
		}
		if !isRowEnd(end) && end.name != endPrefix+name {
			p.fail(begin, "", `no \end{%s} closes this environment before %s`, name, end)
		}
		// A \\ before \end begins no row, unless that row has a tag or a label.
		isAfterLast := !isRowEnd(end) && column == 1 && row.Cells[0].Body == nil && len(table.Rows) > 0
		if isAfterLast && (!hasOwnLines || p.line.IsPlain()) {
			table.RulesBelow = row.Rules
			return
		}
		table.Rows = append(table.Rows, row)
		if hasOwnLines {
			p.line.IsNumbered = g.isNumbered
			p.lines = append(p.lines, p.line)
			p.line = formula.Line{}
		}
		if !isRowEnd(end) {
			return
		}
		row = formula.TableRow{Gap: p.rowGap(end)}
		row.Rules = p.horizontalRules()
		if g.isSpaced {
			row.Gap.Em += jot
		}
	}
}

func (g grid) cell(p *parser, column int, begin token) (cell formula.Cell, end token) {
	outer := p.enter(begin)
	cell.Align = alignOf(g.columns[column%len(g.columns)])
	p.font.isText = g.hasText && column == 1
	if t := p.nextNonSpace(); t.name == "multicolumn" {
		count, err := strconv.ParseUint(p.word(t), 10, 8)
		if err != nil || count == 0 {
			p.fail(t, "", `\multicolumn needs a number of columns, up to 255`)
		}
		p.spend(int(count), t)
		letters, _ := p.columns(t)
		cell.Extra = int(count) - 1
		cell.Align = alignOf(letters[0])
	} else {
		p.putBack(t)
	}
	cell.Body, end = p.list()
	p.leave(outer)
	if cell.Body != nil {
		if g.isPaired && column%2 == 1 || g.isStaggered {
			// The empty atom stands for the left side, so that a sign at the start is spaced as between two.
			cell.Body = formula.Row{&formula.Atom{}, cell.Body}
		}
		cell.Body = &formula.Styled{Style: g.style, Body: cell.Body}
	}
	return cell, end
}

// rowGap reads what may follow \\. After a space, a bracket starts the next row, as in amsmath.
func (p *parser) rowGap(end token) (gap formula.Length) {
	p.accept('*')
	if p.accept('[') {
		gap = p.lengthOf(p.textOf(p.tokensUntil(']', end), end), end)
	}
	return gap
}

func (p *parser) horizontalRules() (rules formula.Rules) {
	for {
		t := p.nextNonSpace()
		if t.name != "hline" && t.name != "hdashline" {
			p.putBack(t)
			return rules
		}
		rules = formula.Rules{Count: min(rules.Count+1, mostRules), IsDashed: t.name == "hdashline"}
	}
}

func (p *parser) tag(t token) {
	if !p.asksIfDisplay() || p.line.Tag != nil {
		p.fail(t, "", `\tag belongs in a display, once to a line`)
	}
	p.line.IsBare = p.acceptNonSpace('*')
	p.line.Tag = p.textArgument(t, nil)
}

func (p *parser) label(t token) {
	if !p.asksIfDisplay() || p.line.Label != "" {
		p.fail(t, "", `\label belongs in a display, once to a line`)
	}
	p.line.Label = p.word(t)
}
