package csl

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

const shelf = `[
{"id": "tides", "type": "book", "title": "Tides and harbours", "publisher": "Quay", "issued": {"date-parts": [[1999]]},
 "author": [{"family": "Marsh", "given": "Ann"}], "edition": 2},
{"id": "dunes", "type": "book", "title": "Dunes", "publisher": "Quay", "issued": "1999",
 "author": [{"family": "Marsh", "given": "Ann"}]},
{"id": "waves", "type": "article-journal", "title": "Why waves break", "container-title": "Sea Letters",
 "volume": "12", "issue": "3", "page": "101-118", "DOI": "https://doi.org/10.1/w", "issued": "2001-03-05",
 "author": [{"family": "van Dam", "given": "Jan-Piet"}, {"family": "Reed", "given": "Tom", "suffix": "Jr."}]},
{"id": "floods", "type": "report", "title": "Floods", "issued": "2010", "author": [{"literal": "The Tide Board"}]},
{"id": "kelp", "type": "book", "title": "Kelp", "issued": "2005", "author": [{"family": "Marsh", "given": "Bo"}]},
{"id": "abc", "title": "One", "issued": "2020", "author": ["Al Able", "Bo Baker", "Cy Cole", "Di Dale"]},
{"id": "abe", "title": "Two", "issued": "2020", "author": ["Al Able", "Ed Eyre", "Cy Cole", "Di Dale"]}
]`

func itemsOf(json string) (map[string]*Item, error) {
	values, err := ReadJSON(diag.NewSource("works.json", json), budget.Room{})
	items := map[string]*Item{}
	for _, value := range values {
		item, err := ItemOf(value)
		if err != nil {
			return nil, err
		}
		items[item.Key] = item
	}
	return items, err
}

// jobFor takes citations such as "tides p. 3; dunes". In a note style each is a note.
func jobFor(t testing.TB, style *Style, citations ...string) Job {
	t.Helper()
	items, err := itemsOf(shelf)
	require.NoError(t, err)
	job := Job{Style: style}
	isListed := map[string]bool{}
	for i, written := range citations {
		var citation Citation
		if style.UsesNotes {
			citation.Note = i + 1
		}
		for cite := range strings.SplitSeq(written, "; ") {
			key, place, _ := strings.Cut(cite, " ")
			citation.Cites = append(citation.Cites, Cite{Item: items[key], Place: rich.Of(place)})
			if !isListed[key] {
				isListed[key] = true
				job.Items = append(job.Items, items[key])
			}
		}
		job.Citations = append(job.Citations, citation)
	}
	return job
}

// spell puts stars round italics.
func spell(text rich.Text) string {
	var out strings.Builder
	for _, piece := range text {
		if !piece.IsMark() {
			out.WriteString(piece.Text)
		} else if piece.Mark == rich.Italic {
			out.WriteString("*")
		}
	}
	return out.String()
}

func linesOf(t *testing.T, job Job) (citations, entries []string) {
	t.Helper()
	result, err := Format(job)
	require.NoError(t, err)
	for _, citation := range result.Citations {
		citations = append(citations, spell(rich.Join(" ", citation.Author, citation.Text)))
	}
	for _, entry := range result.Entries {
		entries = append(entries, spell(rich.Join("", entry.Label, entry.Text)))
	}
	return citations, entries
}

func named(t *testing.T, name string) *Style {
	t.Helper()
	style, err := NamedStyle(name)
	require.NoError(t, err)
	require.NotNil(t, style)
	return style
}

func styleWith(t *testing.T, attributes, body string) *Style {
	t.Helper()
	style, err := ParseStyle("test.csl", []byte("<style "+attributes+">"+body+"</style>"), budget.Room{})
	require.NoError(t, err)
	return style
}

