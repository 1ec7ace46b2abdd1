package pdfout

import (
	"math"
	"strconv"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// mark ends the open marked content, and begins that of a tag unless it is NoTag. The operations are those from here
// on. A table's cells of plain text share a text object, in which each is placed from the one before: those distances
// repeat, and compress far better than places on the page.
func (c *content) mark(number int32, ops []display.Op) {
	if c.isMarkInText {
		c.endArray()
	} else {
		c.endText()
	}
	if c.tag != display.NoTag {
		c.out.Raw("EMC\n")
	}
	c.tag = number
	c.isMarkInText = isOfCell(c.list.TagAt(number)) && c.isPlainText(ops)
	if c.isMarkInText {
		c.beginText(fonts.Form{})
		c.text.penX = math.Inf(1) // Readers that go by the structure expect each piece to say where it starts.
	} else {
		c.endText()
	}
	switch tag := c.list.TagAt(number); {
	case number == display.NoTag:
	case tag.Element != nil:
		c.out.Raw(typeOf(tag.Role())).Raw("<</MCID").Int(len(*c.marks)).Raw(">>BDC\n")
		*c.marks = append(*c.marks, tag)
	case tag.Slot == display.HeaderSlot:
		c.out.Raw("/Artifact<</Type/Pagination/Subtype/Header>>BDC\n")
	case tag.Slot == display.FooterSlot:
		c.out.Raw("/Artifact<</Type/Pagination/Subtype/Footer>>BDC\n")
	default:
		c.out.Raw("/Artifact BMC\n")
	}
}

func isOfCell(tag display.Tag) bool {
	return tag.Element != nil && (tag.Role() == display.RoleTableCell || tag.Role() == display.RoleTableHeader)
}

// isPlainText reports whether the operations that share the first one's tag can all stand in one text object.
func (c *content) isPlainText(ops []display.Op) bool {
	for _, op := range ops {
		if op.Tag != ops[0].Tag {
			return !c.beginsWidget(op) // A widget is passed over, and the same tag may go on after it.
		}
		if op.Kind != display.OpRun {
			return false
		}
		if run := &c.list.Runs[op.Index]; run.Form != (fonts.Form{}) || run.Color.Opacity() != 1 {
			return false
		}
	}
	return true
}

// formMarks is the marked content of a form, such as the paragraphs of a box that is faded as a whole.
type formMarks struct {
	tags []display.Tag
	// ref and key, which leads to the elements of the tags, are set just before the form's page is written.
	ref pdf.Ref
	key int
}

// markedForm returns a form of operations that keep their own tags, and the operations after their group.
func (c *content) markedForm(kind formKind, ops []display.Op) (form *part, rest []display.Op) {
	marks := new(formMarks)
	form = c.form(kind, func(inner *content) {
		inner.isTagged = true
		inner.tag = display.NoTag
		inner.marks = &marks.tags
		rest = inner.paint(ops)
	})
	// Equal operators may belong to other elements, so such a form is never shared.
	form.name = "/M" + strconv.Itoa(len(c.use.forms))
	form.marks = marks
	c.use.forms = append(c.use.forms, marks)
	return form, rest
}

// roleMap leads from the types that only later versions of PDF have to standard ones.
const roleMap = "/RoleMap<</Title/P/Em/Span/Strong/Span>>"

var structureTypes = [...]string{
	display.RoleNone:              "/Span",
	display.RoleParagraph:         "/P",
	display.RoleSection:           "/Sect",
	display.RoleTitle:             "/Title",
	display.RoleHeading:           "/H",
	display.RoleList:              "/L",
	display.RoleListItem:          "/LI",
	display.RoleQuote:             "/Quote",
	display.RoleCode:              "/Code",
	display.RoleEmphasis:          "/Em",
	display.RoleStrong:            "/Strong",
	display.RoleFigure:            "/Figure",
	display.RoleCaption:           "/Caption",
	display.RoleFormula:           "/Formula",
	display.RoleNote:              "/Note",
	display.RoleLink:              "/Link",
	display.RoleContents:          "/TOC",
	display.RoleContentsEntry:     "/TOCI",
	display.RoleIndex:             "/Index",
	display.RoleBibliographyEntry: "/BibEntry",
	display.RoleTable:             "/Table",
	display.RoleTableRow:          "/TR",
	display.RoleTableHeader:       "/TH",
	display.RoleTableCell:         "/TD",
	display.RoleDocument:          "/Document",
	display.RoleDivision:          "/Div",
	display.RoleBlockQuote:        "/BlockQuote",
	display.RoleSpan:              "/Span",
	display.RoleMarker:            "/Lbl",
	display.RoleItemBody:          "/LBody",
	display.RoleRuby:              "/Ruby",
	display.RoleRubyBase:          "/RB",
	display.RoleRubyReading:       "/RT",
}

func typeOf(role display.Role) string { return structureTypes[role] }
