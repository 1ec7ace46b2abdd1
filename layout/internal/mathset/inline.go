package mathset

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Costs of a break. The first two are TeX's, which has no others.
const (
	relationCost = 500
	binaryCost   = 700
	commaCost    = 1500
	// fenceCost is added for each bracket that is open at the break.
	fenceCost = 1500
	// quadCost is for a space of an em or more, which usually parts two statements.
	quadCost = 300
)

// segment is a stretch of a formula between two places where it may break.
type segment struct {
	picture
	// gap and cost are those of the break before it. The gap goes if the break is taken.
	gap  Pt
	cost int
}

// segments sets a node as segments. Text breaks after a sign, and a display before it.
func (s *Setter) segments(node formula.Node, c context, signLeads bool) (segments []segment) {
	atoms := s.atomsOf(node, c)
	spaceAtoms(atoms)
	var next segment
	finish := func(atoms []atom) {
		next.picture = s.flatten(s.pack(atoms))
		segments = append(segments, next)
	}
	// open counts the brackets that are open after the previous box.
	start := 0
	previous := -1
	open := 0
	for i := range atoms {
		if atoms[i].box == nil {
			continue
		}
		if previous >= 0 {
			if cost := breakCost(atoms[previous:i+1], open, signLeads); cost < formula.Never {
				finish(atoms[start : previous+1])
				next = segment{cost: cost}
				start = i
				for between := previous + 1; between <= i; between++ {
					next.gap += atoms[between].gap
				}
				atoms[i].gap = 0
			}
		}
		previous = i
		if atoms[i].right == formula.Opening {
			open++
		} else if atoms[i].left == formula.Closing {
			open = max(open-1, 0)
		}
	}
	finish(atoms[start:])
	return segments
}

// breakCost is for the gap between the first and the last of some atoms, which are boxes with none between.
func breakCost(atoms []atom, openBrackets int, signLeads bool) int {
	before, after := &atoms[0], &atoms[len(atoms)-1]
	var gap Pt
	for i := range atoms {
		if atoms[i].isBreak {
			return int(atoms[i].cost)
		}
		if i > 0 {
			gap += atoms[i].gap
		}
	}
	sign, other := before.right, after.left
	if signLeads {
		sign, other = other, sign
	}
	cost := formula.Never
	switch {
	case before.right == formula.Opening || after.left == formula.Closing || after.left == formula.Punctuation:
	case gap >= after.size:
		cost = quadCost
	case sign == formula.Relation && other != formula.Relation:
		cost = relationCost
	case sign == formula.Binary:
		cost = binaryCost
	case before.right == formula.Punctuation:
		cost = commaCost
	}
	if cost < formula.Never {
		cost = min(cost+fenceCost*openBrackets, formula.Never-1)
	}
	return cost
}

// Piece is an unbreakable part of a formula in a line.
type Piece struct {
	// Penalty and Glue stand before every piece but the first.
	Penalty content.Penalty
	Glue    content.Glue

	picture picture
	// leeway is how far it may reach into the line above without moving it. Descenders leave that room, and so does a
	// piece.
	leeway Pt
	faults []frame.Event
}

// Inline sets a formula for a line of text.
func (s *Setter) Inline(n *content.Formula, text *style.Computed) []Piece {
	pieces, known := s.inlines[occurrence{n, text}]
	if known {
		return pieces
	}
	segments := s.segments(n.Root, s.begin(n, text, formula.TextStyle), false)
	pieces = make([]Piece, len(segments))
	const mostLeeway = 0.1
	meta, leeway := content.Meta{Pos: n.Pos}, min(max(text.Spread-1, 0)/4, mostLeeway)*text.Size
	for i, segment := range segments {
		pieces[i] = Piece{
			Penalty: content.Penalty{Meta: meta, Cost: segment.cost},
			Glue:    content.Glue{Meta: meta, Width: content.Length{Pt: segment.gap}},
			picture: segment.picture,
			leeway:  leeway,
		}
	}
	pieces[0].faults = s.faults
	s.inlines[occurrence{n, text}] = pieces
	return pieces
}

// Set scales the piece down if it is wider than the room.
func (p *Piece) Set(room frame.Room) (*frame.Frame, content.VAlign) {
	f := &frame.Frame{}
	f.Announce(0, 0, p.faults)
	scale := scaleToFit(f, p.picture.width, room.Width, "wide", p.Glue.Pos)
	f.Width = p.picture.width * scale
	// A frame without a baseline would stand on its foot.
	f.Baseline = max(p.picture.height*scale-p.leeway, frame.Slack)
	f.Height = f.Baseline + p.picture.depth*scale + p.leeway
	p.picture.addTo(f, 0, scale)
	return f, content.Baseline
}

// Height is that of the piece at its proper size, from its top to its foot.
func (p *Piece) Height() Pt { return p.picture.height + p.picture.depth }

// Widths is that of the piece at its proper size.
func (p *Piece) Widths() frame.Widths {
	return frame.Widths{Min: p.picture.width, Max: p.picture.width}
}

// unnoticed is the least scale at which a formula looks as if it had its proper size.
const unnoticed = 0.9

// legible is the least at which it can be read.
const legible = 0.25

// scaleToFit returns the scale at which a length fits its room, and reports in f if a reader would notice.
func scaleToFit(f *frame.Frame, length, room Pt, dimension string, pos diag.Pos) Pt {
	room = max(room, 1)
	if length <= room+frame.Slack {
		return 1
	}
	scale := room / length
	const hint = "divide it into lines, or name a part of it"
	if scale < legible {
		f.Report(diag.Errorf(pos, "this formula is %.0fpt too %s, and could not be read at a size that fits",
			length-room, dimension).WithHint(hint))
	} else if scale < unnoticed {
		f.Report(diag.Warningf(pos, "this formula is %.0fpt too %s, so it is set at %.0f%% of its size",
			length-room, dimension, 100*scale).WithHint(hint))
	}
	return scale
}
