package typeset_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// onSmallPaper makes a layout for <r/>, whose content stands on its third line.
func onSmallPaper(design, content string) string {
	return "page({ paper: \"200pt 200pt\", margin: 20, " + design + " });\nrule(\"r\") { => [\n" + content + "\n] };"
}

func TestMisplacedTextIsAnErrorUnlessItIsMeant(t *testing.T) {
	const over, off = "lies over", "runs off the paper"
	// MEANT stands where the property goes.
	for name, c := range map[string]struct{ design, content, fault string }{
		"fixed on the body":  {"", `"Invoice", fixed({ MEANT x: 24, y: 22 }, "Address")`, over},
		"fixed behind":       {"", `"Invoice", fixed({ MEANT x: 24, y: 22, behind: true }, "Address")`, over},
		"the text under":     {"", `span({ MEANT }, "Invoice"), fixed({ x: 24, y: 22 }, "Address")`, over},
		"fixed on a cell":    {"", `table({ rules: "none" }, ["Total"]), fixed({ MEANT x: 20, y: 22 }, "Paid")`, over},
		"a cell":             {"", `table({ MEANT rules: "none" }, ["Total"]), fixed({ x: 20, y: 22 }, "Paid")`, over},
		"a negative margin":  {"", `box("First"), box({ MEANT marginTop: -10 }, "Second")`, over},
		"too little leading": {"", `box({ MEANT leading: "0.4em" }, "First", lineBreak(), "Second")`, over},
		"a background":       {`background: box({ MEANT padding: 20 }, "Letterhead")`, `"Dear reader"`, over},
		"a foreground":       {`foreground: box({ MEANT padding: 20 }, "Draft")`, `"Dear reader"`, over},
		"an inline box":      {"", `"Before", inlineBox(box({ MEANT marginLeft: -25 }, "Inside"))`, over},
		"a formula in a line": {
			"", `span({ MEANT }, formula("abc + xyz")), fixed({ x: 20, y: 20 }, "Stamp")`, over,
		},
		"a displayed formula": {
			"", `box({ MEANT }, formula({ display: true }, "abc + xyz")), fixed({ x: 85, y: 20 }, "Stamp")`, over,
		},
		"vertical text": {`writing: "vertical"`, `"吾輩は猫である", fixed({ MEANT x: 160, y: 40 }, "Stamp")`, over},
		"labels of a drawing": {
			"", `drawing({ width: 99, height: 50 }) { &(c)
				c.text(9, 30, "One"); c.text(12, 31, { MEANT }, "Two"); }`, over,
		},
		"a turned label": {
			"", `drawing({ width: 99, height: 99 }) { &(c)
				c.text(0, 40, "Straight along the page");
				c.text(10, 70, { MEANT rotate: -45 }, "Slanting upward"); }`, over,
		},
		"off the right":  {"", `fixed({ MEANT x: 180, y: 50, width: 100 }, "Far right")`, off},
		"off the foot":   {"", `fixed({ MEANT y: 196 }, "Far down")`, off},
		"into the bleed": {`bleed: 20`, `fixed({ MEANT x: -10, y: 50 }, "Trimmed")`, off},
		"pulled back":    {"", `paragraph({ MEANT }, glue({ width: -40, fixed: true }), "Pulled")`, off},
		"turned off the top": {
			"", `drawing({ width: 99, height: 9 }) { &(c)
				c.text(9, 9, { MEANT rotate: -90 }, "Straight upward"); }`, off,
		},
	} {
		t.Run(name, func(t *testing.T) {
			layout := onSmallPaper(c.design, c.content)
			unmeant := strings.ReplaceAll(layout, "MEANT", "")
			_, err := trySetting(t, unmeant, "<r/>", typeset.Job{})
			require.ErrorContains(t, err, c.fault)

			draft, err := trySetting(t, unmeant, "<r/>", typeset.Job{Draft: true})
			require.NoError(t, err)
			require.ErrorContains(t, draft.warnings, c.fault)

			setWith(t, strings.ReplaceAll(layout, "MEANT", "overlap: true,"), "<r/>")
		})
	}
}

func TestTextThatOnlyComesCloseIsNoFault(t *testing.T) {
	for name, content := range map[string]string{
		"beside a short line":  `"Left", fixed({ x: 120, y: 20 }, "Right")`,
		"in the gap of a line": `paragraph("Left", fill(), "Right"), fixed({ x: 80, y: 20 }, "Mid")`,
		"a tight headline":     `box({ size: 30, leading: "0.85em" }, "Typography", lineBreak(), "Highlight")`,
		"a dropped capital":    `paragraph(dropCap({ lines: 3 }, "` + sentence + sentence + `"))`,
		"a struck formula":     `formula({ display: true }, "\\rlap{abc}xyz \\not= \\mathrlap{0}1")`,
		"ruby in close lines":  `box({ leading: "1.1em" }, "吾輩は猫である", lineBreak(), ruby("名前", "なまえ"), "はまだ無い")`,
		"ruby under a formula": `box({ leading: "1.2em" }, formula("\\dfrac{gg}{gg}"), lineBreak(), ruby("名", "なまえ"))`,
		"slanting labels": `drawing({ width: 150, height: 99 }) { &(c)
			for (var i = 0; i < 5; i++) c.text(i * 16, 80, { rotate: -45 }, "September"); }`,
		"at the very edge": `fixed({ x: 0, y: 0 }, "Corner"), fixed({ x: 0, y: 189, align: "right" }, "Corner")`,
	} {
		t.Run(name, func(t *testing.T) { setWith(t, onSmallPaper("", content), "<r/>") })
	}
}

