package cascade

import "github.com/kitty-typeset/kitty/typeset/internal/css"

// Outcome is what became of a declaration.
type Outcome struct {
	Candidate
	// Decides has the names of the properties for which it won. It is empty if it won for none.
	Decides []string
	// IsRefused says that it is wrong or is not supported.
	IsRefused   bool
	IsInherited bool
}

// Explain returns the outcome of each declaration that a style was computed from, the strongest first.
func (c *Cascade) Explain(matched []Matched, style *Computed) (all []Outcome) {
	candidates := Ranked(matched)
	scratch := *style
	vote, _ := c.elect(candidates, &scratch)
	variables := map[string]bool{}
	for _, d := range candidates {
		outcome := Outcome{Candidate: d}
		if !css.IsCustomProperty(d.Name) {
			_, outcome.IsRefused = c.readingOf(d, style.variables)
		} else if !variables[d.Name] {
			variables[d.Name] = true
			outcome.Decides = []string{d.Name}
		}
		for _, w := range vote.winners {
			if w.Candidate != d {
				continue
			}
			for _, longhand := range w.longhands {
				outcome.Decides = append(outcome.Decides, longhand.Name)
				outcome.IsInherited = outcome.IsInherited || longhand.IsInherited()
			}
		}
		all = append(all, outcome)
	}
	return all
}
