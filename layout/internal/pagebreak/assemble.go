package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// assemble makes the frame for a region that ends at the candidate. A page's frame has the region's full height,
// with bottom floats and footnotes at its foot; so has that of a column that is flush or has footnotes.
// Any other is as tall as its content.
func (c *candidate) assemble() *frame.Frame {
	f := &frame.Frame{Width: c.Width}
	f.Reserve(c.countChildren())
	var notes noteFit
	var spare Pt
	if c.takesNotes() {
		notes, _ = c.fitNotes(footArea, toPrint)
	}
	isFlushColumn := c.isPageOrColumn() && c.Flush && !c.isLast && !c.FirstColumnOnly && !c.IsUnlimited()
	if c.isPage() || isFlushColumn || c.kind == columnRegion && len(notes.frames) > 0 {
		spare = max(c.Height-c.floatsHeight-c.textHeight-notes.height, 0)
	}

	var y Pt
	for _, float := range c.floats[:c.floatCount] {
		if float.onTop {
			f.Place(0, y, float.frame)
			y += float.height
		}
	}
	c.placeText(f, y, spare)
	y += c.textHeight + spare
	for _, float := range c.floats[:c.floatCount] {
		if !float.onTop {
			y += float.height
			f.Place(0, y-float.frame.Height, float.frame)
		}
	}
	f.Height = y
	if c.kind == fragmentRegion && c.endsGalley() && c.from.galley.MayOverflow {
		if f.Lines > 0 {
			f.Reach = y
		}
		f.Height = max(c.foot, 0)
	}
	if len(notes.frames) > 0 {
		c.placeFootnotes(f, notes)
	}
	// What this region has printed must not be printed again by the one around it.
	if c.isPageOrColumn() {
		f.Events = slices.DeleteFunc(f.Events, func(event frame.Event) bool { return c.floatFor(event) != nil })
	}
	if c.takesNotes() && !c.isPage() {
		f.Events = slices.DeleteFunc(f.Events, func(event frame.Event) bool { return c.noteFor(event) != nil })
	}
	if c.isOverfull {
		c.reportMisfit(f, notes)
	}
	return f
}

// countChildren returns about how many things the frame will hold.
func (c *candidate) countChildren() int {
	count := c.floatCount + c.noteCount[footArea] + 1 // The last is what separates the notes.
	items := c.items()
	for i := range items {
		if i == 0 || items[i].Entry != items[i-1].Entry {
			count++
		}
	}
	return count
}

func (c *candidate) endsGalley() bool {
	return c.isLast && c.from.index+c.itemCount == len(c.from.galley.Items)
}

// items returns those before the break.
func (c *candidate) items() []Item { return c.from.galley.Items[c.from.index:][:c.itemCount] }

// placeText adds the items to the frame, from a depth on, with spare height to share out among them.
func (c *candidate) placeText(f *frame.Frame, top, spare Pt) {
	tops := c.spreadOut(top, spare)
	if c.from.galley.Job.HasGuides {
		c.addGuides(f, tops)
	}
	c.paintRange(f, tops, c.boxFragments(tops), 0, c.itemCount)
}

// placeItems adds the items from first up to end, given the top of each.
func (c *candidate) placeItems(f *frame.Frame, tops []Pt, first, end int) {
	items := c.items()
	// Sides come in the order of reading, unless one reaches up, and so must lie under the text before it.
	sidesFirst := c.sideCount > 0 && slices.ContainsFunc(items[first:end], reachesUp)
	for i := first; i < end && sidesFirst; i++ {
		c.placeSides(f, i, tops[i])
	}
	// drawn is the first item that has not been added as a part of a series.
	drawn := first
	for i := first; i < end; i++ {
		item, y := &items[i], tops[i]
		if c.sideCount > 0 && !sidesFirst {
			c.placeSides(f, i, y)
		}
		if c.taken[i].hasMoved {
			f.Announce(item.X, y, item.Draw.(*Movable).eventsLeftBehind(item))
			continue
		}
		// A block that goes on from the last region announced its events there.
		if i > 0 || c.from.rest == nil {
			f.Announce(item.X, y, item.Events)
		}
		if fragment := c.taken[i].fragment; fragment != nil {
			f.Place(item.X, y, fragment)
		} else if item.Draw != nil {
			if i >= drawn {
				what, count := c.seriesAt(items[i:end], tops[i:])
				f.Add(item.X, y, what)
				drawn = i + count
			}
			f.Lines += int(item.Lines)
			if f.Baseline == 0 && item.Baseline != 0 {
				f.Baseline = y + item.Baseline
			}
			if item.Baseline != 0 {
				f.LastBaseline = y + item.Baseline
			}
		}
	}
}

