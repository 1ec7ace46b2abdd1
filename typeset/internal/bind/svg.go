package bind

import (
	"cmp"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// inlineSVG is all that decides how an svg element looks, so that one in a header is drawn once.
type inlineSVG struct {
	root     *xmlsrc.Node
	revision uint64
	around   svg.Surroundings
}

func (r *Run) svg(args []script.Value) (script.Value, error) {
	node, err := readPicture(r, props.Fields[struct{}]{}, nil, args[1].Object())
	if err != nil {
		return script.Value{}, err
	}
	root := script.AsNode(args[0])
	if root.Kind() == xmlsrc.RootNode {
		root = cmp.Or(root.Document().Element(), root)
	}
	key := inlineSVG{root, root.Document().Revision(), r.surroundings()}
	picture := r.inlineSVGs[key]
	if picture == nil {
		file := new(imageFile)
		if picture, err = svg.Draw(root, key.around, r.program.svgOptions(r.filesForSVG(root), file, r.roomForPicture())); err != nil {
			d := shownAt(diag.AsList(err)[0], node.Pos)
			d.Pos = cmp.Or(d.Pos, node.Pos)
			return r.placeholder(d, "SVG")
		}
		file.svg, file.bytes = picture, picture.Bytes
		if err = r.hold(file); err != nil {
			return script.Value{}, err
		}
		if r.inlineSVGs == nil {
			r.inlineSVGs = map[inlineSVG]*svg.Picture{}
		}
		r.inlineSVGs[key] = picture
	}
	if picture.Drawing.Width == 0 {
		return script.Value{}, nil
	}
	node.Source, node.Alt = picture.Drawing, cmp.Or(node.Alt, picture.Title)
	return r.content(node)
}

func (r *Run) surroundings() svg.Surroundings {
	around := svg.Surroundings{Size: r.sizeOf(r.inherited)}
	for _, style := range r.inherited {
		around.Font, around.Language, around.Color = style.Font.Or(around.Font), style.Lang.Or(around.Language), style.Color.Or(around.Color)
	}
	return around
}
