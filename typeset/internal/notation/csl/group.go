package csl

import (
	"maps"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// groupElement is a group, a macro or the call of one.
type groupElement struct {
	look
	delimiter string
	children  []element
}

func (r *styleReader) group(n *xmlsrc.Node) *groupElement {
	return &groupElement{look: r.look(n), delimiter: attribute(n, "delimiter"), children: r.children(n)}
}

// macroCalledBy returns the elements of the macro that an element names. Each macro is read once.
func (r *styleReader) macroCalledBy(caller *xmlsrc.Node) []element {
	name := attribute(caller, "macro")
	macro, isBegun := r.macros[name]
	switch {
	case macro != nil:
		return macro.children
	case isBegun:
		r.fail(diag.Errorf(caller.Pos(), "the macro %q calls itself", name))
		return nil
	case r.macroSource[name] == nil:
		r.fail(diag.Errorf(caller.Pos(), "the style has no macro %q", name).
			WithHint(diag.Suggest(name, maps.Keys(r.macroSource))))
		return nil
	}
	r.macros[name] = nil
	r.macros[name] = r.group(r.macroSource[name])
	return r.macros[name].children
}

// render prints nothing if the group asks for variables and all of them are empty.
func (g *groupElement) render(s *scope, to []rich.Text) []rich.Text {
	asked := s.asked
	found := s.found
	// The children's texts are gathered after the end of the caller's, which saves a list for each group.
	all := s.renderAll(g.children, to)
	parts := all[len(to):]
	if len(parts) == 0 || s.asked > asked && s.found == found {
		return all[:len(to)]
	}
	// To the group around it, one that prints counts as a variable.
	s.found++
	return appendText(all[:len(to)], g.dress(s, rich.Join(g.delimiter, parts...)))
}
