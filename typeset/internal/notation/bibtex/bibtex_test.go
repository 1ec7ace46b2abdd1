package bibtex

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

func firstItem(text string) (*csl.Item, error) {
	var d Database
	file, err := d.Parse(diag.NewSource("a.bib", text), budget.Room{Bytes: 8 << 20})
	if err != nil {
		return nil, err
	}
	return d.Item(file.Entries[0], "en")
}

func itemOf(t *testing.T, text string) *csl.Item {
	t.Helper()
	item, err := firstItem(text)
	require.NoError(t, err)
	return item
}

// spell puts dollars round a formula, stars round italics, and an underscore before a subscript.
func spell(text rich.Text) string {
	var out strings.Builder
	for _, piece := range text.Finish(rich.Quotes{Open: "“", Close: "”"}) {
		switch {
		case piece.Kind == rich.Math:
			out.WriteString("$" + piece.Text + "$")
		case !piece.IsMark():
			out.WriteString(piece.Text)
		case piece.Mark == rich.Italic:
			out.WriteString("*")
		case piece.Mark == rich.Subscript && piece.Kind == rich.Open:
			out.WriteString("_")
		}
	}
	return out.String()
}

func TestTeXInFields(t *testing.T) {
	for tex, expected := range map[string]string{
		`G{\"o}del, \"{U}ber, Erd\H os, \v{S}`: "Gödel, Über, Erdős, Š",
		`Mart\'{\i}n, \c cade, {\ss}, \AA{}`:   "Martín, çade, ß, Å",

		"``Yes'' -- it's~5\\% --- R\\&D & co": "“Yes” – it’s\u00a05% — R&D & co",
		`\emph{One} {\it two} three`:          "*One* *two* three",
		`$O(n^2)$ in H$_2$O for $5`:           "$O(n^2)$ in H_2O for $5",
		`\url{http://a.org/~b\_c--d}`:         "http://a.org/~b_c--d",
		"a\n\t  b {\\noopsort{z}}c":           "a b c",
	} {
		assert.Equal(t, expected, spell(itemOf(t, "@misc{a, note={"+tex+"}}").Fields["note"]))
	}
}

func TestBracesKeepCapitals(t *testing.T) {
	const title = `title={The {Thames} And {\"U}ber \emph{Homo Erectus}: A Study}`
	item := itemOf(t, "@book{a, "+title+"}")
	assert.Equal(t, "The Thames and über *Homo Erectus*: A study", spell(item.Fields["title"]))
	assert.Equal(t, "The Thames and über *Homo Erectus*", spell(item.Fields["title-short"]))
	german := itemOf(t, "@book{a, langid={ngerman}, "+title+"}")
	assert.Equal(t, "The Thames And Über *Homo Erectus*: A Study", spell(german.Fields["title"]))
}

func TestNames(t *testing.T) {
	for written, expected := range map[string]csl.Person{
		`Ludwig van Beethoven`:                              {Given: "Ludwig", DroppingParticle: "van", Family: "Beethoven"},
		`de la Cruz Ruiz, A.B.`:                             {Given: "A. B.", DroppingParticle: "de la", Family: "Cruz Ruiz"},
		"Jan\u00a0van\u00a0Da\u0308m":                       {Given: "Jan", DroppingParticle: "van", Family: "Däm"},
		`Pl{\=a}te, J\=anis`:                                {Given: "Jānis", Family: "Plāte"},
		`King, Jr., Martin`:                                 {Given: "Martin", Family: "King", Suffix: "Jr."},
		`Martin King Jr.`:                                   {Given: "Martin", Family: "King", Suffix: "Jr."},
		`Vincent {van Gogh}`:                                {Given: "Vincent", Family: "van Gogh"},
		`{\'E}mile~Zola`:                                    {Given: "Émile", Family: "Zola"},
		`Fran\c cois Mu\~noz`:                               {Given: "François", Family: "Muñoz"},
		`Ram{\'o}n y Cajal, S.`:                             {Given: "S.", Family: "Ramón y Cajal"},
		`family=Dam, given=Jan, prefix=van, useprefix=true`: {Given: "Jan", Particle: "van", Family: "Dam"},
	} {
		assert.Equal(t, expected, itemOf(t, "@book{a, author={"+written+"}}").Names["author"][0].Person, written)
	}
	names := itemOf(t, "@book{a, author={{Food and Drug Board} AND A. Able and others}}").Names["author"]
	require.Len(t, names, 3)
	assert.Equal(t, "Food and Drug Board", names[0].Literal.String())
	assert.True(t, names[2].IsOthers)
}

