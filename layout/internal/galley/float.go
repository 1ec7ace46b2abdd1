package galley

import (
	"slices"
	"sort"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// FloatBox is a box that floats to one side by the rules of CSS 2.1, section 9.5. It is a part between blocks, or an
// insert in a paragraph. Unlike a SideFloat, it stands beside others of its side, and can be split.
type FloatBox struct {
	// Flow consists of the box.
	Flow *Flow
}

// Position returns the box's place in the source.
func (f *FloatBox) Position() diag.Pos { return f.Flow.soleBox().pos }

func (f *FloatBox) position() *content.Position { return f.Flow.soleBox().Positioning() }

func (f *FloatBox) widths() frame.Widths { return f.Flow.Widths() }

func (f *FloatBox) stack(s *stacker) {
	s.placeFloat(f, s.next())
	// Restarting at the next item must not place the float again.
	if len(s.markers) == 0 {
		s.restart = s.entry + 1
	} else {
		s.canRestart = false
	}
}

// floatContext is the floats of one formatting context.
type floatContext struct {
	all []placedFloat
	// recent are those that reach below the top of the last one, above which no later float may start.
	recent []placedFloat
}

type placedFloat struct {
	*pagebreak.Side
	flank content.Flank
}

// band is what floats leave free of a range of depths.
type band struct {
	left, right Pt
	// isNarrowed is true if any float is in the way, and widensAt is then the first depth at which one of those ends.
	isNarrowed bool
	widensAt   Pt
}

func (b band) width() Pt { return b.right - b.left }

// narrowed returns what some floats leave of the band between two depths.
func (b band) narrowed(floats []placedFloat, top, bottom Pt) band {
	whole := b
	for _, f := range floats {
		if f.Bottom <= top+frame.Slack || f.Top >= max(bottom-frame.Slack, top+frame.Slack) {
			continue
		}
		switch {
		case f.flank == content.LeftFlank && f.Right > whole.left:
			b.left = max(b.left, f.Right)
		case f.flank == content.RightFlank && f.Left < whole.right:
			b.right = min(b.right, f.Left)
		default:
			continue
		}
		if !b.isNarrowed || f.Bottom < b.widensAt {
			b.widensAt = f.Bottom
		}
		b.isNarrowed = true
	}
	return b
}

// lowest returns the depth that the floats on some sides reach.
func (c *floatContext) lowest(flanks content.Flank) (depth Pt, found bool) {
	if flanks == content.NoFlank {
		return 0, false
	}
	for _, f := range c.all {
		if f.flank&flanks != 0 && (!found || f.Bottom > depth) {
			depth, found = f.Bottom, true
		}
	}
	return depth, found
}

// reachBelow reports whether any float ends below a depth.
func (c *floatContext) reachBelow(depth Pt) bool {
	lowest, found := c.lowest(content.BothFlanks)
	return found && lowest > depth+frame.Slack
}

// placeFloat finds the highest place for a float in the present box, from a depth on.
func (s *stacker) placeFloat(f *FloatBox, top Pt) {
	box := f.Flow.shrunk(s.innerRoom())
	width, height := box.outerSize()
	floats, position := &s.floats, f.position()
	if len(floats.recent) > 0 {
		top = max(top, floats.recent[len(floats.recent)-1].Top)
	}
	for _, earlier := range floats.recent {
		if earlier.flank&position.Clear != 0 {
			top = max(top, earlier.Bottom)
		}
	}
	whole := band{left: s.box.Left, right: s.box.Right}
	free := whole.narrowed(floats.recent, top, top)
	for free.isNarrowed && free.width() < width-frame.Slack {
		top = free.widensAt
		free = whole.narrowed(floats.recent, top, top)
	}
	left := free.left
	if position.Float == content.RightFlank {
		left = free.right - width
	}
	placed := placedFloat{flank: position.Float, Side: &pagebreak.Side{
		Flow: box.flow, Room: box.room, KeepTogether: s.box.KeepTogether && !box.flow.obeysBreaks,
		X: left + box.margin.Left, Left: left, Right: left + width, Top: top, Bottom: top + max(height, 0),
		MarginTop: box.margin.Top, MarginBottom: box.margin.Bottom,
	}}
	floats.recent = slices.DeleteFunc(floats.recent, func(old placedFloat) bool { return old.Bottom <= top })
	floats.recent = append(floats.recent, placed)
	floats.all = append(floats.all, placed)
	s.unstarted = insertByDepth(s.unstarted, placed.Side, func(side *pagebreak.Side) Pt { return side.Top })
	if s.placedAt == nil {
		s.placedAt = map[*pagebreak.Side]int{}
	}
	s.placedAt[placed.Side] = len(s.Items)
	s.unanchored = append(s.unanchored, placed.Side)
	s.hasContent = true
	s.MayOverflow = true
}

// settleFloats comes before an item between two depths. It adds the starts of the floats that the item reaches, and
// the feet of those that it has passed. So the items of a galley stay in the order of their depths.
func (s *stacker) settleFloats(top, bottom Pt) {
	for {
		starts := len(s.unstarted) > 0 && s.unstarted[0].Top <= max(top+frame.Slack, bottom-frame.Slack)
		limit := top
		if starts {
			limit = min(top, s.unstarted[0].Top)
		}
		switch {
		case len(s.unfinished) > 0 && s.unfinished[0].Bottom <= limit+frame.Slack:
			s.addFloatFoot()
		case starts:
			s.addFloatStart(limit)
		default:
			return
		}
	}
}

// settleFloatsAround is settleFloats before an edge of a box. If the box is set apart, the floats that start further
// down get an anchor here, so that those within the box, and no others, are painted with it.
func (s *stacker) settleFloatsAround(box *resolvedBox, top, bottom Pt) {
	s.settleFloats(top, bottom)
	if !pagebreak.IsSetApart(box.Style) {
		return
	}
	for _, side := range s.unanchored {
		if len(s.unstarted) > 0 && side.Top >= s.unstarted[0].Top {
			s.addFloatMark(pagebreak.Item{Block: side, Side: pagebreak.SideAnchor}, s.y)
		}
	}
	s.unanchored = s.unanchored[:0]
}

func (s *stacker) addFloatStart(depth Pt) {
	side := s.unstarted[0]
	s.unstarted = s.unstarted[1:]
	s.displaced = append(s.displaced, itemRange{s.placedAt[side], len(s.Items)})
	delete(s.placedAt, side)
	depth = max(depth, s.y)
	side.Drop = side.Top - depth
	s.addFloatEnd(pagebreak.Item{Block: side, Side: pagebreak.SideStart}, depth)
	s.unfinished = insertByDepth(s.unfinished, side, func(side *pagebreak.Side) Pt { return side.Bottom })
}

// insertByDepth adds a float to a sorted list, after those of the same depth.
func insertByDepth(sides []*pagebreak.Side, side *pagebreak.Side, depth func(*pagebreak.Side) Pt) []*pagebreak.Side {
	at := sort.Search(len(sides), func(i int) bool { return depth(sides[i]) > depth(side) })
	return slices.Insert(sides, at, side)
}

func (s *stacker) addFloatFoot() {
	side := s.unfinished[0]
	s.unfinished = s.unfinished[1:]
	s.addFloatMark(pagebreak.Item{Block: side, Side: pagebreak.SideFoot}, max(side.Bottom, s.y))
}

// addFloatMark adds an item that shows nothing. A break before it would be no different from one after it, so the
// penalty that waits is kept for that.
func (s *stacker) addFloatMark(item pagebreak.Item, depth Pt) {
	penalty := s.penalty
	s.penalty = pagebreak.InseparablePenalty
	s.addFloatEnd(item, depth)
	s.penalty = penalty
}

// addFloatEnd adds one of a float's items, in the box that the last item leaves open.
func (s *stacker) addFloatEnd(item pagebreak.Item, depth Pt) {
	item.Box = &s.area.Box
	if len(s.Items) > 0 {
		item.Box = s.Items[len(s.Items)-1].BoxBelow()
	}
	// It comes between the items of other entries, and takes nothing that waits for those.
	events, restart, canRestart := s.events, s.restart, s.canRestart
	s.events = nil
	s.canRestart = false
	s.addAside(item, depth)
	s.events = events
	s.restart = restart
	s.canRestart = canRestart
}

// finishFloats adds all that is left of the floats, and moves below them.
func (s *stacker) finishFloats() {
	if len(s.unstarted)+len(s.unfinished) == 0 {
		return
	}
	s.settleFloats(frame.Unlimited, frame.Unlimited)
	s.moveTo(max(s.next(), s.y))
	s.floats = floatContext{}
}

// forgetFloats drops the floats that are too far above for any negative margin to reach, which keeps the list short.
func (s *stacker) forgetFloats() {
	s.floats.all = slices.DeleteFunc(s.floats.all, func(f placedFloat) bool { return f.Bottom < s.y-s.Room.Full })
}

// keepClearOfFloats moves the box that has just been entered below the floats that it clears, and beside or below those
// that it may not overlap. If the box is a root, its content then starts with no floats.
func (s *stacker) keepClearOfFloats() {
	d := s.box.declared
	if lowest, found := s.floats.lowest(d.clears()); found && (lowest > s.next() || s.clearsAdjoining == d) {
		if d.followsCSS {
			// Clearance parts the box's margin from those before it, but not from those that follow.
			s.spacing = spacing{spent: s.spent}
			s.collapse(s.box.margin.Top)
			s.collapseAhead()
		}
		s.moveTo(lowest)
		s.clearedIn = s.box.parent
	}
	if (s.box.isRoot() || !d.followsCSS && s.box.avoidsFloats()) && s.floats.reachBelow(s.next()) {
		s.avoidFloats()
	}
	if s.box.isRoot() {
		s.box.outerFloats = s.floats
		s.floats = floatContext{}
	}
}

// avoidFloats finds the highest place where the present box fits beside the floats, and narrows it to that.
func (s *stacker) avoidFloats() {
	d, parent := s.box.declared, s.box.parent
	whole := band{left: parent.Left, right: parent.Right}
	top := s.next()
	// height is the most that the box has proved to need from this top on.
	var height Pt
	for {
		s.Job.Check()
		free := whole.narrowed(s.floats.all, top, top+height)
		box := d.resolve(parent, free.left, free.right)
		if free.isNarrowed && !box.fitsIn(free) {
			top, height = free.widensAt, 0
			continue
		}
		if whole.narrowed(s.floats.all, top, frame.Unlimited) != free {
			// Another float starts further down, which matters if the box reaches it.
			inner := d.contentFlow(s.flow).Whole(box.Room(s.Room.Full))
			edges := box.Border.Top + box.Padding.Top + box.Padding.Bottom + box.Border.Bottom
			needed := box.Around.Clamp(inner.Height) + edges
			if needed > height && whole.narrowed(s.floats.all, top, top+needed) != free {
				height = needed
				continue
			}
		}
		s.box = box
		s.moveTo(top)
		return
	}
}

// fitsIn reports whether the box stays within a band that it was resolved for.
func (b *resolvedBox) fitsIn(free band) bool {
	if !b.declared.isSizedByCSS() {
		return free.width() >= narrowestWrap*b.Em
	}
	// Its own negative margins may take it past an edge that no float has moved.
	passesLeft := b.X < free.left-frame.Slack && (free.left > b.parent.Left || b.margin.Left >= 0)
	passesRight := b.X+b.Width > free.right+frame.Slack && (free.right < b.parent.Right || b.margin.Right >= 0)
	return !passesLeft && !passesRight
}
