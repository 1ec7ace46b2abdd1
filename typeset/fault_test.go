package typeset_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
)

// brief is the first diagnostic on one line, with its notes and its fix.
func brief(t *testing.T, err error) string {
	t.Helper()
	all, ok := errors.AsType[typeset.Diagnostics](err)
	require.True(t, ok && len(all) > 0, "%v", err)
	text := all[0].Error()
	for _, note := range all[0].Notes {
		text += " [" + note.Pos.String() + ": " + note.Message + "]"
	}
	if all[0].Hint != "" {
		text += " (" + all[0].Hint + ")"
	}
	return text
}

func assertBegins(t *testing.T, want, got string) {
	t.Helper()
	assert.Equal(t, want, got[:min(len(want), len(got))], got)
}

func TestErrorsInDocuments(t *testing.T) {
	for xml, want := range map[string]string{
		"<document>\n<p>a</document>": `doc.xml:2:5: </document> does not match the open element <p>`,
		`<invoice/>`:                  `doc.xml:1:1: no layout says how <invoice> should look`,
		`<document style="bok"/>`:     `doc.xml:1:11: there is no built-in style "bok" (did you mean "book"?)`,
		`<?kitty-layout?><a/>`:        `doc.xml:1:1: the instruction names no layout`,
		`<?kitty-layout href="https://example.org/a.klt"?><a/>`:   `doc.xml:1:1: layout: "https://example.org/a.klt" is a URL`,
		`<document font="Liberation Snas"/>`:                      `doc.xml:1:11: no font family is named "Liberation Snas" (did you mean "Liberation Sans"?)`,
		`<document paper="A44"/>`:                                 `doc.xml:1:11: paper: expected a name such as "A4"`,
		`<document margin="20"/>`:                                 `doc.xml:1:11: margin: the length "20" needs one of the units`,
		`<document margin="20cm"/>`:                               `doc.xml:1:1: the margins leave no room`,
		`<document columns="0"/>`:                                 `doc.xml:1:11: columns: expected a number from 1 to 20, not "0"`,
		`<document notes="ned"/>`:                                 `doc.xml:1:11: notes: expected foot or end, not "ned"`,
		`<document><p size="12ptt"/></document>`:                  `doc.xml:1:14: size: the length "12ptt" needs one of the units pt, mm, cm, in, pc, px, Q, em or % (did you mean "12pt"?)`,
		`<document><p colour="red"/></document>`:                  `doc.xml:1:14: <p> has no attribute "colour" (did you mean "color"?)`,
		`<document><ol start="x"/></document>`:                    `doc.xml:1:15: start: expected a whole number, not "x"`,
		`<document><ref/></document>`:                             `doc.xml:1:11: <ref> needs the attribute to`,
		`<document><figure float="lefft"/></document>`:            `doc.xml:1:19: float: expected none, here, auto, top, bottom, left or right, not "lefft" (did you mean "left"?)`,
		`<document><img/></document>`:                             `doc.xml:1:11: the image has no src`,
		`<document><img src="http://example.org/a"/></document>`:  `doc.xml:1:16: image: "http://example.org/a" is a URL`,
		`<document><p>a &#x10FFFD;</p></document>`:                `doc.xml:1:16: no font has the character U+10FFFD`,
		`<document><div height="2000pt">a</div></document>`:       `doc.xml:1:11: this is `,
		`<document><fixed x="0" y="100%">a</fixed></document>`:    `doc.xml:1:33: the text "a" runs off the paper`,
		`<document><header pages="odd">a</header></document>`:     `doc.xml:1:19: pages: expected all, first, opening, blank, recto or verso, not "odd"`,
		`<document><footer><p size="x">a</p></footer></document>`: `doc.xml:1:22: size: "x" is not a length`,
	} {
		_, err := trySetting(t, "", xml, typeset.Job{})
		assertBegins(t, want, brief(t, err))
	}
}

