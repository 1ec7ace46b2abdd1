package content

// Dimension is a width or a height, or a bound on one. Its zero value is automatic, which for a maximum is no bound.
type Dimension struct {
	Kind DimensionKind
	// Length counts only if the kind is Exact.
	Length Length
}

// DimensionKind says where a Dimension comes from.
type DimensionKind uint8

const (
	// Automatic leaves the size to the layout that the box is in.
	Automatic DimensionKind = iota
	// Exact is a length, which may be nothing.
	Exact
	// MinContent is as narrow as the content can be set without cutting a word.
	MinContent
	// MaxContent is as wide as the content is with no line wrapped.
	MaxContent
	// FitContent is the room that there is, but between those two.
	FitContent
)

// Exactly returns a length as a dimension.
func Exactly(length Length) Dimension { return Dimension{Kind: Exact, Length: length} }
