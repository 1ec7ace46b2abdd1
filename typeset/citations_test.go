package typeset_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// manualsWorks returns the .bib file that the manual's examples cite from.
func manualsWorks(t *testing.T) string {
	t.Helper()
	match := regexp.MustCompile("(?s)```bibtex\n(.*?)```").FindStringSubmatch(manualPage(t, "../docs/citations.md"))
	require.NotNil(t, match)
	return match[1]
}

const backReferences = `<style class="note"><citation><layout suffix="."><choose>
	<if position="ibid"><text term="ibid"/></if>
	<else-if position="subsequent"><text variable="first-reference-note-number" prefix="Note "/></else-if>
	<else><text variable="title"/></else>
</choose></layout></citation></style>`

func tryCiting(t *testing.T, body string) (result, error) {
	t.Helper()
	folder := folderOf(t, map[string]string{
		"doc.xml": "<document>" + body + "</document>",
		"a.bib": `@book{a, author={Ann Able}, title={Alpha}, year=1901}
			@book{map, author={Bo Baker}, title={Beta}, year=1902}
			@book{odd, title={An \oops}, abstract={\unseen}}`,
		"b.json":     `[{"id": "c", "type": "book", "title": "Gamma", "author": [{"literal": "Tide Board"}]}]`,
		"broken.bib": "@book{a,\n  title={Alpha}\n  year=1901}",
		"latin.bib":  "@book{a, author={G\xf6del, Kurt}, title={T}, year=1931}",
		"notes.csl":  backReferences,
		"journal.csl": `<style default-locale="de-DE"><info>
			<link rel="independent-parent" href="http://www.zotero.org/styles/apa"/></info></style>`,
	})
	template, err := builtinStyles()
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folder, "doc.xml"), Strict: true})
	return result{Document: pages}, err
}

func TestCitations(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"only cited and named works are listed": {
			`<p><cite to="c"/></p><bibliography src="a.bib, b.json" nocite="@map" style="apa"/>`,
			"(Tide Board, n.d.) | References | Baker, B. (1902). Beta. | Tide Board. (n.d.). Gamma. | 1",
		},
		"the forms of a citation": {
			`<p><cite to="a map" form="text"/>; <cite to="a" form="author"/> <cite to="a" form="year">3</cite>;
			 <cites><cite to="map" form="text"/><cite to="a" prefix="cf."/></cites></p>
			 <bibliography src="a.bib" list="no"/>`,
			"Able (1901), Baker (1902); Able (1901, 3); Baker (1902; cf. Able 1901) | 1",
		},
		"notes count with the document's own": {
			`<p>A<footnote>Own</footnote> b <cite to="a"/>, c <cite to="a"/>. D <cite to="map"/>
			 e<footnote>See <cite to="a"/>, too.</footnote></p><bibliography src="a.bib" style="notes.csl"/>`,
			"A1 b,2 c.3 D4 e5 | 1. Own | 2. Alpha. | 3. Ibid. | 4. Beta. | 5. See Note 2, too. | 1",
		},
		"marks that touch are parted": {
			`<p>A <cite to="a"/>.<footnote>Own</footnote></p><bibliography src="a.bib" style="notes.csl"/>`,
			"A.1,2 | 1. Alpha. | 2. Own | 1",
		},
		"a raised number follows its word": {
			`<p>Seen <cite to="a map"/>.</p><bibliography src="a.bib" style="nature" list="no"/>`, "Seen1,2. | 1",
		},
		"a locator is never lost": {
			`<p><cite to="a">3</cite> <cite to="a">3</cite></p><bibliography src="a.bib" style="vancouver" list="no"/>`,
			"(1, p. 3) (1, p. 3) | 1",
		},
		"a dependent style brings its language": {
			`<p><cite to="a">p. 3</cite></p><bibliography src="a.bib" style="journal.csl" list="no"/>`,
			"(Able, 1901, S. 3) | 1",
		},
		"another encoding": {
			`<p><cite to="a"/></p><bibliography src="latin.bib" encoding="latin1" list="no"/>`, "(Gödel 1931) | 1",
		},
		"each chapter has its own list": {
			`<p><cite to="a"/></p><bibliography src="a.bib" style="numbered"><title/></bibliography>
			 <p><cite to="map a"/></p><bibliography src="a.bib" style="numbered"><title/></bibliography>`,
			"[1] | [1] Ann Able. Alpha. 1901. | [1, 2] | [1] Bo Baker. Beta. 1902. | [2] Ann Able. Alpha. 1901. | 1",
		},
		"numbers run on through lists of entries": {
			`<p><cite to="y x"/></p><bibliography><title/><entry id="x">X</entry></bibliography>
			 <bibliography><title>More</title><entry id="y">Y</entry></bibliography>`,
			"[1, 2] | [1] X | More | [2] Y | 1",
		},
		"bodies, suffixes and abbreviations in entries": {
			`<p><cite to="x y z"/></p><bibliography style="author-year"><title/>
			 <entry id="x"><author>Harbour Trust</author><year>1900</year><title>X</title><in>Proc.</in></entry>
			 <entry id="y"><author>Sam Reed III</author><year>1901</year><title>Y</title></entry>
			 <entry id="z"><author kind="organization">Blue Whale</author><year>1902</year><title>Z</title></entry>
			 </bibliography>`,
			"(Harbour Trust 1900; Reed 1901; Blue Whale 1902) | Blue Whale (1902). Z. | " +
				"Harbour Trust (1900). X. Proc. | Sam Reed III (1901). Y. | 1",
		},
		"entries in a named style": {
			`<p><cite to="x"/></p><bibliography style="apa"><title/><entry id="x"><author>Jan van Dam</author>
			 <year>1900</year><title>On <em>Kelp</em></title><in>Mind</in><details>vol. 3</details></entry>
			 </bibliography>`,
			"(van Dam, 1900) | van Dam, J. (1900). On Kelp. Mind. (vol. 3) | 1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := tryCiting(t, c.body)
			require.NoError(t, err)
			assert.Equal(t, c.want, strings.ReplaceAll(r.page(0), "\u00a0", " "))
		})
	}
}

func TestFaultsInCitations(t *testing.T) {
	for body, want := range map[string]string{
		`<cite to="mop"/><bibliography src="a.bib"/>`: `doc.xml:1:11: no work in the bibliography has the key "mop" ` +
			`(did you mean "map"?)`,
		`<cite to="a"/>`: `doc.xml:1:11: the document has no <bibliography> to cite from`,

		`<cite to="odd"/><bibliography src="a.bib"/>`: `a.bib:3:25: the command \oops is not known`,
		`<bibliography src="broken.bib"/>`:            `broken.bib:3:3: expected a comma after the field title`,
		`<bibliography src="latin.bib"/>`:             `latin.bib:1:19: the text is not UTF-8`,
		`<bibliography src="notes.csl"/>`:             `notes.csl:1:1: the file has no entries of BibTeX`,
		`<bibliography style="ape"/>`:                 `doc.xml:1:11: there is no style of citation named "ape"`,
		`<bibliography src="../a.bib"/>`:              `is outside the folders that may be read`,
	} {
		_, err := tryCiting(t, body)
		assert.Contains(t, brief(t, err), want)
	}
}
