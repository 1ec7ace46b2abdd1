package pdfout

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// content writes the operators of one page. It follows the reader's state, so as to set nothing twice.
type content struct {
	out *pdf.Buffer
	// height turns y upward.
	height display.Pt
	color  display.Color
	text   textState
}

func encodeContent(out *pdf.Buffer, list *display.List, use *pageResources, height display.Pt) {
	c := content{out: out, height: height}
	for _, op := range list.Ops {
		switch op.Kind {
		case display.OpRun:
			run := &list.Runs[op.Index]
			c.showRun(run, use.runFonts[op.Index], list.GlyphsOf(run), use.codes[run.Glyphs.Start:run.Glyphs.End], list.TextOf(run))
		case display.OpFill:
			c.fill(list.Fills[op.Index])
		case display.OpPicture:
			c.draw(use.pictures[op.Index], list.Pictures[op.Index].Rect)
		}
	}
	c.endText()
}

// setColor gives greys one component, so that a press prints black text with black ink alone.
func (c *content) setColor(color display.Color) {
	if color == c.color {
		return
	}
	c.endArray()
	c.color = color
	if color.R == color.G && color.G == color.B {
		c.out.Numbers(float64(color.R) / 255).Raw("g\n")
	} else {
		c.out.Numbers(float64(color.R)/255, float64(color.G)/255, float64(color.B)/255).Raw("rg\n")
	}
}

// flip returns a rectangle by its bottom left corner, in the page's own coordinates.
func flip(r display.Rect, pageHeight display.Pt) (x, y, width, height float64) {
	return float64(r.X), float64(pageHeight - r.Y - r.Height), float64(r.Width), float64(r.Height)
}

func (c *content) fill(fill display.Fill) {
	if fill.Rect.Width == 0 || fill.Rect.Height == 0 {
		return // Viewers would draw a hairline.
	}
	c.endText()
	c.setColor(fill.Color)
	c.out.Numbers(flip(fill.Rect, c.height)).Raw("re f\n")
}

func (c *content) draw(image *image, place display.Rect) {
	x, y, width, height := flip(place, c.height)
	if pdf.ToFixed(width) == 0 || pdf.ToFixed(height) == 0 {
		return // Some viewers give up on a page at a matrix with no inverse.
	}
	c.endText()
	m := image.upright
	c.out.Raw("q").Numbers(m[0]*width, m[1]*height, m[2]*width, m[3]*height, x+m[4]*width, y+m[5]*height)
	c.out.Raw("cm").Resource('I', image.number).Raw("Do Q\n")
}
