package native_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

// edgeProgram has a function of x and y compiled for harmless numbers, and then gives it every pair of awkward ones.
// Between the rounds it is compiled anew, so each pair meets the code for each degree of distrust.
const edgeProgram = `
const least = -9223372036854775807 - 1, most = 9223372036854775807;
function f(x, y) { return %s; }
var edges = [
    0, 1, -1, 2, -7, 10, 63, 64, 4294967295, 4503599627370496, 4503599627370497, -9007199254740993, least, most,
    0.5, -0.5, 2.5, 0.49999999999999994, -0.0, 4503599627370495.5, 1.0e19, Math.INFINITY, Math.sqrt(-1), null, true,
];
function show(x, y) {
    try {
        var v = f(x, y);
        System.print(v.isDouble ? "%%.17g." %% v : v, v.isDouble && v == 0 ? Math.atan2(v, -1) : "", " ");
    } catch (e) {
        System.print(e.what(), " ");
    }
}
for (var x in edges) {
    for (var i = 0; i < 150; ++i) f(%s);
    for (var y in edges) show(x, y);
    for (var y in edges) show(y, x);
}
`

var edgeExpressions = []string{
	"x + y", "x - y", "x * y", "x / y", "x % y", "x ** 2", "x ** 3", "2 ** (x % 70)", "x <=> y", "x < y", "x == y",
	"x >> (y & 127)", "x << (y & 127)", "x | y", "~x & y", "-x", "+x",
	"x / 2", "x / 10", "x % 8", "x % 10", "x % -3", "(x & 0xffffffff) % 10", "(x & 0xffffffffffff) % 1000003",
	"(x / 8).toInt()", "(x / 7).toInt()", "Math.floor(x / 8)", "Math.floor(x / 7)", "Math.floor(x / y)",
	"Math.ceil(x / y)", "Math.round(x / y)", "Math.round(x)", "Math.abs(x)", "x / y * 0.5", "x / 4 + y / 2 - x * y",
	"Math.min(x, y)", "Math.max(x, y, 1)", "Math.max(0.5, x)", "Math.pow(x, 2)", "Math.fmod(x, y)",
	"(x * y + 1) & 0xffffffff", "(x << 13 ^ y) & most", "(x * 6364136223846793005) & y",
	"x < y ? x + 1 : x", "x < y ? y : y - x", "(x < most ? x + 1 : 0) > x", "(x + 1).isBigInteger", "x + 1 <= most",
	"(x >= 0 && x < 100 ? x * x - 1 : 0) >> 1", "[5, 6, 7][x]", `"abc"[x]`,
	`"abcdef".slice(x, y)`, `"abcdef".subString(x, y)`,
	`x + ","`, `x + ""`, `x + "-" * 120`, "Integer.toString(x)",
	"Decimal(x) + y", "Decimal(x) - Decimal(y)", "Decimal(x) * y", "Decimal(x) * Decimal(y)", "Decimal(x) <=> y",
	"Decimal(x) < Decimal(y)", "-(Decimal(x) + y)", `Decimal("1e-40") * Decimal(x) * Decimal("1e-40") - y`,
}

func TestNumbersAtTheEdgesAgreeWithTheInterpreter(t *testing.T) {
	needNative(t)
	for _, expression := range edgeExpressions {
		for _, usual := range []string{"i, 3", "i % 2 ? i : i + 0.25, i % 3 ? 4 : 1.5"} {
			text := fmt.Sprintf(edgeProgram, expression, usual)
			want, err := run(t, compile(t, text, script.Options{Engine: script.Interpreter}), script.Limits{})
			require.NoError(t, err, expression)
			got, err := run(t, compile(t, text, script.Options{Engine: script.Native}), script.Limits{})
			require.NoError(t, err, expression)
			if got != want {
				assert.Fail(t, "the engines differ", "%s after %s: %s", expression, usual, firstDifference(want, got))
			}
		}
	}
}

// These are the commonest things that a loop does. None may call Go, nor allocate what it only looks at.
func TestCommonOperationsStayInNativeCode(t *testing.T) {
	needNative(t)
	const declarations = `
class Vector(x) {
    @x = x < 0 ? -x : x;
    public +(other) { return new Vector(@x + other.x); }
    public ==(other) { return @x == other.x; }
}
function count(...items) { return items.length(); }
function pair(i) { return i % 2 ? [i, 1] : [2, i]; }
var list = [1, 2, 3], words = ["alpha", "beta"], things = [{}, {}], one = new Vector(1);
`
	for _, expression := range []string{
		"list[i % 8] ?? 0", "Math.min(i, 7, i % 9)", "Math.max(0, i - 2.5)", "Math.round(i * 0.37)", "i ** 2",
		"Math.floor(i / 3)", `words[i % 2].startsWith("al")`, "words[i % 2].subString(1, 2).length()",
		"things[i % 2] == things[0]", "one.instanceOf(Vector)", "(one + Vector(i)).x", "one != new Vector(i)",
		"count(i, 2)", "count(...list)", "pair(i)[0]", "i.isInteger", "(i * 6364136223846793005 + 1) & 0xffff",
	} {
		var listing strings.Builder
		text := declarations + "var sum = 0;\nfor (var i = 0; i < 50000; ++i) sum += " + expression + ";"
		_, err := run(t, compile(t, text, script.Options{Listings: script.Listings{IR: &listing}}), script.Limits{})
		require.NoError(t, err)
		start := strings.LastIndex(listing.String(), "<main-block>, from the loop")
		require.GreaterOrEqual(t, start, 0, expression)
		last := listing.String()[start:]
		assert.NotContains(t, last, "Call", expression)
		assert.NotContains(t, last, "Allocate", expression)
	}
}

func TestManyShortLoopsAreNotEachCompiled(t *testing.T) {
	needNative(t)
	text := "var sum = 0;\n" + strings.Repeat("for (var i = 0; i < 500; ++i) if (i % 7 == 0) sum += i;\n", 300)
	program := compile(t, text, script.Options{})
	_, err := run(t, program, script.Limits{})
	require.NoError(t, err)
	require.Len(t, program.Compiled(), 1)
	assert.Less(t, program.Compiled()[0].Bytes, 20_000)
}
