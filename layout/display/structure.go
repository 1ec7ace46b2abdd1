package display

import "github.com/kitty-typeset/kitty/internal/diag"

// Role says what content means, whatever it looks like.
type Role uint8

const (
	RoleNone Role = iota
	RoleParagraph
	RoleSection
	RoleTitle
	RoleHeading
	RoleList
	RoleListItem
	RoleQuote
	RoleCode
	RoleEmphasis
	RoleStrong
	RoleFigure
	RoleCaption
	RoleFormula
	RoleNote
	RoleLink
	RoleContents
	RoleContentsEntry
	RoleIndex
	RoleBibliographyEntry
	RoleTable
	RoleTableRow
	RoleTableHeader
	RoleTableCell
	// RoleArtifact is decoration, which a screen reader skips.
	RoleArtifact
	// RoleTerm starts an item of a list of definitions.
	RoleTerm
	// RoleDivision only gathers. It suits a table that is there to put things side by side.
	RoleDivision

	// Layout gives the roles from here on.
	RoleDocument
	RoleBlockQuote
	RoleSpan
	RoleMarker
	RoleItemBody
	RoleRuby
	RoleRubyBase
	RoleRubyReading
)

// Element is a part of a document's logical structure. One that no page shows anything of means nothing.
type Element struct {
	Parent *Element
	// Children are in reading order.
	Children []*Element
	// Source is where the element comes from.
	Source *diag.Pos
	*Details
	// Index numbers the elements of a document from 0.
	Index int32
	// Level is a heading's in the outline, or 0 for one that is not in it.
	Level uint8
	Role  Role
	// HeadsRow says that a header cell is for its row rather than its column.
	HeadsRow bool
}

// Details are what few elements have for themselves. The others share those of their parent.
type Details struct {
	// Language is a BCP 47 tag.
	Language string
	// Alt says in words what a figure or a formula shows.
	Alt string
	// A cell spans more than one if these are above 1.
	Columns, Rows int32
	// PlainCells is nil except in a row of a long table that has cells with no elements of their own. Each holds only
	// text, and is in all else like the element here, which belongs to another row.
	PlainCells []*Element
}

// Tag is the place in the structure of something that is painted. Without an element that is an artifact.
type Tag struct {
	Element *Element
	// Slot is how many of the element's children come before it, or else which of its PlainCells it is in.
	Slot int32
}

// Role returns that of what holds the tagged content directly. The tag must have an element.
func (t Tag) Role() Role {
	if cells := t.Element.PlainCells; cells != nil {
		return cells[t.Slot].Role
	}
	return t.Element.Role
}

// The slots of artifacts that are a page's furniture.
const (
	HeaderSlot = iota + 1
	FooterSlot
)

// NoTag is that of the operations that begin and end a group of differently tagged things.
const NoTag = -1

// Mark gives a tag to the runs, pictures and links that are added next. Fills and shapes are decoration.
func (l *List) Mark(tag Tag) {
	if l.isSealed || l.TagAt(l.tag) == tag {
		return
	}
	l.tag = 0
	if tag != (Tag{}) {
		l.Tags = append(l.Tags, tag)
		l.tag = int32(len(l.Tags))
	}
}

// Seal gives one tag to all that paint adds, whatever that marks itself.
func (l *List) Seal(tag Tag, paint func()) {
	l.Mark(tag)
	outer := l.isSealed
	l.isSealed = true
	l.Complete(paint)
	l.isSealed = outer
}

// Decorate makes an artifact of all that paint adds, unless a seal is in force, and leaves the current tag as it was.
func (l *List) Decorate(paint func()) {
	tag := l.tag
	l.Seal(Tag{}, paint)
	l.tag = tag
}

// TagAt returns the tag that an operation or a link refers to.
func (l *List) TagAt(number int32) Tag {
	if number <= 0 {
		return Tag{}
	}
	return l.Tags[number-1]
}

// decoration is the tag of a fill or a shape.
func (l *List) decoration() int32 {
	if l.isSealed {
		return l.tag
	}
	return 0
}

// AddLink makes an area of what was last marked lead somewhere.
func (l *List) AddLink(link Link) {
	link.Tag = l.tag
	l.Links = append(l.Links, link)
}