// seriesAt returns what the first of some items draws, together with as many of the next as can go with it.
func (c *candidate) seriesAt(items []Item, tops []Pt) (what frame.Drawable, count int) {
	first, isSerial := items[0].Draw.(frame.Serial)
	if !isSerial || c.sideCount > 0 {
		return items[0].Draw, 1
	}
	const roundingError = 1e-9
	last := first
	for count = 1; count < len(items); count++ {
		next := &items[count]
		gap := tops[count] - tops[count-1] - items[count-1].Height
		if max(gap, -gap) > roundingError || next.X != items[0].X || !last.Precedes(next.Draw) {
			break
		}
		last = next.Draw.(frame.Serial)
	}
	if count == 1 {
		return first, 1
	}
	return first.Series(count), count
}

func (c *candidate) placeFootnotes(f *frame.Frame, notes noteFit) {
	if separator := c.rules.NoteSeparator; separator != nil {
		above, _ := separator.Margins(c.Room)
		f.Place(0, f.Height+above, separator.Whole(c.Room))
	}
	y := f.Height + c.spaceAboveNotes(footArea)
	for _, part := range notes.frames {
		f.Place(0, y, part)
		y += part.Height + c.rules.NoteGap
	}
	f.Height += notes.height
}

// assembleMargin puts each margin note as near to its mark as the others allow. It returns nil if
// there are none.
func (c *candidate) assembleMargin(page *frame.Frame) *frame.Frame {
	fit, _ := c.fitNotes(marginArea, toPrint)
	if len(fit.frames) == 0 {
		return nil
	}
	tops := make([]Pt, len(fit.frames))
	// Going down, each note is pushed below the one before it.
	var free Pt
	for i, part := range fit.frames {
		tops[i] = free
		own := c.notes[marginArea][i].Note
		isMark := func(event frame.Event) bool { return event.Insert == frame.Insert(own) }
		if at := slices.IndexFunc(page.Events, isMark); at >= 0 {
			tops[i] = max(free, page.Events[at].Y-part.Baseline)
		}
		free = tops[i] + part.Height + c.rules.NoteGap
	}
	// Going up, those that passed the foot are pushed back.
	limit := c.Height
	for i, part := range slices.Backward(fit.frames) {
		tops[i] = max(min(tops[i], limit-part.Height), 0)
		limit = tops[i] - c.rules.NoteGap
	}
	f := &frame.Frame{Width: c.rules.MarginNoteWidth, Height: c.Height}
	for i, part := range fit.frames {
		f.Place(0, tops[i], part)
	}
	return f
}

// reportMisfit adds the faults of an overfull region: an item that is too tall, and notes that start late.
func (c *candidate) reportMisfit(f *frame.Frame, foot noteFit) {
	if items := c.items(); len(items) > 0 && c.textHeight > c.Height+frame.Slack {
		// A block that overflows says so itself.
		if item := &items[len(items)-1]; item.Block == nil {
			pos := c.from.galley.Source.Pos(c.from.index + len(items) - 1)
			d := diag.Errorf(pos, "this is %.1fpt tall and cannot be split, but a page has room for %.1fpt",
				c.textHeight, max(c.Height, 0))
			f.ReportTooTall(d.WithHint("make it smaller, or the page larger"))
		}
	}
	if !c.takesNotes() {
		return
	}
	margin, _ := c.fitNotes(marginArea, toPrint)
	for area, printed := range [noteAreas]int{len(foot.frames), len(margin.frames)} {
		for _, n := range c.notes[area][printed:c.noteCount[area]] {
			if !n.hasBegun {
				d := diag.Warningf(n.Pos,
					"there is no room for this note on the page of its mark, so it starts on the next")
				f.Events = append(f.Events, frame.Event{Insert: frame.Fault{Diagnostic: d, LateNote: true}})
			}
		}
	}
}
