package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

const plainDocument = `<document><p>Call me Ishmael.</p></document>`

type outcome struct {
	code           int
	stdout, stderr string
}

// kitty runs a command line, whose words are separated by spaces.
func kitty(t *testing.T, line, stdin string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := execute(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// workIn makes a working directory from names and contents.
func workIn(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestBuildWritesTheSamePDFWhereverItIsAsked(t *testing.T) {
	workIn(t, map[string]string{"a.xml": plainDocument, "sub/b.v2.XML": plainDocument})
	require.Equal(t, outcome{}, kitty(t, "build a.xml", ""))
	pdf := contentOf(t, "a.pdf")
	require.True(t, strings.HasPrefix(pdf, "%PDF-"))
	for line, paths := range map[string][]string{
		"build sub/b.v2.XML":               {"sub/b.v2.pdf"},
		"build a.xml -o new/c.pdf":         {"new/c.pdf"},
		"build a.xml -o sub":               {"sub/a.pdf"},
		"build a.xml sub/b.v2.XML -o out/": {"out/a.pdf", "out/b.v2.pdf"},
		"build - -o d.pdf":                 {"d.pdf"},
	} {
		require.Equal(t, outcome{}, kitty(t, line, plainDocument), line)
		for _, path := range paths {
			assert.Equal(t, pdf, contentOf(t, path), line)
		}
	}
	assert.Equal(t, outcome{stdout: pdf}, kitty(t, "build a.xml -o -", ""))
}

func TestAFaultInTheCommandLineExitsWith2(t *testing.T) {
	workIn(t, map[string]string{"a.xml": plainDocument, "sub/a.xml": plainDocument})
	for line, want := range map[string]string{
		"biuld a.xml":                   "Did you mean this?",
		"build":                         "name a document",
		"build a.xml --nonsense":        "unknown flag: --nonsense",
		"build a.xml --set size":        `--set needs key=value, not "size"`,
		"build a.xml --strict --draft":  "strict",
		"build a.xml --engine fast":     "auto, native or interp",
		"build a.xml --page-limit 0":    "a limit must be above zero",
		"build -":                       "needs -o FILE",
		"build a.xml -o ./a.xml":        "would overwrite the document a.xml",
		"build a.xml sub/a.xml -o x":    "-o must be a folder",
		"build a.xml sub/a.xml -o out/": "would overwrite the PDF of a.xml",
	} {
		got := kitty(t, line, "")
		assert.Equal(t, 2, got.code, line)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout)
		assert.NoFileExists(t, "a.pdf")
	}
}

func TestAFaultInTheInputExitsWith1AndLeavesTheOldPDF(t *testing.T) {
	workIn(t, map[string]string{
		"good.xml": plainDocument, "malformed.xml": "<document>\n  <p>a & b</p>\n</document>", "old.pdf": "old",
		"font.xml": `<document font="No Such Face"/>`, "image.xml": `<document><img src="gone.png"/></document>`,
		"doubtful.xml": `<document><emm>a</emm></document>`, "sub/up.xml": `<?kitty-layout href="../loop.klt"?><a/>`,
		"loop.klt": "while (true) {}", "greedy.klt": `var all = []; while (true) all.push([1]);`,
		"long.xml": `<document>a<pagebreak/>b</document>`,
	})
	for arguments, want := range map[string]string{
		"missing.xml":                                   "kitty: cannot read missing.xml",
		"malformed.xml":                                 "malformed.xml:2:",
		"font.xml --no-system-fonts":                    `font.xml:1:11: no font family is named "No Such Face"`,
		"image.xml":                                     "image.xml:1:16: image: cannot read gone.png",
		"doubtful.xml --strict":                         "doubtful.xml:1:11: unknown element <emm>",
		"good.xml --layout gone.klt":                    "kitty: cannot read gone.klt",
		"good.xml --set size=big":                       `kitty: --set size: "big" is not a length`,
		"good.xml --set paper=big":                      "kitty: --set paper: expected a name",
		"good.xml --set style=big":                      `kitty: there is no built-in style "big"`,
		"good.xml --font-path gone":                     "kitty: there is no folder gone",
		"sub/up.xml --root sub":                         "sub/up.xml:1:1: layout: loop.klt is outside the folders that may be read",
		"long.xml --page-limit 1":                       "long.xml:1:",
		"good.xml --layout loop.klt --time-limit 50ms":  "loop.klt:1:",
		"good.xml --layout greedy.klt --memory-limit 2": "greedy.klt:1:",
	} {
		got := kitty(t, "build -o old.pdf "+arguments, "")
		assert.Equal(t, 1, got.code, arguments)
		assert.True(t, strings.HasPrefix(got.stderr, want), "%s: %s", arguments, got.stderr)
		assert.Equal(t, "old", contentOf(t, "old.pdf"))
	}
}

func TestAScriptsErrorShowsItsStackAndTheElement(t *testing.T) {
	workIn(t, map[string]string{
		"order.xml": "<order>\n  <line count=\"0\"/>\n</order>",
		"order.klt": "function share(count) {\n    return 12 / count;\n}\n" + `rule("line") { &(n) => share(n.xpath("number(@count)")) };`,
	})
	assert.Equal(t, outcome{code: 1, stderr: `order.klt:2:15: DivideByZeroException: Divide by zero
        return 12 / count;
                  ^
  order.klt:2:15: in share
  order.klt:4:24: in the rule "line"
  order.xml:2:3: while processing <line>
`}, kitty(t, "build order.xml --layout order.klt", ""))
}

func TestWarningsAndDraftsStillGiveAPDF(t *testing.T) {
	workIn(t, map[string]string{
		"a.xml": `<document><emm>a</emm></document>`,
		"b.xml": "<document>" + strings.Repeat(`<p><img src="gone.png"/></p>`, mostDiagnostics+3) + "</document>",
	})
	assert.Equal(t, outcome{stderr: `a.xml:1:11: warning: unknown element <emm>; its text is printed as it is
    <document><emm>a</emm></document>
              ^
  fix: did you mean "em"?
`}, kitty(t, "build a.xml", ""))
	assert.FileExists(t, "a.pdf")

	got := kitty(t, "build b.xml --draft", "")
	assert.Zero(t, got.code)
	assert.Equal(t, mostDiagnostics, strings.Count(got.stderr, "warning: image: cannot read gone.png"))
	assert.True(t, strings.HasSuffix(got.stderr, "kitty: and 3 more\n"))
	assert.FileExists(t, "b.pdf")
}

func TestOneBadDocumentDoesNotStopTheOthers(t *testing.T) {
	workIn(t, map[string]string{"a.xml": "<document>", "b.xml": plainDocument})
	assert.Equal(t, 1, kitty(t, "build a.xml b.xml", "").code)
	assert.NoFileExists(t, "a.pdf")
	assert.FileExists(t, "b.pdf")
}

func TestTheLayoutFlagBeatsTheInstructionAndPrintsToStderr(t *testing.T) {
	workIn(t, map[string]string{
		"sub/a.xml":   `<?kitty-layout href="own.klt"?><a/>`,
		"sub/own.klt": `System.print("own ", param("x"));`, "other.klt": `System.print("other");`,
	})
	got := kitty(t, "build sub/a.xml --set x=a=b,c -o -", "")
	assert.Equal(t, "own a=b,c", got.stderr)
	assert.True(t, strings.HasPrefix(got.stdout, "%PDF-"))
	assert.Equal(t, outcome{stderr: "other"}, kitty(t, "build sub/a.xml --layout other.klt", ""))
}

func TestStatsNameTheRulesThatRunAsNativeCode(t *testing.T) {
	paragraphs := strings.Repeat(`<p><a href="https://example.org">Text</a></p>`, 300)
	workIn(t, map[string]string{"a.xml": "<document>" + paragraphs + "</document>"})
	got := kitty(t, "build a.xml --stats", "")
	assert.Regexp(t, `^a.xml: \d+ pages\n  parse .* ms\n`, got.stderr)
	if script.NativeUnavailable() == nil {
		assert.Regexp(t, `native +rule "a\[@href\]" +kitty:base/text.klt:\d+:\d+ +\d+ bytes`, got.stderr)
	}
	assert.Contains(t, kitty(t, "build a.xml --stats --engine interp", "").stderr, "functions compiled to native code: 0\n")
}

func TestVersionNamesTheEngine(t *testing.T) {
	assert.Regexp(t, `^kitty .*\nengine: (native|interpreter) \(`, kitty(t, "version", "").stdout)
}

func TestJoinMakesOnePDFNamedAfterTheFirstFile(t *testing.T) {
	workIn(t, map[string]string{"a.md": "# Caf\xE9\n\n[On](b.md)", "b.md": "# Two"})
	got := kitty(t, "build --join a.md b.md --strict --encoding windows-1252", "")
	assert.Zero(t, got.code, got.stderr)
	assert.FileExists(t, "a.pdf")
	assert.NoFileExists(t, "b.pdf")

	got = kitty(t, "build --join a.md b.md --encoding windows-1252 -o b.md", "")
	assert.Contains(t, got.stderr, "it is one of the inputs")
	assert.Contains(t, kitty(t, "build a.md", "").stderr, "--encoding")
}
