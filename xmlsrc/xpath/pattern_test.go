package xpath_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

func patterns(t testing.TB, source string) []*xpath.Pattern {
	t.Helper()
	alternatives, err := xpath.CompilePattern(source, options)
	require.NoError(t, err)
	return alternatives
}

func matching(t testing.TB, source string, root *xmlsrc.Node, env *xpath.Env) []*xmlsrc.Node {
	t.Helper()
	alternatives := patterns(t, source)
	return slices.DeleteFunc(everyNode(root), func(n *xmlsrc.Node) bool {
		return !slices.ContainsFunc(alternatives, func(p *xpath.Pattern) bool {
			matched, err := p.Match(n, env)
			require.NoError(t, err)
			return matched
		})
	})
}

func TestPatterns(t *testing.T) {
	root := parse(t, book)
	for source, want := range map[string]string{
		"/":                   "OneabcTwode6",
		"sec/sec/p | em":      "em:c p:e",
		"/book/sec/p[last()]": "p:bc p:d",
		"/sec":                "",
		"sec//sec//text()":    "e",
		"x:* | @x:*":          "m:n:9 m:div:6",
		"@key":                "key:s1 key:s2",
		"id('s2')/p":          "p:d",
		"id('s2')//p[1]":      "p:d p:e",
		"p[2]/node()":         "b em:c",

		"p[preceding-sibling::*[1][self::title]]": "p:a p:d",
	} {
		assert.Equal(t, want, describe(matching(t, source, root, nil)), source)
	}
}

func TestPatternsMatchWhatTheirPathsSelect(t *testing.T) {
	for seed := range 400 {
		g := newGenerator(seed)
		root, source := parse(t, g.document()), g.pick("", "", "/r/", "//")
		for range g.IntN(3) {
			source += g.pick("a", "b", "*") + g.predicates(1) + g.pick("/", "//")
		}
		source += g.pick("a", "d", "*", "node()", "text()", "@n", "@*") + g.predicates(1)
		path := source
		if !strings.HasPrefix(path, "/") {
			path = "//" + path
		}
		want, err := compile(t, path, options).Select(root, nil)
		require.NoError(t, err)
		require.True(t, slices.Equal(want, matching(t, source, root, &xpath.Env{})), source)
	}
}

func TestRememberedPositionsFollowEdits(t *testing.T) {
	root, env := parse(t, "<r>"+strings.Repeat("<p/>", 100)+"</r>"), &xpath.Env{}
	even, rows := patterns(t, "p[position() mod 2 = 0]")[0], root.FirstChild()
	for _, want := range []bool{true, false, true} {
		matched, err := even.Match(rows.LastChild(), env)
		require.NoError(t, err)
		assert.Equal(t, want, matched)
		rows.FirstChild().Remove()
	}
}

func TestSpecificityRises(t *testing.T) {
	rising := patterns(t, "node() | * | x:* | p | sec/* | */p | sec/p | *[@a] | p[@a] | a/b/p | a/p[1] | p[@a][@b] | /a/b/p")
	for i := 1; i < len(rising); i++ {
		assert.Less(t, rising[i-1].Specificity(), rising[i].Specificity(), rising[i].String())
	}
	same := patterns(t, "p | //p")
	assert.Equal(t, same[0].Specificity(), same[1].Specificity())
}

func TestPatternsSayWhatTheyCanMatch(t *testing.T) {
	var got []string
	for _, p := range patterns(t, "a/x:b[c] | @id | * | text() | / | node()") {
		var kinds []xmlsrc.Kind
		for kind := range xmlsrc.NamespaceNode + 1 {
			if p.MatchesKind(kind) {
				kinds = append(kinds, kind)
			}
		}
		got = append(got, fmt.Sprintf("%s %q %v", p, p.LocalName(), kinds))
	}
	assert.Equal(t, []string{
		`a/x:b[c] "b" [element]`, `@id "id" [attribute]`, `* "" [element]`, `text() "" [text]`, `/ "" [root]`,
		`node() "" [element text comment processing-instruction]`,
	}, got)
}

func TestWhatIsNoPattern(t *testing.T) {
	for source, want := range map[string]string{
		"a/..": "only to children", "ancestor::a": "only to children", "count(a)": "must be a path",
		"a = 1": "the end of the pattern", "title + p": "the end of the pattern", "a|": "found the end",
	} {
		_, err := xpath.CompilePattern(source, options)
		require.ErrorContains(t, err, want, source)
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, count := range []int{100, 100_000} {
		rows := parse(b, "<r><title/>"+strings.Repeat(`<p n="1"/>`, count)+"</r>").FirstChild()
		for _, source := range []string{
			"p", "r/p", "p[@n='1']", "p[1]", "p[last()]", "p[position() mod 2 = 0]", "p[preceding-sibling::*[1][self::title]]",
		} {
			pattern, env, n := patterns(b, source)[0], &xpath.Env{}, rows.FirstChild()
			b.Run(fmt.Sprint(count, " ", source), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if n = n.NextSibling(); n == nil {
						n = rows.FirstChild()
					}
					if _, err := pattern.Match(n, env); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
