package dispatch

import (
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Foreign content is HTML that a field holds. The layout's rules and styles are for the data's own elements, whose
// names may be the same, so none of them applies to it.

// foreignMaker returns the content of an element, or nil if that is what its children make.
type foreignMaker func(n *xmlsrc.Node) (*fragment.Fragment, error)

// ApplyToForeign returns the content of an element's children, with the styles of a page of their own.
func (d *Dispatcher) ApplyToForeign(
	parent *xmlsrc.Node, page *styled.Page, maker foreignMaker,
) (*fragment.Fragment, error) {
	if err := page.Prepare(func(*xmlsrc.Node) (*cascade.Look, error) { return nil, nil }); err != nil {
		return nil, err
	}
	outerSheets := d.styler.sheets
	d.styler.sheets = page
	d.makeForeign = maker
	defer func() {
		d.styler.sheets = outerSheets
		d.makeForeign = nil
	}()
	made := new(fragment.Fragment)
	for n := range parent.Children() {
		if err := d.processForeign(made, n); err != nil {
			return nil, err
		}
	}
	return made, nil
}

func (d *Dispatcher) processForeign(to *fragment.Fragment, n *xmlsrc.Node) error {
	css, err := d.styler.sheets.Element(n)
	if err != nil {
		return err
	}
	var style elementStyle
	if css != nil {
		style = elementStyle{look: css.Look, css: css, element: n}
	}
	if style.look.IsHidden() {
		return nil
	}
	cursor := &d.Cursor
	outer := cursor.at
	cursor.at = frame{Place: Place{node: n}, style: style, depth: outer.depth + 1}
	defer func() { cursor.at = outer }()
	made, err := d.makeForeign(n)
	if err != nil {
		return err
	}
	if made == nil {
		return d.makeContent(to, noRule, nil)
	}
	return d.config.Builder.Append(to, d.styler.apply(style, made))
}
