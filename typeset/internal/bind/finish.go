package bind

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// finish is what styles and attributes add to the content that a rule makes.
type finish struct {
	look *props.Look
	id   string
}

func (r *Run) styled(args []script.Value) (script.Value, error) {
	made, err := r.gather(args[1:]...)
	if err == nil {
		err = r.ready()
	}
	if err != nil {
		return script.Value{}, err
	}
	finish := r.at.finish
	if n := script.AsNode(args[0]); n == r.at.node {
		r.at.isFinished = true
	} else if finish, err = r.finishOf(n, r.at.mode, true); err != nil {
		return script.Value{}, err
	} else if r.job.Trace != nil {
		r.trace(n, r.at.mode, finish, false)
	}
	if finish.look != nil && finish.look.Display == props.Hidden {
		return script.Value{}, nil
	}
	return r.value(r.finished(made, finish))
}

// finishOf cascades the styles that match a node, and then its attributes. Styles without a mode go with
// rules without one.
func (r *Run) finishOf(n *xmlsrc.Node, mode string, withModeless bool) (finish, error) {
	var look *props.Look
	err := r.eachStyle(n, mode, withModeless, func(index int) { look = r.program.looks.Merge(r.sheet.looks[index], look) })
	if err != nil || n.Kind() != xmlsrc.ElementNode {
		return finish{look: look}, err
	}
	own, err := r.finishOfAttributes(n)
	if !withModeless || r.isCopying {
		own.id = ""
	}
	return finish{r.program.looks.Merge(look, own.look), own.id}, err
}

// eachStyle visits the styles that match a node, the strongest first.
func (r *Run) eachStyle(n *xmlsrc.Node, mode string, withModeless bool, visit func(index int)) error {
	for matches := r.sheet.styles.Match(n, mode); ; {
		index, err := matches.Next(&r.env)
		if err != nil {
			return diag.Errorf(r.sheet.declaredStyles.Selectors[index].Pos, "%w", err)
		}
		if index < 0 || !withModeless && r.sheet.declaredStyles.Selectors[index].Mode == "" {
			return nil
		}
		if n.Kind() != xmlsrc.RootNode {
			r.sheet.coverage.hasMatched = true
		}
		visit(index)
	}
}

// finished puts a finish on content. What one constructor has just made takes it itself, so that a style can
// change a rule's margins and not just add to them; anything else is wrapped.
func (r *Run) finished(made *piece, f finish) *piece {
	if f == (finish{}) {
		return made
	}
	look, node := f.look, content.Node(nil)
	if made.isOpen && (f.id == "" || made.nodes[0].Info().ID == "") {
		look, node = r.program.looks.Merge(made.look, f.look), made.nodes[0]
	} else {
		node = &content.Group{Meta: r.meta(display.RoleNone), Children: made.nodes}
	}
	node = withLook(node, look)
	if f.id != "" {
		node.Info().ID = f.id
	}
	return wrap(node, made)
}

// withLook returns a copy of a node that a constructor left open to styles.
func withLook(node content.Node, look *props.Look) content.Node {
	style, box := look.Parts()
	meta, shown := *node.Info(), props.Auto
	if look != nil {
		if shown = look.Display; shown == props.Paragraph {
			meta.Role = display.RoleParagraph
		}
		meta.Role = look.Role.Or(meta.Role)
	}
	switch n := node.(type) {
	case *content.Group:
		switch {
		case shown == props.InlineBox:
			return withLook(&content.InlineBox{Meta: meta, Children: n.Children}, look)
		case shown != props.Auto || box != nil:
			return &content.Block{Meta: meta, Style: style, Box: box, Children: n.Children}
		}
		return &content.Group{Meta: meta, Style: style, Children: n.Children}
	case *content.InlineBox:
		restyled := content.InlineBox{Meta: meta, Style: style, Box: box, Children: n.Children}
		if box != nil {
			restyled.VAlign = box.VAlign
		}
		return &restyled
	case *content.Block:
		restyled := *n
		restyled.Meta, restyled.Style, restyled.Box = meta, style, box
		if shown == props.InlineBox {
			restyled.Box, restyled.Style, restyled.ID = nil, nil, ""
			return withLook(&content.InlineBox{Meta: meta, Children: []content.Node{&restyled}}, look)
		}
		return &restyled
	default:
		return tableWithLook(node, meta, look)
	}
}
