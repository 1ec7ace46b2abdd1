package flow

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// galley is a flow laid out for one width, as an endless column.
type galley struct {
	flow   *Flow
	room   frame.Room
	strips []strip
	// above and below are the margins that were left out at its ends.
	above, below Pt
	demerits     float64
	// junction is nil except in a detour.
	junction *junction
	// refused is the last request that nothing fitted. Each of the tables around a cell repeats it before it forces.
	refused *request
}

// Costs of a break between strips, on a scale where a page that is one line short costs 100.
const (
	forcedCost = -1
	hyphenCost = 250
	// A break that costs avoidCost or more is taken only if there is no other.
	avoidCost = 1e6
	widowCost = avoidCost
	keepCost  = 1e7
	// weldCost is for strips that make no sense apart, such as a border and the text within it.
	weldCost = 1e9
)

type edge uint8

const (
	noEdge edge = iota
	topEdge
	bottomEdge
)

// strip is a horizontal slice of a galley that cannot be cut, unless it is a block.
type strip struct {
	draw   frame.Drawable
	block  Block
	events []frame.Event
	box    *placement

	x, height, baseline Pt
	// reach is how far the strip hangs down beside those that follow.
	reach Pt
	// gap and fill are the space above the strip, which disappears at a break.
	gap  Pt
	fill float32
	// leading is that of a line of text, and excess how much its top was raised to clear something.
	leading, excess float32

	// cost is that of a break above the strip.
	cost  int32
	lines int32
	// element is the one that made the strip. Laying the flow out again from the element resume,
	// unless that is negative, starts with this strip.
	element, resume int32
	edge            edge
	aboveFloats     bool
	isSideFloat     bool
}

func stripOf(f *frame.Frame, x Pt) strip {
	return strip{draw: f, events: f.Events, x: x, height: f.Height, baseline: f.Baseline, lines: int32(f.Lines)}
}

func (s *strip) blank() bool { return s.draw == nil && s.block == nil && len(s.events) == 0 }

func (s *strip) discourage(cost int32) {
	if s.cost != forcedCost {
		s.cost = max(s.cost, cost)
	}
}

// above and below return the innermost box that is open on either side of the strip.
func (s *strip) above() *placement {
	if s.edge == topEdge {
		return s.box.parent
	}
	return s.box
}

func (s *strip) below() *placement {
	if s.edge == bottomEdge {
		return s.box.parent
	}
	return s.box
}

// pos returns the place in the source that a strip comes from.
func (g *galley) pos(s *strip) diag.Pos {
	var pos diag.Pos
	e := g.flow.elements[s.element]
	switch part := e.part.(type) {
	case *Paragraph:
		if line, ok := s.draw.(*inline.Line); ok {
			pos = line.Pos()
		}
	case *Nested:
		pos = part.Pos
	case *SideFloat:
		pos = part.Node.Pos
	}
	for scope := e.scope; scope != nil && !pos.IsValid(); scope = scope.parent {
		pos = scope.pos
	}
	return pos
}

// stacker makes a galley.
type stacker struct {
	*galley
	at *placement
	// y is the depth of the last strip's foot.
	y       Pt
	element int32
	// from is where the next paragraph starts, when layout restarts within it.
	from inline.Position

	// What waits for the next strip.
	margin, space Pt
	fill          float64
	cost          int32
	events        []frame.Event
	markers       []*placement
	aboveFloats   bool
	// overlaid is true if events holds something to print, which a forced break must not carry off.
	overlaid bool
	// begun is true once there is more than the top edges of boxes.
	begun bool
	// trim drops margins, as at the top of a page or a box.
	trim bool

	resume    int32
	resumable bool
	// anchored is how many strips there were when a float was last anchored to one.
	anchored int

	// intrusions are the side floats that text is wrapping round, and hold is the depth down to
	// which strips stand beside something and so must stay together.
	intrusions []intrusion
	hold       Pt
}

var startOfElement inline.Position

func (f *Flow) newStacker(room frame.Room) *stacker {
	return &stacker{galley: &galley{flow: f, room: room}, at: &placement{width: room.Width, right: room.Width}, trim: true, resumable: true}
}

func (f *Flow) newGalley(room frame.Room, first int32, from inline.Position) *galley {
	k := f.newStacker(room)
	k.from, k.resume = from, first
	k.strips = make([]strip, 0, f.estimateStrips(first))
	k.stackRange(first, int32(len(f.elements)))
	k.element--
	k.below = k.margin
	k.finishPage()
	if len(k.events) > 0 {
		k.cost = weldCost
		k.add(strip{})
	}
	return k.galley
}

func (k *stacker) stackRange(first, end int32) {
	for k.element = first; k.element < end; k.element++ {
		k.flow.job.Check()
		e := k.flow.elements[k.element]
		if _, opens := e.part.(opening); opens {
			k.enter(e.scope)
		} else {
			k.at = k.find(e.scope)
		}
		e.part.stack(k)
	}
}

