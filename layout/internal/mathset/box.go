package mathset

import (
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pen"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// extent is the room that something takes, about a point at the left of its baseline.
type extent struct{ width, height, depth Pt }

// box is a part of a formula that has been set. Its y grows upward.
type box struct {
	extent
	// italic is how far left of the right edge a subscript starts.
	italic Pt
	// core is the glyph of a box that is one character, with or without an accent, at coreSize.
	core        *fonts.MathGlyph
	coreSize    Pt
	left, right formula.Class

	// mark has the box's place in its parent, and what it paints itself.
	mark
	first, last, next *box
}

type markKind uint8

const (
	noMark markKind = iota
	glyphMark
	wordMark
	ruleMark
	strokeMark
	dashMark
	ovalMark
	insetMark
)

// mark is one thing to paint.
type mark struct {
	x, y float32
	// size is that of a glyph or a word, or the width of a stroke.
	size float32
	// across and up lead to the far corner of a rule or an oval, or to the end of a stroke.
	across, up float32
	color      display.Color
	glyph      fonts.GlyphID
	kind       markKind
	// text is empty for the further parts of a built glyph.
	text string
	word *word
}

// word is shaped text, or else an inset.
type word struct {
	inset  *frame.Frame
	shaped *fonts.Word
	style  *style.Computed
}

// newBox takes from memory that the next formula uses again.
func (s *Setter) newBox() *box {
	const usualBoxes, mostBoxes = 128, 500_000
	s.boxCount++
	if s.boxCount > mostBoxes {
		s.abortOn(diag.Errorf(s.pos, "the formula has more than the limit of %d parts", mostBoxes))
	}
	if len(s.boxes) == cap(s.boxes) {
		s.boxes = make([]box, 0, max(usualBoxes, 2*len(s.boxes)))
	}
	s.boxes = append(s.boxes, box{})
	return &s.boxes[len(s.boxes)-1]
}

// add puts a child at a point, and grows to hold it. Children are read in the order that they are added.
func (b *box) add(child *box, x, y Pt) {
	child.x = float32(x)
	child.y = float32(y)
	if b.first == nil {
		b.first = child
	} else {
		b.last.next = child
	}
	b.last = child
	b.width = max(b.width, x+child.width)
	b.height = max(b.height, y+child.height)
	b.depth = max(b.depth, child.depth-y)
}

// raised returns a box that holds b, raised by some amount, with its classes.
func (s *Setter) raised(b *box, raise Pt) *box {
	outer := s.newBox()
	outer.add(b, 0, raise)
	outer.width = b.width
	outer.italic = b.italic
	outer.left = b.left
	outer.right = b.right
	return outer
}

// onAxis centres a box on the height of a minus sign.
func (s *Setter) onAxis(b *box, c context) *box {
	return s.raised(b, c.get(fonts.AxisHeight)-(b.height-b.depth)/2)
}

// rule stands on the baseline.
func (s *Setter) rule(width, height Pt, color display.Color) *box {
	b := s.newBox()
	b.width = width
	b.height = max(height, 0)
	if width > 0 && height > 0 {
		b.mark = mark{kind: ruleMark, across: float32(width), up: float32(height), color: color}
	}
	return b
}

// stroke is a line or an oval that takes no room.
func (s *Setter) stroke(kind markKind, across, up Pt, c context) *box {
	b := s.newBox()
	b.mark = mark{kind: kind, size: float32(c.em(hairline)), across: float32(across), up: float32(up), color: c.color}
	return b
}

// picture is a box that is ready to paint.
type picture struct {
	extent
	face  *fonts.Face
	marks []mark
}

func (s *Setter) flatten(b *box) picture {
	s.marks = b.appendMarks(s.marks[:0], 0, 0)
	return picture{b.extent, s.font.Face, slices.Clone(s.marks)}
}

func (b *box) appendMarks(marks []mark, x, y float32) []mark {
	if b.kind != noMark {
		marks = append(marks, b.mark)
		marks[len(marks)-1].x, marks[len(marks)-1].y = x, y
	}
	for child := b.first; child != nil; child = child.next {
		marks = child.appendMarks(marks, x+child.x, y+child.y)
	}
	return marks
}

// addTo puts the picture on a frame's baseline.
func (p *picture) addTo(f *frame.Frame, x, scale Pt) {
	f.Add(x, f.Baseline, scaled{p, scale})
	for i := range p.marks {
		if m := &p.marks[i]; m.kind == insetMark {
			left, top := x+Pt(m.x)*scale, f.Baseline-Pt(m.y)*scale-m.word.inset.Baseline
			f.Announce(left, top, m.word.inset.Events)
		}
	}
}

// scaled is a picture as a frame holds it: by the start of its baseline.
type scaled struct {
	*picture
	scale Pt
}

func (p scaled) Draw(list *display.List, x, y Pt) {
	for marks := p.marks; len(marks) > 0; {
		m, count := &marks[0], 1
		at := display.Point{X: x + Pt(m.x)*p.scale, Y: y - Pt(m.y)*p.scale}
		size := Pt(m.size) * p.scale
		across := Pt(m.across) * p.scale
		up := Pt(m.up) * p.scale
		switch m.kind {
		case glyphMark:
			count = p.drawRun(list, marks, at)
		case wordMark:
			own := *m.word.style
			own.Size = size
			own.Color = m.color
			own.Tracking = 0
			pen.Write(list, &own, m.word.shaped, at)
		case ruleMark:
			list.AddFill(display.Fill{
				Rect: display.Rect{X: at.X, Y: at.Y - up, Width: across, Height: up}, Color: m.color,
			})
		case insetMark:
			m.word.inset.Draw(list, at.X, at.Y-m.word.inset.Baseline)
		default:
			shape := &display.Shape{
				Stroke: display.Solid(m.color), Pen: display.Pen{Width: size, Cap: display.RoundCap, MiterLimit: 1},
			}
			if m.kind == ovalMark {
				shape.Path.RoundedRect(display.Rect{X: at.X, Y: at.Y - up, Width: across, Height: up}, across/2, up/2)
			} else {
				shape.Path.MoveTo(at)
				shape.Path.LineTo(display.Point{X: at.X + across, Y: at.Y - up})
			}
			if m.kind == dashMark {
				shape.Pen.Dash = []Pt{4 * size, 4 * size}
			}
			list.AddShape(shape)
		}
		marks = marks[count:]
	}
}

// drawRun paints the first glyph and those that continue it, and returns how many they are.
func (p scaled) drawRun(list *display.List, marks []mark, origin display.Point) (count int) {
	first, scale := &marks[0], float32(p.scale)
	run := display.Run{Face: p.face, Size: Pt(first.size) * p.scale, Color: first.color, Origin: origin}
	run.Glyphs.Start = int32(len(list.Glyphs))
	run.Text.Start = int32(len(list.Text))
	for ; count < len(marks); count++ {
		m := &marks[count]
		if m.kind != glyphMark || m.size != first.size || m.color != first.color || m.y != first.y && m.text != "" {
			break
		}
		glyph := display.Glyph{
			X: (m.x - first.x) * scale, Y: (first.y - m.y) * scale, ID: uint16(m.glyph), TextLen: uint16(len(m.text)),
		}
		list.Glyphs = append(list.Glyphs, glyph)
		list.Text = append(list.Text, m.text...)
	}
	run.Glyphs.End = int32(len(list.Glyphs))
	run.Text.End = int32(len(list.Text))
	list.AddRun(run)
	return count
}
