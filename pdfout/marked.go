package pdfout

import "github.com/kitty-typeset/kitty/layout/display"

// mark ends the open marked content, and begins that of a tag unless it is NoTag.
func (c *content) mark(number int32) {
	c.endText()
	if c.tag != display.NoTag {
		c.out.Raw("EMC\n")
	}
	c.tag = number
	switch tag := c.list.TagAt(number); {
	case number == display.NoTag:
	case tag.Element != nil:
		c.out.Raw(typeOf(tag.Element.Role)).Raw("<</MCID").Int(len(c.use.marks)).Raw(">>BDC\n")
		c.use.marks = append(c.use.marks, tag)
	case tag.Slot == display.HeaderSlot:
		c.out.Raw("/Artifact<</Type/Pagination/Subtype/Header>>BDC\n")
	case tag.Slot == display.FooterSlot:
		c.out.Raw("/Artifact<</Type/Pagination/Subtype/Footer>>BDC\n")
	default:
		c.out.Raw("/Artifact BMC\n")
	}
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
