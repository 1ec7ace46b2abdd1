package native_test

import (
	_ "embed"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

//go:embed testdata/prelude.klt
var prelude string

// rounds is how often a random program calls each of its functions, which is enough to compile them several times.
const rounds = 120

// sort is what a variable mostly holds. Its letter starts the variable's name, and marks a hole in a template.
type sort byte

const (
	number   sort = 'n'
	text     sort = 's'
	array    sort = 'a'
	record   sort = 'o'
	instance sort = 'p'
	closure  sort = 'f'
	anything sort = 'v'
	truth    sort = 'c'
	// A sum of money overloads operators.
	money sort = 'm'
	// wrong is an argument that may well have the wrong type.
	wrong sort = 'w'
	// An integer is only ever a loop's counter, so it is never assigned to.
	integer sort = 'i'
)

var variableSorts = []sort{number, number, number, number, text, array, array, record, instance, closure, anything, money}

// In a template, $x is an expression of sort x and #x a variable of that sort. $k is a round, $B a block,
// $F a call to an earlier function and $N a new name.
var leaves = map[sort][]string{
	number: {
		"#n", "#n", "#n", "#n", "#n", "#i", "#i", "tick", "0", "1", "2", "3", "7", "-5", "64", "1000003", "0.5", "-2.25",
		"(tick < $k ? 3 : 9223372036854775807)", "(tick < $k ? 1 : 0.75)", "(tick == $k ? -9223372036854775807 - 1 : 4)",
		"(tick == $k ? null : 2)", "(tick < $k ? 1.5 : 0.0)", "4294967296",
	},
	integer:  {"#i", "#i", "tick", "0", "1", "2", "(tick < $k ? 1 : -1)", "(tick == $k ? 9 : 0)"},
	text:     {"#s", "#s", `""`, `"a"`, `"ab"`, `"x"`, `"abc"`, `"abcdefghi"`, `"a rather long literal, of 40 bytes or so"`},
	array:    {"#a", "#a", "#a", "[1, 2, 3]", "[0.5, 1.5, 2.5]"},
	record:   {"#o", "#o", "{ x: 1, y: 2 }", "{ y: 0.5, x: 2 }"},
	instance: {"#p", "#p", "new Point(1, 2)"},
	closure:  {"#f", "#f", "small"},
	anything: {"#v", "#v", "#n", "#s", "#a", "#o", "null", "true", "false", "0.0", `""`},
	money:    {"#m", "#m", "new Money(3)"},
	wrong:    {"(tick < $k ? #n : #v)", "(tick < $k ? #s : #v)", "(tick < $k ? #a : #s)", "#n", "#s", "#v"},
	truth:    {"#n", "#v", "tick > $k", "tick == $k", "tick % 3 == 0", "#i < 2"},
}

var branches = map[sort][]string{
	number: {
		"($n + $n)", "($n + $n)", "($n - $n)", "($n * $n)", "($n * $n)", "($n / 4)", "($n / ($i + 1))", "($n / $n)", "($n % 7)", "($n % 8)",
		"($n % ($i + 3))", "($i << $i)", "($n >> 1)", "($n & $i)", "($i | $i)", "($n ^ 5)", "(-($n))", "(~$i)", "($n <=> $n)", "($i ** 2)",
		"($c ? $n : $n)", "$a[$i % 3]", "$a[$i]", "($a[-1] ?? 1)", "$a.length()", "$s.length()", "bytes[$i % 3]", "($s[$i] ?? 0)", "$o.x", "$o.y", "($o.z ?? 0)",
		"($o[$s] ?? 1)", "$p.x", "$p.size()", "$p.twice()", "$p.move($i)", "$f($n)", "$f($n)", "$F", "$F", "Math.sqrt(Math.abs($n + 0))",
		"Math.floor(small($n + 0.5))", "Math.ceil(small($n + 0))", "Math.min($n + 0, $n + 0)", "Math.max($n + 0, 1)", "small($n + 0).toInt()",
		"$a.reduce(&(sum, e) => small(sum + e + $n), 0)", "(#n = small($n))", "($c ? 1 : 0)",
		"[$p, $o][$i % 2].x", "({ inner: [#o, $n] }).inner[1]", "(table[$s] ?? 0)", "($s + $s).length()",
		"Math.min($n + 0, $i, $n + 0)", "Math.max(0, $n + 0)", "Math.max($i, $i)", "Math.min($n * 0.5, $n * 0.25)",
		"Math.round(small($n * 0.25))", "Math.trunc(small($n + 0))", "Math.floor($i / 2)", "Math.floor(($i - 50) / 3)",
		"(($i - 50) / 4).toInt()", "(($i * 5) / 10).toInt()", "Math.ceil($i / ($i - 20))", "Math.round($i / ($i + 2))",
		"($i / ($i - 40))", "(($i - 60) % 8)", "(($i - 60) % 7)", "(($n & 1023) % 10)", "(($n & 255) << ($i & 7))",
		"(($n & 65535) * ($n & 65535) >> 3)", "($n % 2.5)", "($n % $n)", "(small($n) ** 2)", "(small($n) ** 3)",
		"(2 ** ($i % 70))", "Math.pow($n + 0, 2)", "Math.sin($n + 0)", "Math.atan2($n + 0, $i)", "(($c) + ($c))",
		"($i < $i ? #n + 1 : #n)", "(#n < 3 ? #n : 3)", "$a[$i / 2]", "$a[$i - 5]", "[$a, null][$i % 3][1]",
		"((($n & 0xffffff) * 6364136223846793005 + $i) & 0xffffffff)", "(($n * 1099511628211 ^ $a[0]) & 0xffff)",
		"((#n << 40) * 77777777777 & $i)", "(+($c))", "(+$n)", "($n % -7)", "($i % ($i - 45))", "(($i / 3) | 0)",
		"bytes.length()", "($c ? [$i, 1] : [2, $i])[1]", "($c ? { x: $i, y: 0.5 } : { x: $n, y: 1.5 }).x",
		"pairOf($i, $n)[0]", "new Span($i, $n).high", "(#n * #o.x + #a[0] * #o.y - #a[1])",
		"Point($i, 1).x", "[halve, small, total, listOf, Math.max, &(x, y) => y ?? 4][$i % 6]($i).isArray", "halve($n + 0)", "abscissa($p)", "(*($i + 60)).length()",
		"($s <=> $s)", "$s.find($s)", "$s.findLast($s)", "String.findFirstOf($w, $w)", "$s.trim($w).length()", "total($n, $i)", "total(...$a)", "total($i, ...$a)", "$f(...$a)",
		"$p.move(...[$i])", "($m + $m).amount", "($m * $n).amount", "(1.5 & ($c))", "($m * $i).amount", "($m <=> $m)", "$m[$i]",
		"(Decimal($i) * 3 + 1).toInt()", `("" + small($n)).toInt()`, `$s.toInt()`, "String.toInt($w)", "table.hasOwnProperty($s)",
		"Array.hasOwnProperty($w, $w)", "$o.hasOwnProperty($s)", "(table.k7 ?? 0)", "table[$s + $i]", "varied[$i % 12].x",
		"varied[$i % 12].size()", "($a.shift() ?? 0)", "refuse($i)",
		// The library is also given what it must refuse.
		"Array.length($w)", "String.length($w)", "Math.abs($w)", "Math.floor($w)", "Math.round($w)", "Math.sqrt($w)",
		"Math.cos($w)", "Math.pow($w, $w)", "Math.max($w, $i)", "Integer.toInt($w)", "Double.toDouble($w)",
		"String.slice($w, $w).length()", "$s.subString($w, $w).length()", "Array.pop([$w, 1])", "Math.min()",
	},
	money:   {"new Money($i)", "($m + $m)", "($c ? $m : $m)"},
	integer: {"($i + $i)", "($i - $i)", "($i >> 1)", "($i % 3)", "($i & 3)", "($c ? $i : $i)"},
	text: {
		"$s.slice($i)", "$s.slice($i, $i + 2)", "$s.slice(-2)", "$s.slice(1, -1)", "$s.subString($i, $i)",
		"$s.subString($i % 3, 1)", "$s.toUpper()", `("%-3s|%04d" % #s % $i).format().slice(-9)`, `($s + "@AZ[").toLower()`, "String.toLower($w)", "brief($s + $i)", "(*($i + 97))", `("%s" % $m).toString()`,
		"(Decimal($i / 4) * Decimal(small($n + 0)) - Decimal($i) + $n).toString().slice(-9)", "(Decimal($i) + $w).toString().slice(-9)",
		"brief($i + $s)", "brief(small($n) + $s)", "($i - 50).toString()", "Integer.toString($w)", `$s.chars().reverse().join("")`,
		"brief($s + $s)", "brief($s + small($n))", `("k" + $i % 40)`, "($c ? $s : $s)", `brief("%{#s}-%{#i}")`, `("abcd" + "efghi")`,
	},
	array: {
		"[small($n), small($n), small($n)]", "[$i, $i, $i, $i]", "$a.map(&(e) => small(e + $n))", "$a.filter(&(e) => e != $n)",
		"($c ? $a : $a)", "[small($n), null, 1]", "[...$a, $i].slice(0, 6)", "[$i, ...$a].slice(-5)", "tail($a)", "pairOf($i, $n)", "listOf($i, 0.5)",
	},
	record:   {"({ x: small($n), y: small($n) })", "({ x: $i, y: small($n), z: 1, next: #o })", "($c ? $o : $o)", "(#o.next ?? #o)", "($c ? { x: $i, y: 1 } : { x: 0.5, y: $i })"},
	instance: {"new Point(small($n), $i)", "new Disc($i, small($n))", "new Mark($i)", "($c ? $p : $p)"},
	closure:  {"(&(x) => small(x + $n))", "(&(x) => small(x * #n))", "(&(x) => { #n = small(#n + x); return #n; })", "($c ? $f : $f)", "$p.move"},
	anything: {"small($n)", "$s", "$a", "$o", "$p", "$f", "($c)", "($c ? $v : $v)", "($v ?? $v)", "($v && $v)", "($v || $v)"},
	truth: {
		"$n < $n", "$n <= $n", "$n > $n", "$n >= $n", "$n == $n", "$n != $n", "$s == $s", "$s != $s", "$s < $s", "$v == $v", "$v == null",
		"($c) && ($c)", "($c) || ($c)", "!($c)", "$v", "#v.isInteger", "#v.isString", "#v.isArray", "#v.isObject", "#v.isDefined", "#n.isDouble",
		"#o.next", "!#o.next", "[null, true, 0][$i % 3]", `![null, "", "a"][$i % 3]`, "$m < $i",
		"$i < $i", "$i >= 0", "($n & 7) < 8", "$s >= $s", `$s <= "b"`, `$s.startsWith("a")`, `$s.endsWith("efghi")`,
		`$s.startsWith("a rather long")`, "$s.endsWith($s)", `String.startsWith($w, "a")`, "$o == $o", "$p != $p",
		"$f == $f", "$a == $v", "$m == $m", "$m != $m", "$m < $m", "$m >= $m", "new Label($s) != new Label($s)", "Decimal($i) < Decimal($i)", "Decimal($i) != $i",
		"$p.instanceOf(Point)", "$v.instanceOf(Disc)",
		"$p.instanceOf($v)", "($c) == ($c)",
	},
}

var simpleStatements = []string{
	"#n = small($n);", "#n = small($n);", "#n = small($n);", "#n = $n; #n = small(#n);", "#n++;", "#n += $n; note(#n); #n = small(#n);", "#n -= $n; #n = small(#n);",
	"bytes[$i % 3] = $i;", "table[$s] = small($n);", "table.remove($s);", "note($s);", "#s += $s; #s = brief(#s);", "#s = $s;", "#a = $a;", "#o = $o;", "#p = $p;", "#f = $f;",
	"#v = $v;", "#a[$i % 3] = small($n);", "#a[#a.length() % 9] = small($n);", "if (#a.length() < 9) #a.push(small($n));", "#v = #a.pop();",
	"#o.x = small($n);", "#o.z = small($n);", "#o[$s] = small($n);", "#p.y = small($n);", "#p.extra = $i;", "note($v);", "note($n);", "note($n);",
	"if (tick == $k) #o.remove(\"y\");", "if (tick > $k && ($c)) throw RuntimeException($s);", "if (tick > $k && ($c)) return small($n);",
	"if (tick == $k) Math.sqrt = &(x) => 2;", "if (tick == $k) Array.length = &(list) => 2;", "if (tick == $k) #p.size = &() => 11;",
	"{ var box = { x: $i }; var alias = $c ? box : { x: 2 }; alias.x = $n; note(box.x); note(alias.x); }",
	"{ var one, other; if ($c) other = one = [1, $i]; else { one = [2, 3]; other = [4, 5]; } one[0] = $n; note(other); }",
	"{ var inner = [$i, 1], outer = { in: null }; if ($c) outer.in = inner; note($n); inner[0] = 7; note(outer.in); }",
	"{ var box = { x: 1, y: 2 }; if ($c) box.x = $i; note($n); box.y = $c ? 3 : 4; note($n); note(box.y); }",
	"#m = $m;", "if ($i < $i) #n = #n + 1;", "if (tick == $k) #o[\"==\"] = &(other) => true;",
	"{ var holder = tick < $k ? #a : null; for (var k = 0; k < 3; ++k) holder[k] = k; note(holder); }",
	"{ var word = tick < $k ? [1] : \"abc\"; for (var k = 0; k < 3; ++k) word[k] = 65; note(word); }",
	"note(o0.x); note(\"\" + #m); note(o0.x);",
	"table[#s + #i] += 1;", "table[#s] += 1; table.remove(#s); table[#s] = $i;", "table.k7 = $i;", "varied[$i % 12].x = $i;",
	"for (var [key, field] in #o) note(key + field.isDefined);", "if (tick == $k) varied[#i % 12].size = &() => 5;",
	"{ var list = []; for (var k = $i % 40; k > 0; --k) list.push(k == 9 ? $v : k); note(list.shift()); note(list[-1]); }",
	"for (var k = 0; k < 3; ++k) note(filled($i % 20, $v, $i % 3).reverse()[k]);",
	"for (var item in iterables[$i % 7]) note(item);", "note(({ z: 1, ...$o, w: $i }).z);",
	"if (tick == $k) iterables[$i % 7].next = [null, 6, &() => 7][tick % 3];",
	"try { #n = small($n); refuse($i); #n = 2; } catch (e) { fail(e); }",
	"try { try { #n = refuse($i) + $F; } finally { note(#n); } } catch (e) { fail(e); }",
	"if (inFiber && ($c)) yield $i;",
	"{ var node = { x: $i }; if (tick > $k) node[0] = 1; node.y = $v; node.z = #o; note(node.y); note(node.z.x); }",
	// These loops count, so their checks are hoisted and their arrays get room ahead.
	"{ var list = [], last = $i % 70; for (var k = 0; k <= last; ++k) list.push(k == 33 ? $v : k); note(list[-1]); }",
	"{ var list = [$i]; for (var k = $i % 3; k < tick; ++k) list[k] = (list[k - 1] ?? 0) + $i; note(list[-1]); }",
	"{ var list = []; for (var k in 0...(tick % 50)) { list.push(k); if ($c) list.push(0.5); } note(list.sum()); }",
	"{ var last = tick < $k ? #a.length() : 5; for (var k = 0; k < last; ++k) note(#a[k]); }",
	"{ var step = tick == $k ? $i : 0; for (var k = #a.length() - 1; k >= 0; --k) note(#a[k + step]); }",
	"{ var step = tick < $k ? 0 : 1, last = #s.length(); for (var k = 0; k < last; ++k) note(#s[k - step]); }",
	"{ var list = [1, 2, 3, 4, 5]; for (var k = 0; k < 5; ++k) { note(list[k]); if (tick > $k) list.pop(); } }",
	"{ var list = [1, 2, 3, 4, 5]; for (var k = 4; k > 0; --k) { note(list[k]); if (tick > $k) list.shift(); } }",
	"{ var held = tick < $k ? #o : #v; for (var k = 0; k < 4; ++k) if (held.isObject && k > 1) note(held.x); }",
	"{ var call = tick < $k ? #f : #v; for (var k = 0; k < 4; ++k) if (call.isFunction && k > 1) note(call(k)); }",
	"{ var grid = [[0, 0, 0], [0, 0, 0], $a], y = $i % 3; for (var k = 0; k < 3; ++k) grid[y][k] += k * 0.5; note(grid); }",
}

var compoundStatements = []string{
	"if ($c) $B", "if ($c) $B else $B", "try $B catch (e) { fail(e); }", "try $B finally { note($i); }",
	"switch ($i) { case 0: $B break; case 1: $B default: $B }",
}

var loopStatements = []string{
	"for (var $N = 0; $N < 4; ++$N) $B", "for (var $N = 0; $N < (tick == $k ? 90 : 2); ++$N) $B",
	"for (var $N = 0; $N < 5; ++$N) { if ($c) continue; $B if ($c) break; }",
	"for (var $N = 3; $N >= -1; --$N) $B", "for (var $N = tick % 3; $N < #a.length() && $N < 5; $N += 2) $B",
	"[1, 2].each(&($N) => $B);", "for (var $N in [0, 2, 1]) $B", "2.times(&($N) => { $B return null; });",
}

// generator writes a program whose values change their types after its functions have been compiled.
type generator struct {
	*rand.Rand
	visible   map[sort][]string
	names     int
	functions int
	// calls and loops bound the work that one function does.
	calls, loops int
}

func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), visible: map[sort][]string{integer: {"tick"}}}
	var out strings.Builder
	out.WriteString(prelude + `var inFiber = false, table = {}, bytes = <1, 2, 3>, n0 = 1, s0 = "", a0 = [1, 2, 3], o0 = { x: 1, y: 2 }, p0 = new Point(1, 2), f0 = small, m0 = new Money(1), v0;` + "\n")
	out.WriteString("meddle = &() => { o0.x = tick; };\n")
	for _, s := range variableSorts {
		g.visible[s] = []string{string(s) + "0"}
	}
	count := 2 + g.IntN(3)
	for ; g.functions < count; g.functions++ {
		g.calls = 2
		fmt.Fprintf(&out, "function g%d(n, v) %s\n", g.functions, g.scoped(func() string {
			g.declare(number, "n")
			g.declare(anything, "v")
			body := g.statements(3, 2+g.IntN(12))
			for _, name := range g.visible[number] {
				if g.IntN(2) == 0 {
					body += "note(" + name + ");\n"
				}
			}
			return "{\n" + body + g.fill("return small($n);\n}", 2, 0)
		}))
	}
	fmt.Fprintf(&out, "for (tick = 0; tick < %d; ++tick) {\n", rounds)
	for i := range count {
		call := fmt.Sprintf("try { note(g%d(%s)); } catch (e) { fail(e); }", i, g.fill("small($n), $v", 0, 0))
		if g.IntN(4) == 0 {
			call = "{ inFiber = true; var fiber = new Fiber { " + call + " }; while (fiber.isAlive()) note(fiber.resume()); inFiber = false; }"
		}
		out.WriteString(call + "\n")
	}
	out.WriteString("}\nSystem.println(notes);\n")
	return out.String()
}

