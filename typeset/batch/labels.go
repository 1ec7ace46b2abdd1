package batch

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

// Labels describes a sheet of labels or tickets. Each page of each record is one of them, so the layout's paper is
// the size of one. Lengths are written as in a layout.
type Labels struct {
	// Paper is the sheet's, such as "A4", "letter landscape" or "210mm 99mm".
	Paper string
	// Grid is the columns and the rows, as in "3x7". If it is empty, there are as many as fit.
	Grid string
	// Margin is the distance of the first label from the top and from the left. If it is empty, the grid is centred.
	Margin string
	// Gap is the room between rows and between columns. Like Margin, it may be one length for both.
	Gap string
	// Start is the first free place on a first sheet that is partly used, from 1. Zero stands for 1.
	Start int
	// ByColumns fills each column before the next. Otherwise each row is filled before the next.
	ByColumns bool
}

// labelAxis is how labels follow each other across a sheet, or down it.
type labelAxis struct {
	// name is that of what is counted: columns or rows.
	name             string
	paper, size, gap display.Pt
	// margin is worked out for a grid that isCentred, and count if it is 0, once the size is known.
	margin    display.Pt
	isCentred bool
	count     int
}

// labelSheet is Labels in points. It is complete once it has been fitted to the first label.
type labelSheet struct {
	across, down labelAxis
	// used counts the places that the first sheet lacks.
	used      int
	byColumns bool
}

// Check returns the first fault that shows without a label.
func (l *Labels) Check() error {
	_, err := l.sheet()
	return err
}

func (l *Labels) sheet() (s *labelSheet, err error) {
	if l.Start < 0 {
		return nil, fmt.Errorf("the first label cannot be in place %d, since places count from 1", l.Start)
	}
	s = &labelSheet{
		across: labelAxis{name: "columns", isCentred: l.Margin == ""},
		down:   labelAxis{name: "rows", isCentred: l.Margin == ""},
		used:   max(l.Start-1, 0), byColumns: l.ByColumns,
	}
	if s.across.paper, s.down.paper, err = parsePaper(l.Paper); err != nil {
		return nil, err
	}
	if s.across.count, s.down.count, err = parseGrid(l.Grid); err != nil {
		return nil, err
	}
	if s.down.margin, s.across.margin, err = parseDistances(l.Margin); err != nil {
		return nil, fmt.Errorf("the labels' margin: %w", err)
	}
	if s.down.gap, s.across.gap, err = parseDistances(l.Gap); err != nil {
		return nil, fmt.Errorf("the labels' gap: %w", err)
	}
	return s, nil
}

func parsePaper(text string) (width, height display.Pt, err error) {
	text, isLandscape := strings.CutSuffix(strings.TrimSpace(text), " landscape")
	value := props.NewValue("the labels' paper", script.String(text))
	width, height = value.Paper()
	if isLandscape && width < height {
		width, height = height, width
	}
	return width, height, value.Err()
}

func parseGrid(text string) (columns, rows int, err error) {
	if text == "" {
		return 0, 0, nil
	}
	const most = 1000
	first, second, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	columns, _ = strconv.Atoi(strings.TrimSpace(first)) // What is no number comes out as 0.
	rows, _ = strconv.Atoi(strings.TrimSpace(second))
	if min(columns, rows) < 1 || max(columns, rows) > most {
		return 0, 0, fmt.Errorf("the labels' grid must be columns and rows, as in 3x7, not %q", text)
	}
	return columns, rows, nil
}

// parseDistances reads two in the order of CSS, or one for both. No text is no distance.
func parseDistances(text string) (down, across display.Pt, err error) {
	var distances []display.Pt
	for word := range strings.FieldsSeq(cmp.Or(text, "0")) {
		length, err := css.ParseLength(word)
		if err != nil {
			return 0, 0, err
		}
		if length.Pt < 0 || length.Resolve(1, 1) != length.Pt {
			return 0, 0, fmt.Errorf("%q is not a distance such as 2.5mm", word)
		}
		distances = append(distances, length.Pt)
	}
	if len(distances) != 1 && len(distances) != 2 {
		return 0, 0, fmt.Errorf("expected one length, or one down and one across, not %q", text)
	}
	return distances[0], distances[len(distances)-1], nil
}

