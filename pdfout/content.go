package pdfout

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// content writes the operators of one page or form. It follows the reader's state, so as to set nothing twice.
type content struct {
	out  *pdf.Buffer
	list *display.List
	// use is the numbering of the whole page's fonts and images, and uses gathers what these operators name.
	use  *pageResources
	uses *partUses
	// height turns y upward.
	height display.Pt
	color  display.Color
	text   textState
	// transform leads to the coordinates of the page or form, and magnification is the most that it enlarges on
	// the page.
	transform     display.Matrix
	magnification float64
	// tile is the pattern for paints that are tiled.
	tile *part
	// tag is that of the open marked content, and marks gathers those that belong to an element. The operators of a
	// page are marked only if isTagged, and those of a form only if they also have different tags.
	tag      int32
	marks    *[]display.Tag
	isTagged bool
	// isMarkInText says that the open marked content lies within a text object, and not round any.
	isMarkInText bool
	// depth counts the saved states.
	depth int
}

func encodeContent(out *pdf.Buffer, list *display.List, use *pageResources, height display.Pt, isTagged bool) {
	c := content{
		out:           out,
		list:          list,
		use:           use,
		uses:          &use.partUses,
		height:        height,
		transform:     display.Identity(),
		magnification: 1,
		tag:           display.NoTag,
		marks:         &use.marks,
		isTagged:      isTagged,
	}
	c.paint(list.Ops)
	c.mark(display.NoTag, nil)
}

// paint writes operations up to the end of the current group, and returns those after it.
func (c *content) paint(ops []display.Op) []display.Op {
	list, use := c.list, c.use
	inForm := c.uses != &use.partUses // A page's own fonts and images are listed already.
	for len(ops) > 0 {
		op, fromHere := ops[0], ops
		ops = ops[1:]
		if c.beginsWidget(op) {
			ops = afterGroup(ops)
			continue
		}
		if c.isTagged && op.Tag != c.tag {
			c.mark(op.Tag, fromHere)
		}
		switch op.Kind {
		case display.OpRun:
			run := &list.Runs[op.Index]
			codes := use.codes[run.Glyphs.Start:run.Glyphs.End]
			c.withOpacityOf(run.Color, func() {
				c.showRun(run, use.runFonts[op.Index], list.GlyphsOf(run), codes, list.TextOf(run))
			})
			if inForm {
				c.uses.fonts = include(c.uses.fonts, use.runFonts[op.Index].font)
			}
		case display.OpFill:
			c.withOpacityOf(list.Fills[op.Index].Color, func() { c.fill(list.Fills[op.Index]) })
		case display.OpPicture:
			c.draw(use.pictures[op.Index], list.Pictures[op.Index].Rect)
			if inForm {
				c.uses.images = include(c.uses.images, use.pictures[op.Index])
			}
		case display.OpShape:
			c.shape(list.Shapes[op.Index])
		case display.OpBegin:
			ops = c.group(&list.Groups[op.Index], ops)
		case display.OpEnd:
			return ops
		}
	}
	return nil
}

// withOpacityOf fades what write paints as much as a colour is faded.
func (c *content) withOpacityOf(color display.Color, write func()) {
	if color.Opacity() == 1 {
		write()
		return
	}
	c.saved(func() {
		c.setOpacity(color.Opacity())
		write()
	})
}

func (c *content) setColor(color display.Color) {
	if color != c.color {
		c.endArray()
		c.color = color
		c.writeColor(color, false)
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
	m := image.Upright
	c.out.Raw("q").Numbers(m[0]*width, m[1]*height, m[2]*width, m[3]*height, x+m[4]*width, y+m[5]*height)
	c.out.Raw("cm").Resource('I', image.number).Raw("Do Q\n")
}
