package xpath_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

const book = `<!DOCTYPE book [<!ATTLIST sec key ID #IMPLIED>]><book xmlns:m="math" xml:lang="en-GB"><?pi data?>` +
	`<sec key="s1"><title>One</title><p n="1">a</p><p n="2">b<em>c</em></p><!--note--></sec>` +
	`<sec key="s2" xml:lang="ja"><title>Two</title><p n="3" m:n="9">d</p><sec><p n="4">e</p></sec><m:div>6</m:div></sec></book>`

var options = xpath.Options{Namespaces: map[string]string{"x": "math"}}

func parse(t testing.TB, text string) *xmlsrc.Node {
	t.Helper()
	doc, err := xmlsrc.ParseString("d.xml", text, xmlsrc.Options{})
	require.NoError(t, err)
	return doc.Root()
}

// edited returns the same tree in the state that edits leave, where order and searches take other routes.
func edited(t testing.TB, text string) *xmlsrc.Node {
	t.Helper()
	root := parse(t, text)
	require.NoError(t, root.AppendChild(root.LastChild()))
	return root
}

func compile(t testing.TB, source string, options xpath.Options) *xpath.Expr {
	t.Helper()
	e, err := xpath.Compile(source, options)
	require.NoError(t, err)
	return e
}

func describe(nodes []*xmlsrc.Node) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		parts[i] = strings.TrimPrefix(n.Name()+":"+n.Text(), ":")
	}
	return strings.Join(parts, " ")
}

func show(t testing.TB, e *xpath.Expr, n *xmlsrc.Node, env *xpath.Env) string {
	t.Helper()
	v, err := e.Eval(n, env)
	require.NoError(t, err)
	if v.Type() == xpath.NodeSetType {
		return describe(v.Nodes())
	}
	return v.String()
}

var results = [][2]string{
	{"/", "OneabcTwode6"},
	{"//p[1]", "p:a p:d p:e"},
	{"(//p)[last()]", "p:e"},
	{"//sec/p[last()]/@n", "n:2 n:3 n:4"},
	{"//p[@n > 1][position() < 2]", "p:bc p:d p:e"},
	{"//em/ancestor::*[2]/@key", "key:s1"},
	{"//em/preceding::*", "title:One p:a"},
	{"//em/following::node()[1]", "note"},
	{"//p[@n=2]/@n/following::*[1]", "em:c"},
	{"//p/preceding-sibling::*[last()]", "title:One title:Two"},
	{"//title/following-sibling::*[last()]", "p:bc m:div:6"},
	{"//em | //title | //em/..", "title:One p:bc em:c title:Two"},
	{"//@x:* | //x:div", "m:n:9 m:div:6"},
	{"/book/namespace::*", "m:math xml:" + xmlsrc.XMLNamespace},
	{"count(//namespace::m | //sec/namespace::m)", "12"},
	{"//processing-instruction('pi') | //comment()", "pi:data note"},
	{"id('s2 s1 absent')/title", "title:One title:Two"},
	{"//p[lang('EN')]", "p:a p:bc"},
	{"//p[@n = count(current()//title)]", "p:bc"},
	{"concat(name(//x:*), local-name(//x:*), namespace-uri(//x:*), name(/absent))", "m:divdivmath"},
	{"//x:div div 4 * - - 2 mod 2", "1"},
	{"2+3*4-1 = 13 and 1<2 or 1 div 0", "true"},
	{"concat(1 div 0, -1 div 0, 0 div 0, -0, ' ', .5, ' ', 1000000 * 1000000 * 1000000000)", "Infinity-InfinityNaN0 0.5 1000000000000000000000"},
	{"concat(number(' -1. '), number('1e3'), number('+1'), number(''), number('1.2.3'), number(true()))", "-1NaNNaNNaNNaN1"},
	{"concat(round(2.5), round(-2.5), 1 div round(-0.2), round(0.49999999999999994), floor(-1.5), ceiling(1.2))", "3-2-Infinity0-22"},
	{"concat(-5 mod 2, sum(//@n))", "-110"},
	{"concat(substring('é2345', 1.5, 2.6), '|', substring('12345', 0, 3), '|', substring('12345', 0 div 0, 3))", "234|12|"},
	{"concat(substring('12345', -42, 1 div 0), '|', substring('12345', -1 div 0, 1 div 0), '|', substring('鯨の尾', 2))", "12345||の尾"},
	{"concat(substring-before('a/b', '/'), substring-before('a', '/'), substring-after('a/b/c', '/'), substring-after('x', ''))", "ab/cx"},
	{"concat(translate('--aéa--', 'aéa-', 'AEX'), normalize-space(' a \n b\u00A0'), string-length('鯨😀'))", "AEAa b\u00A02"},
	{"starts-with(//title, 'On') and contains(., 'Two') and not(false()) and boolean('0')", "true"},
	{"concat(//@n = 3, //@n != 3, 4 < //@n, //@n > //@n, //@n >= //@x:n, //p = //em/.., //title != //title)", "truetruefalsetruefalsetruetrue"},
	{"concat(/absent = false(), /absent != '', '1.0' = 1, '1.0' = '1', 'a' = true(), //title < 1)", "truefalsetruefalsetruefalse"},
}

