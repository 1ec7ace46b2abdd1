package content

// PageBoxes is what one page has around its text, in the manner of CSS Paged Media.
type PageBoxes struct {
	// Page may be nil. Its background covers the paper and the bleed, and its border lies within Master.Padding.
	Page *Box
	// Margin has the boxes in the margins, any of which may be nil. The sizes, margins, padding and decoration of
	// a Block count, and its VAlign places its children.
	Margin [len(MarginPlaces)]*Block
}

// MarginPlace is where a box stands in the margins of a page.
type MarginPlace struct {
	// Name is CSS's.
	Name string
	// Column and Row are -1 in the left or the top margin, 1 in the right or the bottom one, and 0 between them.
	Column, Row int
	// Align and VAlign are where the content goes, unless the box says otherwise.
	Align  Align
	VAlign VAlign
}

// MarginPlaces lists the sixteen. Each corner is followed by the three boxes of a side, from the left or the top.
var MarginPlaces = [...]MarginPlace{
	{"top-left-corner", -1, -1, Right, Middle},
	{"top-left", 0, -1, Left, Middle},
	{"top-center", 0, -1, Center, Middle},
	{"top-right", 0, -1, Right, Middle},
	{"top-right-corner", 1, -1, Left, Middle},
	{"right-top", 1, 0, Center, Top},
	{"right-middle", 1, 0, Center, Middle},
	{"right-bottom", 1, 0, Center, Bottom},
	{"bottom-right-corner", 1, 1, Left, Middle},
	{"bottom-left", 0, 1, Left, Middle},
	{"bottom-center", 0, 1, Center, Middle},
	{"bottom-right", 0, 1, Right, Middle},
	{"bottom-left-corner", -1, 1, Right, Middle},
	{"left-top", -1, 0, Center, Top},
	{"left-middle", -1, 0, Center, Middle},
	{"left-bottom", -1, 0, Center, Bottom},
}

// RestartKind is the kind of a Label that gives the page that it falls on its Level as a number. Unlike
// PageBreak.Restart it ends no page. No kind of a source begins with a space.
const RestartKind = " restart"