func TestAnSVGMayOverlapItselfButNotOtherText(t *testing.T) {
	const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="40">
		<text x="1" y="21" fill="gray">Shadow</text><text x="0" y="20">Shadow</text>
		<text x="-900" y="20">Clipped away</text></svg>`
	set(t, `<document margin="20pt"><fixed x="20pt" y="90pt">`+picture+`</fixed>Words</document>`)

	covering := `<document margin="20pt"><fixed x="20pt" y="14pt" %s>` + picture + `</fixed>Words</document>`
	_, err := trySetting(t, "", fmt.Sprintf(covering, ""), typeset.Job{})
	require.ErrorContains(t, err, `lies over "Words"`)
	set(t, fmt.Sprintf(covering, `overlap="yes"`))
}

func TestMisplacedTextIsReportedAtItsSource(t *testing.T) {
	layout := onSmallPaper("", `apply(), fixed({ x: 24, y: 22, behind: true }, "Address")`)
	_, err := trySetting(t, layout, "<r>Invoice</r>", typeset.Job{})
	assertBegins(t, `layout.klt:3:10: the text "Invoice" lies over "Address" on page 1 [doc.xml:1:4: `, brief(t, err))

	layout = onSmallPaper("", `box("First"), box({ marginTop: -10 }, apply())`)
	_, err = trySetting(t, layout, "<r>Second</r>", typeset.Job{})
	assert.Regexp(t, `^doc.xml:1:4: the text "Second" .*\[layout.klt:2:1: in the rule for <r>]`, brief(t, err))

	xml := "<document margin='9pt'>Invoice\n<fixed x='9pt' y='9pt'>Address</fixed></document>"
	_, err = trySetting(t, "", xml, typeset.Job{})
	assertBegins(t, `doc.xml:2:24: the text "Address" lies over "Invoice" on page 1 [doc.xml:1:24: `, brief(t, err))
}

func TestAFaultOfEveryPageIsReportedOnce(t *testing.T) {
	layout := onSmallPaper(`foreground: fixed({ x: 20, y: 20 }, "Draft")`,
		`"One", pageBreak(), "Two", pageBreak(), "Three"`)
	_, err := trySetting(t, layout, "<r/>", typeset.Job{})
	all, _ := errors.AsType[typeset.Diagnostics](err)
	assert.Len(t, all, 1)
}

func TestANumberIsNeverBroken(t *testing.T) {
	for _, number := range []string{
		"1,250,000.00", "-£1,250,000.00", "(1.250.000,00)", "1'250'000.–", "12,50,000.00", "1 250 000,00",
		"1\u00a0250\u00a0000,00", "1\u2009250\u2009000,00", "−£1,250,000", "6.022e+23",
		"DE89370400440532013000",
	} {
		text := fmt.Sprintf("%q", number)
		for name, cell := range map[string]string{
			"alone":      text,
			"in a list":  `box({ marker: "•", padding: 3 }, ` + text + `)`,
			"in a table": `table([` + text + `])`,
			"with words": `cell("Due: ", ` + text + `, " in all")`,
		} {
			layout := onSmallPaper("", `table({ columns: "1fr 20pt" }, ["Sale of a vessel", `+cell+`])`)
			setWith(t, layout, "<r/>").find(t, strings.Join(strings.Fields(number), " "))

			_, err := trySetting(t, onSmallPaper("", `box({ width: 30 }, `+text+`)`), "<r/>", typeset.Job{})
			require.ErrorContains(t, err, "but has room for 30.0pt", "%s %s", number, name)
		}
	}
}

func TestADateIsBrokenOnlyAtItsHyphensAndIfNothingElseHelps(t *testing.T) {
	setWith(t, onSmallPaper("", `table({ columns: "1fr 20pt" }, ["Due", "2026-01-31"])`), "<r/>").find(t, "2026-01-31")
	assert.Equal(t, "2026- | 01-31", setWith(t, onSmallPaper("", `box({ width: 30 }, "2026-01-31")`), "<r/>").page(0))
}

func TestANumberInSeveralStylesStaysWhole(t *testing.T) {
	number := `"−", span({ weight: "bold" }, "1,250,000"), span({ size: 8 }, ".00")`
	layout := onSmallPaper("", `table({ columns: "1fr 20pt" }, ["Sale", cell(`+number+`)])`)
	setWith(t, layout, "<r/>").find(t, "−1,250,000.00")
}

func TestWhatOnlyHoldsDigitsStillWraps(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("31415926", 10), "a94a8fe5ccb19ba61c4c0873d391e987982fbbd3", "1,2,3,4,5,6,7,8,9",
		"https://example.org/status/1234567890123456789", strings.Repeat("100 200 ", 10),
	} {
		r := setWith(t, onSmallPaper("", fmt.Sprintf(`box({ width: 50 }, %q)`, text)), "<r/>")
		assert.Greater(t, len(r.lines(0)), 1, text)
	}
}
