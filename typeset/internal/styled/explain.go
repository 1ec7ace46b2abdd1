package styled

import (
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Explain returns what becomes of each declaration for an element, the strongest first, and then of those for its
// pseudo-elements.
func (p *Page) Explain(n *xmlsrc.Node) (own, ofPseudoElements []cascade.Outcome) {
	e := p.element(n)
	own = p.cascade.Explain(p.matchedFor(n, p.match(n), css.NoPseudo), e.Computed)
	parts := [...]*part{css.Before: e.before, css.After: e.after, css.Marker: e.marker, css.FirstLetter: e.firstLetter}
	for pseudo, style := range parts {
		if style != nil {
			matched := p.matchedFor(n, p.match(n), css.Pseudo(pseudo))
			ofPseudoElements = append(ofPseudoElements, p.cascade.Explain(matched, style.Computed)...)
		}
	}
	return own, ofPseudoElements
}
