package inline

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// pen writes glyphs, starting a new run when their face or form changes.
type pen struct {
	list  *display.List
	style *style.Computed
	y     Pt
	run   display.Run
	// widening is that of the word in hand.
	widening float32
	// isMarked words have emphasis marks in place of an imitated italic.
	isMarked bool
}

// endRun ends the current run.
func (p *pen) endRun() {
	if p.run.Face == nil {
		return
	}
	p.run.Glyphs.End = int32(len(p.list.Glyphs))
	p.run.Text.End = int32(len(p.list.Text))
	p.list.AddRun(p.run)
	p.run.Face = nil
}

func (p *pen) write(shaped *fonts.Word, x Pt) {
	list := p.list
	size := float32(p.style.Size)
	along := size * (1 + p.widening)
	for r := range shaped.Runs {
		run := &shaped.Runs[r]
		if len(run.Glyphs) == 0 {
			continue
		}
		form, drawn := run.Form, p.style.Size
		form.Slanted = form.Slanted && !p.isMarked
		form.Widening += p.widening
		if run.Small {
			drawn *= fonts.SmallCapital
		}
		if run.Face != p.run.Face || form != p.run.Form || drawn != p.run.Size || run.RightToLeft != p.run.RightToLeft {
			p.endRun()
			p.run = display.Run{
				Face: run.Face, Size: drawn, Color: p.style.Color, Form: form, RightToLeft: run.RightToLeft,
				Origin: display.Point{X: x, Y: p.y},
			}
			p.run.Glyphs.Start = int32(len(list.Glyphs))
			p.run.Text.Start = int32(len(list.Text))
		}
		first := len(list.Glyphs)
		list.Glyphs = slices.Grow(list.Glyphs, len(run.Glyphs))[:first+len(run.Glyphs)]
		glyphs := list.Glyphs[first:]
		at := float32(x - p.run.Origin.X)
		tracking := float32(p.style.Tracking) * (1 + p.widening)
		if run.Joins {
			tracking = 0
		}
		for i := range run.Glyphs {
			g := &run.Glyphs[i]
			glyphs[i] = display.Glyph{X: at + float32(g.XOffset)*along, Y: -float32(g.YOffset) * size, ID: uint16(g.ID)}
			if g.Advance != 0 {
				at += float32(g.Advance)*along + tracking
			}
		}
		x = p.run.Origin.X + Pt(at)
		p.attachText(shaped.Text, run, glyphs)
	}
}

// attachText gives the first glyph of each cluster its characters.
func (p *pen) attachText(text string, run *fonts.Run, glyphs []display.Glyph) {
	end := run.End
	if run.RightToLeft {
		for i, g := range run.Glyphs {
			if start := int(g.Cluster); start < end {
				glyphs[i].TextLen = uint16(end - start)
				p.list.Text = append(p.list.Text, text[start:end]...)
				end = start
			}
		}
		return
	}
	p.list.Text = append(p.list.Text, text[run.Start:end]...)
	for i := len(glyphs) - 1; i > 0; i-- {
		if start := run.Glyphs[i].Cluster; start != run.Glyphs[i-1].Cluster {
			glyphs[i].TextLen = uint16(end - int(start))
			end = int(start)
		}
	}
	glyphs[0].TextLen = uint16(end - run.Start)
}

// lead repeats a leader across its glue, on a grid that all lines of the page share.
func (p *pen) lead(it *item) {
	const narrowestLeader, mostRepeats = 0.5, 2000
	pitch := it.word.width(p.style)
	if pitch < narrowestLeader {
		return
	}
	x := Pt(math.Ceil(float64(it.x/pitch))) * pitch
	for n := 0; x+pitch <= it.x+it.Width && n < mostRepeats; n++ {
		p.write(&it.word.Word, x)
		x += pitch
	}
}
