package pdfout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// tagging is the structure of a file, which may hold several documents.
type tagging struct {
	// root is the tree's, and is 0 in a file without one.
	// merged is the element that holds the documents of a merged file.
	root, merged pdf.Ref
	// trees are those of the documents that are not written whole yet.
	trees []*tree
	// byTop has the same trees if a page may show several documents, and is otherwise nil.
	byTop map[*display.Element]*tree
	tops  []pdf.Ref
	// parents is, for each page and link in turn, the elements that its marked content belongs to.
	parents []pdf.Ref
	notes   []pdf.Ref
}

// tree is what the pages of one document have shown of its elements.
type tree struct {
	top *display.Element
	// end is the page after its last.
	end int
	// nodes is indexed as the elements are.
	nodes []node
	// kids has those of all elements, each in a list from its last back to index 0, which holds nothing.
	kids []kid
	// levels are those of the headings that lead down to the last one.
	levels []uint8
	// sorted is scratch memory for the kids of one element.
	sorted []kid
}

// node has a number once something of its element has been shown.
type node struct {
	ref     pdf.Ref
	lastKid int32
}

// kid is what an element holds besides other elements: marked content with a number on its page, or else an object.
type kid struct {
	page, object pdf.Ref
	number       int32
	// slot is the index of the element's child before which it comes.
	slot int32
	// before is the index of the kid that was added to the same element before it.
	before       int32
	isAnnotation bool
	// isInForm says that the object is a form, which holds the marked content.
	isInForm bool
}

func (w *writer) expectStructure(document *display.Document, end int) {
	if document.Structure == nil {
		w.refuse(UA1, nil, "leave out --no-tags", "needs tags")
		return
	}
	if w.tagging.root == 0 {
		w.tagging.root = w.file.Reserve()
	}
	objects := document.ElementCount + countPlainCells(document.Structure)
	w.file.Expect(objects)
	t := &tree{
		top:   document.Structure,
		end:   end,
		nodes: make([]node, document.ElementCount),
		kids:  make([]kid, 1, objects+1),
	}
	w.tagging.trees = append(w.tagging.trees, t)
	if w.tagging.byTop != nil {
		w.tagging.byTop[t.top] = t
	}
}

// treeOf returns that of the first document on a page, or nil if the page is not tagged.
func (w *writer) treeOf(page int) *tree {
	for _, t := range w.tagging.trees {
		if page < t.end {
			return t
		}
	}
	return nil
}

// treeWith returns the tree that has an element, which may be nil, given that of the element's page.
func (w *writer) treeWith(e *display.Element, ofPage *tree) *tree {
	if e == nil || w.tagging.byTop == nil {
		return ofPage
	}
	for e.Parent != nil {
		e = e.Parent
	}
	return w.tagging.byTop[e]
}

// number gives an element and those above it their places in the file.
func (t *tree) number(file *pdf.File, e *display.Element) pdf.Ref {
	n := &t.nodes[e.Index]
	if n.ref == 0 {
		if e.Parent != nil {
			t.number(file, e.Parent)
		}
		n.ref = file.Reserve()
		for range e.PlainCells {
			file.Reserve()
		}
	}
	return n.ref
}

func (t *tree) add(e *display.Element, k kid) {
	if len(t.kids) == cap(t.kids) {
		// Append grows a long list by a quarter at a time, which leaves four times its size in garbage.
		t.kids = slices.Grow(t.kids, len(t.kids))
	}
	n := &t.nodes[e.Index]
	k.before = n.lastKid
	n.lastKid = int32(len(t.kids))
	t.kids = append(t.kids, k)
}

// addMarks returns the key by which a page, or a form on it unless that is 0, finds the elements of its marked content.
func (w *writer) addMarks(t *tree, page, form pdf.Ref, marks []display.Tag) int {
	owners := w.scratch.Reset().Raw("[")
	for i, tag := range marks {
		t = w.treeWith(tag.Element, t)
		owners.Ref(t.ownerOf(w.file, tag))
		t.add(tag.Element, kid{page: page, object: form, isInForm: form != 0, number: int32(i), slot: tag.Slot})
	}
	w.tagging.parents = append(w.tagging.parents, w.add(owners.Raw("]")))
	return len(w.tagging.parents) - 1
}

