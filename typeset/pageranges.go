package typeset

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// PageRange is pages by their place in the document, which counts from 1 whatever is printed on them.
// A Last of 0 is the end of the document.
type PageRange struct{ First, Last int }

// PageRanges picks pages, each once and in the document's order. If it is empty it picks all.
type PageRanges []PageRange

// Set adds ranges that are written as 2-5,8,11-. It makes PageRanges a flag's value.
func (p *PageRanges) Set(text string) error {
	// number gives -1, which no valid range has, for what is not a page's number.
	number := func(digits string, fallback int) int {
		if digits = strings.TrimSpace(digits); digits == "" {
			return fallback
		}
		if n, err := strconv.ParseUint(digits, 10, 31); err == nil && n > 0 {
			return int(n)
		}
		return -1
	}
	for part := range strings.SplitSeq(text, ",") {
		r := PageRange{number(part, -1), number(part, -1)}
		if first, last, isRange := strings.Cut(part, "-"); isRange {
			r = PageRange{number(first, 1), number(last, 0)}
		}
		if !r.isValid() {
			return fmt.Errorf("%.40q is not a page or a rising range of them; write them as in 2-5,8,11-", part)
		}
		*p = append(*p, r)
	}
	return nil
}

func (r PageRange) isValid() bool { return r.First > 0 && (r.Last == 0 || r.Last >= r.First) }

func (p PageRanges) String() string {
	parts := make([]string, len(p))
	for i, r := range p {
		parts[i] = strconv.Itoa(r.First)
		if r.Last == 0 {
			parts[i] += "-"
		} else if r.Last != r.First {
			parts[i] += "-" + strconv.Itoa(r.Last)
		}
	}
	return strings.Join(parts, ",")
}

// Type names the value in a command's help.
func (PageRanges) Type() string { return "ranges" }

// indexes returns the picked pages, counting from 0. A range may end beyond the last page, but not begin there.
func (p PageRanges) indexes(count int) (picked []int, err error) {
	if len(p) == 0 {
		p = PageRanges{{First: 1}}
	}
	next := 0
	for _, r := range slices.SortedFunc(slices.Values(p), func(a, b PageRange) int { return a.First - b.First }) {
		if !r.isValid() || r.First > count {
			return nil, diag.Errorf(diag.Pos{}, "cannot pick page %v: the document's last is %d", PageRanges{r}, count)
		}
		if r.Last == 0 {
			r.Last = math.MaxInt
		}
		for next = max(next, r.First-1); next < min(r.Last, count); next++ {
			picked = append(picked, next)
		}
	}
	return picked, nil
}