func TestWarningsLeaveTheTextPrinted(t *testing.T) {
	for body, want := range map[string]string{
		`<emm>text</emm>`:                      `doc.xml:1:11: warning: unknown element <emm>; its text is printed as it is (did you mean "em"?)`,
		`<li>text</li>`:                        `doc.xml:1:11: warning: <li> does not belong in <document>`,
		`<p wibble="1">text</p>`:               `doc.xml:1:14: warning: <p> has no attribute "wibble"; it is ignored`,
		`<br>text</br>`:                        `doc.xml:1:11: warning: <br> should be empty`,
		`text <ref to="x"/>`:                   `doc.xml:1:16: warning: nothing in the document has the id "x"`,
		`<p id="x">text <ref to="x"/></p>`:     `doc.xml:1:26: warning: "x" has no name to refer to`,
		`<p id="x">text</p><p id="x">b</p>`:    `doc.xml:1:29: warning: the id "x" is used twice`,
		`text<indexterm/>`:                     `doc.xml:1:15: warning: <indexterm> has no term`,
		`<p xmlns:a="urn:a" a:b:c="">text</p>`: `doc.xml:1:30: warning: `,
	} {
		xml := "<document>" + body + "</document>"
		r, err := trySetting(t, "", xml, typeset.Job{})
		require.NoError(t, err)
		assert.Contains(t, r.page(0), "text")
		require.NotEmpty(t, r.warnings, body)
		assertBegins(t, want, brief(t, r.warnings))

		_, err = trySetting(t, "", xml, typeset.Job{Strict: true})
		assert.Equal(t, strings.Replace(brief(t, r.warnings), "warning: ", "", 1), brief(t, err))
	}
}

func TestErrorsInLayouts(t *testing.T) {
	for layout, want := range map[string]string{
		`rule("b") { => (1 };`:                                                `layout.klt:1:19: expected ")"`,
		`rule("b") { => paragraf() };`:                                        `layout.klt:1:16: Symbol(paragraf) is not found (did you mean "paragraph"?)`,
		`page = 1;`:                                                           `layout.klt:1:1: page is built in, and cannot be assigned to`,
		`using kitty.articl;`:                                                 `layout.klt:1:1: cannot use kitty.articl: there is no built-in style "articl"; did you mean "article"?`,
		`using nowhere;`:                                                      `layout.klt:1:1: cannot use nowhere: nowhere.klt is outside the folders that may be read`,
		`rule("b[") { => 1 };`:                                                `layout.klt:1:1: expected a name, a path or a value, found the end, at character 3 of the XPath "b["`,
		`rule("b");`:                                                          `layout.klt:1:1: rule: the function is missing`,
		`style("b", { colr: "red" });`:                                        `layout.klt:1:1: unknown property "colr" (did you mean "color"?)`,
		`style("b", { fontSize: 9 });`:                                        `layout.klt:1:1: unknown property "fontSize" (did you mean "size"?)`,
		`for (var a of []) {}`:                                                `layout.klt:1:12: there is no for … of (write for (var item in items))`,
		`style("b", { size: "3 mmm" });`:                                      `layout.klt:1:1: size: the length "3 mmm" needs one of the units`,
		`style("b", { leading: 1.4 });`:                                       `layout.klt:1:1: leading: a plain number is in points, and 1.4 is too few`,
		`page({ margins: 1 });`:                                               `layout.klt:1:1: unknown property "margins" (did you mean "margin"?)`,
		`rule("b") { &(n) => n };`:                                            `layout.klt:1:11: in what this function returned: an XML node is not content [doc.xml:2:2: while processing <b>]`,
		`rule("b") { => box("a", { size: 1 }) };`:                             `layout.klt:1:16: an object is not content [layout.klt:1:16: in the rule "b"] [doc.xml:2:2: while processing <b>]`,
		`rule("b") { => apply("c") };`:                                        `layout.klt:1:16: apply needs XML nodes, not a string`,
		`rule("b") { &(n) => n.xpath("c[") };`:                                `layout.klt:1:23: XmlException: expected a name, a path or a value`,
		`rule("b") { &(n) => apply(n) };`:                                     `layout.klt:1:21: rules are nested more deeply than the limit of 8000`,
		`rule("b") { => rule("c") { => 1 } };`:                                `layout.klt:1:16: rules and styles cannot be declared once they are being applied`,
		`rule("b") { &(n) n.setAttribute("x", "y"); };`:                       `layout.klt:1:20: XmlException: this document is read-only`,
		`rule("b") { &(n) => error("no price", n) };`:                         `doc.xml:2:2: no price`,
		`rule("b") { &(n) => box({ width: n.attr("w") }) };`:                  `doc.xml:2:5: w: "wide" is not a length`,
		`var a = []; a.push(a); rule("b") { => a };`:                          `layout.klt:1:34: in what this function returned: arrays are nested more deeply`,
		`page({ footer: &(p) => p.numbr });`:                                  `layout.klt:1:26: MethodMissingException: a Page has no field "numbr" (did you mean "number"?)`,
		"function half(n) {\n  return 1 / n;\n}\nrule(\"b\") { => half(0) };": `layout.klt:2:12: DivideByZeroException: Divide by zero [layout.klt:2:12: in half] [layout.klt:4:16: in the rule "b"] [doc.xml:2:2: while processing <b>]`,
		`var kept; rule("b") { => [contextual { kept = _1; }, contextual { => kept.count("c") }] };`: `layout.klt:1:75: a context can be used only while the function that was given it runs`,
	} {
		_, err := trySetting(t, layout, "<a>\n <b w='wide'/></a>", typeset.Job{})
		assertBegins(t, want, brief(t, err))
	}
}

