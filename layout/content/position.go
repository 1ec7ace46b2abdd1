package content

// Position says how a box stands to the flow around it. Its sides are those of the page, whichever way the text runs.
type Position struct {
	Scheme Scheme
	// Inset is the distance of each side from the containing block's or, for a relative box, from where it would be.
	Inset Sides[Opt[Length]]
	// ZIndex orders the box among those that it overlaps. If it is set, all that the box holds is painted together.
	ZIndex Opt[int]
	// Float moves the box to one side, and lets lines wrap round it. It means nothing in an absolute box.
	Float Flank
	// Clear starts the box below the floats on one side or both.
	Clear Flank
	// IsInline says that an absolute box would stand within a line if it were not one, rather than start a new line.
	IsInline bool
	// Page names the pages that the box goes on. If it is empty, they are those of the box around it.
	// A page ends wherever the name changes.
	Page string
}

// Scheme is a way of positioning a box.
type Scheme uint8

const (
	// Static leaves the box where the flow puts it.
	Static Scheme = iota
	// Relative shifts the box from there, and leaves its room as it was.
	Relative
	// Sticky is Relative with no shift, since paper does not scroll.
	Sticky
	// Absolute takes the box out of the flow, and places it in the nearest box around it that is not static.
	Absolute
	// OnEveryPage is Absolute, but in the text area of each page. CSS calls it fixed.
	OnEveryPage
)

// Flank is a set of the two sides that a box can float to.
type Flank uint8

// The sets of sides.
const (
	NoFlank    Flank = 0
	LeftFlank  Flank = 1
	RightFlank Flank = 2
	BothFlanks       = LeftFlank | RightFlank
)

// noPosition is that of a box with none.
var noPosition Position

// Positioning returns the box's position, which is never nil and must not be changed.
func (b *Box) Positioning() *Position {
	if b == nil || b.Position == nil {
		return &noPosition
	}
	return b.Position
}

// IsAbsolute reports whether the box takes no room in the flow, and is placed by its insets. The box may be nil.
func (b *Box) IsAbsolute() bool { return b.Positioning().Scheme >= Absolute }

// IsFloat reports whether the box floats to one side. The box may be nil.
func (b *Box) IsFloat() bool { return b.Positioning().Float != NoFlank && !b.IsAbsolute() }

// IsOutOfFlow reports whether the box floats or is absolute. Such a Block does not end the paragraph around it.
func (b *Box) IsOutOfFlow() bool { return b.IsAbsolute() || b.IsFloat() }
