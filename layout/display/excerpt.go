package display

import "slices"

// Excerpt returns a document of the pages with some indexes, which must rise. Links and bookmarks to the others
// are dropped.
func (d *Document) Excerpt(indexes []int) *Document {
	if len(indexes) == len(d.Pages) {
		return d
	}
	part := *d
	part.Pages = make([]Page, len(indexes))
	part.Destinations = map[string]Destination{}
	for name, to := range d.Destinations {
		if to, isKept := to.among(indexes); isKept {
			part.Destinations[name] = to
		}
	}
	part.Outline = bookmarksAmong(d.Outline, indexes)
	for i, index := range indexes {
		part.Pages[i] = d.Pages[index]
		if part.Pages[i].Content != nil {
			part.Pages[i].Content = linkedWithin{part.Pages[i].Content, part.Destinations}
		}
	}
	return &part
}

func (d Destination) among(indexes []int) (renumbered Destination, isKept bool) {
	d.Page, isKept = slices.BinarySearch(indexes, d.Page)
	return d, isKept
}

// bookmarksAmong puts the children of a bookmark that is dropped in its place.
func bookmarksAmong(bookmarks []Bookmark, indexes []int) (kept []Bookmark) {
	for _, b := range bookmarks {
		children := bookmarksAmong(b.Children, indexes)
		if to, isKept := b.Destination.among(indexes); isKept {
			kept = append(kept, Bookmark{b.Title, to, children})
		} else {
			kept = append(kept, children...)
		}
	}
	return kept
}

// linkedWithin is content without the links that would lead nowhere.
type linkedWithin struct {
	content      Painter
	destinations map[string]Destination
}

func (p linkedWithin) Paint(list *List) {
	p.content.Paint(list)
	list.Links = slices.DeleteFunc(list.Links, func(link Link) bool {
		_, isKnown := p.destinations[link.Destination]
		return link.URL == "" && !isKnown
	})
}
