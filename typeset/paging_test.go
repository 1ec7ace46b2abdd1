package typeset_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// pageWith returns the index of the first page that holds some text.
func (r result) pageWith(t *testing.T, text string) int {
	t.Helper()
	page := slices.IndexFunc(r.texts(), func(all string) bool { return strings.Contains(all, text) })
	require.GreaterOrEqual(t, page, 0, "%q is not in %q", text, r.texts())
	return page
}

func TestMarginsGrowForATallHeaderAndFooter(t *testing.T) {
	const head, foot = `["h", "h", "h", "lowest"].map { => box(_1) }`, `["highest", "f", "f", "f"].map { => box(_1) }`
	for _, more := range []string{"", "headerGap: 15, footerGap: 15", "firstMargin: 25", `writing: "vertical"`} {
		body := `"` + strings.Repeat(sentence, 9) + `"`
		// Setting fails if any of it overlaps or leaves the paper.
		r := setWith(t, onSmallPaper("header: "+head+", footer: "+foot+", "+more, body), "<r/>")
		require.Greater(t, len(r.Pages), 1, more)
		assert.Less(t, r.find(t, "lowest").base+80, r.find(t, "highest").base, more)
	}
}

func TestOnlyTheFirstMarginGrowsForALetterhead(t *testing.T) {
	r := setWith(t, onSmallPaper(`header: &(p) => p.index == 0 && box({ height: 70 }, "Firm")`,
		`"One", pageBreak(), "Two"`), "<r/>")
	assert.Greater(t, r.find(t, "One").base, 80.0)
	assert.Less(t, r.find(t, "Two").base, 30.0)
}

func TestAHeaderThatLeavesNoRoomIsAnError(t *testing.T) {
	_, err := trySetting(t, onSmallPaper(`header: box({ height: 170 }, "Firm")`, `"One"`), "<r/>", typeset.Job{})
	require.ErrorContains(t, err, "the header is 170.0pt tall, but the page can spare only 20.0pt")
}

func TestTheMarginOfLaterPagesReplacesTheFirstMargin(t *testing.T) {
	for content, want := range map[string]float64{
		`pages({ margin: 10 }, "Terms")`:                  10,
		`pageBreak({ margin: 10 }), "Terms"`:              10,
		`pages({ margin: 10, firstMargin: 40 }, "Terms")`: 40,
	} {
		r := setWith(t, onSmallPaper("firstMargin: 70", `"Letter", `+content), "<r/>")
		assert.InDelta(t, want, r.find(t, "Terms").left, 0.01, content)
	}
}

func TestAFinalBreakToARectoEndsTheSheet(t *testing.T) {
	for content, want := range map[string][]string{
		`"a", pageBreak({ to: "recto" })`:                   {"a", ""},
		`"a", pageBreak(), "b", pageBreak({ to: "recto" })`: {"a", "b"},
		`pages({}, "a"), pageBreak({ to: "recto" })`:        {"a", ""},
		`"a", pages({ to: "recto" })`:                       {"a"},
		`"a", pageBreak()`:                                  {"a"},
	} {
		assert.Equal(t, want, setWith(t, onSmallPaper("", content), "<r/>").texts(), content)
	}
}

func TestADocumentIsTwoSidedOnlyIfItsSidesDiffer(t *testing.T) {
	assert.False(t, set(t, `<document><header>h</header>a</document>`).IsTwoSided)
	assert.True(t, set(t, `<document><header pages="verso">h</header>a</document>`).IsTwoSided)
	assert.True(t, set(t, `<document mirror="yes">a</document>`).IsTwoSided)
}

func TestShortItemsInACellStandBesideTheirMarkers(t *testing.T) {
	for list, want := range map[string]string{
		`<ul><li>oak</li></ul>`:                       "• oak",
		`<ol start="9"><li>ash</li><li>elm</li></ol>`: "10. elm",
		`<ol><li>a<ol><li>fir</li></ol></li></ol>`:    ". fir",
	} {
		set(t, `<document><table><tr><td>`+list+`</td></tr></table></document>`).find(t, want)
	}
}

