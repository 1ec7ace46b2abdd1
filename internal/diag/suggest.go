package diag

import (
	"fmt"
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestMisspelling keeps the quadratic comparison away from text that is no name.
const longestMisspelling = 100

// Suggest returns a hint naming the known word nearest to a misspelt one, or "" if none is near.
func Suggest(word string, known iter.Seq[string]) string {
	if len(word) > longestMisspelling {
		return ""
	}
	// About one letter in three may be wrong.
	mostEdits := max(1, (len(word)+1)/3)
	best := ""
	least := mostEdits + 1
	for candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		// A tie goes to the first in the alphabet, since the words may come from a map, in any order.
		if distance < least || distance == least && candidate < best {
			best, least = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", best)
}