// addAnnotation puts a link's annotation into its element, or into one of its own, and returns its key.
func (w *writer) addAnnotation(t *tree, page, annotation pdf.Ref, tag display.Tag) int {
	t = w.treeWith(tag.Element, t)
	e := tag.Element
	for e != nil && e.Role != display.RoleLink {
		e = e.Parent
	}
	var owner pdf.Ref
	if e != nil {
		owner = t.number(w.file, e)
		t.add(e, kid{page: page, object: annotation, slot: int32(len(e.Children)), isAnnotation: true})
	} else {
		if tag.Element == nil {
			tag = display.Tag{Element: t.top, Slot: int32(len(t.top.Children))}
		}
		b := w.scratch.Reset().Raw("<</S/Link/P").Ref(t.number(w.file, tag.Element)).Raw("/K")
		appendAnnotation(b, page, annotation)
		owner = w.add(b.Raw(">>"))
		t.add(tag.Element, kid{object: owner, slot: tag.Slot})
	}
	w.tagging.parents = append(w.tagging.parents, owner)
	return len(w.tagging.parents) - 1
}

func appendAnnotation(b *pdf.Buffer, page, annotation pdf.Ref) {
	b.Raw("<</Type/OBJR/Pg").Ref(page).Raw("/Obj").Ref(annotation).Raw(">>")
}

// writeTrees writes the structure of the documents whose pages are all written.
func (w *writer) writeTrees() {
	g := &w.tagging
	written := 0
	for _, t := range g.trees {
		if t.end > len(w.tree.pages) {
			break
		}
		g.tops = append(g.tops, t.number(w.file, t.top))
		w.writeElement(t, t.top, cmp.Or(g.merged, g.root), w.document.Metadata.Language)
		delete(g.byTop, t.top)
		written++
	}
	g.trees = slices.Delete(g.trees, 0, written)
}

// writeElement writes an element and those below it that have been shown. The language is that of its parent.
func (w *writer) writeElement(t *tree, e *display.Element, parent pdf.Ref, language string) {
	if e.PlainCells != nil {
		w.writePlainRow(t, e, parent, language)
		return
	}
	ref := t.nodes[e.Index].ref
	if e.Role == display.RoleTable {
		w.squareOff(t, e)
	}
	kids, page := t.kidsOf(e)
	b := w.beginElement(t, e, parent, page, language)
	for slot, child := range e.Children {
		for len(kids) > 0 && int(kids[0].slot) <= slot {
			kids[0].appendTo(b, page)
			kids = kids[1:]
		}
		if childRef := t.nodes[child.Index].ref; childRef != 0 {
			b.Ref(childRef)
		}
	}
	for i := range kids {
		kids[i].appendTo(b, page)
	}
	w.file.Object(ref, b.Raw("]>>"))
	for _, child := range e.Children {
		if t.nodes[child.Index].ref != 0 {
			w.writeElement(t, child, ref, e.Language)
		}
	}
}

// beginElement returns an element's dictionary as far as the start of its kids. The page may be 0.
func (w *writer) beginElement(t *tree, e *display.Element, parent, page pdf.Ref, language string) *pdf.Buffer {
	b := w.scratch.Reset().Raw("<</S")
	w.appendMeaning(b, t, e, language)
	b.Raw("/P").Ref(parent)
	if page != 0 {
		b.Raw("/Pg").Ref(page)
	}
	return b.Raw("/K[")
}

// kidsOf returns them in the order of reading, and the first page that has one. They hold until the next call.
func (t *tree) kidsOf(e *display.Element) (kids []kid, firstPage pdf.Ref) {
	t.sorted = t.sorted[:0]
	for i := t.nodes[e.Index].lastKid; i != 0; i = t.kids[i].before {
		t.sorted = append(t.sorted, t.kids[i])
		firstPage = cmp.Or(t.kids[i].page, firstPage)
	}
	if len(t.sorted) > 1 {
		slices.Reverse(t.sorted)
		slices.SortStableFunc(t.sorted, func(a, b kid) int { return int(a.slot - b.slot) })
	}
	return t.sorted, firstPage
}

// appendTo takes the page that the kid's element names. Content on that page needs only its number.
func (k *kid) appendTo(b *pdf.Buffer, elementPage pdf.Ref) {
	switch {
	case k.isAnnotation:
		appendAnnotation(b, k.page, k.object)
	case k.isInForm:
		b.Raw("<</Type/MCR/Pg").Ref(k.page).Raw("/Stm").Ref(k.object).Raw("/MCID").Int(int(k.number)).Raw(">>")
	case k.object != 0:
		b.Ref(k.object)
	case k.page == elementPage:
		b.Int(int(k.number))
	default:
		b.Raw("<</Type/MCR/Pg").Ref(k.page).Raw("/MCID").Int(int(k.number)).Raw(">>")
	}
}

