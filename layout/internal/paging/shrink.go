package paging

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/geometry"
)

// Pages with CSS are often made for a screen or for other paper. A browser prints one that is too wide by laying it
// out on larger paper and scaling that down, and their authors rely on it.

// mostZoom is Chromium's limit to how much larger the paper is made.
const mostZoom = 1.5

// zoomToFit enlarges the paper if the text is too wide for it, and reports whether the pages must be made again.
func (b *book) zoomToFit() bool {
	if !b.composer.Root().CSSModel {
		return false
	}
	needs := make([]Pt, len(b.pages))
	isRightToLeft := b.composer.Root().RightToLeft
	b.job.Each(len(b.pages), func(i int) { needs[i] = b.zoomFor(i, isRightToLeft) })
	zoom := slices.Max(needs)
	if zoom == 1 {
		return false
	}
	// Boxes that paint nothing take room too, as the padding of a sheet with a fixed width does.
	for i, part := range b.composer.Body(b.doc).Chapters() {
		zoom = max(zoom, part.Flow.Widths().Min/b.chapters[i].design.room(false).Width)
	}
	b.zoom = min(zoom, mostZoom)
	b.chapters = nil
	clear(b.designs)
	return true
}

// zoomFor returns how many times wider than its area a page's text is, or else 1.
func (b *book) zoomFor(index int, isRightToLeft bool) Pt {
	page := &b.pages[index]
	d := page.chapter.design
	// A design with a bleed is meant to run off its paper, and one with margin boxes or named pages knows its size.
	if page.Text == nil || d.Vertical || d.bleed > 0 || d.IsForPaper {
		return 1
	}
	area := b.area(index)
	lines, pictures := geometry.Reaches(page.Text, area.Width)
	beyond := func(r geometry.Reach) Pt { return r.Right - area.Width }
	margin := d.width - area.X - area.Width
	if isRightToLeft {
		beyond = func(r geometry.Reach) Pt { return -r.Left }
		margin = area.X
	}
	// A picture may well be meant to fill the margin.
	const tolerance = 1.5
	if beyond(lines) < tolerance && beyond(pictures) < margin+tolerance {
		return 1
	}
	return 1 + max(beyond(lines), beyond(pictures))/area.Width
}

// enlarge multiplies the paper and its margins.
func (d *pageDesign) enlarge(zoom Pt) {
	for _, length := range [...]*Pt{
		&d.width, &d.height,
		&d.margin.Top, &d.margin.Right, &d.margin.Bottom, &d.margin.Left,
		&d.first.Top, &d.first.Right, &d.first.Bottom, &d.first.Left,
		&d.padding.Top, &d.padding.Right, &d.padding.Bottom, &d.padding.Left,
		&d.leftShift.X, &d.leftShift.Y,
	} {
		*length *= zoom
	}
}

// scaleDown brings enlarged pages, and the places on them, back to the size of their paper.
func (b *book) scaleDown(pages []display.Page) {
	if b.zoom == 1 {
		return
	}
	scale := display.Scale(float64(1/b.zoom), float64(1/b.zoom))
	for i := range pages {
		page := &pages[i]
		page.Width /= b.zoom
		page.Height /= b.zoom
		page.Bleed /= b.zoom
		page.Slug /= b.zoom
		page.Content = scaled{page.Content, scale}
	}
	for id, place := range b.found.Places {
		place.At = scale.Apply(place.At)
		b.found.Places[id] = place
	}
	for i := range b.found.bookmarks {
		place := &b.found.bookmarks[i].at
		place.At = scale.Apply(place.At)
	}
}

type scaled struct {
	content display.Painter
	scale   display.Matrix
}

func (s scaled) Paint(list *display.List) {
	list.AddGroup(display.Group{Transform: s.scale}, func() { s.content.Paint(list) })
}
