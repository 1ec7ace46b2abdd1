package frame

import "github.com/kitty-typeset/kitty/layout/display"

// Layer is something that is painted at a level of its own, under or over what lies around it.
type Layer struct {
	What  Drawable
	Level display.Level
}

// Draw paints it.
func (l Layer) Draw(list *display.List, x, y Pt) {
	list.Layer(l.Level, func() { l.What.Draw(list, x, y) })
}

// Stack is something whose layers are put in order among themselves, and stay within it.
type Stack struct{ What Drawable }

// Draw paints it.
func (s Stack) Draw(list *display.List, x, y Pt) {
	list.Stack(func() { s.What.Draw(list, x, y) })
}

// Showing returns a frame of the same size, baselines and events, which shows something else at an offset.
// The events move with what is shown.
func (f *Frame) Showing(x, y Pt, what Drawable) *Frame {
	other := *f
	other.children = []child{{x, y, what}}
	other.Events = nil
	other.Announce(x, y, f.Events)
	return &other
}

// Overlay adds another frame with its events, but takes no baseline from it, as suits what is out of the flow.
func (f *Frame) Overlay(x, y Pt, inner *Frame) {
	f.Add(x, y, inner)
	f.Announce(x, y, inner.Events)
	f.Lines += inner.Lines
}
