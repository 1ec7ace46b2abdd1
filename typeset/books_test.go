package typeset_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

func TestAHeadingOfALayoutsOwnIsCountedAndListed(t *testing.T) {
	const document = `<document><toc/><part><title>Sea</title>
		<section><title>Ebb</title><section><title>Mud</title></section></section>
		<section id="f"><title>Flood</title><p><ref to="f"/></p></section></part></document>`
	for name, parts := range map[string]string{
		"with its marks":   `head.marks, head.number, " ", head.title`,
		"with marks last":  `head.number, " ", head.title, head.marks`,
		"without marks":    `head.number, " ", head.title`,
		"placing the step": `head.step, head.number, " ", head.marks, head.title`,
	} {
		t.Run(name, func(t *testing.T) {
			layout := `using kitty.article; design.partHeading = design.heading = &(head) => heading(` + parts + `);`
			assert.Equal(t, "Contents | Part I Sea 1 | 1 Ebb 1 | 1.1 Mud 1 | 2 Flood 1 | "+
				"I Sea | 1 Ebb | 1.1 Mud | 2 Flood | Section 2 | 1", withoutLeaders(setWith(t, layout, document).page(0)))
		})
	}

	docbook := setWith(t, `using kitty.docbook; design.heading = &(head) => heading(head.number, " ", head.title);`,
		`<article><section><title>Ebb</title></section><section><title>Flood</title></section></article>`)
	assert.Equal(t, "1 Ebb | 2 Flood | 1", docbook.page(0))
}

func TestALabelMayHaveTheIDOfItsElement(t *testing.T) {
	const mark = `[step("law"), label({ id: n.string("ancestor-or-self::law/@id") }, { name: ["Law ", count("law")] })]`
	for name, rules := range map[string]string{
		"inside a box":       `rule("law") { &(n) => box(MARK, apply()) };`,
		"beside the content": `rule("law") { &(n) => [MARK, box(apply())] };`,
		"given twice":        `rule("law") { &(n) => [MARK, box({ id: n.attr("id") }, apply())] };`,
		"by a child's rule":  `rule("law") { => box(apply()) }; rule("law/p") { &(n) => paragraph(MARK, apply()) };`,
	} {
		t.Run(name, func(t *testing.T) {
			r := setWith(t, "using kitty.article;"+strings.ReplaceAll(rules, "MARK", mark),
				`<document><p><ref to="b"/></p><law id="a"><p>Ebb</p></law><law id="b"><p>Flood</p></law></document>`)
			assert.Equal(t, "Law 2 | Ebb | Flood | 1", r.page(0))
		})
	}

	layout := `using kitty.article; rule("law") { &(n) => box("before", pageBreak(), ` + mark + `, apply()) };`
	r := setWith(t, layout, `<document><law id="a"><ref to="a" show="page"/></law></document>`)
	assert.Equal(t, "2 | 2", r.page(1), "references lead to the label")

	_, err := trySetting(t, layout, `<document><div id="a"><law id="a"/></div></document>`, typeset.Job{Strict: true})
	assert.ErrorContains(t, err, `the id "a" is used twice`)
}

func TestABooksKeywordsStandUnderItsAbstractOrItsImprint(t *testing.T) {
	book := func(parts string) []string {
		return set(t, `<document style="book"><title>T</title>`+parts+`<p>Text.</p></document>`).texts()
	}
	const keywords, dedication = `<keywords>mud</keywords>`, `<dedication>For Ben</dedication>`
	const abstract = `<abstract><p>In short.</p></abstract>`
	for _, parts := range []string{abstract + keywords + dedication, keywords + dedication + abstract} {
		assert.Subset(t, book(parts), []string{"Abstract | In short. | Keywords: mud", "For Ben"})
	}
	assert.Subset(t, book(dedication+keywords+`<imprint>2026</imprint>`), []string{"2026 | Keywords: mud", "For Ben"})
	assert.Subset(t, book(keywords), []string{"T", "Keywords: mud"})
}

func TestABrokenTitleRunsOnInTheContents(t *testing.T) {
	r := set(t, `<document><toc/><section><title>Ebb<br/>and flood</title></section></document>`)
	assert.Equal(t, "Contents | 1 Ebb and flood 1 | 1 Ebb | and flood | 1", withoutLeaders(r.page(0)))
}

// pictureOfSize is a data: URL.
func pictureOfSize(width, height int) string {
	const form = `<svg xmlns="http://www.w3.org/2000/svg" width="%dpt" height="%dpt"><rect width="9" height="9"/></svg>`
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(fmt.Appendf(nil, form, width, height))
}

func TestThePartsOfAFigureStandSideBySide(t *testing.T) {
	for name, c := range map[string]struct {
		pictureWidth int
		widths       []string
		rows         int
	}{
		"two wide pictures":      {600, []string{"", ""}, 1},
		"three":                  {600, []string{"", "", ""}, 1},
		"four":                   {600, []string{"", "", "", ""}, 2},
		"five small ones":        {30, []string{"", "", "", "", ""}, 1},
		"halves":                 {600, []string{"50%", "50%"}, 1},
		"one takes what is left": {600, []string{"70%", ""}, 1},
		"whole widths":           {600, []string{"100%", "100%"}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			var parts strings.Builder
			for _, width := range c.widths {
				if width != "" {
					width = ` width="` + width + `"`
				}
				fmt.Fprintf(&parts, "<figure%s><img src=%q alt='a'/></figure>\n", width, pictureOfSize(c.pictureWidth, 20))
			}
			groups := set(t, `<document><figure>`+parts.String()+`</figure></document>`).list(0).Groups
			require.NotEmpty(t, groups)
			tops := map[int]bool{}
			for _, group := range groups {
				if top := int(group.Transform[5]); top > 0 {
					tops[top/8] = true
				}
			}
			assert.Len(t, tops, c.rows)
		})
	}
}

func TestEmptyFieldsPrintNoLabels(t *testing.T) {
	for document, want := range map[string]string{
		`<document><title>Tides</title><abstract/><keywords> </keywords><p>Mud.</p></document>`: "Tides | Mud.",
		`<article><info><title>Tides</title><editor><personname/></editor><biblioid class="isbn"/>
			<copyright><year/><holder/></copyright><keywordset><keyword/></keywordset><abstract><para/></abstract>
		</info><para>Mud.</para></article>`: "Tides | Mud.",
		jatsArticle(`<back><ref-list><ref><element-citation><person-group person-group-type="editor"/>
			<source>Mud</source><edition/><year/><isbn/></element-citation></ref></ref-list></back>`): "References | Mud.",
	} {
		assert.Equal(t, want+" | 1", set(t, document).page(0))
	}
}