func (g *generator) pick(choices []string) string { return choices[g.IntN(len(choices))] }

func (g *generator) newName(s sort) string {
	g.names++
	return fmt.Sprintf("%c%d", s, g.names)
}

func (g *generator) declare(s sort, name string) {
	g.visible[s] = append(slices.Clip(g.visible[s]), name)
}

func (g *generator) scoped(write func() string) string {
	outer := maps.Clone(g.visible)
	defer func() { g.visible = outer }()
	return write()
}

// statements declares some variables and then uses them.
func (g *generator) statements(nesting, variables int) string {
	var out strings.Builder
	for range variables {
		s := variableSorts[g.IntN(len(variableSorts))]
		name, value := g.newName(s), g.expression(s, 1)
		if s == number {
			value = "small(" + value + ")"
		}
		if s == number && g.IntN(2) == 0 {
			fmt.Fprintf(&out, "var %s = 0; try { %[1]s = %s; } catch (e) { fail(e); }\n", name, value)
		} else {
			fmt.Fprintf(&out, "var %s = %s;\n", name, value)
		}
		g.declare(s, name)
	}
	for range 1 + g.IntN(2+nesting) {
		out.WriteString(g.statement(nesting) + "\n")
	}
	return out.String()
}

func (g *generator) statement(nesting int) string {
	switch choice := g.IntN(10); {
	case nesting > 0 && choice < 2 && g.loops < 2:
		g.loops++
		defer func() { g.loops-- }()
		return g.scoped(func() string {
			name := g.newName(integer)
			g.declare(integer, name)
			return g.fill(strings.ReplaceAll(g.pick(loopStatements), "$N", name), 1, nesting-1)
		})
	case nesting > 0 && choice < 4:
		return g.fill(g.pick(compoundStatements), 2, nesting-1)
	case choice < 7: // so that an argument which is always wrong does not keep the rest from running
		return "try { " + g.fill(g.pick(simpleStatements), 2, 0) + " } catch (e) { fail(e); }"
	}
	return g.fill(g.pick(simpleStatements), 2, 0)
}

