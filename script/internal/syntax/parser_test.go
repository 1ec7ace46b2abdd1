package syntax_test

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

func parse(text string) (*syntax.File, error) { return syntax.Parse(diag.NewSource("t", text)) }

// outline writes a tree as nested lists, without positions and empty fields.
func outline(v reflect.Value) string {
	switch node := v.Interface().(type) {
	case *syntax.Ident:
		return node.Name
	case *syntax.String:
		return fmt.Sprintf("%q", node.Value)
	case *syntax.Integer:
		return fmt.Sprint(node.Value)
	case *syntax.Binary:
		return fmt.Sprintf("(%s %s %s)", outline(reflect.ValueOf(node.X)), node.Op, outline(reflect.ValueOf(node.Y)))
	case *syntax.ExprStmt:
		return outline(reflect.ValueOf(node.X))
	case *big.Int:
		return node.String()
	case nil:
		return "_"
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return outline(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, outline(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		for field, value := range v.Fields() {
			switch {
			case value.IsZero() || field.Type == reflect.TypeFor[syntax.At]() || field.Name == "Ordinal":
			case value.Kind() == reflect.Bool:
				parts = append(parts, field.Name)
			default:
				parts = append(parts, outline(value))
			}
		}
		return v.Type().Name() + "(" + strings.Join(parts, " ") + ")"
	}
	return fmt.Sprint(v.Interface())
}

var trees = [][2]string{
	{`a + b * c ** d ** e;`, `(a + (b * (c ** (d ** e))))`},
	{`a ?? b || c && d | e ^ f & g == h < i << j;`, `(a ?? (b || (c && (d | (e ^ (f & (g == (h < (i << j)))))))))`},
	{`x |> f +> g |> h; f <| g <| x;`, `((x |> (f +> g)) |> h) (f <| (g <| x))`},
	{`a = b ??= -1;`, `Assign(= a Assign(?? b -1))`},
	{`1..n; 1...; (2..).f; 7.times;`, `Range(1 n) Range(1 Exclusive) Member(Range(2) f) Member(7 times)`},
	{`0xff.abs; 010; 1_000; 0x1.8p1; 2e3;`, `Member(255 abs) 8 1000 Double(3) Double(2000)`},
	{`0x10000000000000000;`, `BigInteger(18446744073709551616)`},
	{`'a%{b + "}"}c' "d";`, `Interpolation(["a" (b + "}") "cd"])`},
	{`"\x41\u00e9\u{1F40B}\ud83d\udc0b\101\0\%{";`, `"Aé🐋🐋A\x00%{"`},
	{"'a\r\nb'; %-(\r\n(\\n\\))\r\n);", `"a\nb" "(\\n))"`},
	{`a / b / c; x =~ /=\/\./; %m<a/>;`, `((a / b) / c) (x =~ Regex("=/\\.")) Regex("a/")`},
	{`/a/ix; <a == 1, b >> 4>;`, `Regex("a" ix) Bytes([(a == 1) (b >> 4)])`},
	{`$pwd / a;`, `(Call($workingDirectory) / a)`},
	{`a %(b); <1, ...x>; <>;`, `(a % b) Bytes([1 Spread(x)]) Bytes()`},
	{`[, a, ^b, ...c] = d;`, `Assign(= Array([_ a Pin(b) Spread(c)]) d)`},
	{`{ x, y: z } = { if: 1, ...o };`, `Assign(= Object([Field("x" x) Field("y" z)]) Object([Field("if" 1) Field(Spread(o))]))`},
	{`f(1) { &(a) => a };`, `Call(f [1 Function([Param(a)] [Return(a)])])`},
	{`new a.B { g(); }.c;`, `Member(Call(Member(a B) [Function([Call(g)])] New) c)`},
	{`&(a: int[], ...b): str => { k: 1 };`, `Function([Param(a Type(int 1)) Param(b Rest)] Type(str) [Return(Object([Field("k" 1)]))])`},
	{`func(a) {}; var func; func(a) {};`, `Function([Param(a)]) Var([Declarator(func)]) Call(func [a Function()])`},
	{`return @x if (.red);`, `If("red" Return(Member(this x)))`},
	{`{ out: for (let [a] in b) break out; }`, `Block([Labelled(out ForIn(Declares Array([a]) b Branch(out)))])`},
	{`case a when 1 | ^b if (c) 2 when 3.. { } otherwise 4;`, `Case(a [When([1 Pin(b)] c 2) When([Range(3)] BlockValue())] 4)`},
	{`switch (a) { case 1: when 2: else: }`, `Switch(a Block([CaseLabel(1) CaseLabel(2 Breaks) CaseLabel(Breaks)]))`},
	{`class A(x) : n.B(x) { public <=>(o) {} }`, `Class(A Call(Member(n B) [x]) Function(A [Param(x)] [FunctionDecl(<=> 3 Function(<=> [Param(o)]))]))`},
	{`enum { A = -2, B, }`, `Enum([Enumerator(A -2) Enumerator(B -1)])`},
	{"\uFEFF#!/bin/kitty\rusing? my-styles.2col; 鯨; /* */ __END__ ((", `Using(my-styles.2col Optional) 鯨`},
}

func TestTrees(t *testing.T) {
	for _, test := range trees {
		file, err := parse(test[0])
		require.NoError(t, err, test[0])
		assert.Equal(t, "["+test[1]+"]", outline(reflect.ValueOf(file.Body)))
	}
}

var faults = [][2]string{
	{"var a = ;\nb = (1;\nok();\nc = { d: 1 e: 2 };\n", `t:1:9: expected a value, found ";"
t:2:7: expected ")", found ";"
t:4:12: expected "," or "}", found "e"`},
	{"function f() {\n  a = 1\n  b = 12pt;\n}\n}\n", `t:2:8: the statement has no ; at its end
t:3:7: 12pt is not a valid number
t:5:1: this } closes nothing`},
	{"f()\nif (a) { g(); }", "t:1:4: the statement has no ; at its end"},
	{"a = \"%{ + }\";\nb = '\\d';", "t:1:11: expected a value, found \"}\"\nt:2:6: \\d is not an escape"},
	{"if (a) {\n  b = 'open;\n}", "t:2:7: this string is never closed"},
	{"if (a) {\n  b();\n", "t:1:8: this { is never closed"},
	{"a; /* b", "t:1:4: this comment is never closed"},
	{"a = “b”;", "t:1:5: the character U+201C '“' cannot stand outside a string"},
	{"a = 'caf\xe9';", "t:1:9: the script is not UTF-8 text"},
	{"var class = 1;", "t:1:5: expected a name, found the keyword class"},
	{"a = 0..n - 1;\nb = i + 1..n;\nc = 'is ' + 1..n + (0..n) - 1;", "t:1:10: a range binds more tightly than -\nt:2:7: a range binds more tightly than +"},
	{"a = /b/iq;", "t:1:8: the flags of a regular expression are letters from gimsxy, not iq"},
	{"a === b;\nf = (a) => a;", "t:1:5: there is no === or !==\nt:2:9: this => follows no lambda's parameters"},
	{"function f(a = 1) {}", "t:1:14: a parameter cannot have a default value"},
	{"using a..b;", "t:1:8: a name must follow this dot"},
}

func TestFaults(t *testing.T) {
	for _, test := range faults {
		_, err := parse(test[0])
		require.EqualError(t, err, test[1])
	}
}

func TestIncompleteTextIsToldFromWrongText(t *testing.T) {
	for _, text := range []string{"f(1,", "if (a) {", "a = [", "'abc", "1 +", "/* a", "a = 1", "f { => 1"} {
		_, err := parse(text)
		require.ErrorIs(t, err, syntax.ErrIncomplete, text)
	}
	for _, text := range []string{"f(1,;", "a b", "a = );\nif (a) {"} {
		_, err := parse(text)
		require.Error(t, err)
		require.NotErrorIs(t, err, syntax.ErrIncomplete, text)
	}
}

func TestNestingIsLimited(t *testing.T) {
	for _, opening := range []string{"(", "[", "{", "!", "<", "a=", "a?b:", "2**", "if(a)", `"%{`, "new ", "&()=>", "case a when "} {
		_, err := parse(strings.Repeat(opening+" ", 100_000))
		require.ErrorContains(t, err, "nests more than", opening)
	}
}

func TestFaultsAreLimited(t *testing.T) {
	_, err := parse(strings.Repeat("a = ;\n", 1000))
	var list diag.List
	require.ErrorAs(t, err, &list)
	assert.Len(t, list, syntax.MaxFaults)
}

func FuzzParse(f *testing.F) {
	for _, test := range append(trees, faults...) {
		f.Add(test[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse(text)
		if err == nil {
			require.NotNil(t, file)
			return
		}
		var list diag.List
		require.ErrorAs(t, err, &list)
		for _, fault := range list {
			require.LessOrEqual(t, fault.Pos.Offset, len(text))
		}
	})
}

func BenchmarkParse500Lines(b *testing.B) {
	source := diag.NewSource("t", strings.Repeat(`// A numbered heading.
rule("section/title") { &(n, next)
    var depth = n.xpath("count(ancestor::section)");
    if (depth > 3 || n.attr("numbered") == "no") return paragraph({ weight: "bold" }, next());
    for (var i = 0; i < depth; ++i) {
        counters[i] = (counters[i] ?? 0) + 1;
    }
    return heading({ level: depth, size: "%{sizes[depth]}pt" }, counters.join("."), " ", next());
};

`, 50))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := syntax.Parse(source); err != nil {
			b.Fatal(err)
		}
	}
}