func TestResults(t *testing.T) {
	for _, root := range []*xmlsrc.Node{parse(t, book), edited(t, book)} {
		for _, c := range results {
			assert.Equal(t, c[1], show(t, compile(t, c[0], options), root, nil), c[0])
		}
	}
}

func TestErrors(t *testing.T) {
	root := parse(t, book)
	for source, want := range map[string]string{
		"":                  `0: expected a name, a path or a value, found the end; `,
		"a[1":               `3: expected "]", found the end; `,
		"a[@b == 1]":        `6: expected a name, a path or a value, found "="; XPath writes = for equality`,
		"a || b":            `2: expected an operator or the end, found "|"; XPath writes and, or, not(...) and mod`,
		"a b":               `2: expected an operator or the end, found "b"; write a/b for a child, and a//b for a descendant`,
		"'a":                `0: this string is never closed; `,
		"a/descendamt::b":   `2: there is no axis descendamt; did you mean "descendant"?`,
		"normalise-space()": `0: XPath 1.0 has no function normalise-space(); did you mean "normalize-space"?`,
		"a/name()":          `2: name() cannot be a step of a path; put the path inside the call: name(a/b)`,
		"substring('a')":    `0: substring() takes 2 or 3 arguments, not 1; `,
		"count(1)":          `6: expected nodes, found a number; `,
		"//q:a":             `2: the namespace prefix q is not declared; `,
		"1 + $v":            `4: the variable $v has no value; `,
		"1 + 1":             `0: expected nodes, found a number; `,

		strings.Repeat("(", 500):  `200: the expression is nested deeper than the limit of 200; `,
		strings.Repeat("a/", 1e5): `0: the expression is longer than the limit of 100000 bytes; `,
	} {
		e, err := xpath.Compile(source, xpath.Options{})
		if err == nil {
			_, err = e.Select(root, nil)
		}
		var fault *xpath.Error
		require.ErrorAs(t, err, &fault)
		assert.Equal(t, want, fmt.Sprintf("%d: %s; %s", fault.Offset, fault.Message, fault.Hint))
	}
	_, err := xpath.Compile("鯨[", options)
	require.EqualError(t, err, `expected a name, a path or a value, found the end, at character 3 of the XPath "鯨["`)
}

func TestVariablesAndExtensions(t *testing.T) {
	root, errRefused := parse(t, book), errors.New("refused")
	sections := root.LastChild()
	variables := map[string]xpath.Value{
		"two": xpath.Number(2), "text": xpath.String("2"), "secs": xpath.NodeSet(sections.LastChild(), sections.LastChild().PreviousSibling()),
	}
	env := &xpath.Env{Variables: func(name string) (xpath.Value, bool) { v, ok := variables[name]; return v, ok }}
	extended := xpath.Options{Functions: map[string]xpath.Function{
		"my:upper": func(_ context.Context, n *xmlsrc.Node, args []xpath.Value) (xpath.Value, error) {
			if len(args) == 0 {
				return xpath.Value{}, errRefused
			}
			return xpath.String(n.Name() + strings.ToUpper(args[0].String())), nil
		},
	}}
	for source, want := range map[string]string{
		"//p[$two]": "p:bc", "count(//p[$text])": "4", "$secs[1]/title": "title:One", "//p[my:upper(.) = 'pD']": "p:d",
	} {
		assert.Equal(t, want, show(t, compile(t, source, extended), root, env), source)
	}
	_, err := compile(t, "my:upper()", extended).Eval(root, env)
	require.ErrorIs(t, err, errRefused)
}