func (g *generator) expression(s sort, depth int) string {
	if depth == 0 || g.IntN(4) == 0 || branches[s] == nil {
		return g.fill(g.pick(leaves[s]), 0, 0)
	}
	return g.fill(g.pick(branches[s]), depth-1, 0)
}

// fill replaces the holes of a template. Within one template, each #x stands for the same variable.
func (g *generator) fill(template string, depth, nesting int) string {
	var out strings.Builder
	variables := map[sort]string{}
	for {
		hole := strings.IndexAny(template, "$#")
		if hole < 0 {
			return out.String() + template
		}
		out.WriteString(template[:hole])
		switch s := sort(template[hole+1]); {
		case template[hole] == '#':
			if variables[s] == "" {
				variables[s] = g.pick(g.visible[s])
			}
			out.WriteString(variables[s])
		case s == 'k':
			fmt.Fprint(&out, rounds/4+g.IntN(rounds*3/4))
		case s == 'B':
			out.WriteString(g.scoped(func() string { return "{\n" + g.statements(nesting, g.IntN(2)) + "}" }))
		case s == 'F':
			out.WriteString(g.call(depth))
		default:
			out.WriteString(g.expression(s, depth))
		}
		template = template[hole+2:]
	}
}

func (g *generator) call(depth int) string {
	if g.functions == 0 || g.calls == 0 || g.loops > 1 {
		return "1"
	}
	g.calls--
	return fmt.Sprintf("g%d(%s)", g.IntN(g.functions), g.fill("small($n), $v", depth, 0))
}
