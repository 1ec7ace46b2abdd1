// Package frame holds laid-out material: rectangles of positioned things, nested to any depth,
// which paint themselves into a display list. It knows nothing of how they are filled.
package frame

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Pt is a length in points.
type Pt = display.Pt

const (
	// Unlimited is a width or height that nothing reaches.
	Unlimited Pt = 1e9
	// Slack is the rounding error allowed when asking whether something fits.
	Slack Pt = 1e-3
)

// Drawable can paint itself with its top left corner at a point, from any goroutine.
type Drawable interface {
	Draw(list *display.List, x, y Pt)
}

// Serial is a drawable that is often followed by others of its kind, each at the foot of the one before, as a line of
// a paragraph is. A frame can hold all those as one.
type Serial interface {
	Drawable
	// Precedes reports whether another drawable is the next in the series.
	Precedes(next Drawable) bool
	// Series returns so many drawables, from this one on.
	Series(count int) Drawable
}

// Frame is a finished rectangle of layout. Once handed on it is never changed, so it can be cached
// and placed many times.
type Frame struct {
	Width, Height Pt
	// Baseline is the depth of the first baseline, or 0 if there is no text.
	Baseline Pt
	// LastBaseline is the same for the last.
	LastBaseline Pt
	// Reach is the depth of text that overflows the foot, or 0 if none does.
	Reach Pt
	// Lines counts the lines of text.
	Lines int
	// Events is those of the frame and of all frames within it, in reading order.
	Events []Event

	children []child
}

type child struct {
	x, y Pt
	what Drawable
}

// Event is something that happens where its frame is finally placed: a note is called, an anchor
// gets its page, a fault is reported. A frame that is tried and thrown away has no effect.
type Event struct {
	X, Y   Pt
	Insert Insert
}

// Insert is the subject of an event. Whoever understands its type acts on it.
type Insert interface{ Position() diag.Pos }

// Fault is a diagnostic that waits to see whether its frame is used.
type Fault struct {
	*diag.Diagnostic
	// Once reports the message at its first place, and makes repeats of the others.
	Once bool
	// TooTall says that the frame overflows its region, which whoever finds more room for it may overrule.
	TooTall bool
	// LateNote says that a note does not start in the region of its mark.
	LateNote bool
}

// Position returns the place of the fault in the source.
func (f Fault) Position() diag.Pos { return f.Pos }

// Depth is how much of a page the frame needs, with the text that overflows it.
func (f *Frame) Depth() Pt { return max(f.Height, f.Reach) }

// CountFrames counts the frame and those that have been placed in it, at any depth.
func (f *Frame) CountFrames() int {
	count := 1
	for i := range f.children {
		if inner, isFrame := f.children[i].what.(*Frame); isFrame {
			count += inner.CountFrames()
		}
	}
	return count
}

// Reserve makes room for n more children.
func (f *Frame) Reserve(n int) {
	f.children = append(make([]child, 0, len(f.children)+n), f.children...)
}

// Add paints something over what the frame has so far.
func (f *Frame) Add(x, y Pt, what Drawable) { f.children = append(f.children, child{x, y, what}) }

// Place adds another frame with its events, and its baseline if that is the first.
func (f *Frame) Place(x, y Pt, inner *Frame) {
	f.Add(x, y, inner)
	f.Announce(x, y, inner.Events)
	f.Lines += inner.Lines
	if f.Baseline == 0 && inner.Baseline != 0 {
		f.Baseline = y + inner.Baseline
	}
	if inner.LastBaseline != 0 {
		f.LastBaseline = y + inner.LastBaseline
	}
}

// Announce adds events whose positions are relative to x, y.
func (f *Frame) Announce(x, y Pt, events []Event) {
	for _, e := range events {
		f.Events = append(f.Events, Event{x + e.X, y + e.Y, e.Insert})
	}
}

// Report adds a fault.
func (f *Frame) Report(d *diag.Diagnostic) {
	f.Events = append(f.Events, Event{Insert: Fault{Diagnostic: d}})
}

// ReportTooTall adds the fault of a frame that overflows its region.
func (f *Frame) ReportTooTall(d *diag.Diagnostic) {
	f.Events = append(f.Events, Event{Insert: Fault{Diagnostic: d, TooTall: true}})
}

// Fill adds a rectangle of colour, unless it has no area.
func (f *Frame) Fill(r display.Rect, color display.Color) {
	if r.Width > 0 && r.Height > 0 {
		f.Add(r.X, r.Y, fill{r.Width, r.Height, color})
	}
}

// Repeat returns the same picture without events, for showing it again: a note in a repeated
// table header is called once, and its text is read once.
func (f *Frame) Repeat() *Frame {
	again := f.Sealed(display.Tag{})
	again.Events = nil
	return again
}

// Sealed returns the frame as one thing in the document's structure.
func (f *Frame) Sealed(tag display.Tag) *Frame {
	whole := *f
	whole.children = []child{{what: Sealed{f, tag}}}
	return &whole
}

// Sealed is something that is painted under one tag.
type Sealed struct {
	What Drawable
	Tag  display.Tag
}

