package pdfout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

func (w *writer) writeLinks(index int, list *display.List) ([]pdf.Ref, error) {
	if w.Standards&X4 != 0 {
		return nil, nil // It allows no annotation on what is printed.
	}
	refs := make([]pdf.Ref, len(list.Links))
	scope, tree := w.scopeOf(index), w.treeOf(index)
	for i, link := range list.Links {
		const printed = 4
		refs[i] = w.file.Reserve()
		var key int
		if tree != nil {
			key = w.addAnnotation(tree, w.tree.pages[index], refs[i], list.TagAt(link.Tag))
		}
		x, y, width, height := flip(link.Rect, w.document.Pages[index].Height)
		b := w.scratch.Reset().Raw("<</Type/Annot/Subtype/Link/Border[0 0 0]/F").Int(printed)
		b.Raw("/Rect[").Numbers(x, y, x+width, y+height).Raw("]")
		if tree != nil {
			b.Raw("/StructParent").Int(key)
		}
		if w.Standards&UA1 != 0 {
			words := strings.TrimSpace(string(list.Text[link.Text.Start:link.Text.End]))
			b.Raw("/Contents").Text(clip(cmp.Or(link.URL, words, link.Destination)))
		}
		if link.URL != "" {
			b.Raw("/A<</S/URI/URI").String(asciiURL(link.URL)).Raw(">>")
		} else if _, known := w.document.Destinations[scope+link.Destination]; known {
			b.Raw("/Dest").String(scope + link.Destination)
		} else {
			return nil, fmt.Errorf("a link leads to %q, which is not in the document", link.Destination)
		}
		w.file.Object(refs[i], b.Raw(">>"))
	}
	return refs, nil
}

// asciiURL escapes what a URI action may not hold, and leaves the escapes that are there.
func asciiURL(url string) string {
	var b strings.Builder
	for _, c := range []byte(strings.TrimSpace(url)) {
		if c <= ' ' || c > '~' {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

func (w *writer) appendDestination(b *pdf.Buffer, to display.Destination) error {
	if to.Page < 0 || to.Page >= len(w.tree.pages) {
		return fmt.Errorf("it leads to page %d of %d", to.Page+1, len(w.tree.pages))
	}
	top := w.document.Pages[to.Page].Height - to.At.Y
	b.Raw("[").Ref(w.tree.pages[to.Page]).Raw("/XYZ").Numbers(float64(to.At.X), float64(top)).Raw("null]")
	return nil
}

// appendDestinations names every destination, so that an address such as book.pdf#intro works too.
func (w *writer) appendDestinations(names *pdf.Buffer) error {
	destinations := w.document.Destinations
	if len(destinations) == 0 {
		return nil
	}
	b := w.scratch.Reset().Raw("<</Names[")
	for _, name := range slices.Sorted(maps.Keys(destinations)) {
		if len(name) > longestText {
			w.refuse(archival, nil, "", "does not allow an id as long as %.40q", name)
		}
		b.String(name)
		if err := w.appendDestination(b, destinations[name]); err != nil {
			return fmt.Errorf("the destination %q: %w", name, err)
		}
	}
	names.Raw("/Dests").Ref(w.add(b.Raw("]>>")))
	return nil
}

// appendOutline shows the top level of the bookmarks, and folds those below.
func (w *writer) appendOutline(catalog *pdf.Buffer) error {
	outline := w.document.Outline
	if len(outline) == 0 {
		return nil
	}
	root := w.file.Reserve()
	first, last, err := w.writeBookmarks(outline, root)
	if err != nil {
		return err
	}
	b := w.scratch.Reset().Raw("<</Type/Outlines/First").Ref(first).Raw("/Last").Ref(last)
	b.Raw("/Count").Int(len(outline))
	w.file.Object(root, b.Raw(">>"))
	catalog.Raw("/Outlines").Ref(root)
	return nil
}

func (w *writer) writeBookmarks(bookmarks []display.Bookmark, parent pdf.Ref) (first, last pdf.Ref, err error) {
	refs := make([]pdf.Ref, len(bookmarks))
	for i := range refs {
		refs[i] = w.file.Reserve()
	}
	var b pdf.Buffer
	for i, bookmark := range bookmarks {
		b.Reset().Raw("<</Title").Text(clip(bookmark.Title)).Raw("/Parent").Ref(parent)
		b.Raw("/Dest")
		if err := w.appendDestination(&b, bookmark.Destination); err != nil {
			return 0, 0, fmt.Errorf("the bookmark %q: %w", bookmark.Title, err)
		}
		if i > 0 {
			b.Raw("/Prev").Ref(refs[i-1])
		}
		if i+1 < len(refs) {
			b.Raw("/Next").Ref(refs[i+1])
		}
		if len(bookmark.Children) > 0 {
			first, last, err := w.writeBookmarks(bookmark.Children, refs[i])
			if err != nil {
				return 0, 0, err
			}
			// A negative count says that they are folded.
			b.Raw("/First").Ref(first).Raw("/Last").Ref(last).Raw("/Count").Int(-len(bookmark.Children))
		}
		w.file.Object(refs[i], b.Raw(">>"))
	}
	return refs[0], refs[len(refs)-1], nil
}
