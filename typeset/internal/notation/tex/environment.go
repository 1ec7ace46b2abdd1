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

func addEnvironments(add func(name string, parse parseFunc)) {
	matrix := grid{columns: "c", style: formula.TextStyle, strut: strut, gap: columnGap}
	small := grid{columns: "c", style: formula.ScriptStyle, strut: 0.6, gap: 0.28}
	environment := func(name string, g grid) { add(beginPrefix+name, g.parse) }
	for letter, fences := range map[string]string{"": "", "p": "( )", "b": "[ ]", "B": "{ }", "v": "| |", "V": "‖ ‖"} {
		for name, g := range map[string]grid{"matrix": matrix, "smallmatrix": small} {
			g.left, g.right, _ = strings.Cut(fences, " ")
			environment(letter+name, g)
			g.prepare = (*parser).optionalColumns
			environment(letter+name+"*", g)
		}
	}
	for prefix, style := range map[string]formula.Style{"": formula.TextStyle, "d": formula.DisplayStyle} {
		environment(prefix+"array", grid{style: style, strut: strut, gap: columnGap, prepare: (*parser).columnsOfArray})
		for _, star := range [...]string{"", "*"} {
			cases := grid{columns: "l", style: style, strut: 1.2 * strut, gap: columnGap, hasText: star != "", isSpaced: prefix != ""}
			left, right := cases, cases
			left.left, right.right = "{", "}"
			environment(prefix+"cases"+star, left)
			environment(prefix+"rcases"+star, right)
		}
	}
	small.prepare = func(p *parser, g *grid, t token) { g.columns = p.alignment(p.word(t), t) }
	environment("subarray", small)

	gather := grid{columns: "c", style: formula.DisplayStyle, strut: strut, isSpaced: true}
	align, multline, eqnarray := gather, gather, gather
	align.columns, align.isPaired, align.gap = "rl", true, pairGap
	alignat := align
	alignat.gap, alignat.prepare = 0, func(p *parser, _ *grid, t token) { p.skipPosition(); p.word(t) }
	multline.isStaggered = true
	eqnarray.columns, eqnarray.gap = "rcl", 5.0/18
	for name, g := range map[string]grid{"gather": gather, "align": align, "flalign": align, "alignat": alignat, "multline": multline, "eqnarray": eqnarray} {
		g.isLines = true
		environment(name+"*", g)
		g.isNumbered = true
		environment(name, g)
	}
	environment("split", align)
	environment("alignedat", alignat)
	for name, g := range map[string]grid{"aligned": align, "gathered": gather, "multlined": gather} {
		g.prepare = func(p *parser, _ *grid, _ token) { p.skipPosition() }
		environment(name, g)
	}
	for _, name := range [...]string{"equation", "equation*", "displaymath", "math"} {
		add(beginPrefix+name, func(p *parser, t token) formula.Node {
			p.line.IsNumbered = name == "equation"
			return p.group(t, token{name: endPrefix + name})
		})
	}
	add(beginPrefix+"CD", (*parser).diagram)
}

// skipPosition skips [t], [c] or [b], but not a row that starts with a bracket.
func (p *parser) skipPosition() {
	open, letter, end := p.takeSolid(), p.take(), p.take()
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
	isFixed := false
	for t := p.nextSolid(); t.char != endOfText; t = p.nextSolid() {
		switch edge := &edges[len(edges)-1]; t.char {
		case '|', ':':
			edge.Rules.Count = min(edge.Rules.Count+1, mostRules)
			edge.Rules.IsDashed = t.char == ':'
		case '@':
			edge.Gap, isFixed = formula.Length{}, true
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
			aligns, isFixed = append(aligns, p.alignment(t.String(), t)...), false
			edges = append(edges, formula.Edge{Gap: formula.Length{Em: columnGap / 2.0}})
		}
	}
	if len(aligns) == 0 {
		p.fail(of, `write a letter for each, as in \begin{array}{lcr}`, "the array has no columns")
	}
	return string(aligns), edges
}

