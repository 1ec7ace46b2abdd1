package content

import "github.com/kitty-typeset/kitty/layout/display"

// Field is a place that the reader fills in. As the only child of a Block or an InlineBox it fills that box, whose
// border and background are then its frame. Anywhere else it stands in the line, without one.
type Field struct {
	Meta
	display.Field
	// Lines is the least height, and the number of options that a list shows.
	Lines int
	// Inscription is what a signature shows, a line to each string.
	Inscription []string
}

// FieldAmong returns the field that is the only one of some children, or nil.
func FieldAmong(children []Node) *Field {
	if len(children) != 1 {
		return nil
	}
	field, _ := children[0].(*Field)
	return field
}
