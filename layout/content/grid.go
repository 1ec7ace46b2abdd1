package content

// MostTracks is the most rows or columns that a grid's template can have, and the greatest line number and span.
// Greater ones count as this. Items that are placed automatically add as many tracks as they need.
const MostTracks = 1000

// Template is the rows or the columns that a grid is given.
type Template struct {
	TrackList
	// Repeated, if it has tracks, is inserted before the track RepeatAt as many times as there is room for.
	Repeated TrackList
	RepeatAt int
	// NamesAfterRepeat are those of the line after the repetitions. Names[RepeatAt] are those of the line before them.
	NamesAfterRepeat []string
	// CollapsesEmpty takes away the repeated tracks that no item is in.
	CollapsesEmpty bool
}

// TrackList is tracks with the names of the lines around them.
type TrackList struct {
	Tracks []Track
	// Names has those of the line before each track, and then those of the last line. It may stop short.
	Names [][]string
}

// Track is the size of a row or a column, between two bounds. The zero value is automatic.
type Track struct{ Min, Max Breadth }

// Breadth is a bound on the size of a track.
type Breadth struct {
	// Dimension may be FitContent only in a maximum, which is then MaxContent but at most its Length.
	Dimension
	// Fraction, if it is set, makes a maximum a share of the room that the other tracks leave.
	Fraction Opt[float64]
}

// Areas are named rectangles of a grid's cells.
type Areas struct {
	Rows, Columns int
	Named         []Area
}

// Area runs from the tracks Row and Column, which count from 0, up to but not including EndRow and EndColumn.
type Area struct {
	Name                           string
	Row, Column, EndRow, EndColumn int
}

// GridRange is the lines that an item lies between.
type GridRange struct{ Start, End GridLine }

// GridLine finds one edge of an item. The zero value is automatic.
type GridLine struct {
	// Number counts lines from 1 at the start of the template, or from -1 at its end. It is 0 with a Name alone,
	// which means the edge of the area of that name, or else the first such line.
	Number int
	// Name, if it is not empty, counts only the lines that have it.
	Name string
	// IsSpan counts from the item's other edge instead.
	IsSpan bool
}