// Draw paints it.
func (s Sealed) Draw(list *display.List, x, y Pt) {
	list.Seal(s.Tag, func() { s.What.Draw(list, x, y) })
}

// Passage is something whose text is checked as a whole, since its glyphs may overlap by design.
// Passages with the same Source are parts of one thing.
type Passage struct {
	What   Drawable
	Bounds display.Rect
	Source *diag.Pos
	// MayOverlap exempts it from the check.
	MayOverlap bool
	// IsStyled is for display.Passage.
	IsStyled bool
}

// Draw paints it.
func (p *Passage) Draw(list *display.List, x, y Pt) {
	bounds := p.Bounds
	bounds.X += x
	bounds.Y += y
	if list.Detail != display.PassagesOnly {
		list.AddWord(display.Word{Bounds: bounds, From: p.Pos()})
		p.What.Draw(list, x, y)
		return
	}
	if p.MayOverlap {
		return
	}
	list.AddPassage(display.Passage{
		Bounds: bounds, Text: p, At: display.Point{X: x, Y: y}, Whole: p.Source, IsStyled: p.IsStyled,
	})
}

// Pos returns its place in the source.
func (p *Passage) Pos() diag.Pos { return *p.Source }

// Placed is something that a line of the layout has put at a position of its own choosing.
type Placed struct {
	What Drawable
	By   diag.Pos
}

// Draw paints it.
func (p Placed) Draw(list *display.List, x, y Pt) {
	list.Attribute(p.By, func() { p.What.Draw(list, x, y) })
}

// Turned returns the frame after a quarter turn.
func (f *Frame) Turned(clockwise bool) *Frame {
	turn := display.Matrix{0, -1, 1, 0, 0, float64(f.Width)}
	if clockwise {
		turn = display.Matrix{0, 1, -1, 0, float64(f.Height), 0}
	}
	t := &Frame{Width: f.Height, Height: f.Width, Lines: f.Lines, children: []child{{what: turned{f, turn}}}}
	for _, e := range f.Events {
		at := turn.Apply(display.Point{X: e.X, Y: e.Y})
		t.Events = append(t.Events, Event{at.X, at.Y, e.Insert})
	}
	return t
}

type turned struct {
	inner *Frame
	turn  display.Matrix
}

func (t turned) Draw(list *display.List, x, y Pt) {
	list.AddGroup(display.Group{Transform: t.turn.Then(display.Translate(x, y))}, func() { t.inner.Paint(list) })
}

// Draw paints the frame.
func (f *Frame) Draw(list *display.List, x, y Pt) {
	if list.HasGuides && f.Width > 0 && f.Height > 0 {
		list.AddGuide(display.AreaGuide, display.Rect{X: x, Y: y, Width: f.Width, Height: f.Height})
	}
	for _, c := range f.children {
		c.what.Draw(list, x+c.x, y+c.y)
	}
}

// Paint paints a frame that is a whole page.
func (f *Frame) Paint(list *display.List) { list.Complete(func() { Stack{f}.Draw(list, 0, 0) }) }

type fill struct {
	width, height Pt
	color         display.Color
}

func (f fill) Draw(list *display.List, x, y Pt) {
	list.AddFill(display.Fill{Rect: display.Rect{X: x, Y: y, Width: f.width, Height: f.height}, Color: f.color})
}

// Room is what content is laid out for, wherever it may later be cut.
type Room struct {
	Width Pt
	// Full is the height of a whole page or column: what is taller can never be shown unbroken.
	Full Pt
	// Around is what is known of the height of the box that the content lies in.
	Around Heights
}

// Heights is the range that a box allows for the height of its content. The zero value allows any.
type Heights struct {
	// Most counts only if IsCapped.
	Least, Most Pt
	IsCapped    bool
	// IsDefinite says that Least is the height, whatever the content, so that percentages can refer to it.
	IsDefinite bool
}

// Definite returns the range that holds one height, which percentages can refer to.
func Definite(height Pt) Heights {
	return Heights{Least: height, Most: height, IsCapped: true, IsDefinite: true}
}

// Clamp returns the nearest height in the range. The least wins over the most.
func (h Heights) Clamp(height Pt) Pt {
	if h.IsCapped {
		height = min(height, h.Most)
	}
	return max(height, h.Least)
}

// Widths is the range of widths that content can make use of.
type Widths struct {
	// Number is its widest number, which is never cut, or 0 if it has none.
	Number Pt
	// Min is its widest word. It can be set narrower, by cutting words and scaling images.
	Min Pt
	// Max is its width with no line wrapped.
	Max Pt
}

// Cover widens w to hold other as well.
func (w *Widths) Cover(other Widths) {
	w.Number = max(w.Number, other.Number)
	w.Min = max(w.Min, other.Min)
	w.Max = max(w.Max, other.Max)
}

// Plus returns the widths of the same content with something beside it, such as padding.
func (w Widths) Plus(extra Pt) Widths {
	if w.Number > 0 {
		w.Number += extra
	}
	w.Min += extra
	w.Max += extra
	return w
}
