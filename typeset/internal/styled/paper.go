package styled

import (
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// The sides that a page may have, in points.
const smallestPage, largestPage = 3, 14400

// UsualMaster is the page of a browser: A4, with margins of a centimetre.
func UsualMaster() content.Master {
	return content.Master{Width: content.Mm(210), Height: content.Mm(297), Margin: content.All(content.Mm(10))}
}

// roomyMargin takes the place of a browser's on pages with margin boxes. It is the 75px that sheets written for
// WeasyPrint count on.
const roomyMargin = 56.25

// measuresWithinBorder reports whether a style is that of a table whose width leaves out its border, unless the author
// says otherwise. Sheets with margin boxes count on that too. A percentage is left alone, since it would overflow.
func (p *Page) measuresWithinBorder(style *cascade.Computed) bool {
	if !p.paging.hasBoxes || p.IsOverLayout() || style.Display() != cascade.Table {
		return false
	}
	width, err := css.ParseLength(style.Value("width"))
	return err == nil && width.Percent == 0
}

var contentBox = []css.Declaration{{Name: "box-sizing", Value: "content-box"}}

// usualBleed is CSS's for a page with crop marks.
const usualBleed = 6

// viewport returns the size of the text area of the pages that have no name.
func (p *Page) viewport() css.Viewport {
	m := UsualMaster()
	p.Design(&m)
	width, height := m.TextArea(false, css.MediumSize, 0)
	return css.Viewport{Width: float64(max(width, 1)), Height: float64(max(height, 1))}
}

// Design puts what @page says of the pages that have no name into a master. It reports whether that sizes the paper.
func (p *Page) Design(m *content.Master) (sizesPaper bool) { return p.design(m, "") }

// DesignDocument gives a document its masters, which start from the one that it has. The elements must be styled.
func (p *Page) DesignDocument(doc *content.Document) {
	base := *doc.Master
	base.Vertical = base.Vertical || !p.IsOverLayout() && p.isVertical()
	masters := map[string]*content.Master{}
	masterOf := func(name string) *content.Master {
		if masters[name] == nil {
			masters[name] = p.namedMaster(base, name)
			p.roundToPixels(masters[name])
		}
		return masters[name]
	}
	doc.Master = masterOf("")
	if p.paging.hasNames {
		doc.NamedMaster = masterOf
	}
}

// isVertical reports whether the root or the body asks for vertical lines, which then holds for the whole pages.
func (p *Page) isVertical() bool {
	root := p.config.Top.Document().Element()
	_, box := p.element(root).Look.Parts()
	if body := bodyOf(root); body != nil && p.element(body).Declares("writing-mode") {
		_, box = p.element(body).Look.Parts()
	}
	return box != nil && box.Vertical.Value
}

func (p *Page) namedMaster(m content.Master, name string) *content.Master {
	const masterSize = 1000
	p.hold(masterSize)
	m.IsForPaper = p.paging.hasNames || p.paging.hasBoxes
	if len(p.paging.rules) == 0 {
		return &m
	}
	base := m
	p.design(&m, name)
	usual := usualPage(name)
	if separator := p.noteSeparator(p.contextOf(usual)); separator != nil {
		m.NoteSeparator = separator
	}
	if numerals, ok := p.contextOf(usual).numerals(); ok {
		m.Numerals = numerals
	}
	// setFirst gives an opening page its own margins, if its rules have others than those for the rest.
	setFirst := func(to *content.Master, first css.PageTraits) {
		own, rest := base, base
		p.contextOf(first).setGeometry(&own)
		p.contextOf(usual).setGeometry(&rest)
		if own.Margin != rest.Margin {
			to.FirstMargin = content.Set(own.Margin)
		}
		if own.Width != rest.Width || own.Height != rest.Height {
			p.warnOfSize(p.contextOf(first))
		}
	}
	first := usual
	first.InSeries = 1
	if name != "" {
		m.FirstMargin.IsSet = false
		setFirst(&m, first)
	}
	first.Number = 1
	m.AtStart = new(m)
	setFirst(m.AtStart, first)
	return &m
}

// roundToPixels gives a styled page the text area that it has in Chromium, so that the same lines fit. That starts at
// a whole pixel, and its size is rounded up to one as far as the margins allow.
func (p *Page) roundToPixels(m *content.Master) {
	if m == nil || p.IsOverLayout() {
		return
	}
	const pixel, slack = 0.75, 1e-3
	round := func(whole content.Length, before, after *content.Length) {
		start, end := float64(before.Resolve(0, whole.Pt)), float64(after.Resolve(0, whole.Pt))
		if before.Em != 0 || after.Em != 0 || end < 2*pixel {
			return
		}
		size := math.Ceil((float64(whole.Pt)-start-end)/pixel-slack) * pixel
		start = math.Round(start/pixel) * pixel
		*before = content.Pt(start)
		*after = content.Pt(float64(whole.Pt) - start - size)
	}
	for _, margin := range []*content.Sides[content.Length]{&m.Margin, &m.FirstMargin.Value} {
		round(m.Width, &margin.Left, &margin.Right)
		round(m.Height, &margin.Top, &margin.Bottom)
	}
	p.roundToPixels(m.AtStart)
}

func (p *Page) warnOfSize(c *pageContext) {
	warning := diag.Warningf(c.declaration("size").Pos, "only a page with a name can have a size of its own")
	p.config.Log.AddOnce("css page size", warning.WithHint("give its content the property page, and use @page NAME"))
}

// usualPage stands for a right-hand page in the midst of those of a name.
func usualPage(name string) css.PageTraits {
	const farOn = 1_000_003
	return css.PageTraits{Name: name, Number: farOn, InSeries: farOn, IsRecto: true}
}

func (p *Page) design(m *content.Master, name string) (sizesPaper bool) {
	if len(p.paging.rules) == 0 {
		return false
	}
	if p.paging.hasBoxes && m.Margin == UsualMaster().Margin && !p.IsOverLayout() {
		m.Margin = content.All(content.Pt(roomyMargin))
	}
	right, left := usualPage(name), usualPage(name)
	left.IsLeft = true
	left.IsRecto = false
	facing := *m
	p.contextOf(left).setGeometry(&facing)
	context := p.contextOf(right)
	context.setGeometry(m)
	if facing.Margin != m.Margin {
		shareTextArea(m, &facing, display.Pt(context.FontSize))
	}
	m.Boxes = func(page content.Page) (*content.PageBoxes, error) { return p.boxesOf(name, page), p.err }
	m.Number = func(page content.Page) int { return p.contextOf(traitsOf(name, page)).number(page.Label.Number) }
	return context.Declares("size")
}

// shareTextArea gives a master the text area that fits both its own margins and those of the left-hand pages.
// Lines are broken before it is known which side they fall on, so both sides must have the same measure.
func shareTextArea(m, left *content.Master, em display.Pt) {
	own, facing := m.Margins(false, em, 0), left.Margins(false, em, 0)
	m.Mirror = false
	m.LeftShift = display.Point{X: facing.Left - own.Left, Y: facing.Top - own.Top}
	m.Margin.Right.Pt += max(facing.Left+facing.Right-own.Left-own.Right, 0)
	m.Margin.Bottom.Pt += max(facing.Top+facing.Bottom-own.Top-own.Bottom, 0)
}

// setGeometry changes what the rules for a page say of its paper, margins, padding, bleed and marks.
func (c *pageContext) setGeometry(m *content.Master) {
	if c.Declares("size") && !c.page.setSize(m, css.Solid(css.Tokens(c.Value("size")))) {
		c.page.cascade.Unsupported(c.declaration("size"), false)
	}
	margins := [...]*content.Length{&m.Margin.Top, &m.Margin.Right, &m.Margin.Bottom, &m.Margin.Left}
	for i, name := range [...]string{"margin-top", "margin-right", "margin-bottom", "margin-left"} {
		if length, err := css.ParseLength(c.Value(name)); err == nil && c.Declares(name) {
			*margins[i] = length
		}
	}
	if _, box := c.Look.Parts(); box != nil {
		em := display.Pt(c.FontSize)
		within := func(border content.Stroke, padding, whole content.Length) content.Length {
			return content.Length{Pt: border.Width.Plus(padding).Resolve(em, whole.Pt)}
		}
		m.Padding.Top = within(box.Border.Top, box.Padding.Top, m.Height)
		m.Padding.Right = within(box.Border.Right, box.Padding.Right, m.Width)
		m.Padding.Bottom = within(box.Border.Bottom, box.Padding.Bottom, m.Height)
		m.Padding.Left = within(box.Border.Left, box.Padding.Left, m.Width)
	}
	if c.Declares("marks") {
		m.CropMarks = strings.Contains(css.Lower(c.Value("marks")), "crop")
		m.CrossMarks = strings.Contains(css.Lower(c.Value("marks")), "cross")
	}
	if bleed, err := css.ParseLength(c.Value("bleed")); err == nil {
		m.Bleed.Pt = min(max(bleed.Resolve(display.Pt(c.FontSize), 0), 0), largestPage)
	} else if c.Declares("marks") && m.CropMarks {
		m.Bleed.Pt = usualBleed
	}
}

// setSize reads one or two lengths, or a paper's name and its orientation. It reports whether they are valid.
func (p *Page) setSize(m *content.Master, words []css.Token) bool {
	var sides []display.Pt
	for _, word := range words {
		length, err := css.ParseLength(css.Write(word))
		side := length.Resolve(css.MediumSize, 0)
		width, height, isNamed := p.config.Paper(word.Word())
		switch {
		case word.Is("landscape") || word.Is("portrait") || word.Is("auto"):
		case isNamed:
			sides = append(sides, width, height)
		case err == nil && side >= smallestPage && side <= largestPage:
			sides = append(sides, side)
		default:
			return false
		}
	}
	if len(sides) > 2 {
		return false
	}
	if len(sides) > 0 {
		m.Width = content.Length{Pt: sides[0]}
		m.Height = content.Length{Pt: sides[len(sides)-1]}
	}
	has := func(word string) bool {
		return slices.ContainsFunc(words, func(t css.Token) bool { return t.Is(word) })
	}
	if has("landscape") && m.Width.Pt < m.Height.Pt || has("portrait") && m.Width.Pt > m.Height.Pt {
		m.Width, m.Height = m.Height, m.Width
	}
	return true
}
