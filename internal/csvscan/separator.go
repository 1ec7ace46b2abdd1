package csvscan

import (
	"errors"
	"fmt"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// sampleRows is how many rows the separator is chosen by.
const sampleRows = 200

// usualSeparators are those that programs save.
var usualSeparators = []byte{',', ';', '\t', '|'}

// chooseSeparator takes, of those that programs save, the one that gives the most rows of one width.
// It is a comma unless another fits most rows, and an error if two fit equally well.
func chooseSeparator(sample cursor) (byte, error) {
	best := byte(',')
	bestFit := 0
	var rival byte
	for _, separator := range usualSeparators {
		sample.separator = separator
		fit, rows := fitOf(sample)
		switch {
		case fit == 0 || separator != ',' && 2*fit <= rows:
		// It fits too few rows to count.
		case fit > bestFit:
			best = separator
			bestFit = fit
			rival = 0
		case fit == bestFit:
			rival = separator
		}
	}
	if rival != 0 {
		message := fmt.Sprintf("either %q or %q could separate the cells", best, rival)
		return 0, &diag.Diagnostic{Pos: sample.start, Message: message, Cause: ErrSeparator}
	}
	return best, nil
}

// fitOf returns how many of the first rows have the commonest width of two cells or more.
func fitOf(sample cursor) (fit, rows int) {
	widths := map[int]int{}
	r := new(Row)
	for rows < sampleRows && !sample.done() {
		err := sample.row(r)
		if err != nil && (rows > 0 || !errors.Is(err, errCutShort)) {
			break
		}
		if !r.blank && len(r.Cells) > 0 {
			rows++
			if len(r.Cells) > 1 {
				widths[len(r.Cells)]++
				fit = max(fit, widths[len(r.Cells)])
			}
		}
		if err != nil { // a first row that is longer than the sample is all there is to go by
			break
		}
	}
	return fit, rows
}
