package pdfout

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// placedWidget is a widget as a page shows it.
type placedWidget struct {
	*display.Widget
	groupEffect
	tag display.Tag
	// ops paint its value, up to the end of its group.
	ops []display.Op
}

// groupEffect is what the groups around a widget do to it, which an annotation must do for itself.
type groupEffect struct {
	// toPage leads from its own coordinates to those of the page.
	toPage  display.Matrix
	opacity float64
}

// widgetsOf returns those of a page, in the order of painting.
func widgetsOf(list *display.List) (widgets []placedWidget) {
	if !slices.ContainsFunc(list.Groups, func(g display.Group) bool { return g.Widget != nil }) {
		return nil
	}
	effects := []groupEffect{{display.Identity(), 1}}
	for i, op := range list.Ops {
		switch op.Kind {
		case display.OpBegin:
			group := &list.Groups[op.Index]
			outer := effects[len(effects)-1]
			inner := groupEffect{group.Transform.Then(outer.toPage), outer.opacity * (1 - group.Transparency)}
			effects = append(effects, inner)
			if group.Widget != nil {
				widgets = append(widgets, placedWidget{group.Widget, inner, list.TagAt(op.Tag), list.Ops[i+1:]})
			}
		case display.OpEnd:
			effects = effects[:len(effects)-1]
		default:
		}
	}
	return widgets
}

// beginsWidget reports whether an operation starts what an annotation paints in place of the page.
func (c *content) beginsWidget(op display.Op) bool {
	return op.Kind == display.OpBegin && len(c.use.widgets) > 0 && c.list.Groups[op.Index].Widget != nil
}

// placeWidgets returns the annotations of a page's fields.
func (w *writer) placeWidgets(page int, job *pageJob) (refs []pdf.Ref) {
	if len(job.use.widgets) > 0 {
		w.enterScope(w.scopeOf(page))
	}
	for _, widget := range job.use.widgets {
		refs = append(refs, w.placeWidget(page, w.form.prefix+widget.Name, widget, w.appearanceOf(widget, job)))
	}
	if w.owesSignature(page) {
		refs = append(refs, w.placeUnseenSignature(page))
	}
	return refs
}

// placeWidget numbers an annotation. It takes the full name of its field, and the entries that say how it looks.
func (w *writer) placeWidget(page int, name string, widget placedWidget, appearance []byte) pdf.Ref {
	const printed = 4
	ref := w.file.Reserve()
	var b pdf.Buffer
	b.Raw("/Type/Annot/Subtype/Widget/F").Int(printed).Raw("/P").Ref(w.tree.pages[page])
	area := widget.toPage.Cover(display.Rect{Width: widget.Width, Height: widget.Height})
	x, y, width, height := flip(area, w.document.Pages[page].Height)
	b.Raw("/Rect[").Numbers(x, y, x+width, y+height).Raw("]")
	// A border without a colour is not drawn, but viewers keep the text within it.
	b.Raw("/BS<</W").Numbers(float64(widget.Inset)).Raw(">>").Append(appearance)
	if turn := widget.quarterTurn(); turn != 0 {
		b.Raw("/MK<</R").Int(turn).Raw(">>")
	}
	if tree := w.treeOf(page); tree != nil {
		b.Raw("/StructParent").Int(w.tagWidget(tree, w.tree.pages[page], ref, widget))
	}
	w.addWidget(name, annotation{ref: ref, field: *widget.Field, entries: b.Bytes, typing: w.typingOf(widget)})
	return ref
}

// quarterTurn returns the nearest of 0, 90, 180 and 270 degrees to how far the widget is turned anticlockwise.
func (p *placedWidget) quarterTurn() int {
	quarters := math.Round(math.Atan2(-p.toPage[1], p.toPage[0]) / (math.Pi / 2))
	return (int(quarters) + 4) % 4 * 90
}

// tagWidget gives a widget a Form element, which may hold nothing else, and returns its key.
func (w *writer) tagWidget(t *tree, page, ref pdf.Ref, widget placedWidget) int {
	tag := widget.tag
	t = w.treeWith(tag.Element, t)
	if tag.Element == nil {
		tag = display.Tag{Element: t.top, Slot: int32(len(t.top.Children))}
	}
	b := w.scratch.Reset().Raw("<</S/Form/P").Ref(t.number(w.file, tag.Element))
	b.Raw("/Alt").Text(clip(widget.Label)).Raw("/K")
	appendAnnotation(b, page, ref)
	owner := w.add(b.Raw(">>"))
	t.add(tag.Element, kid{object: owner, slot: tag.Slot})
	w.tagging.parents = append(w.tagging.parents, owner)
	return len(w.tagging.parents) - 1
}

// appearanceOf writes what a widget shows, and returns the entries that lead there.
func (w *writer) appearanceOf(widget placedWidget, job *pageJob) []byte {
	page := content{list: &job.list, use: &job.use, magnification: widget.toPage.Magnification()}
	form := func(write func(*content)) *part {
		var entries pdf.Buffer
		entries.Raw("/Subtype/Form/BBox[0 0").Numbers(float64(widget.Width), float64(widget.Height)).Raw("]")
		if m := widget.toPage; m[1] != 0 || m[2] != 0 || m[0] < 0 || m[3] < 0 {
			entries.Raw("/Matrix[").Precise(m[0], -m[1], -m[2], m[3], 0, 0).Raw("]")
		}
		return page.nested(formPart, &entries, func(inner *content) {
			inner.height = widget.Height
			inner.setOpacity(widget.opacity)
			write(inner)
		})
	}
	var b pdf.Buffer
	if widget.Kind.IsButton() {
		on := w.writePart(form(func(c *content) { c.shape(widget.Tick) }))
		off := w.writePart(form(func(*content) {}))
		b.Raw("/AP<</N<<").Name(widget.Value).Ref(on).Name(offState).Ref(off).Raw(">>>>")
		return b.Raw("/AS").Name(stateOf(widget.Field)).Bytes
	}

	value := form(func(c *content) {
		c.out.Raw("/Tx BMC\n") // A viewer replaces what this encloses.
		c.saved(func() { c.paint(widget.ops) })
		c.out.Raw("EMC\n")
	})
	// Some programs fill in a field by changing its appearance in place, so equal ones must not be shared.
	ref := w.file.Reserve()
	w.appendResources(b.Append(value.entries), value.uses)
	w.file.Deflated(ref, &b, value.deflated(w.effort))
	return b.Reset().Raw("/AP<</N").Ref(ref).Raw(">>").Bytes
}