func TestNamedStyles(t *testing.T) {
	expected := map[string][2]string{
		"apa": {
			"(van Dam & Reed, 2001, pp. 103–105)",
			"van Dam, J.-P., & Reed, T., Jr. (2001). Why waves break. *Sea Letters*, *12*(3), 101–118. " +
				"https://doi.org/10.1/w",
		},
		"ieee": {
			"[1, pp. 103–105]",
			"[1]J.-P. van Dam and T. Reed Jr., “Why waves break,” *Sea Letters*, vol. 12, no. 3, pp. 101–118, " +
				"Mar. 2001, doi: 10.1/w.",
		},
		"chicago-author-date": {
			"(van Dam and Reed 2001, 103–5)",
			"Dam, Jan-Piet van, and Tom Reed Jr. 2001. “Why Waves Break.” *Sea Letters* 12 (3): 101–18. " +
				"https://doi.org/10.1/w.",
		},
		"chicago-notes": {
			"Jan-Piet van Dam and Tom Reed Jr., “Why Waves Break,” *Sea Letters* 12, no. 3 (2001): 103–5, " +
				"https://doi.org/10.1/w.",
			"Dam, Jan-Piet van, and Tom Reed Jr. “Why Waves Break.” *Sea Letters* 12, no. 3 (2001): 101–18. " +
				"https://doi.org/10.1/w.",
		},
		"mla": {
			"(van Dam and Reed 103–05)",
			"van Dam, Jan-Piet, and Tom Reed Jr. “Why Waves Break.” *Sea Letters*, vol. 12, no. 3, Mar. 2001, " +
				"pp. 101–18, https://doi.org/10.1/w.",
		},
		"vancouver": {
			"(1, pp. 103–5)",
			"1.van Dam JP, Reed T Jr. Why waves break. Sea Letters. 2001 Mar 5;12(3):101–18. doi:10.1/w",
		},
		"nature": {
			"1, pp. 103–105",
			"1. van Dam, J.-P. & Reed, T., Jr. Why waves break. *Sea Letters* 12, 101–118 (2001).",
		},
		"numbered": {
			"[1, pp. 103-105]",
			"[1]Jan-Piet van Dam and Tom Reed Jr. Why waves break. *Sea Letters*, 12(3), 101–118, 2001. " +
				"https://doi.org/10.1/w",
		},
		"author-year": {
			"(van Dam and Reed 2001, pp. 103-105)",
			"van Dam, Jan-Piet and Tom Reed Jr. (2001). Why waves break. *Sea Letters*, 12(3), 101–118. " +
				"https://doi.org/10.1/w",
		},
	}
	for _, name := range StyleNames() {
		citations, entries := linesOf(t, jobFor(t, named(t, name), "waves pp. 103-105"))
		assert.Equal(t, expected[name][0], citations[0], name)
		assert.Equal(t, expected[name][1], entries[0], name)
	}
}

func TestCitesAreToldApart(t *testing.T) {
	citations, entries := linesOf(t, jobFor(t, named(t, "apa"), "tides; dunes", "kelp", "abc", "abe"))
	assert.Equal(t, []string{
		"(A. Marsh, 1999a, 1999b)", "(B. Marsh, 2005)", "(Able, Baker, et al., 2020)", "(Able, Eyre, et al., 2020)",
	}, citations)
	assert.Equal(t, "Marsh, A. (1999b). *Tides and harbours* (2nd ed.). Quay.", entries[3])
}

func TestNumbersCollapse(t *testing.T) {
	job := jobFor(t, named(t, "vancouver"), "tides; dunes; waves; floods; kelp", "kelp; waves; tides; dunes")
	citations, _ := linesOf(t, job)
	assert.Equal(t, []string{"(1–5)", "(1–3,5)"}, citations)
}

func TestAPrefixHoldsItsCiteInPlace(t *testing.T) {
	job := jobFor(t, named(t, "apa"), "waves; kelp; abc")
	job.Citations[0].Cites[1].Prefix = AsPrefix(rich.Of("but see"))
	citations, _ := linesOf(t, job)
	assert.Equal(t, "(van Dam & Reed, 2001; but see Marsh, 2005; Able et al., 2020)", citations[0])
}

func TestAuthorsInASentence(t *testing.T) {
	for style, expected := range map[string]string{
		"apa": "van Dam and Reed (2001, p. 3)", "ieee": "van Dam and Reed [1, p. 3]", "mla": "van Dam and Reed (3)",
	} {
		job := jobFor(t, named(t, style), "waves p. 3")
		job.Citations[0].Form = Narrative
		citations, _ := linesOf(t, job)
		assert.Equal(t, expected, citations[0])
	}
}

func TestRepeatedAuthorsBecomeADash(t *testing.T) {
	_, entries := linesOf(t, jobFor(t, named(t, "mla"), "tides", "dunes"))
	assert.Equal(t, "———. *Tides and Harbours*. 2nd ed., Quay, 1999.", entries[1])
}

func TestPositions(t *testing.T) {
	style := styleWith(t, `class="note"`, `<citation><layout suffix="." delimiter="; "><choose>
		<if position="ibid-with-locator"><text term="ibid"/><text variable="locator" prefix=", "/></if>
		<else-if position="ibid"><text term="ibid"/></else-if>
		<else-if position="subsequent"><text variable="first-reference-note-number" prefix="n. "/></else-if>
		<else><text variable="title"/><text variable="locator" prefix=", "/></else>
	</choose></layout></citation>`)
	citations, _ := linesOf(t, jobFor(t, style, "kelp 3", "kelp 3", "kelp 4", "kelp", "dunes; dunes", "dunes"))
	assert.Equal(t, []string{"Kelp, 3.", "Ibid.", "Ibid., 4.", "n. 1.", "Dunes; ibid.", "n. 5."}, citations)
}

