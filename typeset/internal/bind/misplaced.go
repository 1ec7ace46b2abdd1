package bind

import (
	"errors"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// NoteRules adds to each fault of misplaced text the layout's rule that made the text. Content knows only the element
// that it comes from, and the cause is as likely to be a margin in that element's rule.
func (r *Run) NoteRules(faults diag.List) {
	for _, d := range faults {
		if !errors.Is(d, display.ErrMisplaced) {
			continue
		}
		for n := r.nodeAt(d.Pos); n != nil; n = n.Parent() {
			if rule := r.ownRuleFor(n); rule.IsValid() {
				d.Notes = append(slices.Clip(d.Notes), diag.Note{Pos: rule, Message: "in the rule for " + describe(n)})
				break
			}
		}
	}
}

// nodeAt returns the element or the text that starts at a position, or nil.
func (r *Run) nodeAt(pos diag.Pos) *xmlsrc.Node {
	if r.outermost.Pos() == pos {
		return r.outermost
	}
	for n := range r.outermost.Descendants() {
		if n.Pos() == pos {
			return n
		}
	}
	return nil
}

// ownRuleFor returns the place of a node's rule. It is nowhere if there is none, or if that is built in.
func (r *Run) ownRuleFor(n *xmlsrc.Node) diag.Pos {
	matches := r.sheet.rules.Match(n, "")
	index, err := r.nextRule(&matches)
	if err != nil || index < 0 || isBuiltin(r.sheet.declaredRules.Selectors[index].Pos) {
		return diag.Pos{}
	}
	return r.sheet.declaredRules.Selectors[index].Pos
}