// estimateStrips counts the lines of paragraphs that are already broken, to allocate once.
func (f *Flow) estimateStrips(first int32) int {
	count := 0
	for _, e := range f.elements[first:] {
		if p, ok := e.part.(*Paragraph); ok {
			count += p.Text.LineCount()
		} else {
			count++
		}
	}
	return count
}

// find returns the placement of a scope, which is usually open already.
func (k *stacker) find(s *scope) *placement {
	p := k.at
	for ; p.parent != nil; p = p.parent {
		if p.scope == s {
			return p
		}
	}
	if s == nil || s == k.flow.root {
		return p
	}
	parent := k.find(s.parent)
	return place(s, parent, parent.left, parent.right)
}

// enter opens a scope. Beside a float, a box with a frame or a marker is narrowed as a whole.
func (k *stacker) enter(s *scope) {
	k.at = k.find(s.parent)
	if s.Clear {
		k.clear()
	}
	p := place(s, k.at, k.at.left, k.at.right)
	if len(k.intrusions) > 0 && (p.framed == p || s.marker != nil || !s.Width.IsZero() || s.FitContent) {
		left, right := k.freeAt(k.y + max(k.gap(), p.margin.Top))
		if right-left < max(narrowestWrap*s.em, s.Width.Resolve(s.em, k.at.measure())) {
			k.clear()
		} else {
			p = place(s, k.at, left, right)
		}
	}
	k.at = p
}

func (k *stacker) addMargin(margin Pt) {
	switch {
	case len(k.strips) == 0 && k.trim:
		k.above = max(k.above, margin)
	case k.trim:
	case margin < 0:
		k.space += margin
	default:
		k.margin = max(k.margin, margin)
	}
}

// inner is the room inside the open boxes.
func (k *stacker) inner() frame.Room { return k.at.room(k.room.Full) }

func (k *stacker) gap() Pt { return k.margin + k.space }

func (k *stacker) discourage(cost int32) {
	if k.cost != forcedCost {
		k.cost = max(k.cost, cost)
	}
}

// add appends a strip, with everything that was waiting for it.
func (k *stacker) add(s strip) {
	if atTop := len(k.strips) == 0 || k.cost == forcedCost; atTop && (k.space > 0 || k.fill > 0) {
		// Space that was asked for here must not disappear, so something has to come before it.
		k.strips = append(k.strips, strip{box: k.at, cost: k.cost, element: k.element, resume: -1})
		if s.edge == topEdge {
			k.strips[len(k.strips)-1].box = k.at.parent
		}
		k.cost = weldCost
	}
	s.box, s.element, s.resume = k.at, k.element, min(k.resume, k.element)
	s.gap, s.fill, s.aboveFloats = k.gap(), float32(k.fill), k.aboveFloats
	if !k.resumable {
		s.resume = -1
	}
	own := s.cost
	s.cost = k.cost
	s.discourage(own)
	if k.y < k.hold-frame.Slack {
		s.discourage(weldCost)
	}
	if len(k.events) > 0 {
		s.events, k.events, k.overlaid = append(k.events, s.events...), nil, false
	}
	k.strips = append(k.strips, s)
	k.y += s.gap + s.height
	k.margin, k.space, k.fill, k.cost, k.aboveFloats, k.trim = 0, 0, 0, 0, false, false
	// While a marker waits, layout has to restart at its box, and must not meet an event twice.
	if k.resumable = len(k.markers) == 0 || k.resumable && len(s.events) == 0; len(k.markers) == 0 {
		k.resume = k.element + 1
	}
	k.begun = k.begun || s.edge == noEdge
}

// addContent appends a strip that markers can hang beside.
func (k *stacker) addContent(s strip) {
	if len(k.markers) > 0 {
		k.hangMarkers(&s)
	}
	k.add(s)
}

// descendTo adds blank space down to a depth. The next margin collapses with the last one still.
func (k *stacker) descendTo(depth Pt) {
	if depth <= k.y+frame.Slack {
		return
	}
	k.strips = append(k.strips, strip{height: depth - k.y, box: k.strips[len(k.strips)-1].below(), cost: weldCost, element: k.element, resume: -1})
	k.y = depth
}

// finishPage comes before a forced break and at the end, where space counts but margins do not.
func (k *stacker) finishPage() {
	if len(k.markers) > 0 {
		k.addContent(strip{})
	}
	k.clear()
	k.margin = 0
	if k.overlaid {
		k.discourage(weldCost)
		k.add(strip{})
	}
	if k.space > 0 || k.fill > 0 {
		events := k.events
		k.events = nil
		k.discourage(weldCost)
		k.add(strip{})
		k.events = events
	}
}
