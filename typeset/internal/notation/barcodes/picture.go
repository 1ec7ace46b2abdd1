package barcodes

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Picture is a symbol with its quiet zone and its caption.
type Picture struct {
	Symbol
	// Margin is a quiet zone of a fixed size, besides the one in modules.
	Margin display.Pt
	// IsExact keeps the module at the symbol's size, however much room there is.
	IsExact    bool
	HasCaption bool
	Color      display.Color
	Background content.Opt[display.Color]
	// Pos is given to the text.
	Pos diag.Pos
}

// These sizes are in modules.
const (
	// digitSize makes the digits of a retail code about as high as the 2.75 mm of the standard's at its usual size.
	digitSize      = 11.5
	smallDigitSize = 8
	// digitsHeight is what they take below the bars, and guardsDepth how far the long bars reach into that.
	digitsHeight = 9.5
	guardsDepth  = 5
	bearerHeight = 5
	// largestLineSize is for the lines beside a GS1 DataMatrix.
	largestLineSize = 5
)

// These are shares of the size of a caption's type, which is monospaced.
const (
	characterWidth = 0.6
	lineHeight     = 1.2
	// captionSize is a share of the size of the text around the picture.
	captionSize = 0.8
)

// lineSize returns the size of the type beside a GS1 DataMatrix in modules, or 0.
func (p *Picture) lineSize() display.Pt {
	if !p.HasCaption || p.Lines == nil {
		return 0
	}
	return min(largestLineSize, display.Pt(p.Rows)/display.Pt(len(p.Lines))/lineHeight)
}

// across returns the width in modules, without the fixed margins.
func (p *Picture) across() display.Pt {
	longest := 0
	for _, line := range p.Lines {
		longest = max(longest, len(line)+1)
	}
	return display.Pt(p.QuietZone.Left+p.Columns+p.QuietZone.Right) + display.Pt(longest)*characterWidth*p.lineSize()
}

// down returns the height of a symbol of many rows in the same way.
func (p *Picture) down() display.Pt { return display.Pt(p.Rows + 2*p.QuietZone.Vertical) }

// WidthFor returns the width that a size of module comes to.
func (p *Picture) WidthFor(module display.Pt) display.Pt { return p.across()*module + 2*p.Margin }

// Size returns the natural size, amid text of some size.
func (p *Picture) Size(em display.Pt) (width, height display.Pt) {
	width = p.WidthFor(p.Module)
	if !p.IsLinear() {
		return width, p.down()*p.Module + 2*p.Margin
	}
	height = p.BarHeight
	switch {
	case p.Digits != nil:
		height *= p.Module / retailModule
		if p.HasCaption {
			height += digitsHeight * p.Module
		}
	case p.HasCaption && p.NeedsCaption:
		height += lineHeight * captionSize * em
	}
	if p.HasBearers {
		height += 2 * bearerHeight * p.Module
	}
	return width, height
}

// ModuleIn returns the largest module with which the picture fits a size.
func (p *Picture) ModuleIn(width, height display.Pt) display.Pt {
	module := (width - 2*p.Margin) / p.across()
	if !p.IsLinear() {
		module = min(module, (height-2*p.Margin)/p.down())
	}
	return max(module, 0)
}

// Marks draws the picture in the middle of a size.
func (p *Picture) Marks(width, height, em display.Pt) (marks []content.Mark) {
	if p.Background.IsSet {
		paper := &content.Shape{Shape: display.Shape{Fill: display.Solid(p.Background.Value)}}
		paper.Path.Rect(display.Rect{Width: width, Height: height})
		marks = append(marks, paper)
	}
	module := p.ModuleIn(width, height)
	if p.IsExact {
		module = p.Module
	}
	area := display.Rect{
		X:     (width-p.across()*module)/2 + display.Pt(p.QuietZone.Left)*module,
		Width: display.Pt(p.Columns) * module, Height: height,
	}
	var dark display.Path
	var text []content.Mark
	switch {
	case !p.IsLinear():
		area.Height = display.Pt(p.Rows) * module
		area.Y = (height - area.Height) / 2
		dark, text = p.drawMatrix(area, module)
	case p.Digits != nil && p.HasCaption:
		dark, text = p.drawRetail(area, module)
	default:
		dark, text = p.drawBars(area, module, width, em)
	}
	marks = append(marks, text...)
	return append(marks, &content.Shape{Shape: display.Shape{Path: dark, Fill: display.Solid(p.Color)}})
}

