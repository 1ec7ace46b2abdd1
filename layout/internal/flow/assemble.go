package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// assemble makes the frame for a region that ends so. A page's frame has the region's full height,
// with bottom floats and footnotes at its foot; so has that of a column that is flush or has footnotes.
// Any other is as tall as its content.
func (e *ending) assemble() *frame.Frame {
	f := &frame.Frame{Width: e.Width}
	f.Reserve(e.sliceCount + e.floatCount + e.noteCount[footArea] + 1) // The last is what separates the notes.
	var notes share
	var spare Pt
	if e.page != nil {
		notes, _ = e.shareOut(footArea, true)
	}
	isFlushColumn := e.takesFloats && e.Flush && !e.last && !e.Sparing && !e.unlimited()
	if e.isPage() || isFlushColumn || e.holder == columnHolds && len(notes.frames) > 0 {
		spare = max(e.Height-e.floatsHeight-e.textHeight-notes.height, 0)
	}

	var y Pt
	for _, float := range e.floats[:e.floatCount] {
		if float.onTop {
			f.Place(0, y, float.frame)
			y += float.height
		}
	}
	e.placeText(f, y, spare)
	y += e.textHeight + spare
	for _, float := range e.floats[:e.floatCount] {
		if !float.onTop {
			y += float.height
			f.Place(0, y-float.frame.Height, float.frame)
		}
	}
	f.Height = y
	if len(notes.frames) > 0 {
		e.placeFootnotes(f, notes)
	}
	if e.takesFloats {
		f.Events = slices.DeleteFunc(f.Events, func(event frame.Event) bool { return e.takes(event) != nil })
	}
	if e.holder != pageHolds {
		f.Events = slices.DeleteFunc(f.Events, func(event frame.Event) bool { return e.takesNote(event) != nil })
	}
	if e.desperate {
		e.reportMisfit(f, notes)
	}
	return f
}

func (e *ending) strips() []strip { return e.from.galley.strips[e.from.index:][:e.sliceCount] }

func (e *ending) placeText(f *frame.Frame, top, spare Pt) {
	strips := e.strips()
	tops := e.spreadOut(top, spare)
	if e.paintPanels(f, tops); e.from.galley.flow.job.HasGuides {
		e.addGuides(f, tops)
	}
	for i := range strips {
		s, y := &strips[i], tops[i]
		if i > 0 || e.from.rest == nil {
			f.Announce(s.x, y, s.events)
		}
		if fragment := e.slices[i].fragment; fragment != nil {
			f.Place(s.x, y, fragment)
		} else if s.draw != nil {
			f.Add(s.x, y, s.draw)
			f.Lines += int(s.lines)
			if f.Baseline == 0 && s.baseline != 0 {
				f.Baseline = y + s.baseline
			}
		}
	}
}

// How far a flush page may stretch the space between blocks, and then the leading.
const (
	mostGapStretch = 1.0
	mostFeathering = 0.04
)

// spreadOut returns the top of each strip once spare height has gone to fills or to a flush bottom.
func (e *ending) spreadOut(top, spare Pt) []Pt {
	strips := e.strips()
	featherable := func(i int) Pt {
		if strips[i].cost >= weldCost || strips[i-1].leading == 0 {
			return 0
		}
		return strips[i-1].height
	}
	var fills, gaps, lines Pt
	for i := 1; i < len(strips) && spare > 0; i++ {
		fills, gaps, lines = fills+Pt(strips[i].fill), gaps+max(strips[i].gap, 0), lines+featherable(i)
	}
	var perFill, perGap, perLine Pt
	switch {
	case fills > 0:
		perFill = spare / fills
	case spare == 0 || !e.Flush || e.last || e.Grid > 0:
	case spare <= gaps*mostGapStretch:
		perGap = spare / gaps
	case spare <= gaps*mostGapStretch+lines*mostFeathering:
		perGap, perLine = mostGapStretch, (spare-gaps*mostGapStretch)/lines
	}
	tops := make([]Pt, len(strips))
	for i := range strips {
		if i > 0 {
			top += Pt(strips[i].fill)*perFill + max(strips[i].gap, 0)*perGap + featherable(i)*perLine
		}
		tops[i] = top + e.slices[i].top
	}
	return tops
}