func TestARuleThatForgetsToReturnIsAWarning(t *testing.T) {
	for layout, isForgotten := range map[string]bool{
		`rule("b") { paragraph(apply()); };`:                  true,
		`rule("b") { &(n) var all = apply(); ["a", all]; };`:  true,
		`rule("b") { apply(); return null; };`:                false,
		`var kept = []; rule("b") { kept.push(apply()); };`:   false,
		`rule("b") { metadata({ title: "B" }); };`:            false,
		`rule("b") { &(n) function row(a) {} row(n.text); };`: false,
	} {
		_, err := trySetting(t, layout, "<a>text<b>more</b></a>", typeset.Job{Strict: true})
		if isForgotten {
			assert.Contains(t, brief(t, err), "layout.klt:1:1: this rule ends by making content that it does not return")
		} else {
			assert.NoError(t, err, layout)
		}
	}
}

func TestAnotherFunctionsParameterIsNotTakenForALateDeclaration(t *testing.T) {
	_, err := typeset.CompileString("layout.klt", `rule("a") { => node }; rule("b") { &(node) => null };`, bundledFonts)
	assert.NotContains(t, brief(t, err), "further down")
}

func TestADraftShowsWhatIsMissing(t *testing.T) {
	r, err := trySetting(t, "", `<document><p>a <img src="https://example.org/gone.png"/> &#x10FFFD; b</p></document>`, typeset.Job{Draft: true})
	require.NoError(t, err)
	assert.Len(t, r.warnings, 2)
	assert.Contains(t, r.page(0), "a gone.png")
}

func TestLimits(t *testing.T) {
	limits := typeset.Limits{Time: 100 * time.Millisecond, Memory: 4 << 20, Depth: 200, Pages: 20}
	for layout, want := range map[string]string{
		`while (true) {}`: "time limit",
		`rule("a") { try { while (true) {} } catch (e) { return "caught"; } };`:                  "time limit",
		`page({ footer: &(p) => { while (true) {} } });`:                                         "time limit",
		`var all = []; while (true) all.push("x" * 100000);`:                                     "limit of 4 MB",
		`rule("a") { var c = box("x"); for (var i = 0; i < 60; ++i) c = box(c, c); return c; };`: "limit of 4 MB",
		`function f(n) { return f(n + 1) + 1; } f(0);`:                                           "200",
		`rule("a") { => (1..50).toArray().map { => ["x", pageBreak()] } };`:                      "more than 20 pages",
	} {
		options := typeset.Options{NoSystemFonts: true, Limits: limits}
		if want != "time limit" {
			options.Limits.Time = time.Minute
		}
		template, err := typeset.CompileString("layout.klt", layout, options)
		require.NoError(t, err)
		_, err = template.Render(t.Context(), io.Discard, typeset.Job{XML: []byte("<a/>")})
		require.ErrorContains(t, err, want, layout)
		assert.Regexp(t, `^(layout.klt|document.xml):1:\d+: `, err.Error())
		assert.Equal(t, want == "time limit", errors.Is(err, script.ErrTimeLimit))
	}
}

func TestCancelling(t *testing.T) {
	template, err := typeset.CompileString("layout.klt", `System.println("started"); while (true) {}`, bundledFonts)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	_, err = template.Render(ctx, io.Discard, typeset.Job{XML: []byte("<a/>"), Log: onWrite(cancel)})
	require.ErrorIs(t, err, context.Canceled)
}