func TestANoteWithinANoteStartsOnThePageOfItsMark(t *testing.T) {
	for lines := range 22 {
		r := set(t, `<document paper="A6">`+strings.Repeat("<p>Line.</p>", lines)+`<p>Text<footnote>`+sentence+sentence+
			`Caller<footnote>Called. `+sentence+`</footnote> `+sentence+`</footnote> `+
			strings.Repeat(sentence, 3)+`</p></document>`)
		assert.Equal(t, r.pageWith(t, "Caller"), r.pageWith(t, "Called"), "after %d lines", lines)
	}
}

func TestAFootnoteStandsUnderItsColumn(t *testing.T) {
	text := func(sentences int) string { return "<p>" + strings.Repeat(sentence, sentences) + "</p>" }
	for before := 0; before < 70; before += 5 {
		r := set(t, `<document paper="A5" columns="2" hyphenate="no">`+text(before)+
			`<p>Caller<footnote>Called. `+sentence+sentence+`</footnote></p>`+text(8)+`</document>`)
		mark, note := r.find(t, "Caller"), r.find(t, "Called")
		assert.Equal(t, r.pageWith(t, "Caller"), r.pageWith(t, "Called"))
		assert.InDelta(t, mark.left, note.left, 20, "after %d sentences", before)
		assert.Less(t, note.right-note.left, float64(r.Pages[0].Width)/2)
	}
}

func TestTheNoteOfATitleGoesUnderTheFirstColumn(t *testing.T) {
	r := set(t, `<document paper="A5" columns="2"><title>Tides<footnote>Thanks. `+sentence+`</footnote></title>
		<p>Text<footnote>Second.</footnote> `+strings.Repeat(sentence, 50)+`</p></document>`)
	thanks, second := r.find(t, "Thanks"), r.find(t, "Second")
	assert.Less(t, thanks.right, float64(r.Pages[0].Width)/2)
	assert.Less(t, thanks.base, second.base)
	assert.Equal(t, 1, strings.Count(strings.Join(r.texts(), " "), "Thanks"))
}

func TestTheNotesOfColumnsThatTextFollowsStandAtThePagesFoot(t *testing.T) {
	r := set(t, `<document><columns count="2">`+sentence+sentence+
		`<footnote>Called.</footnote></columns><p>After</p></document>`)
	assert.Greater(t, r.find(t, "Called").base, r.find(t, "After").base)
}

func TestAFormulaTooTallForALineIsSplitLikeADisplay(t *testing.T) {
	var rows []string
	for i := range 50 {
		rows = append(rows, fmt.Sprintf(`\text{row%d}`, i))
	}
	matrix := `<math>\begin{matrix}` + strings.Join(rows, `\\`) + `\end{matrix}</math>`
	for _, around := range []string{"<p>Before %s after.</p>", "<table><tr><td>%s</td></tr></table>"} {
		r := set(t, `<document paper="A5">`+fmt.Sprintf(around, matrix)+`</document>`)
		assert.Equal(t, 0, r.pageWith(t, "row0"))
		assert.Equal(t, 1, r.pageWith(t, "row49"))
	}
}

func TestMathMLAttributesMayHaveTheirElementsPrefix(t *testing.T) {
	const prefixed = `<document xmlns:m="http://www.w3.org/1998/Math/MathML">Let <m:math m:display="block">
		<m:mtable m:columnalign="right"><m:mtr><m:mtd><m:mi m:mathvariant="bold">x</m:mi></m:mtd></m:mtr>
		<m:mtr><m:mtd><m:mfenced m:open="["><m:mn>1000000</m:mn></m:mfenced></m:mtd></m:mtr>
		</m:mtable></m:math></document>`
	plain := strings.ReplaceAll(prefixed, " m:", " ")
	assert.Equal(t, set(t, plain).lines(0), set(t, prefixed).lines(0))
}