func TestLocatorsAreFound(t *testing.T) {
	style := styleWith(t, "", `<citation><layout>
		<label variable="locator" suffix=" "/><text variable="locator" prefix="[" suffix="]"/>
	</layout></citation>`)
	for place, expected := range map[string]string{
		"p. 3":                  "page [3]",
		", pp. 3-5, 9, and so":  "pages [3–5, 9], and so",
		"33":                    "page [33]",
		"chap. iv: see below":   "chapter [iv]: see below",
		"§§ 2–3":                "sections [2–3]",
		"{ii, A, D-Z}, besides": "pages [ii, A, D-Z], besides",
		"Figure 2.1.":           "figure [2.1].",
		"part of a series":      ", part of a series",
		"did so":                ", did so",
	} {
		citations, _ := linesOf(t, jobFor(t, style, "kelp "+place))
		assert.Equal(t, expected, citations[0], place)
	}
}

func TestLanguages(t *testing.T) {
	style := styleWith(t, "", `<citation><layout><group delimiter=" | ">
		<text variable="title" quotes="true"/><date variable="issued" form="text"/>
		<number variable="issue" form="ordinal"/>
	</group></layout></citation>`)
	for language, expected := range map[string]string{
		"en":      "“Why waves break” | March 5, 2001 | 3rd",
		"en-GB":   "‘Why waves break’ | 5 March 2001 | 3rd",
		"de":      "„Why waves break“ | 5. März 2001 | 3.",
		"de-LU":   "„Why waves break“ | 5. März 2001 | 3.",
		"ja":      "「Why waves break」 | 2001年3月5日 | 3番目",
		"klingon": "“Why waves break” | March 5, 2001 | 3rd",
	} {
		job := jobFor(t, style, "waves")
		job.Language = language
		citations, _ := linesOf(t, job)
		assert.Equal(t, expected, citations[0], language)
	}
}

func TestEveryLocaleLoads(t *testing.T) {
	index, err := readLocaleIndex()
	require.NoError(t, err)
	require.Greater(t, len(index.Dialects), 50)
	for dialect := range index.Dialects {
		layer, err := loadLocale(dialect)
		require.NoError(t, err, dialect)
		assert.NotEmpty(t, layer.terms, dialect)
	}
}

func TestDates(t *testing.T) {
	style := styleWith(t, "", `<citation><layout><date variable="issued" form="text"/></layout></citation>`)
	for written, expected := range map[string]string{
		"2001-05-03/2001-05-09": "May 3–9, 2001",
		"2001-05/2001-07":       "May–July 2001",
		"1999/2001":             "1999–2001",
		"1999/":                 "1999–",
		"2001-22":               "Summer 2001",
		"17 May 2001":           "May 17, 2001",
		"-0044":                 "44 BC",
		"in press":              "in press",
		"1851–52":               "1851–52",
	} {
		job := jobFor(t, style, "kelp")
		job.Items[0].Dates["issued"] = ParseDate(written)
		citations, _ := linesOf(t, job)
		assert.Equal(t, expected, citations[0], written)
	}
}

func TestEndsOfPageRanges(t *testing.T) {
	for _, c := range []struct{ from, to, format, expected string }{
		{"321", "328", "minimal", "8"},
		{"321", "328", "minimal-two", "28"},
		{"321", "328", "expanded", "328"},
		{"100", "104", "chicago", "104"},
		{"107", "108", "chicago", "8"},
		{"1496", "1504", "chicago-15", "1504"},
		{"1496", "1504", "chicago-16", "504"},
		{"96", "117", "minimal", "117"},
	} {
		assert.Equal(t, c.expected, shortenedEnd(c.from, c.to, c.format), c)
	}
}

