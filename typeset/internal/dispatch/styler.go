package dispatch

import (
	"errors"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// elementStyle is what styles and attributes add to the content that a rule makes.
type elementStyle struct {
	look *cascade.Look
	id   string
	// css is nil unless style sheets apply to the element, which is then given too.
	css     *styled.Element
	element *xmlsrc.Node
	// hasLayoutBox says that the layout's own styles give that element a box.
	hasLayoutBox bool
}

// styler feeds the cascade with all that is said of an element: the styles that match it, and then its attributes.
type styler struct {
	book   *Rulebook
	looks  *cascade.Looks
	cursor *Cursor
	log    *report.Log
	// illustrate loads the pictures of a box's decoration.
	illustrate func(*content.Box) *content.Box
	// sheets is nil for a document without CSS.
	sheets *styled.Page
	// hasMatched is set by any style but one for the whole document.
	hasMatched bool
}

// takeSheets has the document's CSS, if there is any, worked out for all its elements.
func (s *styler) takeSheets(load func() (*styled.Page, error)) (err error) {
	if s.sheets, err = load(); s.sheets == nil {
		return err
	}
	return s.sheets.Prepare(func(n *xmlsrc.Node) (*cascade.Look, error) {
		style, err := s.layoutStyleOf(cascade.Query{Node: n})
		return style.look, err
	})
}

// isStyledPage reports whether the document has a browser's look.
func (s *styler) isStyledPage() bool { return s.sheets != nil && !s.sheets.IsOverLayout() }

func (s *styler) styleOf(q cascade.Query) (elementStyle, error) {
	style, err := s.layoutStyleOf(q)
	if err != nil || s.sheets == nil || q.OnlyOfMode {
		return style, err
	}
	if style.css, err = s.sheets.Element(q.Node); style.css == nil {
		return style, err
	}
	style.element = q.Node
	style.hasLayoutBox = style.look != nil && style.look.Box != nil
	// The element's look has the layout's styles in it, except for those of a mode.
	if q.Mode == "" {
		style.look = style.css.Look
	} else {
		style.look = s.looks.Merge(style.css.Look, style.look)
	}
	if id, _ := q.Node.Attr("id"); id != "" && s.isStyledPage() && !s.cursor.isCopying {
		// Pages often have an id twice. Links lead to the first.
		if q.Node.Document().ElementByID(id) == q.Node {
			style.id = id
		}
	}
	return style, err
}

// layoutStyleOf leaves CSS aside.
func (s *styler) layoutStyleOf(q cascade.Query) (elementStyle, error) {
	look, hasMatched, err := s.book.styles.LookOf(q, &s.book.env)
	if hasMatched && q.Node.Kind() != xmlsrc.RootNode {
		s.hasMatched = true
	}
	if err != nil || q.Node.Kind() != xmlsrc.ElementNode {
		return elementStyle{look: look}, err
	}
	own, err := s.fromAttributes(q.Node)
	// What a rule with a mode makes, such as an entry in the contents, is not the place that the id names.
	if q.OnlyOfMode || s.cursor.isCopying {
		own.id = ""
	}
	return elementStyle{look: s.looks.Merge(look, own.look), id: own.id}, err
}

// fromAttributes reads xml:lang and xml:space in any document, and properties and ids in a vocabulary.
func (s *styler) fromAttributes(n *xmlsrc.Node) (elementStyle, error) {
	var style elementStyle
	var declarations []cascade.Declaration
	declare := func(name, value string) {
		declarations = append(declarations, cascade.Declaration{Name: name, Value: cascade.Text(value)})
	}
	for attribute := range n.Attributes() {
		name := attribute.Name()
		if name == "xml:id" {
			name = "id"
		}
		switch {
		case name == "xml:space" && attribute.Text() == "preserve":
			declare("whiteSpace", "preserve")
		case name == "xml:lang":
			declare("lang", attribute.Text())
		case len(s.book.vocabularies) == 0 || s.book.isOwnAttribute(n.LocalName(), name):
			// It is for the rules to read.
		case name == "id":
			style.id = attribute.Text()
		case attribute.Prefix() != "" || strings.HasPrefix(name, "data-"):
			// It is somebody else's.
		case cascade.Find(cascade.CamelCase(name)) != nil:
			declare(cascade.CamelCase(name), attribute.Text())
		default:
			if err := s.book.checkAttribute(n, attribute, s.log); err != nil {
				return style, err
			}
		}
	}
	// XML gives the order of attributes no meaning.
	slices.SortFunc(declarations, func(a, b cascade.Declaration) int { return cascade.CompareNames(a.Name, b.Name) })
	var err error
	style.look, err = s.looks.Of(declarations)
	if fault, ok := errors.AsType[*cascade.Error](err); ok {
		return style, atAttribute(fault, n)
	}
	return style, err
}

// atAttribute places the refusal of a property at the attribute that gave it.
func atAttribute(fault *cascade.Error, n *xmlsrc.Node) error {
	pos := n.Pos()
	for attribute := range n.Attributes() {
		if cascade.CamelCase(attribute.LocalName()) == fault.Name {
			pos = attribute.Pos()
		}
	}
	return diag.Errorf(pos, "%s", fault.Message).WithHint(fault.Hint)
}

// apply puts a style on content. What one constructor has just made takes it itself, so that a style can
// change a rule's margins and not just add to them; anything else is wrapped.
func (s *styler) apply(style elementStyle, made *fragment.Fragment) *fragment.Fragment {
	isPlaced := style.css.HasPlacement(style.element) && !s.cursor.isCopying
	if style.look == nil && style.id == "" && !isPlaced {
		return made
	}
	isInLine := style.css != nil && !s.isStyledPage() && staysInLine(style, made)
	var node content.Node
	if made.IsOpen && (style.id == "" || made.Nodes[0].Info().ID == "") {
		look := s.looks.Merge(made.Look, style.look).Illustrated(s.illustrate)
		if isInLine {
			look = asInline(look)
		}
		node = look.Apply(made.Nodes[0])
	} else {
		group := &content.Group{Meta: s.cursor.Meta(display.RoleNone), Children: made.Nodes}
		look := style.look.Illustrated(s.illustrate)
		if isInLine {
			look = asInline(look)
		}
		if style.css != nil && s.isStyledPage() && isPicture(made) {
			node = styled.PictureBox(look, group)
		} else {
			node = look.Apply(group)
		}
	}
	if style.css != nil {
		style.css.Finish(style.element, node)
	}
	if style.id != "" {
		node.Info().ID = style.id
	}
	if isPlaced {
		node = style.css.Place(style.element, node)
	}
	return fragment.Wrap(node, made)
}

// isPicture reports whether a rule has made an element into one picture. Those within it have their boxes by now.
func isPicture(made *fragment.Fragment) bool {
	if len(made.Nodes) != 1 {
		return false
	}
	_, isImage := made.Nodes[0].(*content.Image)
	return isImage
}
