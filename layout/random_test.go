package layout_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of TestRandomDocuments")
	seedCount = flag.Uint64("seeds", 200, "how many documents TestRandomDocuments makes")
)

// printed is what the pages show of a passage.
type printed struct {
	text      string
	firstPage int
}

func TestRandomDocuments(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
			r := SetWithFaults(t, g.document())
			problems := g.check(r)
			if len(problems) > 0 && *seedCount == 1 {
				t.Logf("\n%s", r)
			}
			assert.Empty(t, problems)
		})
	}
}

// printedIn returns what the pages show of each passage.
func (g *generator) printedIn(r *Result) []printed {
	found := make([]printed, len(g.passages))
	for page := range r.Lists {
		list := &r.Lists[page]
		for _, run := range list.Runs {
			if i, ok := passageOf(run.Color); ok {
				if found[i].text == "" {
					found[i].firstPage = page
				}
				found[i].text += string(list.TextOf(&run))
			}
		}
	}
	return found
}

var letters = strings.NewReplacer(" ", "", "-", "").Replace

// misprints describes the passages that are not printed once and in their order.
func (g *generator) misprints(found []printed) (problems []string) {
	for i, p := range g.passages {
		want, got := letters(p.text), letters(found[i].text)
		if p.repeats && want != "" {
			want = strings.Repeat(want, max(len(got)/len(want), 1))
		}
		if want != "" && got != want {
			problems = append(problems, fmt.Sprintf("%q is printed as %q", p.text, found[i].text))
		}
	}
	return problems
}

func (g *generator) check(r *Result) []string {
	found := g.printedIn(r)
	problems := g.misprints(found)
	for _, pair := range g.references {
		if got, want := letters(found[pair[0]].text), r.Pages[found[pair[1]].firstPage].Label.String(); got != want {
			problems = append(problems,
				fmt.Sprintf("a reference to %q on page %s reads %s", g.passages[pair[1]].text, want, got))
		}
	}
	for _, pair := range g.calls {
		if mark, note := found[pair[0]].firstPage, found[pair[1]].firstPage; note != mark {
			problems = append(problems,
				fmt.Sprintf("the note %q is called on page %d and starts on %d", g.passages[pair[1]].text, mark+1,
					note+1))
		}
	}
	overfull := false
	var misplaced []string
	for _, fault := range r.Faults {
		// Deep nesting can leave a measure of less than two characters, or too few rows for a header.
		var excess, measure float64
		if _, err := fmt.Sscanf(strings.ReplaceAll(fault.Message, "pt", ""),
			"this line is %f too wide for its measure of %f", &excess, &measure); err == nil && measure <= 12 {
			overfull = true
		} else if strings.HasPrefix(fault.Message, "the text ") {
			misplaced = append(misplaced, fault.Message)
		} else if !strings.Contains(fault.Message, "too little room to repeat") {
			problems = append(problems, fault.Message)
		}
	}
	if !overfull {
		problems = slices.Concat(problems, misplaced, r.Collisions())
	}
	return slices.Compact(problems)
}
