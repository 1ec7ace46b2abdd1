//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"
)

// runCompiled runs what kitty compile has made of this test program, with only some variables in its environment.
func runCompiled(t *testing.T, executable, line string, environment ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(t.Context(), executable, strings.Fields(line)...)
	command.Env, command.Stdout, command.Stderr = append([]string{asCommand + "=1"}, environment...), &stdout, &stderr
	err := command.Run()
	if command.ProcessState == nil {
		require.NoError(t, err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func TestACompiledScriptRunsWithoutItsFiles(t *testing.T) {
	workIn(t, map[string]string{
		"src/tally.klt":     "using lib.twice;\nSystem.println(twice(eval('using late; return 3 * seven();')), $$.drop(1).join('|'));\nwhile ($$[1] == 'spin') {}\nreturn 3;",
		"src/lib/twice.klt": "function twice(n) { return 2 * n; }", "src/late.klt": "function seven() { return 7; }",
	})
	made := kitty(t, "compile src/tally.klt -o tally --include src/late.klt --time-limit 300ms", "")
	require.Equal(t, outcome{stdout: "tally is the kitty engine with this script, which it compiles as it runs:\n  src/tally.klt\n  src/lib/twice.klt\n  src/late.klt\n"}, made)
	require.NoError(t, os.RemoveAll("src"))
	assert.Equal(t, outcome{code: 3, stdout: "42--help|build\n"}, runCompiled(t, "./tally", "--help build"))
	assert.Equal(t, outcome{code: 3, stdout: "42help\n"}, runCompiled(t, "./tally", "help"))
	assert.Contains(t, runCompiled(t, "./tally", "spin").stderr, "time")

	// A compiled program can be the base of another, which replaces its script.
	require.NoError(t, os.WriteFile("again.klt", []byte("System.println('again');"), 0o666))
	require.Zero(t, kitty(t, "compile again.klt --base tally", "").code)
	assert.Equal(t, outcome{stdout: "again\n"}, runCompiled(t, "./again", ""))
}

func TestACompiledLayoutSetsTheSamePDFWithoutItsFiles(t *testing.T) {
	const square = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>`
	const note = `<note flag="jp">Call me Ishmael.</note>`
	workIn(t, map[string]string{
		"src/layout/note.klt": `using look;
			rule("note") { &(n) => paragraph(image(asset("../logo.svg")), image(asset("flags/" + n.attr("flag") + ".svg")), param("word"), apply()) };`,
		"src/layout/look.klt": `style("/", { font: "Go" });`, "src/layout/flags/jp.svg": square, "src/logo.svg": square,
		"src/fonts/go.ttf": string(goregular.TTF), ".git/HEAD": "a checkout",
		"note.xml": note, "notes.xml": "<all>" + note + "</all>",
	})
	const flags = " --font-path src/fonts --set word=Ahoy --pdf a-2b --strict"
	want := kitty(t, "build note.xml --layout src/layout/note.klt -o -"+flags, "")
	require.Empty(t, want.stderr)
	require.Empty(t, kitty(t, "compile src/layout/note.klt -o note"+flags, "").stderr)
	require.NoError(t, os.RemoveAll("src"))

	home, temporary := t.TempDir(), t.TempDir()
	assert.Equal(t, want, runCompiled(t, "./note", "note.xml -o -", "HOME="+home))
	assert.Equal(t, want, runCompiled(t, "./note", "note.xml -o -", "TMPDIR="+temporary), "without a cache")
	left, _ := os.ReadDir(temporary)
	assert.Empty(t, left)
	assert.NotEqual(t, want.stdout, runCompiled(t, "./note", "note.xml -o - --set word=Avast", "HOME="+home).stdout)

	unpacked, _ := filepath.Glob(filepath.Join(home, "*/kitty/compiled/*/layout/logo.svg"))
	for _, path := range unpacked {
		require.NoError(t, os.Remove(path))
	}
	assert.Equal(t, outcome{}, runCompiled(t, "./note", "batch notes.xml --each /all/note -q -o {@flag}.pdf", "HOME="+home), "after the cache is tidied")
	assert.Equal(t, want.stdout, contentOf(t, "jp.pdf"))
}

func TestCompileRefuses(t *testing.T) {
	workIn(t, map[string]string{
		"script.klt": "System.println(1);", "bare": "System.println(1);", "broken.klt": "File.opn(nothing);",
		"misspelt.klt": `rule("a") { => paragraph(aply()) };`, "lost.klt": `rule("a") { => image(asset("lost.png")) };`,
	})
	for line, want := range map[string]string{
		"missing.klt":                  "missing.klt",
		"broken.klt":                   "broken.klt:1:10: Symbol(nothing) is not found",
		"misspelt.klt":                 `did you mean "apply"?`,
		"lost.klt --strict":            "lost.klt:1:22: warning: this asset is not in the executable",
		"script.klt --strict":          "--strict is for layouts",
		"script.klt --include nothing": "nothing",
		"script.klt --base bare":       "bare is not a kitty",
		"bare":                         "it is one of the inputs",
	} {
		got := kitty(t, "compile "+line, "")
		assert.NotZero(t, got.code, line)
		assert.Contains(t, got.stderr, want, line)
	}
	left, _ := os.ReadDir(".")
	assert.Len(t, left, 5)
}

func TestACompiledTemplateSetsTheSamePDFWithoutItsFiles(t *testing.T) {
	const square = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>`
	for _, layout := range []string{"src/card.html", "src/card.klt"} {
		workIn(t, map[string]string{
			"src/card.html": `<link rel=stylesheet href=a.css><style>b { background: url(b.svg) }</style><p>It's {name}
				<img src=c.svg><img src="{asset('flags/', flag, '.svg')}"><b style="border-image: url(d.svg)">x</b>`,
			"src/card.klt": `using kitty.template; template("card.html");`,
			"src/a.css":    "p { background: url(a.svg) }",
			"src/a.svg":    square, "src/b.svg": square, "src/c.svg": square, "src/d.svg": square,
			"src/flags/jp.svg": square, "one.json": `{"name": "Ada", "flag": "jp"}`,
		})
		want := kitty(t, "build one.json -o - --layout "+layout, "")
		require.Empty(t, want.stderr)
		require.Empty(t, kitty(t, "compile -o card "+layout, "").stderr)
		require.NoError(t, os.RemoveAll("src"))
		got := runCompiled(t, "./card", "one.json -o -")
		require.Empty(t, got.stderr)
		assert.Equal(t, want, got)
	}
}
