package compose

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// structure is the tree of elements. Each walk finds those of the walk before where it would make them,
// so that the paragraphs and pages that carry over are still tagged rightly.
type structure struct {
	root *display.Element
	// childrenMet counts, by the index of an element, how many of its children this walk has come to.
	childrenMet []int32
	// spare is allocated ahead, since a table has an element for every cell.
	spare []sourcedElement
}

// sourcedElement has a copy of the position that its Source points to. Pointing into a node would keep the whole of
// the content in memory while the pages are written.
type sourcedElement struct {
	display.Element
	pos diag.Pos
}

// Tag starts a structure, before the first walk.
func (c *Composer) Tag(doc *content.Document) {
	c.structure.root = c.structure.newElement(nil, display.RoleDocument)
	c.structure.root.Details = &display.Details{Language: c.root.Lang}
	if doc.Body != nil {
		*c.structure.root.Source = doc.Body.Info().Pos
	}
}

// Structure returns the root, which is nil without Tag, and how many elements there are.
func (c *Composer) Structure() (*display.Element, int) {
	var prune func(*display.Element)
	prune = func(e *display.Element) {
		e.Children = e.Children[:c.structure.childrenMet[e.Index]] // The rest are of earlier walks.
		for _, child := range e.Children {
			prune(child)
		}
	}
	if c.structure.root != nil {
		prune(c.structure.root)
	}
	return c.structure.root, len(c.structure.childrenMet)
}

func (t *structure) newElement(parent *display.Element, role display.Role) *display.Element {
	if len(t.spare) == 0 {
		const smallestBatch, largestBatch = 32, 1024
		t.spare = make([]sourcedElement, min(max(len(t.childrenMet), smallestBatch), largestBatch))
	}
	e := &t.spare[0]
	t.spare = t.spare[1:]
	e.Element = display.Element{Parent: parent, Role: role, Source: &e.pos, Index: int32(len(t.childrenMet))}
	t.childrenMet = append(t.childrenMet, 0)
	return &e.Element
}

// child returns the next child of an element.
func (t *structure) child(
	parent *display.Element, role display.Role, m *content.Meta, language string,
) *display.Element {
	at := int(t.childrenMet[parent.Index])
	if at == len(parent.Children) || parent.Children[at].Role != role {
		if parent.Children == nil && parent.Role == display.RoleTableRow {
			const usualColumns = 4
			parent.Children = make([]*display.Element, 0, usualColumns)
		}
		parent.Children = slices.Insert(parent.Children, at, t.newElement(parent, role))
	}
	e := parent.Children[at]
	t.childrenMet[parent.Index]++
	t.childrenMet[e.Index] = 0
	*e.Source = m.Pos
	e.Details = parent.Details
	e.Level = 0
	if d := parent.Details; d.Language != language || d.Alt != "" || d.Rows != 0 {
		e.Details = &display.Details{Language: language}
	}
	return e
}

// open is child, with whatever must stand between a list or the contents and the new element.
func (t *structure) open(
	parent *display.Element, role display.Role, m *content.Meta, language string,
) *display.Element {
	switch parent.Role {
	case display.RoleList:
		if role == display.RoleListItem {
			break
		}
		if met := t.childrenMet[parent.Index]; met == 0 || role == display.RoleTerm {
			parent = t.child(parent, display.RoleListItem, m, language)
		} else {
			parent = parent.Children[met-1]
		}
		if role == display.RoleTerm {
			return t.child(parent, display.RoleMarker, m, language)
		}
		parent = t.child(parent, display.RoleItemBody, m, language)
	case display.RoleContents:
		if role != display.RoleContentsEntry {
			parent = t.child(parent, display.RoleContentsEntry, m, language)
		}
	default:
	}
	switch {
	case role == display.RoleListItem && parent.Role != display.RoleList,
		role == display.RoleTableRow && parent.Role != display.RoleTable,
		(role == display.RoleTableCell || role == display.RoleTableHeader) && parent.Role != display.RoleTableRow:
		role = display.RoleDivision
	case role == display.RoleContentsEntry && parent.Role != display.RoleContents, role == display.RoleTerm:
		role = display.RoleParagraph
	}
	return t.child(parent, role, m, language)
}

// holdsBlocks reports whether text directly in an element needs a paragraph round it.
func holdsBlocks(role display.Role) bool {
	switch role {
	case display.RoleDocument, display.RoleSection, display.RoleDivision, display.RoleBlockQuote, display.RoleList,
		display.RoleItemBody,
		display.RoleNote, display.RoleContents, display.RoleIndex, display.RoleTableCell, display.RoleTableHeader:
		return true
	default:
		return false
	}
}

// Enter makes a new element the one that content is added to, and returns it with the one before.
// Both are nil where there is no structure.
func (c *Composer) Enter(role display.Role, m *content.Meta, s *style.Computed) (inner, outer *display.Element) {
	outer = c.in.element
	switch {
	case outer == nil:
	case role == display.RoleArtifact:
		c.in.element = nil
	case role != display.RoleNone && (role != display.RoleCaption || outer.Role != role):
		c.in.element = c.structure.open(outer, role, m, s.Lang)
	}
	return c.in.element, outer
}

// Leave goes back to the element that was current before Enter.
func (c *Composer) Leave(outer *display.Element) { c.in.element = outer }

// enterLine is Enter for what stands in a line.
func (fm *flowMaker) enterLine(role display.Role, m *content.Meta, s *style.Computed) (outer *display.Element) {
	outer = fm.in.element
	if outer != nil && role != display.RoleNone {
		fm.in.element = fm.lineElement(m)
		fm.Enter(role, m, s)
	}
	return outer
}

// describe gives the current element, which is a figure or a formula, its text.
func (fm *flowMaker) describe(alt string) {
	if e := fm.in.element; e != nil {
		e.Details = &display.Details{Language: e.Language, Alt: alt}
	}
}

// lineElement returns the element that the open paragraph's content goes into.
func (fm *flowMaker) lineElement(m *content.Meta) *display.Element {
	e := fm.in.element
	if e == nil || !holdsBlocks(e.Role) {
		return e
	}
	if fm.open.element == nil || fm.open.within != e {
		fm.open.element = fm.structure.open(e, display.RoleParagraph, m, fm.block.style.Lang)
		fm.open.within = e
	}
	return fm.open.element
}

// tagFor returns the place of what is added to the open paragraph now.
func (fm *flowMaker) tagFor(node content.Node) display.Tag {
	e := fm.lineElement(node.Info())
	if e == nil {
		return display.Tag{}
	}
	return display.Tag{Element: e, Slot: fm.structure.childrenMet[e.Index]}
}

// roleOfBlock leaves to real tables and pictures the roles that only they can fill.
func roleOfBlock(role display.Role) display.Role {
	switch role {
	case display.RoleFigure, display.RoleFormula, display.RoleTable, display.RoleTableRow, display.RoleTableHeader,
		display.RoleTableCell, display.RoleLink:
		return display.RoleDivision
	case display.RoleQuote:
		return display.RoleBlockQuote
	default:
		return role
	}
}

// roleInLine keeps the roles that words in a line can have.
func roleInLine(role display.Role) display.Role {
	switch role {
	case display.RoleQuote, display.RoleCode, display.RoleEmphasis, display.RoleStrong, display.RoleArtifact,
		display.RoleBibliographyEntry:
		return role
	default:
		return display.RoleNone
	}
}
