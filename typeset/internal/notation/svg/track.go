package svg

import (
	"cmp"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
)

// track is a path as short straight legs, so that a distance along it can be found.
type track []leg

type leg struct {
	from, to display.Point
	// end is the distance from the start of the track.
	end display.Pt
}

func distance(a, b display.Point) display.Pt {
	return display.Pt(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)))
}

func trackOf(path display.Path) (t track) {
	var pen display.Point
	for verb, to := range path.Flattened() {
		if verb != display.Move && to != pen {
			t = append(t, leg{pen, to, t.length() + distance(pen, to)})
		}
		pen = to
	}
	return t
}

func (t track) length() display.Pt {
	if len(t) == 0 {
		return 0
	}
	return t[len(t)-1].end
}

// at returns a point and the direction there.
func (t track) at(along display.Pt) (point display.Point, degrees float64) {
	i, _ := slices.BinarySearchFunc(t, along, func(l leg, along display.Pt) int { return cmp.Compare(l.end, along) })
	l := t[min(i, len(t)-1)]
	return between(l.to, l.from, (l.end-along)/distance(l.from, l.to)), angle(l.from, l.to) * 180 / math.Pi
}

// textPath is a track with the distance at which text starts on it.
type textPath struct {
	track track
	start display.Pt
}

// textPath returns nil if there is no path to follow.
func (p *painter) textPath(e *element, s *style) *textPath {
	path, _ := ParsePath(e.get("path").Value)
	if target := p.target(e); target != nil && len(path.Verbs) < 2 {
		own := p.styleInPlace(target, s)
		path = p.geometry(target, own).Transformed(p.aboutOrigin(target, own, nil))
	}
	if !p.spend(elementWork*len(path.Points), e.Node) {
		return nil
	}
	t := trackOf(path)
	if len(t) == 0 {
		return nil
	}
	if e.get("side").Value == "right" {
		p.unsupported(e.get("side").Pos, `side="right" of <textPath>`)
	}
	start, _ := p.length(e, s, "startOffset")
	return &textPath{t, start.of(t.length())}
}
