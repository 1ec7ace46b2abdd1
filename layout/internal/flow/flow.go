package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Flow is a stack of paragraphs and blocks. Margins at its very top and bottom are left out.
type Flow struct {
	job      *Job
	elements []element
	// root is the scope whose content area the flow fills. It is nil except in columns.
	root *scope

	whole     *frame.Frame
	wholeRoom frame.Room
	galley    *galley
	// earlier has the flow whole in other rooms, once it has been laid out in so many that they must be taking turns.
	earlier map[frame.Room]*frame.Frame
	layouts int32

	hasWidths bool
	widths    frame.Widths
}

// element is one entry of a flow. Nested boxes are flattened into an opening, their content and a
// closing, so that a page break sees through them and layout can restart at any element.
type element struct {
	scope *scope
	part  Part
}

// Part is what a flow can hold, besides boxes.
type Part interface {
	stack(*stacker)
	widths() frame.Widths
}

// Builder collects the elements of a flow.
type Builder struct {
	elements []element
	scope    *scope
	opened   []int
	columns  int
}

// Add appends a part to the innermost open box.
func (b *Builder) Add(p Part) { b.elements = append(b.elements, element{b.scope, p}) }

// Open starts a box. Its marker may be nil.
func (b *Builder) Open(box *content.Box, s *style.Computed, marker *Flow, pos diag.Pos) {
	if s.RightToLeft {
		box = box.Mirrored()
	}
	b.scope = &scope{Box: box, parent: b.scope, em: s.Size, marker: marker, markerOnRight: s.RightToLeft, pos: pos}
	b.opened = append(b.opened, len(b.elements))
	b.Add(opening{})
}

// IsEmpty reports whether nothing has been added.
func (b *Builder) IsEmpty() bool { return len(b.elements) == 0 }

// Close ends the innermost open box.
func (b *Builder) Close() {
	last := len(b.opened) - 1
	b.scope.inner = slices.Clip(b.elements[b.opened[last]+1:])
	b.Add(closing{})
	b.scope, b.opened = b.scope.parent, b.opened[:last]
}

// Flow returns what was built.
func (b *Builder) Flow(job *Job) *Flow { return &Flow{job: job, elements: b.elements} }

// Whole returns the flow in one piece, however tall.
func (f *Flow) Whole(room frame.Room) *frame.Frame {
	if f.whole != nil && f.wholeRoom == room {
		return f.whole
	}
	if f.whole, f.wholeRoom = f.earlier[room], room; f.whole != nil {
		return f.whole
	}
	if p := f.soleParagraph(); p != nil {
		f.whole = p.whole(room)
		return f.whole
	}
	start := cursor{galley: f.newGalley(room, 0, startOfElement)}
	f.whole, _ = start.Next(Region{Room: room, Height: frame.Unlimited, Force: true})
	// Floats within floats each try two widths, which would otherwise take exponential time.
	const usualLayouts = 4
	if f.layouts++; f.layouts == usualLayouts {
		f.earlier = map[frame.Room]*frame.Frame{}
	}
	if f.earlier != nil {
		const bytesPerLine = 320
		f.job.Spend(bytesPerLine*f.whole.Lines, diag.Pos{})
		f.earlier[room] = f.whole
	}
	return f.whole
}

// soleParagraph spots the usual table cell, which needs no galley.
func (f *Flow) soleParagraph() *Paragraph {
	if len(f.elements) != 1 {
		return nil
	}
	if p, ok := f.elements[0].part.(*Paragraph); ok && p.Shape == nil && p.Cap == nil {
		return p
	}
	return nil
}

// Next returns the flow's first fragment.
func (f *Flow) Next(r Region) (*frame.Frame, Block) {
	if whole := f.Whole(r.Room); whole.Height <= max(r.Height, 0)+frame.Slack {
		return whole, nil
	}
	start := f.start(r.Room)
	return start.Next(r)
}

func (f *Flow) start(room frame.Room) cursor {
	if f.galley == nil || f.galley.room != room {
		f.galley = f.newGalley(room, 0, startOfElement)
	}
	return cursor{galley: f.galley}
}

// Margins returns the space that the flow asks for above and below itself.
func (f *Flow) Margins(room frame.Room) (above, below Pt) {
	g := f.start(room).galley
	return g.above, g.below
}

// Demerits sums those of the flow's own paragraphs.
func (f *Flow) Demerits(room frame.Room) float64 { return f.start(room).galley.demerits }

// Widths returns the range of widths that the flow can use.
func (f *Flow) Widths() frame.Widths {
	// A line asks each of its inline boxes twice, so nested ones would otherwise take exponential time.
	if !f.hasWidths {
		f.widths, f.hasWidths = widthsOf(f.elements), true
	}
	return f.widths
}

