package cascade

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Display is what a style makes of an element's content.
type Display uint8

// The values of the property display.
const (
	// Auto is a block if there are box properties, and otherwise leaves the content as it is.
	Auto Display = iota
	Block
	Paragraph
	InlineBox
	Hidden
	// The rest are CSS's. Contents leaves no box of its own.
	Inline
	Contents
	Table
	InlineTable
	RowGroup
	HeaderGroup
	FooterGroup
	Row
	Cell
	Caption
	Column
	ColumnGroup
)

// Declaration gives a property a value.
type Declaration struct {
	Name  string
	Value Literal
	// IsImportant makes it win over all declarations that are not, even later ones.
	IsImportant bool
	// CSS is zero unless the declaration comes from a style sheet.
	CSS CSSContext
}

// Look is what a list of declarations comes to. It is immutable, and nil sets nothing.
type Look struct {
	// Style and Box are nil if none of their properties is set.
	Style   *content.Style
	Box     *content.Box
	Display Display
	Role    content.Opt[display.Role]

	// declarations are in the order in which they were applied.
	declarations []Declaration
	// padded has the sides whose padding is declared, even as nothing.
	padded content.Sides[bool]
	// isLarge keeps the look out of the caches.
	isLarge bool
}

// newLook applies declarations in their order, the important ones after the others.
func newLook(declarations []Declaration) (*Look, error) {
	look := &Look{declarations: make([]Declaration, 0, len(declarations))}
	v := new(Value)
	for _, isImportant := range [...]bool{false, true} {
		for _, d := range declarations {
			property := Find(d.Name)
			if property == nil {
				return nil, Unknown(d.Name, Names())
			}
			if d.IsImportant != isImportant || d.Value.IsNull() {
				continue
			}
			*v = Value{Name: d.Name, Literal: d.Value, CSS: d.CSS}
			property.set(look, v)
			if v.fault != nil {
				return nil, v.fault
			}
			look.declarations = append(look.declarations, d)
		}
	}
	if look.Box != nil {
		look.padded = content.Sides[bool]{
			Top:    look.declares("paddingTop"),
			Right:  look.declares("paddingRight"),
			Bottom: look.declares("paddingBottom"),
			Left:   look.declares("paddingLeft"),
		}
	}
	return look, nil
}

// mustLook makes a look of declarations that are known to be right.
func mustLook(declarations []Declaration) *Look {
	look, err := newLook(declarations)
	if err != nil {
		panic(err)
	}
	return look
}

// Fixed returns the look of names and values that are written in Go, in pairs.
func Fixed(pairs ...string) *Look {
	var declarations []Declaration
	for pair := range slices.Chunk(pairs, 2) {
		declarations = append(declarations, Declaration{Name: pair[0], Value: Text(pair[1])})
	}
	return mustLook(declarations)
}

// declares reports whether the look sets a property, by itself or by its shorthand.
func (l *Look) declares(name string) bool {
	shorthand := Find(name).Shorthand
	sets := func(d Declaration) bool { return d.Name == name || d.Name == shorthand }
	return slices.ContainsFunc(l.declarations, sets)
}

// Parts returns the style and the box of a look that may be nil.
func (l *Look) Parts() (*content.Style, *content.Box) {
	if l == nil {
		return nil, nil
	}
	return l.Style, l.Box
}

// Illustrated returns a look that may be nil with the box that load makes of its own, if that names any pictures.
// A look is shared by all documents, but each reads its own files.
func (l *Look) Illustrated(load func(*content.Box) *content.Box) *Look {
	if l == nil || l.Box == nil || !l.Box.NamesPictures() {
		return l
	}
	loaded := *l
	loaded.Box = load(l.Box)
	return &loaded
}

// IsHidden reports whether a look that may be nil has display: none.
func (l *Look) IsHidden() bool { return l != nil && l.Display == Hidden }

// Declarations returns those of a look that may be nil, the strongest last.
func (l *Look) Declarations() []Declaration {
	if l == nil {
		return nil
	}
	return l.declarations
}

// Uninherited returns a look that may be nil without its properties of text.
func (l *Look) Uninherited() *Look {
	if l == nil || l.Box == nil && l.Display == Auto {
		return nil
	}
	isInherited := func(d Declaration) bool { return Find(d.Name).IsInherited() }
	return mustLook(slices.DeleteFunc(slices.Clone(l.declarations), isInherited))
}

// Apply returns a copy of a node with this look, which may be nil, in the place of any that it had.
// A node that is not content.Stylable is returned as it is.
func (l *Look) Apply(node content.Node) content.Node {
	stylable, ok := node.(content.Stylable)
	if !ok {
		return node
	}
	styling := content.Styling{Meta: *node.Info()}
	if l == nil {
		return stylable.Restyled(styling)
	}
	styling.Style = l.Style
	styling.Box = l.Box
	styling.Padded = l.padded
	styling.AsInline = l.Display == Inline || l.Display == Contents
	styling.AsBlock = l.Display != Auto && !styling.AsInline
	styling.AsInlineBox = l.Display == InlineBox || l.Display == InlineTable
	if l.Display == Contents {
		styling.Box = nil
	}
	if group, isGroup := node.(*content.Group); isGroup {
		if l.Display == Inline && l.Box == nil && slices.ContainsFunc(group.Children, content.IsTablePart) {
			styling.Box = new(content.Box) // The table that is made for them belongs in the line.
		}
		if part := l.Display.tablePart(group.Children); part != nil {
			stylable = part
		}
	}
	if l.Display == Paragraph {
		styling.Role = display.RoleParagraph
	}
	styling.Role = l.Role.Or(styling.Role)
	return stylable.Restyled(styling)
}
