package styled

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Paper is what the rules for pages say. What they leave unsaid is unset.
type Paper struct {
	// Size has the width and the height.
	Size        content.Opt[[2]display.Pt]
	IsLandscape content.Opt[bool]
	// Margin and FirstMargin run from the top, clockwise. Percentages are of the paper.
	Margin, FirstMargin [4]content.Opt[content.Length]
}

// The sides that a page may have, in points.
const smallestPage, largestPage = 3, 14400

// UsualMaster is the page of a browser: A4, with margins of a centimetre.
func UsualMaster() content.Master {
	return content.Master{Width: content.Mm(210), Height: content.Mm(297), Margin: content.All(content.Mm(10))}
}

// Change puts what is said of the paper into a design.
func (p *Paper) Change(m *content.Master) {
	if p.Size.IsSet {
		m.Width = content.Length{Pt: p.Size.Value[0]}
		m.Height = content.Length{Pt: p.Size.Value[1]}
	}
	if p.IsLandscape.IsSet && p.IsLandscape.Value != (m.Width.Pt > m.Height.Pt) {
		m.Width, m.Height = m.Height, m.Width
	}
	change := func(sides *content.Sides[content.Length], given [4]content.Opt[content.Length]) {
		for i, side := range [...]*content.Length{&sides.Top, &sides.Right, &sides.Bottom, &sides.Left} {
			*side = given[i].Or(*side)
		}
	}
	change(&m.Margin, p.Margin)
	if p.FirstMargin != [4]content.Opt[content.Length]{} {
		m.FirstMargin = content.Set(m.Margin)
		change(&m.FirstMargin.Value, p.FirstMargin)
	}
}

func (p *Paper) viewport() css.Viewport {
	m := UsualMaster()
	p.Change(&m)
	within := func(whole display.Pt, before, after content.Length) float64 {
		return float64(max(whole-before.Plus(after).Resolve(0, whole), 1))
	}
	return css.Viewport{
		Width:  within(m.Width.Pt, m.Margin.Left, m.Margin.Right),
		Height: within(m.Height.Pt, m.Margin.Top, m.Margin.Bottom),
	}
}

func (p *Page) readPaper() (paper Paper) {
	var every, first []cascade.Matched
	p.eachAtRule("page", func(rule *css.AtRule, in *use) {
		matched := cascade.Matched{Declarations: rule.Declarations, Layer: in.stateOf(rule.Scope).layer.rank}
		switch css.Lower(rule.Prelude) {
		case "":
			every = append(every, matched)
		case ":first":
			first = append(first, matched)
		default:
			p.config.Log.AddOnce("css @page", diag.Warningf(rule.Pos, "@page %.40s is not applied", rule.Prelude))
		}
		if len(rule.Nested) > 0 {
			warning := diag.Warningf(rule.Nested[0].Pos, "the margin box @%.40s is not printed", rule.Nested[0].Name)
			p.config.Log.AddOnce("css margin box", warning)
		}
	})
	for _, d := range slices.Backward(cascade.Ranked(every)) {
		p.readPageDeclaration(d, &paper, &paper.Margin)
	}
	for _, d := range slices.Backward(cascade.Ranked(first)) {
		p.readPageDeclaration(d, new(Paper), &paper.FirstMargin)
	}
	return paper
}

func (p *Page) readPageDeclaration(d cascade.Candidate, paper *Paper, margins *[4]content.Opt[content.Length]) {
	env := css.Environment{Units: css.Units{Em: css.MediumSize, Rem: css.MediumSize, Viewport: css.UsualViewport}}
	words := env.Compute(css.Solid(css.Tokens(d.Value)))
	var sides []int
	switch d.Name {
	case "size":
		if !p.readSize(words, paper) {
			p.reportUnsupported(d, false)
		}
		return
	case "margin":
		sides = []int{0, 1, 2, 3}
	default:
		side := slices.Index([]string{"margin-top", "margin-right", "margin-bottom", "margin-left"}, d.Name)
		if side < 0 {
			return
		}
		sides = []int{side}
	}
	var lengths []content.Opt[content.Length]
	for _, word := range words {
		length, err := css.ParseLength(css.Write(word))
		if err != nil && !word.Is("auto") || len(words) > len(sides) {
			p.reportUnsupported(d, false)
			return
		}
		lengths = append(lengths, content.Opt[content.Length]{Value: length, IsSet: err == nil})
	}
	for i, side := range sides {
		if i == len(lengths) {
			lengths = append(lengths, lengths[max(i-2, 0)]) // That of the opposite side, or else the first.
		}
		margins[side] = lengths[i]
	}
}

// readSize reads one or two lengths, or a paper's name and its orientation.
func (p *Page) readSize(words []css.Token, paper *Paper) bool {
	var sides []display.Pt
	var isLandscape content.Opt[bool]
	for _, word := range words {
		length, err := css.ParseLength(css.Write(word))
		width, height, isNamed := p.config.Paper(word.Word())
		switch {
		case word.Is("landscape") || word.Is("portrait"):
			isLandscape = content.Set(word.Is("landscape"))
		case word.Is("auto"):
		case isNamed:
			sides = append(sides, width, height)
		case err == nil && length.Pt >= smallestPage && length.Pt <= largestPage:
			sides = append(sides, length.Pt)
		default:
			return false
		}
	}
	if len(sides) > 2 {
		return false
	}
	paper.IsLandscape = isLandscape
	paper.Size.IsSet = len(sides) > 0
	if paper.Size.IsSet {
		paper.Size.Value = [2]display.Pt{sides[0], sides[len(sides)-1]}
	}
	return true
}