func widthsOf(elements []element) frame.Widths {
	var inner frame.Widths
	var outer []frame.Widths
	for _, e := range elements {
		switch e.part.(type) {
		case opening:
			outer, inner = append(outer, inner), frame.Widths{}
		case closing:
			inner = e.scope.around(inner)
			if last := len(outer) - 1; last >= 0 {
				inner.Cover(outer[last])
				outer = outer[:last]
			}
		default:
			inner.Cover(e.part.widths())
		}
	}
	for _, w := range outer {
		inner.Cover(w)
	}
	return inner
}

// DecimalPoint returns the width of the flow up to the decimal sign of its number, or to where that
// would be. It reports false unless the flow is one line with a number in it.
func (f *Flow) DecimalPoint(sign string) (width Pt, found bool) {
	for _, e := range f.elements {
		switch part := e.part.(type) {
		case Mark, opening, closing:
		case *Paragraph:
			if found {
				return 0, false
			}
			if width, found = part.Text.DecimalPoint(sign); !found {
				return 0, false
			}
		default:
			return 0, false
		}
	}
	return width, found
}

// HasText reports whether the flow holds more than pictures and empty boxes.
func (f *Flow) HasText() bool {
	return slices.ContainsFunc(f.elements, func(e element) bool {
		switch part := e.part.(type) {
		case *Paragraph:
			return part.Text.HasText()
		case *Nested, *SideFloat:
			return true
		default:
			return false
		}
	})
}

// sizeless is embedded by parts that need no width.
type sizeless struct{}

func (sizeless) widths() frame.Widths { return frame.Widths{} }

// Mark is an insert between blocks. It goes with whatever comes next.
type Mark struct {
	sizeless
	Insert frame.Insert
}

func (m Mark) stack(k *stacker) { k.events = append(k.events, frame.Event{Insert: m.Insert}) }

// Overlay is a Mark that is printed somewhere, and so needs a page even if nothing else does.
type Overlay struct{ Mark }

func (o Overlay) stack(k *stacker) {
	o.Mark.stack(k)
	k.overlaid = true
}

// Space is vertical space.
type Space struct {
	sizeless
	Node *content.Space
	Em   Pt
}

func (s Space) stack(k *stacker) {
	k.space += s.Node.Height.Resolve(s.Em, k.room.Full)
	k.fill += max(s.Node.Fill, 0)
}

// Nested is a block that lays itself out.
type Nested struct {
	Content Content
	Pos     diag.Pos
}

func (n *Nested) widths() frame.Widths { return n.Content.Widths() }

func (n *Nested) stack(k *stacker) {
	k.clear()
	if k.at.keep {
		room := k.inner()
		if whole, _ := n.Content.Next(Region{Room: room, Height: frame.Unlimited, Force: true}); fitsWhole(whole, room) {
			k.addContent(stripOf(whole, k.at.left))
			return
		}
	}
	k.addContent(strip{block: n.Content, x: k.at.left})
	// Its height is not known yet, so nothing above can be measured against what follows.
	k.hold = k.y
	for p := k.at; p != nil; p = p.parent {
		p.floor = k.y
	}
}

// FirstFit is the first of several flows that needs no wrapping, or else the last.
type FirstFit []*Flow

// Next returns the first fragment of the flow that suits the region's width.
func (f FirstFit) Next(r Region) (*frame.Frame, Block) {
	for _, alternative := range f[:len(f)-1] {
		if alternative.Widths().Max <= r.Width+frame.Slack {
			return alternative.Next(r)
		}
	}
	return f[len(f)-1].Next(r)
}

// Widths runs from the least that the last flow needs to the most that the first can use.
func (f FirstFit) Widths() frame.Widths {
	widths := f[len(f)-1].Widths()
	widths.Max = max(widths.Min, f[0].Widths().Max)
	return widths
}

// InlineBox is a flow as an object in a line.
type InlineBox struct {
	Flow *Flow
	// Width is zero to fit the content.
	Width content.Length
	Em    Pt
	Align content.VAlign
}

// Set lays the box out no wider than the room.
func (b *InlineBox) Set(room frame.Room) (*frame.Frame, content.VAlign) {
	if b.Width.IsZero() || b.Width.Percent != 0 && room.Width > frame.Unlimited/2 {
		room.Width = min(room.Width, b.Flow.Widths().Max)
	} else {
		room.Width = max(min(room.Width, b.Width.Resolve(b.Em, room.Width)), 0)
	}
	return b.Flow.Whole(room), b.Align
}

// Widths returns the box's own width if it has one, or else its content's.
func (b *InlineBox) Widths() frame.Widths {
	if b.Width.IsZero() || b.Width.Percent != 0 {
		return b.Flow.Widths()
	}
	width := b.Width.Resolve(b.Em, 0)
	return frame.Widths{Min: width, Max: width}
}
