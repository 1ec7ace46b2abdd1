// Package jisx0213 gives the characters of JIS X 0213:2004 by their places in that standard, which is how Aozora Bunko
// and other Japanese sources name a character that their encoding lacks. It is no decoder: x/text has those, but
// none for this set.
package jisx0213

import (
	_ "embed"
	"fmt"
	"strings"
)

// rows has a line for each row of the standard: "plane-row", and then its 94 cells, all between commas.
//
//go:embed rows.txt
var rows string

// Character returns the text at a place, which may be a letter with a combining mark, or "" if the place is empty.
func Character(plane, row, cell int) string {
	name := fmt.Sprintf("%d-%d,", plane, row)
	for line := range strings.Lines(rows) {
		rest, found := strings.CutPrefix(line, name)
		if !found {
			continue
		}
		cells := strings.Split(strings.TrimRight(rest, "\r\n"), ",")
		if cell >= 1 && cell <= len(cells) {
			return cells[cell-1]
		}
	}
	return ""
}
