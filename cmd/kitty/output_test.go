package main

import (
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-fonts/liberation/liberationserifregular"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func documentOfPages(count int, last string) string {
	return `<document paper="A7">` + strings.Repeat("<p>Ishmael</p><pagebreak/>", count-1) + last + `</document>`
}

func TestPNGsAreNamedAfterTheirPages(t *testing.T) {
	workIn(t, map[string]string{"a.xml": documentOfPages(10, "<p>End</p>")})
	for _, line := range []string{"-o out/p{n}.png --pages 9-,2", "-o out/one.PNG --pages 9", "-o out/ --format png --pages 3", "-o out/a.pdf --pages 2-3"} {
		require.Equal(t, outcome{}, kitty(t, "build a.xml "+line, ""), line)
	}
	files := filesIn(t, "out")
	assert.Equal(t, []string{"a-03.png", "a.pdf", "one.PNG", "p10.png", "p2.png", "p9.png"}, slices.Sorted(maps.Keys(files)))
	assert.Equal(t, files["p9.png"], files["one.PNG"])
	assert.NotEqual(t, files["p9.png"], files["p2.png"])

	size, err := png.DecodeConfig(strings.NewReader(kitty(t, "build a.xml -o - --format png --pages 1 --dpi 254", "").stdout))
	require.NoError(t, err)
	assert.Equal(t, [2]int{740, 1050}, [2]int{size.Width, size.Height})
}

func TestPNGsThatFailLeaveTheOldOnes(t *testing.T) {
	workIn(t, map[string]string{"a.xml": documentOfPages(3, "<p>End</p>"), "b.xml": documentOfPages(3, "\n<img src='a.pdf' width='1cm' alt='A'/>"), "out/1.png": "old"})
	require.Equal(t, outcome{}, kitty(t, "build a.xml", ""))
	for line, want := range map[string]outcome{
		"b.xml -o out/{n}.png":             {1, "", "b.xml:2:1: page 3: a page of another PDF cannot be drawn in a PNG"},
		"a.xml -o out/1.png":               {1, "", "out/1.png can hold one page, but there are 3"},
		"a.xml -o a.docx":                  {2, "", "kitty writes PDF or PNG, not .docx"},
		"a.xml -o - --format png":          {1, "", "stdout can take one PNG"},
		"a.xml -o out/{n}.png --dpi 99999": {1, "", "page 1: at 99999 dpi it would be 291336 by 413382 pixels, and the limit is 100 million"},
		"a.xml -o out/{n}.png --pages 1,4": {1, "", "cannot pick page 4"},
		"a.xml -o out/{n}.png --dpi 0":     {2, "", "--dpi must be above zero"},
		"a.xml -o out/{n}.png --pdf a-2b":  {2, "", "--pdf does not apply to a PNG"},
		"a.xml --dpi 300":                  {2, "", "--dpi does not apply to a PDF"},
		"a.xml --pages 3-1":                {2, "", "write them as in 2-5,8"},
		"a.xml --format gif":               {2, "", "--format is pdf or png"},
	} {
		got := kitty(t, "build "+line, "")
		assert.Equal(t, want.code, got.code, line)
		assert.Empty(t, got.stdout, line)
		assert.Contains(t, got.stderr, want.stderr, line)
		assert.Equal(t, map[string]string{"1.png": "old"}, filesIn(t, "out"), line)
	}
}

func TestDiagnosticsInJSON(t *testing.T) {
	workIn(t, map[string]string{
		"a.xml": "<document>\n<p>é<emm>x</emm></p></document>",
		"b.xml": "<all>\n<one/>\n<one bad='1'/></all>",
		"b.klt": `rule("one") { => "fine" };` + "\n" + `rule("one[@bad]") { System.print("so far"); throw RuntimeException("no"); };`,
	})
	assert.Equal(t, outcome{0, "", `{"file":"a.xml","line":2,"column":5,"page":1,"severity":"warning","message":"unknown element <emm>; its text is printed as it is","fix":"did you mean \"em\"?"}` + "\n"},
		kitty(t, "build a.xml --diagnostics json", ""))
	const fault = `{"file":"b.klt","line":2,"column":45,"severity":"error","message":"RuntimeException: no","notes":[` +
		`{"file":"b.klt","line":2,"column":45,"message":"in the rule \"one[@bad]\""},{"file":"b.xml","line":3,"column":1,"message":"while processing <one>"}]`
	const printed = `{"severity":"info","message":"so far"}` + "\n"
	assert.Equal(t, outcome{1, "", fault + "}\n" + printed}, kitty(t, "build b.xml --layout b.klt --diagnostics json", ""))
	assert.Equal(t, outcome{1, "", fault + `,"record":2}` + "\n" + printed}, kitty(t, "batch b.xml --each /all/one --layout b.klt --merge -o b.pdf -q --diagnostics json", ""))
	assert.Equal(t, 2, kitty(t, "build a.xml --diagnostics xml", "").code)
}

func TestDepsNameEachFileThatWasRead(t *testing.T) {
	workIn(t, map[string]string{
		"a.xml":           `<!DOCTYPE document [<!ENTITY part SYSTEM "part $1.xml">]><document>&part;<img src="dot.svg" alt="."/></document>`,
		"part $1.xml":     "<p>Ishmael</p>",
		"dot.svg":         `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`,
		"a.klt":           "using kitty.article; using more;",
		"more.klt":        "",
		"fonts/serif.ttf": string(liberationserifregular.TTF),
	})
	const line = "build a.xml --layout a.klt --font-path fonts --deps "
	require.Equal(t, outcome{}, kitty(t, line+"a.d -o #{n}.png", ""))
	const want = `\#1.png: a.xml \
  part\ $$1.xml \
  more.klt \
  a.klt \
  dot.svg \
  fonts/serif.ttf

a.klt:
a.xml:
dot.svg:
fonts/serif.ttf:
more.klt:
part\ $$1.xml:
`
	assert.Equal(t, want, contentOf(t, "a.d"))
	assert.Contains(t, kitty(t, line+"more.klt", "").stderr, "it is one of the inputs")
	assert.Contains(t, kitty(t, line+"a.pdf", "").stderr, "it is the output too")
	require.NoError(t, os.Remove("dot.svg"))
	assert.Equal(t, 1, kitty(t, line+"a.d", "").code)
	assert.Equal(t, want, contentOf(t, "a.d"))
}
