// Package pen writes shaped words into a display list. It knows nothing of lines, or of how a word got its place.
package pen

import (
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Pen writes glyphs, starting a new run when their face or form changes.
type Pen struct {
	List  *display.List
	Style *style.Computed
	// Y is the baseline.
	Y display.Pt
	// Widening is that of the word in hand.
	Widening float32
	// IsMarked words have emphasis marks in place of an imitated italic.
	IsMarked bool

	run display.Run
}

// Write paints a word that is in no paragraph, from a point on its baseline.
func Write(list *display.List, s *style.Computed, shaped *fonts.Word, at display.Point) {
	p := Pen{List: list, Style: s, Y: at.Y}
	p.Write(shaped, at.X)
	p.EndRun()
}

// EndRun ends the current run.
func (p *Pen) EndRun() {
	if p.run.Face == nil {
		return
	}
	p.run.Glyphs.End = int32(len(p.List.Glyphs))
	p.run.Text.End = int32(len(p.List.Text))
	p.List.AddRun(p.run)
	p.run.Face = nil
}

// Write adds a word that starts at x.
func (p *Pen) Write(shaped *fonts.Word, x display.Pt) {
	if p.Style.Invisible {
		return
	}
	list := p.List
	size := float32(p.Style.Size)
	along := size * (1 + p.Widening)
	for r := range shaped.Runs {
		run := &shaped.Runs[r]
		if len(run.Glyphs) == 0 {
			continue
		}
		form, drawn := run.Form, p.Style.Size
		form.Slanted = form.Slanted && !p.IsMarked
		form.Widening += p.Widening
		if run.Small {
			drawn *= fonts.SmallCapital
		}
		if run.Face != p.run.Face || form != p.run.Form || drawn != p.run.Size || run.RightToLeft != p.run.RightToLeft {
			p.EndRun()
			p.run = display.Run{
				Face: run.Face, Size: drawn, Color: p.Style.Color, Form: form, RightToLeft: run.RightToLeft,
				Origin: display.Point{X: x, Y: p.Y},
			}
			p.run.Glyphs.Start = int32(len(list.Glyphs))
			p.run.Text.Start = int32(len(list.Text))
		}
		first := len(list.Glyphs)
		list.Glyphs = slices.Grow(list.Glyphs, len(run.Glyphs))[:first+len(run.Glyphs)]
		glyphs := list.Glyphs[first:]
		at := float32(x - p.run.Origin.X)
		tracking := float32(p.Style.Tracking) * (1 + p.Widening)
		if run.Joins {
			tracking = 0
		}
		for i := range run.Glyphs {
			g := &run.Glyphs[i]
			// A literal would be put together on the stack and copied, which stalls the processor.
			placed := &glyphs[i]
			placed.X = at + float32(g.XOffset)*along
			placed.Y = -float32(g.YOffset) * size
			placed.ID = uint16(g.ID)
			placed.TextLen = 0
			if g.Advance != 0 {
				at += float32(g.Advance)*along + tracking
			}
		}
		x = p.run.Origin.X + display.Pt(at)
		p.attachText(shaped.Text, run, glyphs)
	}
}

// attachText gives the first glyph of each cluster its characters.
func (p *Pen) attachText(text string, run *fonts.Run, glyphs []display.Glyph) {
	end := run.End
	if run.RightToLeft {
		for i, g := range run.Glyphs {
			if start := int(g.Cluster); start < end {
				glyphs[i].TextLen = uint16(end - start)
				p.List.Text = append(p.List.Text, text[start:end]...)
				end = start
			}
		}
		return
	}
	p.List.Text = append(p.List.Text, text[run.Start:end]...)
	for i := len(glyphs) - 1; i > 0; i-- {
		if start := run.Glyphs[i].Cluster; start != run.Glyphs[i-1].Cluster {
			glyphs[i].TextLen = uint16(end - int(start))
			end = int(start)
		}
	}
	glyphs[0].TextLen = uint16(end - run.Start)
}
