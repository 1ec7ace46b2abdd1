package highlight

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight/grammar"
)

func never() error { return nil }

// marked writes each token that is more than text, a name, an operator or punctuation as ‹kind text›.
func marked(t *testing.T, language, code string) string {
	t.Helper()
	kinds, err := Find(language).Classify(code, never)
	require.NoError(t, err)
	var out strings.Builder
	for start, end := 0, 0; start < len(code); start = end {
		for end < len(code) && kinds[end] == kinds[start] {
			end++
		}
		if kind := Kinds()[kinds[start]]; slices.Contains([]string{"text", "name", "name.other", "operator", "punctuation"}, kind) {
			out.WriteString(code[start:end])
		} else {
			fmt.Fprintf(&out, "‹%s %s›", kind, code[start:end])
		}
	}
	return out.String()
}

func TestTokens(t *testing.T) {
	for _, c := range []struct{ language, code, want string }{
		{"py", `é = "鯨" # c`, `é = ‹string.double "鯨"› ‹comment.single # c›`},
		{"golang", "if s == `a` {", "‹keyword if› s == ‹string `a`› {"},
		{"php", `<b><?php echo 1 ?>`, `<‹name.tag b›>‹comment.preproc <?php› ‹keyword echo› ‹number.integer 1› ‹comment.preproc ?>›`},
		{"md", "```c\nint\n```", "‹string ```c\n›‹keyword.type int›\n‹string ```›"},
		{"elisp", "(car x)", "(‹name.function car› ‹name.variable x›)"},
		{"kilite", `a / b / c`, `a / b / c`},
		{"kilite", `return /a[/]/i % 2;`, `‹keyword return› ‹string.regex /a[/]/i› % ‹number 2›;`},
		{"kilite", `"a%{ {}.b }\n" # c`, `‹string "a›‹string.interpol %{› {}.b ‹string.interpol }›‹string.escape \n›‹string "› ‹comment.single # c›`},
		{"klt", `x = %(a(b)"); f(_1)`, `x = ‹string.other %(a(b)")›; ‹name.function f›(‹name.builtin.pseudo _1›)`},
		{"kinx", "class A { public new() {} }", "‹keyword.declaration class› ‹name.class A› { ‹keyword.declaration public› ‹name.function new›() {} }"},
	} {
		assert.Equal(t, c.want, marked(t, c.language, c.code))
	}
}

func TestEveryLanguageAndThemeLoads(t *testing.T) {
	const code = "#include <a>\n(f 'x \"s\\n\" 1.5) { a[b] = /* c */ <d e='f'> } -- é\xff\n"
	for name := range LanguageNames() {
		require.NotNil(t, Find(name), name)
	}
	for name, load := range everything().languages {
		kinds, err := load().Classify(code, never)
		require.NoError(t, err, name)
		assert.Len(t, kinds, len(code), name)
	}
	for name := range ThemeNames() {
		assert.Contains(t, FindTheme(name), grammar.Listing, name)
	}
}

func TestRunawayGrammarsStop(t *testing.T) {
	all := [2]uint64{^uint64(0), ^uint64(0)}
	classify := func(rule grammar.Rule, poll func() error) error {
		rule.First = all
		language := everything().newLanguage("test", grammar.Language{States: [][]int{{0}}, Rules: []grammar.Rule{rule}})
		_, err := language.Classify(strings.Repeat("a", 80), poll)
		return err
	}
	require.NoError(t, classify(grammar.Rule{Pattern: `\G`, Moves: []int{grammar.Again}}, never))
	require.NoError(t, classify(grammar.Rule{Pattern: `\Ga`, Action: grammar.Action{State: new(0)}}, never))
	require.ErrorIs(t, classify(grammar.Rule{Pattern: `\G(a|aa)+(?=b)`}, never), ErrTooSlow)
	require.ErrorIs(t, classify(grammar.Rule{Pattern: `\Ga`}, func() error { return context.Canceled }), context.Canceled)
}

func FuzzClassify(f *testing.F) {
	for _, language := range []string{"kilite", "php", "markdown", "svelte", "ruby", "lisp"} {
		f.Add(language, "a = \"%{b}\" /c/ <?php <d> ```e\n")
	}
	f.Fuzz(func(t *testing.T, name, code string) {
		if language := Find(name); language != nil {
			if kinds, err := language.Classify(code, never); err == nil {
				assert.Len(t, kinds, len(code))
			}
		}
	})
}

func BenchmarkPython(b *testing.B) {
	code := strings.Repeat("def f(xs):\n    for x in xs:\n        if x.size > 255:  # Large\n            print(\"Too large\", 0.207)\n", 100)
	b.SetBytes(int64(len(code)))
	for b.Loop() {
		_, _ = Find("python").Classify(code, never)
	}
}
