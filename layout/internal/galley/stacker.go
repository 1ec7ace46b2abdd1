package galley

import (
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// stacker makes a galley, by having each part add its items in turn.
type stacker struct {
	*galley
	// entry is the index of the entry that is being stacked, and box is the innermost open box.
	entry int32
	box   *resolvedBox
	// area is the outermost box, which is the galley's own.
	area *resolvedBox
	// y is the depth of the last item's foot.
	y Pt
	// from is where the next paragraph starts, when layout restarts within it.
	from inline.Position

	// These wait for the next item.
	spacing
	fill        float64
	penalty     int32
	events      []frame.Event
	aboveFloats bool
	// markers are the boxes whose markers wait for a line to hang beside.
	markers []*resolvedBox
	// eventsPrint is true if events holds something to print, which a forced break must not carry off.
	eventsPrint bool

	// hasContent is true once there is more than the top edges of boxes.
	hasContent bool
	// dropsMargins is true where margins disappear, as at the top of a page or just inside a border.
	dropsMargins bool

	// restart is the entry from which layout would have to start again to reach the next item, if canRestart.
	restart    int32
	canRestart bool
	// lastAnchor is how many items there were when a float was last anchored to one.
	lastAnchor int

	// exclusions are the side floats and drop capitals that text is wrapping round.
	exclusions []exclusion
	// unbreakableTo is the depth down to which items stand beside something, and so must stay together.
	unbreakableTo Pt

	// floats are the floating boxes of the present formatting context.
	floats floatContext
	// unstarted are the floating boxes that have no item yet, and unfinished those that lack their foot, by depth.
	unstarted, unfinished []*pagebreak.Side
	// placedAt has how many items there were when each of the unstarted ones was placed.
	placedAt map[*pagebreak.Side]int
	// unanchored are those that have been placed since the last edge of a box that is set apart.
	unanchored []*pagebreak.Side
	// solids counts the items that margins cannot collapse through.
	solids int
	// collapsedTo is the first entry that collapseAhead has not passed.
	collapsedTo int32
	// clearsAdjoining is the box at which it stopped, if that clears a float that it passed.
	clearsAdjoining *declaredBox
	// clearedIn is the box around one that has cleared floats, until something solid follows.
	clearedIn *resolvedBox
}

// spacing is the space between the last item and the next.
type spacing struct {
	// Margins collapse into the greatest and the most negative, while spaces add up.
	margin, negativeMargin, space Pt
	// spent is how much of all that lies above the last item already, which was added aside.
	spent Pt
	// keepsMargins is true if they count even at the ends of the galley and after a forced break, as in CSS.
	keepsMargins bool
}

func (f *Flow) newStacker(room frame.Room) *stacker {
	g := &galley{Galley: pagebreak.Galley{Job: f.job, Room: room, IsGreedy: f.IsGreedy}, flow: f}
	g.Source = g
	g.ObeysBreaks = f.obeysBreaks
	area := &resolvedBox{pageHeight: room.Full, imposed: f.imposed}
	area.Width = room.Width
	area.Right = room.Width
	area.Around = room.Around
	if f.isPaged {
		area.Around = frame.Definite(room.Full)
	}
	return &stacker{galley: g, box: area, area: area, dropsMargins: true, canRestart: true}
}

// stackRange stacks the entries from first up to end.
func (s *stacker) stackRange(first, end int32) {
	for s.entry = first; s.entry < end; s.entry++ {
		s.Job.Check()
		e := s.flow.entries[s.entry]
		if _, isStart := e.part.(boxStart); isStart {
			s.enter(e.box)
		} else {
			s.box = s.find(e.box)
		}
		e.part.stack(s)
	}
}

// find returns a box resolved. It is open already, unless this galley starts within it.
func (s *stacker) find(declared *declaredBox) *resolvedBox {
	box := s.box
	for ; box.parent != nil; box = box.parent {
		if box.declared == declared {
			return box
		}
	}
	if declared == nil || declared == s.flow.root {
		return box
	}
	parent := s.find(declared.parent)
	return declared.resolve(parent, parent.Left, parent.Right)
}

// enter opens a box. Beside a float, one that is painted or has a marker or a width is narrowed as a whole.
// In any other, only the lines are.
func (s *stacker) enter(declared *declaredBox) {
	s.box = s.find(declared.parent)
	if declared.Clear {
		s.clear()
	}
	box := declared.resolve(s.box, s.box.Left, s.box.Right)
	if len(s.exclusions) > 0 && box.avoidsFloats() {
		left, right := s.freeAt(s.y + max(s.gap(), box.margin.Top))
		needed := max(narrowestWrap*declared.em, declared.Width.Resolve(declared.em, s.box.Measure()))
		if right-left < needed {
			s.clear()
		} else {
			box = declared.resolve(s.box, left, right)
		}
	}
	s.box = box
}

// addMargin collapses a margin with the one that waits.
func (s *stacker) addMargin(margin Pt) {
	switch {
	case s.dropsMargins && len(s.Items) == 0:
		s.marginAbove = max(s.marginAbove, margin)
	case s.dropsMargins:
	case margin < 0:
		s.space += margin
	default:
		s.margin = max(s.margin, margin)
	}
}

// innerRoom is the room inside the open boxes.
func (s *stacker) innerRoom() frame.Room { return s.box.Room(s.Room.Full) }

// gap is the space that the next item will have above it.
func (s *stacker) gap() Pt { return s.margin + s.negativeMargin + s.space - s.spent }

// discourage raises the penalty for a break above the next item, unless that break is forced.
func (s *stacker) discourage(penalty int32) {
	if s.penalty != pagebreak.ForcedPenalty {
		s.penalty = max(s.penalty, penalty)
	}
}

// itemOf returns an item that shows a frame.
func itemOf(f *frame.Frame, x Pt) pagebreak.Item {
	return pagebreak.Item{
		Draw: f, Events: f.Events, X: x, Height: f.Height, Baseline: f.Baseline, Lines: int32(f.Lines),
	}
}

// add appends a solid item, after the ends of the floats that it has reached.
func (s *stacker) add(item pagebreak.Item) {
	if len(s.floats.all)+len(s.unstarted)+len(s.unfinished) > 0 {
		s.settleFloats(s.next(), s.next()+item.Height)
		s.forgetFloats()
	}
	s.push(item)
	s.solids++
	s.clearedIn = nil
}

// push appends an item, with everything that was waiting for it.
func (s *stacker) push(item pagebreak.Item) {
	if item.Box == nil {
		item.Box = &s.box.Box
	}
	isAtTop := len(s.Items) == 0 || s.penalty == pagebreak.ForcedPenalty
	if isAtTop && (s.space > 0 || s.fill > 0 || s.keepsMargins && s.gap() != 0) {
		s.holdSpaceAbove(&item)
	}
	item.Entry = s.entry
	item.Restart = noRestart
	if s.canRestart {
		item.Restart = min(s.restart, s.entry)
	}
	item.Gap = s.gap()
	item.Fill = float32(s.fill)
	item.AboveFloats = s.aboveFloats

	s.discourage(item.Penalty)
	if s.y < s.unbreakableTo-frame.Slack {
		s.discourage(pagebreak.InseparablePenalty)
	}
	item.Penalty = s.penalty
	if len(s.events) > 0 {
		item.Events = append(s.events, item.Events...)
		s.events = nil
		s.eventsPrint = false
	}
	s.Items = append(s.Items, item)
	s.y += item.Gap + item.Height

	s.spacing = spacing{}
	s.fill = 0
	s.penalty = 0
	s.aboveFloats = false
	s.dropsMargins = false
	if item.Edge == pagebreak.NoEdge {
		s.hasContent = true
	}
	if len(s.markers) == 0 {
		s.canRestart = true
		s.restart = s.entry + 1
	} else if len(item.Events) > 0 {
		// While a marker waits, layout has to restart at its box, and must not meet these events twice.
		s.canRestart = false
	}
}

// holdSpaceAbove adds a blank before the first item of a page. Space that was asked for there must not disappear as a
// gap at a break does, so something has to come before it.
func (s *stacker) holdSpaceAbove(next *pagebreak.Item) {
	box := next.BoxAbove()
	s.Items = append(s.Items, pagebreak.Item{Box: box, Penalty: s.penalty, Entry: s.entry, Restart: noRestart})
	s.penalty = pagebreak.InseparablePenalty
}

// addContent appends an item that markers can hang beside.
func (s *stacker) addContent(item pagebreak.Item) {
	if len(s.markers) > 0 {
		s.hangMarkers(&item)
	}
	s.add(item)
}

// flushMarkers adds the markers that wait, where no line will come for them to hang beside.
func (s *stacker) flushMarkers() {
	if len(s.markers) > 0 {
		s.addContent(pagebreak.Item{})
	}
}

// descendTo adds blank space down to a depth. The next margin collapses with the last one still.
func (s *stacker) descendTo(depth Pt) {
	if depth <= s.y+frame.Slack {
		return
	}
	s.Items = append(s.Items, pagebreak.Item{
		Height:  depth - s.y,
		Box:     s.Items[len(s.Items)-1].BoxBelow(),
		Penalty: pagebreak.InseparablePenalty,
		Entry:   s.entry,
		Restart: noRestart,
	})
	s.y = depth
}

// keepLastMargin ends a flow that is the root of a formatting context, below the margins of its last box.
func (s *stacker) keepLastMargin() {
	s.finishFloats()
	if s.keepsMargins && s.gap() != 0 && s.penalty != pagebreak.ForcedPenalty {
		s.discourage(pagebreak.InseparablePenalty)
		s.add(pagebreak.Item{})
	}
}

// finishPage comes before a forced break and at the end, where space counts but margins do not.
func (s *stacker) finishPage() {
	s.flushMarkers()
	s.finishFloats()
	s.clear()
	s.margin = 0
	if s.keepsMargins || s.spent != 0 {
		s.spacing = spacing{}
	}
	if s.eventsPrint {
		s.discourage(pagebreak.InseparablePenalty)
		s.add(pagebreak.Item{})
	}
	if s.space > 0 || s.fill > 0 {
		// The marks that still wait belong to what comes after the break.
		events := s.events
		s.events = nil
		s.discourage(pagebreak.InseparablePenalty)
		s.add(pagebreak.Item{})
		s.events = events
	}
}