func alignOf(letter byte) formula.Align { return formula.Align(strings.IndexByte("clr", letter)) }

func (g grid) parse(p *parser, begin token) formula.Node {
	if g.prepare != nil {
		g.prepare(p, &g, begin)
	}
	// Only the outermost environment of a display has lines.
	g.isLines = g.isLines && p.isDisplay && !p.isInLines && len(p.lines) == 0
	table := &formula.Table{Strut: g.strut, Edges: g.edges, IsLines: g.isLines, Staggered: g.isStaggered, IsAlignment: g.isSpaced && g.left+g.right == ""}
	if stretch := p.macros.byName["arraystretch"]; stretch != nil && !g.isSpaced && g.style != formula.ScriptStyle {
		if times, err := strconv.ParseFloat(p.spell(stretch.body, begin), 32); err == nil && times >= 0 && times < 100 {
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
	for row := (formula.TableRow{Rules: p.horizontalRules()}); ; {
		column := 0
		var end token
		for isLast := false; !isLast; isLast = end.char != '&' {
			var cell formula.Cell
			cell, end = g.cell(p, column, begin)
			row.Cells, column = append(row.Cells, cell), column+1+cell.Extra
		}
		if column > formula.MostColumns {
			p.fail(end, "", "the row has more than the limit of %d columns", formula.MostColumns)
		}
		if !isRowEnd(end) && end.name != endPrefix+name {
			p.fail(begin, "", `no \end{%s} closes this environment before %s`, name, end)
		}
		if isAfterLast := !isRowEnd(end) && column == 1 && row.Cells[0].Body == nil && len(table.Rows) > 0; isAfterLast && (!hasOwnLines || p.line.IsPlain()) {
			table.RulesBelow = row.Rules
			return
		}
		if table.Rows = append(table.Rows, row); hasOwnLines {
			p.line.IsNumbered = g.isNumbered
			p.lines, p.line = append(p.lines, p.line), formula.Line{}
		}
		if !isRowEnd(end) {
			return
		}
		if row = (formula.TableRow{Gap: p.rowGap(end), Rules: p.horizontalRules()}); g.isSpaced {
			row.Gap.Em += jot
		}
	}
}

func (g grid) cell(p *parser, column int, begin token) (cell formula.Cell, end token) {
	outer := p.enter(begin)
	cell.Align = alignOf(g.columns[column%len(g.columns)])
	p.font.isText = g.hasText && column == 1
	if t := p.nextSolid(); t.name == "multicolumn" {
		count, err := strconv.ParseUint(p.word(t), 10, 8)
		if err != nil || count == 0 {
			p.fail(t, "", `\multicolumn needs a number of columns, up to 255`)
		}
		p.spend(int(count), t)
		letters, _ := p.columns(t)
		cell.Extra, cell.Align = int(count)-1, alignOf(letters[0])
	} else {
		p.putBack(t)
	}
	cell.Body, end = p.list()
	p.leave(outer)
	if cell.Body != nil {
		if g.isPaired && column%2 == 1 || g.isStaggered {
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
		gap = p.lengthOf(p.spell(p.tokensUntil(']', end), end), end)
	}
	return gap
}

func (p *parser) horizontalRules() (rules formula.Rules) {
	for {
		t := p.nextSolid()
		if t.name != "hline" && t.name != "hdashline" {
			p.putBack(t)
			return rules
		}
		rules = formula.Rules{Count: min(rules.Count+1, mostRules), IsDashed: t.name == "hdashline"}
	}
}

func (p *parser) tag(t token) {
	if !p.isDisplay || p.line.Tag != nil {
		p.fail(t, "", `\tag belongs in a display, once to a line`)
	}
	p.line.IsBare = p.acceptSolid('*')
	p.line.Tag = p.textArgument(t, nil)
}

func (p *parser) label(t token) {
	if !p.isDisplay || p.line.Label != "" {
		p.fail(t, "", `\label belongs in a display, once to a line`)
	}
	p.line.Label = p.word(t)
}