// appendMeaning appends an element's type and attributes.
func (w *writer) appendMeaning(b *pdf.Buffer, t *tree, e *display.Element, language string) {
	switch {
	case e.Role == display.RoleHeading:
		b.Resource('H', t.depthOf(e.Level))
	case e.Role == display.RoleDocument && w.tagging.merged != 0:
		b.Raw("/Part")
	default:
		b.Raw(typeOf(e.Role))
	}
	if e.Language != language {
		b.Raw("/Lang").Text(e.Language)
	}
	switch e.Role {
	case display.RoleFigure, display.RoleFormula:
		if e.Alt != "" {
			b.Raw("/Alt").Text(clip(e.Alt))
		} else {
			w.refuse(UA1, e.Source, `give it alt="…", or alt="" if it is only decoration`,
				"needs alternative text for this picture")
		}
	case display.RoleNote:
		w.tagging.notes = append(w.tagging.notes, t.nodes[e.Index].ref)
		b.Raw("/ID").String(noteID(len(w.tagging.notes)))
	case display.RoleTableHeader, display.RoleTableCell:
		appendCellAttributes(b, e)
	default:
	}
}

func appendCellAttributes(b *pdf.Buffer, cell *display.Element) {
	isHeader, spans := cell.Role == display.RoleTableHeader, cell.Rows > 0
	if !isHeader && !spans {
		return
	}
	b.Raw("/A<</O/Table")
	switch {
	case isHeader && cell.HeadsRow:
		b.Raw("/Scope/Row")
	case isHeader:
		b.Raw("/Scope/Column")
	}
	if spans {
		b.Raw("/ColSpan").Int(int(cell.Columns)).Raw("/RowSpan").Int(int(cell.Rows))
	}
	b.Raw(">>")
}

// noteID sorts as its number does.
func noteID(number int) string { return fmt.Sprintf("note%08d", number) }

// depthOf numbers headings so that they skip no level. One outside the outline goes below the last that is in it.
func (t *tree) depthOf(level uint8) int {
	const deepest = 6
	if level == 0 {
		return min(len(t.levels)+1, deepest)
	}
	for len(t.levels) > 0 && t.levels[len(t.levels)-1] >= level {
		t.levels = t.levels[:len(t.levels)-1]
	}
	t.levels = append(t.levels, level)
	return min(len(t.levels), deepest)
}

// squareOff keeps a table's empty cells, and adds those that short rows lack, since a reader counts them to find
// its column.
func (w *writer) squareOff(t *tree, table *display.Element) {
	filled, widest := make([]int32, len(table.Children)), int32(0)
	for r, row := range table.Children {
		if row.Role != display.RoleTableRow {
			continue
		}
		t.number(w.file, row)
		for _, cell := range cellsOf(row) {
			t.number(w.file, cell)
			for below := r; below < min(r+int(max(cell.Rows, 1)), len(filled)); below++ {
				filled[below] += max(cell.Columns, 1)
			}
		}
		widest = max(widest, filled[r])
	}
	for r, row := range table.Children {
		if missing := int(widest - filled[r]); row.Role == display.RoleTableRow && missing > 0 {
			b := w.scratch.Reset().Raw("<</S/TD/P").Ref(t.nodes[row.Index].ref)
			b.Raw("/A<</O/Table/ColSpan").Int(missing).Raw(">>>>")
			t.add(row, kid{object: w.add(b), slot: int32(len(cellsOf(row)))})
		}
	}
}

// appendStructure writes the root of the tree.
func (w *writer) appendStructure(catalog *pdf.Buffer) {
	g := &w.tagging
	if g.root == 0 {
		return
	}
	if g.merged != 0 {
		b := w.scratch.Reset().Raw("<</S/Document/P").Ref(g.root).Raw("/K").Refs(g.tops).Raw(">>")
		w.file.Object(g.merged, b)
		g.tops = []pdf.Ref{g.merged}
	}
	b := w.scratch.Reset().Raw("<</Type/StructTreeRoot/K").Refs(g.tops).Raw(roleMap).Raw("/ParentTree<</Nums[")
	for key, ref := range g.parents {
		b.Int(key).Ref(ref)
	}
	b.Raw("]>>/ParentTreeNextKey").Int(len(g.parents))
	if len(g.notes) > 0 {
		b.Raw("/IDTree<</Names[")
		for i, ref := range g.notes {
			b.String(noteID(i + 1)).Ref(ref)
		}
		b.Raw("]>>")
	}
	w.file.Object(g.root, b.Raw(">>"))
	catalog.Raw("/MarkInfo<</Marked true>>/StructTreeRoot").Ref(g.root)
}
