package props

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// papers are in millimetres.
var papers = [...]struct {
	name          string
	width, height float64
}{
	{"A0", 841, 1189}, {"A1", 594, 841}, {"A2", 420, 594}, {"A3", 297, 420}, {"A4", 210, 297}, {"A5", 148, 210},
	{"A6", 105, 148}, {"A7", 74, 105}, {"B4", 250, 353}, {"B5", 176, 250}, {"B6", 125, 176},
	{"JIS-B4", 257, 364}, {"JIS-B5", 182, 257}, {"JIS-B6", 128, 182}, {"C5", 162, 229}, {"DL", 110, 220},
	{"letter", 215.9, 279.4}, {"legal", 215.9, 355.6}, {"tabloid", 279.4, 431.8},
}

// The sizes of page that the PDF specification tells readers to expect.
const (
	smallestPage = 3
	largestPage  = 14400
)

// Paper returns the size of a paper that is named, or written as a width and a height.
func (v *Value) Paper() (width, height display.Pt) {
	text := strings.TrimSpace(v.Raw.Str())
	for _, paper := range papers {
		if strings.EqualFold(paper.name, text) {
			return content.Mm(paper.width).Pt, content.Mm(paper.height).Pt
		}
	}
	var sides []display.Pt
	if v.Raw.IsArray() || len(strings.Fields(text)) > 1 && strings.ContainsAny(text[:1], "0123456789.") {
		v.Each(func(part *Value) {
			if times := part.Raw.Str(); times != "x" && times != "×" {
				sides = append(sides, part.Points())
			}
		})
	}
	if len(sides) != 2 {
		hint := diag.Suggest(text, slices.Values(PaperNames()))
		v.Expected(`a name such as "A4" or "letter", or a width and a height such as "6in 9in"`, hint)
		return 0, 0
	}
	if slices.Min(sides) < smallestPage || slices.Max(sides) > largestPage {
		v.Fail("", "each side must be from %dpt to %dpt", smallestPage, largestPage)
	}
	return sides[0], sides[1]
}

// PaperNames returns the names of the papers.
func PaperNames() (names []string) {
	for _, paper := range papers {
		names = append(names, paper.name)
	}
	return names
}
