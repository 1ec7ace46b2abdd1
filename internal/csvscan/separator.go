package csvscan

import (
	"errors"
	"fmt"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// sampleRows is how many rows the separator is chosen by.
const sampleRows = 200

// chooseSeparator takes, of those that programs save, the one that gives the most rows of one width.
// It is a comma unless another fits most rows, and an error if two fit equally well.
func chooseSeparator(sample cursor) (byte, error) {
	best, rival, bestFit := byte(','), byte(0), 0
	for _, sample.separator = range []byte(",;\t|") {
		switch fit, rows := fitOf(sample); {
		case fit == 0 || sample.separator != ',' && 2*fit <= rows:
		case fit > bestFit:
			best, rival, bestFit = sample.separator, 0, fit
		case fit == bestFit:
			rival = sample.separator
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
	for r := new(Row); rows < sampleRows && !sample.done(); {
		err := sample.row(r)
		if err != nil && (rows > 0 || !errors.Is(err, errCutShort)) {
			break
		}
		if !r.blank && len(r.Cells) > 0 {
			if rows++; len(r.Cells) > 1 {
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