const pointsPerMm = 72 / 25.4

// labelSlack allows for makers who round the measures of their sheets.
const labelSlack = 0.5 * pointsPerMm

func inMm(length display.Pt) string {
	return strconv.FormatFloat(math.Round(float64(length)/pointsPerMm*10)/10, 'f', -1, 64) + "mm"
}

// fit completes the axis for labels of a size.
func (a *labelAxis) fit(size display.Pt) error {
	a.size = size
	if a.count == 0 {
		// The far margin is taken to be like the near one.
		a.count = max(int((a.paper-2*a.margin+a.gap+labelSlack)/(size+a.gap)), 1)
	}
	extent := display.Pt(a.count)*(size+a.gap) - a.gap
	if a.margin+extent > a.paper+labelSlack {
		const message = "the labels' %s, %d of %s, need %s with their margin and gaps, but the sheet has %s"
		return diag.Errorf(diag.Pos{}, message, a.name, a.count, inMm(size), inMm(a.margin+extent), inMm(a.paper)).
			WithHint("the layout's paper must be the size of one label")
	}
	if a.isCentred {
		a.margin = (a.paper - extent) / 2
	}
	return nil
}

// fit completes the sheet for labels like a page, unless an earlier page has done so.
func (s *labelSheet) fit(first *display.Page) error {
	if s.across.size > 0 {
		return nil
	}
	if err := cmp.Or(s.across.fit(first.Width), s.down.fit(first.Height)); err != nil {
		return err
	}
	if s.used >= s.places() {
		return fmt.Errorf("the first label cannot be in place %d, since a sheet has %d", s.used+1, s.places())
	}
	return nil
}

func (s *labelSheet) places() int { return s.across.count * s.down.count }

// checkSizes refuses a record with a page that is not the size of the labels.
func (s *labelSheet) checkSizes(pages []display.Page, record diag.Pos) error {
	const rounding = 0.01
	for i, page := range pages {
		if math.Hypot(float64(page.Width-s.across.size), float64(page.Height-s.down.size)) > rounding {
			return diag.Errorf(record, "page %d of this record is %s by %s, but the labels before it are %s by %s",
				i+1, inMm(page.Width), inMm(page.Height), inMm(s.across.size), inMm(s.down.size))
		}
	}
	return nil
}

// locate returns where the label with an index starts, and how much of its bleed shows before and after it.
// Neighbours share the gap between them.
func (a *labelAxis) locate(index int, bleed display.Pt) (start, before, after display.Pt) {
	before, after = bleed, bleed
	if index > 0 {
		before = min(bleed, a.gap/2)
	}
	if index < a.count-1 {
		after = min(bleed, a.gap/2)
	}
	return a.margin + display.Pt(index)*(a.size+a.gap), before, after
}

// spot returns where a label lies in some place, counted from 0, on the front of a sheet or on its back.
func (s *labelSheet) spot(place int, isBack bool, bleed display.Pt) pdfout.Spot {
	column, row := place%s.across.count, place/s.across.count
	if s.byColumns {
		column, row = place/s.down.count, place%s.down.count
	}
	x, left, right := s.across.locate(column, bleed)
	y, top, bottom := s.down.locate(row, bleed)
	if isBack {
		// The sheet is turned over from left to right.
		x = s.across.paper - x - s.across.size
		left, right = right, left
	}
	return pdfout.Spot{
		At:    display.Point{X: x, Y: y},
		Shown: display.Rect{X: -left, Y: -top, Width: left + s.across.size + right, Height: top + s.down.size + bottom},
	}
}