func TestUnprefixedNames(t *testing.T) {
	root := parse(t, `<a xmlns="d" xmlns:q="e" k="v"><b>1</b><q:b>2</q:b><b xmlns="">3</b></a>`)
	for _, c := range []struct {
		options      xpath.Options
		source, want string
	}{
		{xpath.Options{}, "//b", "b:3"},
		{xpath.Options{DefaultNamespace: "d"}, "a[@k]/b", "b:1"},
		{xpath.Options{AnyNamespace: true}, "a[@k]/b", "b:1 q:b:2 b:3"},
		{xpath.Options{DocumentPrefixes: true}, "//q:b", "q:b:2"},
		{xpath.Options{DocumentPrefixes: true, Namespaces: map[string]string{"q": "d"}}, "//q:b", "b:1"},
	} {
		assert.Equal(t, c.want, show(t, compile(t, c.source, c.options), root, nil))
	}
}

func TestQueriesSeeEdits(t *testing.T) {
	root := parse(t, "<r><h>1</h>"+strings.Repeat("<p/>", 200)+"</r>")
	heading := compile(t, "//p[last()]/preceding-sibling::h[1] | //h[2]", options)
	assert.Equal(t, "h:1", show(t, heading, root, nil))
	added := parse(t, "<h>2</h>").FirstChild()
	require.NoError(t, root.FirstChild().FirstChild().InsertAfter(added))
	assert.Equal(t, "h:2", show(t, heading, root, nil))
}

func TestRunawayExpressionIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	runaway := compile(t, "count(//*"+strings.Repeat("[count(../*", 8)+strings.Repeat(") > 0]", 8)+")", options)
	_, err := runaway.Eval(parse(t, "<a>"+strings.Repeat("<b/>", 100)+"</a>"), &xpath.Env{Context: ctx})
	require.ErrorIs(t, err, context.Canceled)
}

func TestSharedBetweenGoroutines(t *testing.T) {
	root := parse(t, "<r id='r'><h>x</h>"+strings.Repeat("<p/>", 200)+"</r>")
	e := compile(t, "count(//p/preceding-sibling::h[1] | id('r') | /r/namespace::* | /*/namespace::xml)", options)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			v, err := e.Eval(root, nil)
			if assert.NoError(t, err) {
				assert.Equal(t, "3", v.String())
			}
		})
	}
	group.Wait()
}

func FuzzExpression(f *testing.F) {
	for _, c := range results {
		f.Add(c[0])
	}
	plain, changed := parse(f, book), edited(f, book)
	f.Fuzz(func(t *testing.T, source string) {
		// A context that is already done allows a fixed amount of work.
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		env := &xpath.Env{Context: ctx}
		patterns, _ := xpath.CompilePattern(source, options)
		for _, pattern := range patterns {
			for n := range plain.Descendants() {
				if matched, _ := pattern.Match(n, env); matched {
					require.True(t, pattern.MatchesKind(n.Kind()))
				}
			}
		}
		e, err := xpath.Compile(source, options)
		if err != nil {
			require.NotEmpty(t, err.Error())
			return
		}
		x, errX := e.Eval(plain, env)
		y, errY := e.Eval(changed, env)
		if test, err := xpath.Compile("boolean("+source+")", options); err == nil && errX == nil {
			truth, err := test.Eval(plain, env)
			require.True(t, err != nil || truth.Boolean() == x.Boolean())
		}
		if errX == nil && errY == nil {
			require.Equal(t, x.String(), y.String())
			require.Equal(t, describe(x.Nodes()), describe(y.Nodes()))
		}
	})
}

func BenchmarkSiblings(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		root := parse(b, "<r><h/>"+strings.Repeat(`<p n="1"/>`, count)+"<z/></r>")
		for _, source := range []string{
			"//p", "//p[@n='2']", "//p/following-sibling::z[1]", "//p/preceding-sibling::*[1]", "//p[../p[last()]]",
			"//p/following-sibling::p", "//p/preceding::h[1]", "//p[preceding-sibling::p]", "//p | //@n",
		} {
			e := compile(b, source, options)
			b.Run(fmt.Sprint(count, " ", strings.ReplaceAll(source, "/", "∕")), func(b *testing.B) {
				for b.Loop() {
					_, err := e.Select(root, nil)
					require.NoError(b, err)
				}
			})
		}
	}
}
