package bind

import (
	"cmp"
	"errors"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func makeSVG(r *Run, args []script.Value) (script.Value, error) {
	node, err := readPicture(r, props.Fields[struct{}]{}, nil, args[1].Object())
	if err != nil {
		return script.Value{}, err
	}
	root := script.AsNode(args[0])
	if root.Kind() == xmlsrc.RootNode {
		root = cmp.Or(root.Document().Element(), root)
	}
	around := svgSurroundings(r.cursor.Inherited())
	var pageStyles svg.PageStyles
	if r.sheets.isStyledPage && r.sheets.page != nil {
		pageStyles = r.sheets.page.ForSVG
		around.Width, around.Height = r.sheets.page.FixedSize(root)
	}
	picture, err := r.assets.InlineSVG(root, around, pageStyles)
	if bad, ok := errors.AsType[assets.BadSVG](err); ok {
		d := report.ShownAt(bad.Diagnostic, node.Pos)
		d.Pos = cmp.Or(d.Pos, node.Pos)
		return placeholder(r, d, "SVG")
	}
	if err != nil {
		return script.Value{}, err
	}
	if picture.Drawing.Width == 0 {
		return script.Value{}, nil
	}
	node.Source = picture.Drawing
	node.Alt = cmp.Or(node.Alt, picture.Title)
	if r.sheets.isStyledPage {
		assets.SizeSVG(node, picture)
	}
	return r.build.Content(node)
}

func svgSurroundings(inherited []*content.Style) svg.Surroundings {
	around := svg.Surroundings{Size: sizeOf(inherited)}
	for _, style := range inherited {
		around.Font = style.Font.Or(around.Font)
		around.Language = style.Lang.Or(around.Language)
		around.Color = style.Color.Or(around.Color)
	}
	return around
}