// paintPanels paints the borders and fills of the boxes that the strips lie in, outermost first.
func (e *ending) paintPanels(f *frame.Frame, tops []Pt) {
	var panels []panel
	// open indexes the panels that the last strip lay in, outermost first.
	var open []int
	var reach func(p *placement, s *strip, top Pt) int
	reach = func(p *placement, s *strip, top Pt) (depth int) {
		if p == nil {
			return 0
		}
		depth = reach(p.parent.framed, s, top)
		if depth >= len(open) || panels[open[depth]].placement != p {
			begins := s.box == p && s.edge == topEdge
			if !begins {
				top -= s.above().reopen - p.parent.reopen
			}
			open = append(open[:depth], len(panels))
			panels = append(panels, panel{placement: p, top: top, hasTop: begins})
		}
		return depth + 1
	}
	strips := e.strips()
	for i := range strips {
		s := &strips[i]
		depth := reach(s.box.framed, s, tops[i])
		open = open[:depth]
		bottom := tops[i] + max(s.height, s.reach)
		if fragment := e.slices[i].fragment; fragment != nil {
			bottom += fragment.Height
		}
		for _, index := range open {
			p := &panels[index]
			if p.hasBottom = s.box == p.placement && s.edge == bottomEdge; p.hasBottom {
				p.bottom = tops[i] + s.height
			} else {
				p.bottom = max(p.bottom, bottom+s.below().reclose-p.parent.reclose)
			}
		}
	}
	for i := range panels {
		panels[i].paint(f)
	}
}

func (e *ending) placeFootnotes(f *frame.Frame, notes share) {
	if separator := e.page.NoteSeparator; separator != nil {
		above, _ := separator.Margins(e.Room)
		f.Place(0, f.Height+above, separator.Whole(e.Room))
	}
	y := f.Height + e.overhead(footArea)
	for _, part := range notes.frames {
		f.Place(0, y, part)
		y += part.Height + e.page.NoteGap
	}
	f.Height += notes.height
}

// assembleMargin puts each margin note as near to its mark as the others allow. It returns nil if
// there are none.
func (e *ending) assembleMargin(page *frame.Frame) *frame.Frame {
	sh, _ := e.shareOut(marginArea, true)
	if len(sh.frames) == 0 {
		return nil
	}
	tops := make([]Pt, len(sh.frames))
	var free Pt
	for i, part := range sh.frames {
		tops[i] = free
		own := e.notes[marginArea][i].Note
		if at := slices.IndexFunc(page.Events, func(event frame.Event) bool { return event.Insert == frame.Insert(own) }); at >= 0 {
			tops[i] = max(free, page.Events[at].Y-part.Baseline)
		}
		free = tops[i] + part.Height + e.page.NoteGap
	}
	limit := e.Height
	for i, part := range slices.Backward(sh.frames) {
		tops[i] = max(min(tops[i], limit-part.Height), 0)
		limit = tops[i] - e.page.NoteGap
	}
	f := &frame.Frame{Width: e.page.MarginNoteWidth, Height: e.Height}
	for i, part := range sh.frames {
		f.Place(0, tops[i], part)
	}
	return f
}

func (e *ending) reportMisfit(f *frame.Frame, foot share) {
	if strips := e.strips(); len(strips) > 0 && e.textHeight > e.Height+frame.Slack {
		// A block that overflows says so itself.
		if s := &strips[len(strips)-1]; s.block == nil {
			f.ReportTooTall(diag.Errorf(e.from.galley.pos(s), "this is %.1fpt tall and cannot be split, but a page has room for %.1fpt", e.textHeight, max(e.Height, 0)).
				WithHint("make it smaller, or the page larger"))
		}
	}
	if e.page == nil {
		return
	}
	margin, _ := e.shareOut(marginArea, true)
	for area, printed := range [noteAreas]int{len(foot.frames), len(margin.frames)} {
		for _, n := range e.notes[area][printed:e.noteCount[area]] {
			if !n.begun {
				d := diag.Warningf(n.Pos, "there is no room for this note on the page of its mark, so it starts on the next")
				f.Events = append(f.Events, frame.Event{Insert: frame.Fault{Diagnostic: d, LateNote: true}})
			}
		}
	}
}
