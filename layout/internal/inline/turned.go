package inline

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Turned is an object that runs across its line: a horizontal one in vertical text, or the reverse.
type Turned struct {
	Inner Object
	// Around is the style of the line.
	Around *style.Computed
	Pos    diag.Pos
}

// Set centres the object on the line.
func (t Turned) Set(room frame.Room) (*frame.Frame, content.VAlign) {
	inner, _ := t.Inner.Set(frame.Room{Width: room.Full, Full: room.Width})
	f := inner.Turned(!t.Around.Vertical)
	if f.Width > room.Width+overfullTolerance {
		f.Report(diag.Errorf(t.Pos,
			"this runs across the text, so it cannot be split; it needs %.1fpt but has room for %.1fpt",
			f.Width, room.Width).
			WithHint("make it smaller, or set it on pages of its own"))
	}
	f.Baseline = f.Height/2 + t.Around.Scale(fonts.Centre)
	return f, content.Baseline
}

// Widths is the object's depth when its lines are as long as they like.
func (t Turned) Widths() frame.Widths {
	inner, _ := t.Inner.Set(frame.Room{Width: t.Inner.Widths().Max, Full: frame.Unlimited})
	return frame.Widths{Min: inner.Height, Max: inner.Height}
}
