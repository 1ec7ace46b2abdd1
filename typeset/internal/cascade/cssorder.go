package cascade

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Origin is whose a style sheet is.
type Origin uint8

// The origins, the weakest first.
const (
	// DefaultOrigin is that of a browser's own sheet. Its important declarations win over all others.
	DefaultOrigin Origin = iota
	// HintOrigin is that of HTML's old attributes, such as bgcolor.
	HintOrigin
	AuthorOrigin
)

// Matched is the declarations of a rule that matches an element, or those of its own attributes.
type Matched struct {
	Declarations []css.Declaration
	Origin       Origin
	// IsAttached marks those of the style attribute, which are above all layers.
	IsAttached bool
	// Layer is greater for a later one, and greatest for what is in none.
	Layer int
	// Specificity and then Order decide within a layer.
	Specificity, Order int
	// Resolve, unless it is nil, gives the address that one in a url() means.
	Resolve func(address string) string
	// Selector and Pos are for explanations.
	Selector string
	Pos      diag.Pos
}

// Candidate is one declaration for an element.
type Candidate struct {
	*css.Declaration
	From *Matched
}

// tier is the part of a declaration's precedence that revert-layer goes back by. A greater one is stronger.
type tier struct{ importance, attachment, layer int }

func (c Candidate) tier() tier {
	t := tier{importance: int(c.From.Origin), layer: c.From.Layer}
	if c.From.IsAttached {
		t.attachment = 1
	}
	// Importance turns the order of origins and of layers round.
	if c.IsImportant {
		t.importance = 2*int(AuthorOrigin) + 1 - t.importance
		t.layer = -t.layer
	}
	return t
}

// Ranked returns all the declarations in the order of CSS Cascade Level 5, the strongest first.
func Ranked(matched []Matched) (all []Candidate) {
	for i := range matched {
		for j := range matched[i].Declarations {
			all = append(all, Candidate{&matched[i].Declarations[j], &matched[i]})
		}
	}
	slices.SortStableFunc(all, func(a, b Candidate) int {
		x, y := a.tier(), b.tier()
		return cmp.Or(x.importance-y.importance, x.attachment-y.attachment, x.layer-y.layer,
			a.From.Specificity-b.From.Specificity, a.From.Order-b.From.Order)
	})
	slices.Reverse(all)
	return all
}

// winner is a setting that decides some longhands.
type winner struct {
	Candidate
	property  *Property
	value     []css.Token
	keyword   string
	longhands []*Property
	// isUnderShorthand says that a weaker shorthand, which is applied whole, sets the property too.
	isUnderShorthand bool
}

// election finds the winners among settings that are offered to it from the strongest down.
type election struct {
	// winners has the strongest first.
	winners []winner
	decided map[*Property]bool
	// reverted has the declaration that last said revert or revert-layer for a longhand.
	reverted map[*Property]winner
}

func (e *election) isOpen(longhand *Property, to Candidate) bool {
	if e.decided[longhand] {
		return false
	}
	switch by := e.reverted[longhand]; by.keyword {
	case "revert":
		return to.From.Origin == DefaultOrigin && by.From.Origin != DefaultOrigin
	case "revert-layer":
		a, b := to.From, by.From
		return a.Origin != b.Origin || a.Layer != b.Layer || a.IsAttached != b.IsAttached
	default:
		return true
	}
}

func (e *election) offer(from Candidate, s setting, isRightToLeft bool) {
	w := winner{Candidate: from, property: s.property, value: s.value, keyword: s.keyword}
	if isRightToLeft {
		w.property = s.mirrored
	}
	for _, longhand := range longhandsOf(w.property) {
		switch {
		case !e.isOpen(longhand, from):
		case s.keyword == "revert" || s.keyword == "revert-layer":
			e.reverted[longhand] = w
		default:
			e.decided[longhand] = true
			w.longhands = append(w.longhands, longhand)
		}
	}
	if w.longhands == nil {
		return
	}
	if parts := longhandsOf(w.property); len(w.longhands) < len(parts) {
		for i := range e.winners {
			stronger := &e.winners[i]
			stronger.isUnderShorthand = stronger.isUnderShorthand || slices.Contains(parts, stronger.property)
		}
	}
	e.winners = append(e.winners, w)
}

// winnerOf returns nil for a longhand that nothing declares.
func (e *election) winnerOf(p *Property) *winner {
	if i := slices.IndexFunc(e.winners, func(w winner) bool { return w.property == p }); i >= 0 {
		return &e.winners[i]
	}
	return nil
}

// spellOutBounds turns a width such as min(100%, 40em) into a width and its bounds, where those are not declared.
// Only layout knows what the percentage is of, and it cannot compare the parts of one length.
func (e *election) spellOutBounds() {
	width := e.winnerOf(findCSS("width"))
	if width == nil || len(width.value) != 1 || !width.value[0].IsCalculation() {
		return
	}
	isPercentage := func(t css.Token) bool { return t.Kind == css.Percentage }
	parts := css.SplitAtCommas(width.value[0].Children)
	if len(parts) == 2 && !css.Contains(parts[0], isPercentage) {
		slices.Reverse(parts)
	}
	var names []string
	switch function := width.value[0]; {
	case function.Calls("min"):
		names = []string{"width", "max-width"}
	case function.Calls("max"):
		names = []string{"width", "min-width"}
	case function.Calls("clamp"):
		names = []string{"min-width", "width", "max-width"}
	}
	isTaken := func(name string) bool { return name != "width" && e.decided[findCSS(name)] }
	if len(parts) != len(names) || !css.Contains(width.value, isPercentage) || slices.ContainsFunc(names, isTaken) {
		return
	}
	from := width.Candidate
	e.winners = slices.DeleteFunc(e.winners, func(w winner) bool { return w.property == findCSS("width") })
	for i, name := range names {
		p := findCSS(name)
		value := []css.Token{{Kind: css.Function, Text: "calc", Children: parts[i]}}
		e.winners = append(e.winners, winner{Candidate: from, property: p, value: value, longhands: []*Property{p}})
	}
}