func (p *Picture) drawMatrix(area display.Rect, module display.Pt) (dark display.Path, text []content.Mark) {
	size := p.lineSize() * module
	if !p.HasCaption {
		return p.fitted(p.dark, area), nil
	}
	for i, line := range p.Lines {
		left := area.X + area.Width + display.Pt(p.QuietZone.Right)*module + characterWidth*size/2
		baseline := area.Y + (display.Pt(i)*lineHeight+captionSize)*size
		text = append(text, p.label(line, "monospace", size, display.Point{X: left, Y: baseline}, content.Left))
	}
	return p.fitted(p.dark, area), text
}

func (p *Picture) drawRetail(area display.Rect, module display.Pt) (dark display.Path, text []content.Mark) {
	// In a very low picture the digits shrink, so that some bars are left.
	unit := min(module, area.Height/2/digitsHeight)
	for _, group := range p.Digits {
		size := digitSize * unit
		if group.IsSmall {
			size = smallDigitSize * unit
		}
		at := display.Point{X: area.X + display.Pt(group.Center)*module, Y: area.Height - unit/4}
		text = append(text, p.label(group.Digits, "sans-serif", size, at, content.Center))
	}
	area.Height -= digitsHeight * unit
	dark = p.fitted(p.dark, area)
	area.Y = area.Height
	area.Height = guardsDepth * unit
	dark.Append(p.fitted(p.guards, area))
	return dark, text
}

func (p *Picture) drawBars(area display.Rect, module, width, em display.Pt) (dark display.Path, text []content.Mark) {
	if p.HasCaption {
		size := min(captionSize*em, area.Height/4, width/display.Pt(len(p.Text))/characterWidth)
		at := display.Point{X: width / 2, Y: area.Height - size/4}
		text = append(text, p.label(p.Text, "monospace", size, at, content.Center))
		area.Height -= lineHeight * size
	}
	if p.HasBearers {
		bearer := display.Rect{Width: width, Height: min(bearerHeight*module, area.Height/8)}
		dark.Rect(bearer)
		bearer.Y = area.Height - bearer.Height
		dark.Rect(bearer)
		area.Y = bearer.Height
		area.Height -= 2 * bearer.Height
	}
	dark.Append(p.fitted(p.dark, area))
	return dark, text
}

// fitted stretches modules so that the whole symbol would fill a rectangle.
func (p *Picture) fitted(modules display.Path, r display.Rect) display.Path {
	return modules.Transformed(display.Scale(1/float64(p.Columns), 1/float64(p.Rows)).Then(r.Matrix()))
}

// label sets text at a point on its baseline.
func (p *Picture) label(text, font string, size display.Pt, at display.Point, align content.Align) content.Mark {
	meta := content.Meta{Pos: p.Pos}
	look := &content.Style{
		Font: content.Set(font), Size: content.Set(content.Length{Pt: size}), Color: content.Set(p.Color),
		// What the text around does to its letters must not change those of a code.
		LetterSpacing: content.Set(content.Length{}), Case: content.Set(content.AsTyped), RightToLeft: content.Set(false),
		Slant: content.Set(content.Upright),
	}
	words := []content.Node{&content.Text{Meta: meta, Text: text}}
	return &content.Inset{At: at, Align: align, Content: &content.Group{Meta: meta, Style: look, Children: words}}
}