func TestWholeNamesAreTakenApart(t *testing.T) {
	for written, expected := range map[string]Person{
		"Martin Luther King Jr.":   {Given: "Martin Luther", Family: "King", Suffix: "Jr."},
		"King, Martin Luther, Jr.": {Given: "Martin Luther", Family: "King", Suffix: "Jr."},
		"Johannes van der Waals":   {Given: "Johannes", Particle: "van der", Family: "Waals"},
		"Humboldt, Alexander von":  {Given: "Alexander", DroppingParticle: "von", Family: "Humboldt"},
		"Jean d’Alembert":          {Given: "Jean", Particle: "d’", Family: "Alembert"},
		"Plato":                    {Family: "Plato"},
	} {
		assert.Equal(t, expected, ParsePerson(written))
		assert.False(t, isOrganization(written), written)
	}
	for _, body := range []string{"Tide Board", "Acme, Inc.", "The Economist", "Ministry of Works, Wales"} {
		assert.True(t, isOrganization(body), body)
	}
	for _, person := range []string{"Press, William", "W. H. Press", "William H. Press"} {
		assert.False(t, isOrganization(person), person)
	}
}

func TestFaultsInStyles(t *testing.T) {
	for layout, expected := range map[string]string{
		`<text macro="loop"/>`:                 `1:27: the macro "loop" calls itself`,
		`<text macro="lop"/>`:                  `2:1: the style has no macro "lop"`,
		`<txt value="a"/>`:                     "2:1: CSL 1.0.2 has no <txt> in <layout>",
		`<text value="a" font-style="slant"/>`: `2:17: font-style is "slant", but must be one of normal`,
		`<text/>`:                              "2:1: <text> needs a variable, a macro, a term or a value",
		`<choose><if/></choose>`:               "2:9: <if> has no condition that CSL 1.0.2 knows",
	} {
		text := `<style><macro name="loop"><text macro="loop"/></macro><citation><layout>` + "\n" + layout +
			"</layout></citation></style>"
		_, err := ParseStyle("s.csl", []byte(text), budget.Room{})
		assert.ErrorContains(t, err, "s.csl:"+expected)
	}
}

func TestFaultsInData(t *testing.T) {
	for json, expected := range map[string]string{
		`[3]`: "1:2: a work must be an object, with an id and a type",
		`[{"id": "a", "issued": {"date-parts": [["May"]]}}]`: `1:41: "May" is not a part of a date`,
		`[{"id": "a", "author": [[]]}]`:                      `1:25: author of "a" must be a list of names`,
	} {
		_, err := itemsOf(json)
		assert.EqualError(t, err, "works.json:"+expected)
	}
}

func TestAStyleThatDoublesIsStopped(t *testing.T) {
	for _, leaf := range []string{`<text value="x"/>`, `<text variable="note"/>`} {
		var macros strings.Builder
		for i := range 60 {
			fmt.Fprintf(&macros, `<macro name="m%d"><text macro="m%d"/><text macro="m%[2]d"/></macro>`, i, i+1)
		}
		job := jobFor(t, styleWith(t, "", macros.String()+`<macro name="m60">`+leaf+`</macro>
			<citation><layout><text macro="m0"/></layout></citation>`), "kelp")
		expected := budget.ErrMemory
		job.Room.Bytes = 8 << 20
		// A style that prints nothing takes only time.
		if strings.Contains(leaf, "note") {
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			job.Room.Context = ctx
			expected = context.Canceled
		}
		_, err := Format(job)
		assert.ErrorIs(t, err, expected)
	}
}

func FuzzStyle(f *testing.F) {
	for _, name := range []string{"own/numbered.csl", "own/author-year.csl"} {
		data, err := ownStyles.ReadFile(name)
		require.NoError(f, err)
		f.Add(data, "pp. 3-5")
	}
	f.Fuzz(func(t *testing.T, data []byte, place string) {
		style, err := ParseStyle("s.csl", data, budget.Room{})
		if err != nil || style.Parent != "" {
			return
		}
		job := jobFor(t, style, "tides; dunes; waves", "abc; abe", "floods")
		job.Citations[2].Cites[0].Place = rich.Parse(place)
		job.Room.Bytes = 8 << 20
		if result, err := Format(job); err == nil {
			assert.Len(t, result.Citations, 3)
		}
	})
}

func FuzzData(f *testing.F) {
	f.Add(shelf, uint8(0))
	f.Add(`{"page": "i-x", "note": "issued: 2001/", "editor": [{"family": "d'A", "given": "b-C,! D"}]}`, uint8(3))
	f.Fuzz(func(t *testing.T, json string, styleIndex uint8) {
		items, err := itemsOf(strings.ToValidUTF8(json, ""))
		if err != nil {
			return
		}
		job := Job{Style: named(t, namedStyles[int(styleIndex)%len(namedStyles)].name)}
		for _, item := range items {
			job.Items = append(job.Items, item)
			job.Citations = append(job.Citations, Citation{Cites: []Cite{{Item: item, Place: item.Fields["page"]}}})
		}
		_, entries := linesOf(t, job)
		assert.Len(t, entries, len(items))
	})
}
