package pagebreak

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// faded returns an insert that passes out of the block. If that is an absolute box, it takes the block's opacity along.
func (b *containingBlock) faded(insert frame.Insert) frame.Insert {
	absolute, isAbsolute := insert.(Absolute)
	if !isAbsolute || b.Box.Effects == nil || b.Box.Effects.Transparency == 0 {
		return insert
	}
	fading := &content.Box{Effects: &content.Effects{Transparency: b.Box.Effects.Transparency}}
	return &fadedAbsolute{absolute, decor.Surface{Box: fading}}
}

// fadedAbsolute is an absolute box that lies within a faded one, but is placed by another further out.
type fadedAbsolute struct {
	Absolute
	fading decor.Surface
}

func (a *fadedAbsolute) Arrange(area display.Rect, static display.Point, full Pt) Arrangement {
	arranged := a.Absolute.Arrange(area, static, full)
	arranged.Flow = fadedFlow{arranged.Flow, arranged.Flow, &a.fading}
	return arranged
}

// fadedFlow is a flow, or the rest of it, whose frames are faded.
type fadedFlow struct {
	Flow
	rest   flow.Block
	fading *decor.Surface
}

func (f fadedFlow) Whole(room frame.Room) *frame.Frame { return f.fading.Affect(f.Flow.Whole(room)) }

func (f fadedFlow) Next(r flow.Region) (*frame.Frame, flow.Block) {
	fragment, rest := f.rest.Next(r)
	if fragment == nil {
		return nil, nil
	}
	if rest != nil {
		rest = fadedFlow{f.Flow, rest, f.fading}
	}
	return f.fading.Affect(fragment), rest
}
