package display

import (
	"time"

	"github.com/kitty-typeset/kitty/fonts"
)

// FieldKind says how a field of a form is filled in.
type FieldKind uint8

const (
	TextField FieldKind = iota
	Checkbox
	RadioButton
	ChoiceField
	SignatureField
)

// IsButton reports whether such a field is ticked, and not written in.
func (k FieldKind) IsButton() bool { return k == Checkbox || k == RadioButton }

// Field is something that the reader of a document fills in. Fields of one name have one value between them.
type Field struct {
	Kind FieldKind
	// Name may have dots, which part it into a path. Label says what to fill in, for a tooltip and a screen reader.
	Name, Label string
	// Value is the text of a text field. Of a button, it is what the field holds while that is checked.
	Value     string
	IsChecked bool

	IsRequired, IsReadOnly bool

	// MaxLength is the most characters of a text, or 0 for any number. A comb has a cell for each.
	MaxLength           int
	IsMultiline, IsComb bool

	// Options are those of a choice, which drop down unless IsList is set.
	Options              []Option
	IsList, TakesSeveral bool

	// IsSigned says that the field shows the document's own Signature.
	IsSigned bool
}

// Option is one of the answers in a choice.
type Option struct {
	Value, Label string
	IsSelected   bool
}

// Widget is one place at which a field shows. It belongs to a Group, which paints the field's present value and has
// the widget's top left corner as its origin.
type Widget struct {
	*Field
	Width, Height Pt
	// Inset is how far within its edges entered text is to keep.
	Inset Pt
	// Typing is the look of what the reader enters.
	Typing Typing
	// Tick is what a button shows while it is checked.
	Tick *Shape
	// FirstOption is the index of the one at the top of a list.
	FirstOption int
}

// Typing is the look of text that is entered in a field.
type Typing struct {
	Face *fonts.Face
	// Size is 0 if the text is to be as large as fits.
	Size  Pt
	Color Color
	Side  Side
	// Language is a BCP 47 tag.
	Language string
}

// Side is where in a field its text stands.
type Side uint8

const (
	AtLeft Side = iota
	AtCentre
	AtRight
)

// Signature is the digital signature of a whole file.
type Signature struct {
	// Name is the signer's.
	Name string
	Time time.Time
	// Size is the most bytes that Sign returns.
	Size int
	// Sign returns the CMS signature of a SHA-256 digest. If it is nil, the room is left for another process to fill.
	Sign func(digest []byte) ([]byte, error)
}
