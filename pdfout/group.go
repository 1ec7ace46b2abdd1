package pdfout

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// group writes the operations up to a group's end, and returns those after it.
func (c *content) group(g *display.Group, ops []display.Op) (rest []display.Op) {
	switch g.Serves {
	case display.LightMask, display.CoverMask:
		c.endText()
		c.setMask(g.Serves, func(inner *content) {
			inner.height = c.height
			inner.enter(g)
			rest = inner.paint(ops)
		})
	case display.Tile:
		rest = c.setTile(g, ops)
	default:
		c.saved(func() { rest = c.paintGroup(g, ops) })
	}
	return rest
}

// inside returns the matrix from the operators of a group to the current ones.
func (c *content) inside(g *display.Group) display.Matrix {
	return display.Scale(1, -1).Then(g.Transform).Then(c.upward())
}

func (c *content) enter(g *display.Group) {
	c.concat(c.inside(g))
	c.height = 0
	if len(g.Clip.Verbs) > 0 {
		c.path(g.Clip)
		c.out.Raw(byRule("W", g.ClipEvenOdd)).Raw("n\n")
	}
}

// paintGroup writes a form where the group is to be painted as a whole or to be stored once, and otherwise
// writes its operations in place.
func (c *content) paintGroup(g *display.Group, ops []display.Op) (rest []display.Op) {
	c.enter(g)
	kind := plainForm
	if g.Transparency > 0 || g.IsIsolated || g.Blend != "" {
		kind = isolatedForm
	}
	var form *part
	switch {
	case g.Kept != nil:
		form, rest = c.keptForm(g, kind, ops)
	case g.Reused && kind == plainForm && ops[0].Kind == display.OpShape && ops[1].Kind == display.OpEnd:
		form = c.shapeForm(ops)
		rest = ops[2:]
	case kind == isolatedForm && c.isTagged && c.tag == display.NoTag:
		form, rest = c.markedForm(kind, ops)
	case g.Reused || kind == isolatedForm:
		form = c.form(kind, func(inner *content) { rest = inner.paint(ops) })
	default:
		return c.paint(ops)
	}
	c.setOpacity(1 - g.Transparency)
	if g.Blend != "" {
		var state pdf.Buffer
		state.Raw("/BM").Name(g.Blend)
		c.invoke(newPart(statePart, state.Bytes, nil, nil), "gs\n")
	}
	c.invoke(form, "Do\n")
	return rest
}

type shownShape struct {
	*display.Shape
	magnification float64
}

// shapeForm writes a group of one shape, such as a digit of line numbers, once for a page.
func (c *content) shapeForm(ops []display.Op) *part {
	key := shownShape{c.list.Shapes[ops[0].Index], c.magnification}
	if c.use.shapes == nil {
		c.use.shapes = map[shownShape]*part{}
	}
	if c.use.shapes[key] == nil {
		c.use.shapes[key] = c.form(plainForm, func(inner *content) { inner.paint(ops) })
	}
	return c.use.shapes[key]
}

// keptForm gives the same form whatever the size at which the group is shown.
func (c *content) keptForm(g *display.Group, kind formKind, ops []display.Op) (form *part, rest []display.Op) {
	if form, isKept := g.Kept.Load().(*part); isKept {
		return form, afterGroup(ops)
	}
	// Its numbers get the precision that they would need if it were shown so many points across.
	const largeFigure = 1000
	bounds := g.Clip.Bounds()
	c.magnification = largeFigure / float64(max(-bounds.X, -bounds.Y, bounds.X+bounds.Width, bounds.Y+bounds.Height))
	form = c.form(kind, func(inner *content) { rest = inner.paint(ops) })
	if form.suitsAnyFile() {
		g.Kept.Store(form)
	}
	return form, rest
}

// afterGroup returns the operations that follow the end of the current group.
func afterGroup(ops []display.Op) []display.Op {
	for depth := 1; depth > 0; ops = ops[1:] {
		switch ops[0].Kind {
		case display.OpBegin:
			depth++
		case display.OpEnd:
			depth--
		default:
		}
	}
	return ops
}

// nested returns what write paints as a stream of its own.
func (c *content) nested(kind partKind, entries *pdf.Buffer, write func(*content)) *part {
	inner := content{
		out:           new(pdf.Buffer),
		list:          c.list,
		use:           c.use,
		uses:          new(partUses),
		transform:     display.Identity(),
		magnification: c.magnification,
	}
	inner.out.Raw("0 g\n") // A form starts with the colour of whatever invokes it.
	write(&inner)
	inner.endText()
	return newPart(kind, entries.Bytes, inner.out.Bytes, inner.uses)
}

// formKind says how the operators of a form combine with what is below it.
type formKind uint8

const (
	plainForm formKind = iota
	// An isolatedForm is painted on a clear sheet, which is then laid on the page.
	isolatedForm
	maskForm
)

// formGroups has the entry that makes each kind of form. An isolated form names no colour space, so that it blends
// in the page's: in RGB, a press would turn its black into all four inks. A mask must name one, and prints nothing.
var formGroups = [...]string{
	isolatedForm: "/Group<</S/Transparency/I true>>",
	maskForm:     "/Group<</S/Transparency/CS/DeviceRGB/I true>>",
}

// form returns an XObject with what write paints, in the current coordinates.
func (c *content) form(kind formKind, write func(*content)) *part {
	// The box is there to clip, which is not wanted: so it is as large as the largest page. Rounding it to a power
	// of two lets equal forms at nearly equal sizes be stored once.
	const largestPage, largestNumber = 14400, 1e9
	reach := math.Exp2(math.Ceil(math.Log2(min(largestPage/c.magnification, largestNumber))))
	var entries pdf.Buffer
	entries.Raw("/Subtype/Form/BBox[").Precise(-reach, -reach, reach, reach).Raw("]")
	if kind != plainForm {
		entries.Raw(formGroups[kind])
	}
	return c.nested(formPart, &entries, write)
}

var maskTypes = [...]string{display.LightMask: "/Luminosity", display.CoverMask: "/Alpha"}

// setMask has what write paints mask all that follows.
func (c *content) setMask(purpose display.Purpose, write func(*content)) {
	mask := c.form(maskForm, write)
	state := newPartAround(statePart, []byte("/SMask<</S"+maskTypes[purpose]+"/G"), mask)
	c.invoke(state, "gs\n")
}

func (c *content) setTile(g *display.Group, ops []display.Op) (rest []display.Op) {
	x, y, width, height := flip(g.Clip.Bounds(), 0)
	placed := c.inside(g).Then(c.transform)
	var entries pdf.Buffer
	entries.Raw("/PatternType 1/PaintType 1/TilingType 1/BBox[").Precise(x, y, x+width, y+height).Raw("]")
	entries.Raw("/XStep").Precise(width).Raw("/YStep").Precise(height)
	entries.Raw("/Matrix[").Precise(placed[:]...).Raw("]")
	c.tile = c.nested(patternPart, &entries, func(inner *content) {
		inner.magnification *= g.Transform.Magnification()
		rest = inner.paint(ops)
	})
	return rest
}
