package dispatch

import (
	"errors"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// NoteRules adds to each fault of misplaced text the layout's rule that made the text. Content knows only the element
// that it comes from, and the cause is as likely to be a margin in that element's rule.
func (d *Dispatcher) NoteRules(faults diag.List) {
	for _, fault := range faults {
		if !errors.Is(fault, display.ErrMisplaced) {
			continue
		}
		for n := d.nodeAt(fault.Pos); n != nil; n = n.Parent() {
			if rule := d.Rulebook.ownRuleFor(n); rule.IsValid() {
				note := diag.Note{Pos: rule, Message: "in the rule for " + report.Describe(n)}
				fault.Notes = append(slices.Clip(fault.Notes), note)
				break
			}
		}
	}
}

// nodeAt returns the element or the text that starts at a position, or nil.
func (d *Dispatcher) nodeAt(pos diag.Pos) *xmlsrc.Node {
	if d.Outermost.Pos() == pos {
		return d.Outermost
	}
	for n := range d.Outermost.Descendants() {
		if n.Pos() == pos {
			return n
		}
	}
	return nil
}

// ownRuleFor returns the place of a node's rule. It is nowhere if there is none, or if that is built in.
func (b *Rulebook) ownRuleFor(n *xmlsrc.Node) diag.Pos {
	matches := b.table.Match(n, "")
	index, err := b.nextRule(&matches)
	if err != nil || index == noRule || report.IsBuiltin(b.declared.Selectors[index].Pos) {
		return diag.Pos{}
	}
	return b.declared.Selectors[index].Pos
}
