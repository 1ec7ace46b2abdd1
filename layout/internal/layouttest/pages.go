package layouttest

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Engine returns one that has the bundled fonts only.
var Engine = sync.OnceValue(func() *layout.Engine {
	return layout.NewEngine(fonts.NewLibrary(fonts.Options{NoSystemFonts: true}))
})

// Result is a document that has been laid out and painted.
type Result struct {
	*display.Document
	Faults diag.List
	Lists  []display.List
	// Words is in the order of painting.
	Words []Word
}

// Word is characters that are painted together, between spaces.
type Word struct {
	Text string
	// Page counts from 0.
	Page int
	// Box reaches from the top of the capitals to the baseline, or to any descenders.
	Box      display.Rect
	Baseline display.Pt
}

// Set lays a document out, and fails the test on any fault.
func Set(t testing.TB, doc *content.Document) *Result {
	t.Helper()
	r := SetWithFaults(t, doc)
	require.Empty(t, r.Faults, "%s", r)
	return r
}

// SetWithFaults lays a document out, and fails the test only if there are no pages.
func SetWithFaults(t testing.TB, doc *content.Document) *Result {
	t.Helper()
	pages, faults, err := Engine().Layout(t.Context(), doc, layout.Options{MaxPages: 5000})
	require.NoError(t, err)
	r := &Result{Document: pages, Faults: faults, Lists: make([]display.List, len(pages.Pages))}
	for i, page := range pages.Pages {
		page.Content.Paint(&r.Lists[i])
		for _, run := range r.Lists[i].Runs {
			r.addWords(i, &run)
		}
	}
	return r
}

func (r *Result) addWords(page int, run *display.Run) {
	list := &r.Lists[page]
	text := list.TextOf(run)
	for _, g := range list.GlyphsOf(run) {
		cluster := string(text[:g.TextLen])
		text = text[g.TextLen:]
		if cluster == " " {
			continue
		}
		x, width := run.Origin.X+display.Pt(g.X), display.Pt(run.Face.Advance(fonts.GlyphID(g.ID)))*run.Size
		above := display.Pt(run.Face.Metrics.CapHeight) * run.Size
		box := display.Rect{X: x, Y: run.Origin.Y - above, Width: width, Height: above}
		if strings.ContainsAny(cluster, "gjpqy") {
			box.Height += run.Size / 5
		}
		if n := len(r.Words); n > 0 {
			w := &r.Words[n-1]
			if gap := x - w.Box.X - w.Box.Width; w.Page == page && w.Box.Y == box.Y && w.Baseline == run.Origin.Y &&
				math.Abs(float64(gap)) < float64(run.Size)/8 {
				w.Text += cluster
				w.Box.Width = x + width - w.Box.X
				w.Box.Height = max(w.Box.Height, box.Height)
				continue
			}
		}
		r.Words = append(r.Words, Word{cluster, page, box, run.Origin.Y})
	}
}

// Find returns the one word that contains text.
func (r *Result) Find(t testing.TB, text string) Word {
	t.Helper()
	found := slices.DeleteFunc(slices.Clone(r.Words), func(w Word) bool { return w.Text != text })
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(r.Words), func(w Word) bool { return !strings.Contains(w.Text, text) })
	}
	require.Len(t, found, 1, "%q in\n%s", text, r)
	return found[0]
}

// String draws the pages side by side between bars, with each word on the nearest row and column,
// # for pictures, and dots for fills where they are a cell thick.
func (r *Result) String() string {
	var sheets [][][]rune
	tallest := 0
	for i := range r.Pages {
		sheets = append(sheets, r.draw(i))
		tallest = max(tallest, len(sheets[i]))
	}
	var out bytes.Buffer
	for row := range tallest {
		for i, sheet := range sheets {
			out.WriteByte('|')
			if row < len(sheet) {
				out.WriteString(string(sheet[row]))
			} else {
				out.WriteString(strings.Repeat("~", cells(r.Pages[i].Width, Column)))
			}
		}
		out.WriteString("|\n")
	}
	return out.String()
}

func cells(length, cell display.Pt) int { return int(math.Round(float64(length / cell))) }

func (r *Result) draw(page int) [][]rune {
	sheet := make([][]rune, cells(r.Pages[page].Height, Row))
	for i := range sheet {
		sheet[i] = []rune(strings.Repeat(" ", cells(r.Pages[page].Width, Column)))
	}
	put := func(column, row int, c rune) {
		if row >= 0 && row < len(sheet) && column >= 0 && column < len(sheet[row]) {
			sheet[row][column] = c
		}
	}
	cover := func(rect display.Rect, c rune) {
		for row := cells(rect.Y, Row); row < cells(rect.Y+rect.Height, Row); row++ {
			for column := cells(rect.X, Column); column < cells(rect.X+rect.Width, Column); column++ {
				put(column, row, c)
			}
		}
	}
	for _, fill := range r.Lists[page].Fills {
		cover(fill.Rect, '.')
	}
	for _, picture := range r.Lists[page].Pictures {
		cover(picture.Rect, '#')
	}
	for _, w := range r.Words {
		for i, c := range []rune(w.Text) {
			if w.Page == page {
				put(cells(w.Box.X, Column)+i, cells(w.Baseline-0.73*Row, Row), c)
			}
		}
	}
	return sheet
}

// Expect compares the pages with a drawing, which may be indented.
func (r *Result) Expect(t testing.TB, drawing string) {
	t.Helper()
	var want strings.Builder
	for line := range strings.Lines(strings.TrimSpace(drawing)) {
		want.WriteString(strings.TrimSpace(line) + "\n")
	}
	assert.Equal(t, want.String(), r.String(), "the pages are\n%s", r)
}

// Collisions describes the words and pictures that leave their page or lie over each other.
func (r *Result) Collisions() (found []string) {
	const tolerance = 0.15
	things := slices.Clone(r.Words)
	for page := range r.Lists {
		for _, picture := range r.Lists[page].Pictures {
			things = append(things, Word{Text: "a picture", Page: page, Box: picture.Rect})
		}
	}
	slices.SortStableFunc(things, func(a, b Word) int { return a.Page - b.Page })
	for i, w := range things {
		a, page := w.Box, r.Pages[w.Page]
		if a.X < -tolerance || a.Y < -tolerance || a.X+a.Width > page.Width+tolerance ||
			a.Y+a.Height > page.Height+tolerance {
			found = append(found, w.Text+" leaves its page")
		}
		for _, other := range things[i+1:] {
			if other.Page != w.Page {
				break
			}
			if b := other.Box; min(a.X+a.Width, b.X+b.Width)-max(a.X, b.X) > tolerance &&
				min(a.Y+a.Height, b.Y+b.Height)-max(a.Y, b.Y) > tolerance {
				found = append(found, w.Text+" lies over "+other.Text)
			}
		}
	}
	return found
}