func TestSyntax(t *testing.T) {
	item := itemOf(t, `Write to me@example.org
		% @book{old, title={Gone}}
		@comment{@book{older, title={Gone}}}
		@STRING(sea = "Sea")
		@preamble{"\newcommand{\twice}[1]{#1 #1}\def\mine{Mine}"}
		@Article ( a:1/b ,
			Title = "An {"}odd{"} \twice{\mine}", % a remark
			journal = sea # { Letters}, year = 1999, month = jun # "~5", number = 3, pages = {1--9},
		)`)
	assert.Equal(t, "a:1/b", item.Key)
	assert.Equal(t, "article-journal", item.Type)
	assert.Equal(t, `An "odd" mine mine`, spell(item.Fields["title"]))
	assert.Equal(t, "Sea Letters", spell(item.Fields["container-title"]))
	assert.Equal(t, "3", spell(item.Fields["issue"]))
	assert.Equal(t, csl.Day{Year: 1999, Month: 6, Day: 5}, item.Dates["issued"].From)
}

func TestAChapterInheritsFromItsBook(t *testing.T) {
	item := itemOf(t, `@incollection{a, title={Part}, crossref={Whole}}
		@collection{whole, title={All}, subtitle={Of It}, date={1990/1992}, location={Bath and York}, editor={E. Dit}}`)
	assert.Equal(t, "Part", spell(item.Fields["title"]))
	assert.Equal(t, "All: Of it", spell(item.Fields["container-title"]))
	assert.Equal(t, "Bath; York", spell(item.Fields["publisher-place"]))
	assert.Equal(t, 1992, item.Dates["issued"].To.Year)
	assert.Len(t, item.Names["editor"], 1)
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for text, expected := range map[string]string{
		"@book{a, title={x}\n year=1}":               `2:2: expected a comma after the field title, but found "y"`,
		"@book{a, title={x, year=1}\n@book{b,}":      "1:1: the entry is not closed",
		"@book{a, title={{x}":                        "1:16: this { is never closed",
		"@book{title={x}}":                           "1:1: the entry has no key",
		"@book a, title={x}}":                        `1:7: expected { after @book, but found "a"`,
		"@book{a, title x}":                          `1:16: expected = after title, but found "x"`,
		"@book{a, publisher=quay}":                   "1:20: no @string defines quay",
		`@book{a, author={A. B\oops}}`:               `1:22: the command \oops is not known`,
		"@book{a, crossref={b}}":                     `1:20: crossref names "b", but no entry has that key`,
		"@book{a, crossref={a}}":                     `1:20: crossref leads back to "a"`,
		`@book{a,title={\x}}@preamble{{\def\x{\x}}}`: `1:16: the macro \x expands without end`,
	} {
		_, err := firstItem(text)
		assert.EqualError(t, err, "a.bib:"+expected)
	}
}

func TestAbbreviationsThatDoubleAreStopped(t *testing.T) {
	var text strings.Builder
	text.WriteString(`@string{s0 = "ha"}`)
	for i := range 60 {
		fmt.Fprintf(&text, "@string{s%d = s%d # s%[2]d}", i+1, i)
	}
	_, err := firstItem(text.String())
	assert.ErrorIs(t, err, budget.ErrMemory)
}

func FuzzParse(f *testing.F) {
	f.Add(`@string{s="x"}@preamble{"\def\m#1{#1}"}@book{a, author={de la {\'E}a, Jr., B.~C and others}, ` +
		`title=s # {\m{A}: $x$ {\em b} \href{u}{v}}, date={2001-05/}, crossref={b}}@book(b,month=jan,year=1)`)
	f.Fuzz(func(t *testing.T, text string) {
		var d Database
		source := diag.NewSource("a.bib", strings.ToValidUTF8(text, ""))
		file, err := d.Parse(source, budget.Room{Bytes: 8 << 20})
		if err != nil {
			return
		}
		for _, entry := range file.Entries {
			if item, err := d.Item(entry, "en"); err == nil {
				assert.Equal(t, entry.Key, item.Key)
				spell(item.Fields["title"])
			}
		}
	})
}
