package content

import "github.com/kitty-typeset/kitty/layout/content/formula"

// Formula is mathematics, set in Style.MathFont. In a line it may break after a relation or an
// operator. As a Display it is a block, which is broken in the same places if it is too wide.
// What still does not fit is scaled down.
type Formula struct {
	Meta
	Root formula.Node
	// Source is the formula as it was written, to say in words what it shows.
	Source  string
	Display bool
	// Numbers stand at the right of a display: one for the whole, or one, which may be nil, for
	// each row of a Root that is a table of lines.
	Numbers []Node
	// Insets are the content for each formula.Inset.
	Insets []Node
}
