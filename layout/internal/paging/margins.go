package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// A header or a footer is made for its page, so its height is known only once the pages are filled.
// If it is taller than its margin, the margin grows and the pages are filled again.

// tallFurniture is a header or a footer that is taller than its margin.
type tallFurniture struct {
	design *pageDesign
	// opening says which of the design's margins it is in, and slot at which end.
	opening      bool
	slot         int32
	height, room Pt
	pos          diag.Pos
}

const (
	// mostGrowths is how often margins grow. A header seldom changes when the pages do.
	mostGrowths = 4
	// fewestLines is what the margins have to leave for the text.
	fewestLines = 3
	// widestClearance is the most paper that is kept free beyond a tall header: 8 mm, which any printer can do without.
	widestClearance = 22.7
)

// growMargins makes room for the tall furniture, and discards the pages that change. It reports whether there are any.
func (b *book) growMargins() bool {
	grown := map[*pageDesign]bool{}
	for _, m := range b.found.tallFurniture {
		if m.grow() {
			grown[m.design] = true
		}
	}
	for _, c := range b.chapters {
		if grown[c.design] {
			c.pages, c.outdated = nil, nil
		}
	}
	return len(grown) > 0
}

// grow reports false if the margin is large enough by now, or if the text cannot spare the room.
func (m *tallFurniture) grow() bool {
	d := m.design
	margins, given := &d.margin, d.Margins(m.opening, d.em, d.leading)
	if m.opening {
		margins = &d.first
	}
	margin := &margins.Top
	opposite := margins.Bottom
	wanted := m.needs(given.Top, d.HeaderGap)
	if m.slot == display.FooterSlot {
		margin = &margins.Bottom
		opposite = margins.Top
		wanted = m.needs(given.Bottom, d.FooterGap)
	}
	if wanted <= *margin || d.height-wanted-opposite < fewestLines*d.leading {
		return false
	}
	*margin = wanted
	return true
}

// needs returns the margin that holds the furniture, with a gap toward the text and some paper beyond it.
func (m *tallFurniture) needs(given Pt, gap content.Length) Pt {
	em := m.design.em
	clearance := max(min(given/3, widestClearance), em/2)
	if gap.IsZero() {
		return m.height + 2*clearance
	}
	return m.height + clearance + max(gap.Resolve(em, given), 0)
}

// tallFurnitureFaults has an error for the first header, and the first footer, that the margins could not grow for.
func (b *book) tallFurnitureFaults() (faults diag.List) {
	reported := map[int32]bool{}
	for _, m := range b.found.tallFurniture {
		if reported[m.slot] {
			continue
		}
		reported[m.slot] = true
		name := "header"
		if m.slot == display.FooterSlot {
			name = "footer"
		}
		d := diag.Errorf(m.pos, "the %s is %.1fpt tall, but the page can spare only %.1fpt", name, m.height, m.room)
		faults = append(faults, d.WithHint("make it smaller, or the paper larger"))
	}
	return faults
}