type onWrite func()

func (f onWrite) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestNothingIsReadOutsideTheRoot(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"outside.png": picture(t), "outside.xml": "<a>secret</a>", "outside.klt": `rule("a") { => "secret" };`,
		"in/inside.png": picture(t), "in/image.klt": `rule("a") { &(n) => image(n.attr("src")) };`,
		"in/asset.klt": `rule("a") { => image(asset("../outside.png")) };`,
		"in/parse.klt": `rule("a") { => XmlDom.parseFile("../outside.xml").text };`,
		"in/load.klt":  `rule("a") { => File.load("../outside.xml") };`,
	})
	documents := []string{
		`<document><img src="../outside.png"/></document>`,
		`<document><img src="` + filepath.Join(folder, "outside.png") + `"/></document>`,
		`<!DOCTYPE document [<!ENTITY e SYSTEM "../outside.xml">]><document>&e;</document>`,
		`<?kitty-layout href="../outside.klt"?><a/>`,
		`<?kitty-layout href="image.klt"?><a src="../outside.png"/>`,
		`<?kitty-layout href="asset.klt"?><a/>`,
		`<?kitty-layout href="parse.klt"?><a/>`,
		`<?kitty-layout href="load.klt"?><a/>`,
	}
	if os.Symlink("../outside.png", filepath.Join(folder, "in/link.png")) == nil {
		documents = append(documents, `<document><img src="link.png"/></document>`)
	}
	path := filepath.Join(folder, "in/doc.xml")
	narrow, err := typeset.ByDocument(bundledFonts)
	require.NoError(t, err)
	wide, err := typeset.ByDocument(typeset.Options{Root: folder, NoSystemFonts: true})
	require.NoError(t, err)
	for _, xml := range documents {
		require.NoError(t, os.WriteFile(path, []byte(xml), 0o666))
		_, err = wide.Render(t.Context(), io.Discard, typeset.Job{Path: path})
		require.NoError(t, err, xml)
		_, err = narrow.Render(t.Context(), io.Discard, typeset.Job{Path: path})
		require.ErrorContains(t, err, "--root "+folder+" would allow it", xml)
	}

	// An image that one document has put in the cache is not thereby open to the next.
	inside := `<document><img src="inside.png"/></document>`
	require.NoError(t, os.WriteFile(path, []byte(inside), 0o666))
	_, err = narrow.Render(t.Context(), io.Discard, typeset.Job{Path: path})
	require.NoError(t, err)
	_, err = narrow.Render(t.Context(), io.Discard, typeset.Job{Path: path, XML: []byte(inside)})
	require.ErrorIs(t, err, fs.ErrPermission)
}

func TestALayoutCannotWriteOrStartAProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, layout := range []string{
		`File.open("made", File.WRITE) { &(f) f.print("x"); };`, `File.mkdir("made");`, `System.exec("mkdir made");`,
		`System.exit(0);`, `new Zip("made");`, `System.getenv("PATH");`,
	} {
		_, err := trySetting(t, layout, "<a/>", typeset.Job{})
		require.Error(t, err, layout)
		assert.NoFileExists(t, "made")
	}
}

// FuzzAttributes tries the readers of lengths, colours, papers and the like, and the built-in styles behind them.
func FuzzAttributes(f *testing.F) {
	for _, seed := range [][3]string{
		{"document", "paper", "6in x 9in"}, {"document", "margin", "1em 10% 0"}, {"p", "border", "1pt #abc"}, {"p", "dropcap", "3"},
		{"figure", "float", "left"}, {"columns", "count", "3"}, {"a", "href", "#x"}, {"ol", "start", "-1"}, {"p", "lang", "de_CH"},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true, Limits: typeset.Limits{Pages: 50}})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, element, attribute, value string) {
		xml := "<" + element + " " + attribute + `="` + value + `">Some words <li>here</li></` + element + ">"
		if element != "document" {
			xml = "<document>" + xml + "</document>"
		}
		_, err := template.Render(t.Context(), io.Discard, typeset.Job{XML: []byte(xml)})
		all, _ := errors.AsType[typeset.Diagnostics](err)
		for _, d := range all {
			require.True(t, d.Pos.IsValid(), d.Render())
		}
	})
}
