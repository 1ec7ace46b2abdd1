package script_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

// settled returns what an expression gives, or its exception's message, once its function has been hot for a while.
// It requires the same of every call and every engine. The fields of d are text that the compiler cannot see.
func settled(t *testing.T, expression string, isStrict bool) string {
	t.Helper()
	source := script.NewSource("test.klt", `
		function f(d) { return `+expression+`; }
		var d = { hundred: "100", twenty: "20", price: "9.90", german: "1,50", word: "n/a", dash: "-", blank: "", yes: "TRUE" };
		var seen = {};
		for (var i = 0; i < 300; ++i) {
			try { seen["%{f(d)}"] = 1; } catch (e) { seen["error: " + e.what()] = 1; }
		}
		return seen.keySet().join(" and ");`)
	var results []string
	for _, engine := range []script.Engine{script.Interpreter, script.Auto, script.Native} {
		if engine == script.Native && script.NativeUnavailable() != nil {
			continue
		}
		program, err := script.Compile(source, script.Options{Engine: engine, Strict: func(*script.Source) bool { return isStrict }})
		require.NoError(t, err)
		c := program.NewContext(t.Context(), script.Config{})
		result, err := program.Run(c)
		require.NoError(t, err)
		require.NoError(t, c.Close())
		results = append(results, result.Str())
		assert.Equal(t, results[0], result.Str(), "%s under %s", expression, engine)
	}
	return results[0]
}

func TestStrictCodeTakesTheNumberOfAText(t *testing.T) {
	for expression, want := range map[string]string{
		`d.hundred > 20`:        "true",
		`"100" > 20`:            "true",
		`d.hundred > d.twenty`:  "true",
		`d.price == 9.9`:        "true",
		`d.price < Decimal(10)`: "true",
		`"%.1f" % 100 > 20`:     "true",
		`d.word == 0`:           "false",
		`d.price == "9.9"`:      "false",
		`d.yes == true`:         "true",
		`"12345678901234567890" < "12345678901234567891"`: "true",
		`case d.price when 9.9: "hit" otherwise: "miss"`:  "hit",
		`[d.hundred, d.twenty, d.price].sort()`:           `["9.90", "20", "100"]`,
		`[d.hundred, d.twenty].sortBy { => _1 }`:          `["20", "100"]`,
		`[d.hundred, d.twenty].max()`:                     "100",
		`Math.max(d.twenty, d.hundred)`:                   "100",
		`"1.25E+3".toInt()`:                               "1250",
		`"%.3f|%04d|%s" % d.price % d.twenty % d.price`:   "9.900|0020|9.90",
		`"12pt".toDouble() + d.blank.toInt()`:             "12",
	} {
		assert.Equal(t, want, settled(t, expression, true), expression)
	}
}

func TestStrictCodeStillJoinsAndRepeatsText(t *testing.T) {
	for expression, want := range map[string]string{
		`"-" * 3 + d.dash * 2 + "ab" * 2`:    "-----abab",
		`"0" * 2 + d.twenty`:                 "0020",
		`"%{d.hundred}%{d.twenty}%{1}"`:      "100201",
		`"" + d.hundred + d.twenty`:          "10020",
		`1 + "." + 2`:                        "1.2",
		`d.word + 1`:                         "n/a1",
		`"%02d" % 5 + d.twenty`:              "0520",
		`"%{d.twenty}" * 2`:                  "2020",
		`"%s %s %s" % d.word % d.twenty % 1`: "n/a 20 1",
		`"img" / d.twenty`:                   "img/20",
		`(&() => { var s = ""; for (var k in 1..3) s += k; return s; })()`: "123",
	} {
		assert.Equal(t, want, settled(t, expression, true), expression)
	}
}

func TestStrictCodeRefusesTextInACalculation(t *testing.T) {
	for _, expression := range []string{
		`d.price * 3`, `"9.90" * 3`, `3 * d.price`, `d.word * 3`, `d.blank * 3`, `d.price * d.twenty`, `d.price / 2`,
		`d.hundred / d.twenty`, `d.hundred % 7`, `d.price + 1`, `0 + d.price`, `d.hundred + d.twenty`, `d.german + d.german`,
		`d.price + Decimal(1)`, `++d.hundred`, `d.hundred += 1`, `d.word > 1`, `d.blank < 1`, `d.german == 1.5`,
		`d.german < d.twenty`, `[d.price, d.twenty].sum()`, `[d.price].lazy().sum()`, `[d.german, d.twenty].sort()`,
		`d.german.toDouble()`, `d.word.toInt()`, `"1,250 kg" as int`, `"3.25-".toDouble()`, `"$100" > "$20"`,
		`"" + Math.sqrt(-1)`, `"%.2f" % Math.INFINITY`, `[Math.log(0)].join("")`, `Math.sqrt(-1).toString()`,
	} {
		got := settled(t, expression, true)
		assert.True(t, strings.HasPrefix(got, "error: ") && strings.Contains(got, "number"), "%s gave %s", expression, got)
	}
}

func TestStrictCodeRefusesNullInACalculation(t *testing.T) {
	for _, expression := range []string{
		`d.absent * 3`, `1.5 * d.absent`, `null * 3`, `d.absent / 2`, `2 / d.absent`, `d.absent % 2`, `d.absent - 1`,
		`1 - d.absent`, `d.absent - d.absent`, `d.absent ** 2`, `2 ** d.absent`, `-d.absent`, `d.absent *= 2`,
		`d.absent /= 2`, `[5][0] -= d.absent`, `"*" * d.absent`, `d.absent * d.price`, `"%.2f" % d.absent`,
		`"%s %d" % d.word % d.absent`, `Decimal(d.absent)`, `Decimal(2) * d.absent`, `d.absent - Decimal(2)`,
		`Decimal(2) + d.absent`, `Decimal(2) < d.absent`,
		// Native code that has been made for numbers meets null at the end.
		`(&() => { var x; for (var k in 0..300) x = (k < 300 ? k : null) * 3; })()`,
	} {
		assert.Regexp(t, `^error: .* (given|not) null$`, settled(t, expression, true), expression)
	}
}

func TestStrictCodeCountsFromNull(t *testing.T) {
	for body, want := range map[string]string{
		`var total; total += 2; total += d.absent; return total;`:      "2",
		`var total; total = total + 2; return total;`:                  "2",
		`var total; total -= 2.5; return total;`:                       "-2.5",
		`var counts = {}; counts["a"] += 1; return ++counts["a"];`:     "2",
		`var counts = {}; counts.a++; counts.b--; return counts.b;`:    "-1",
		`return (d.absent ?? 1) * 3;`:                                  "3",
		`class A { public *(x) { return 7; } } return new A() * null;`: "7",
	} {
		assert.Equal(t, want, settled(t, "(&() => { "+body+" })()", true), body)
	}
}

func TestOtherCodeCountsNullAsZero(t *testing.T) {
	got := settled(t, `[d.absent * 3, d.absent / 2, d.absent % 2, 1 - d.absent, -d.absent]`, false)
	assert.Equal(t, "[0, 0, 0, 1, 0]", got)
}

func TestOtherCodeKeepsKilitesMeaningOfText(t *testing.T) {
	for expression, want := range map[string]string{
		`d.hundred > 20`:               "false",
		`d.price * 2`:                  "9.909.90",
		`d.hundred + d.twenty`:         "10020",
		`[d.twenty, d.hundred].sort()`: `["100", "20"]`,
		`d.german.toDouble()`:          "1",
		`Math.sqrt(-1)`:                "nan",
	} {
		assert.Equal(t, want, settled(t, expression, false), expression)
	}
}

func TestLengthRefusesTheWrongTypeInEveryEngine(t *testing.T) {
	for _, expression := range []string{`Array.length(d.word)`, `Array.size(<1, 2>)`, `String.length([1])`, `String.size(<1>)`} {
		assert.Regexp(t, `^error: \w+: \w+ must be an? \w+, not an? \w+$`, settled(t, expression, false))
	}
}

func TestMoneyHasTheMinorUnitsOfISO4217(t *testing.T) {
	for currency, want := range map[string]string{
		"RSD": "1,234.57", "ALL": "1,234.57", "IRR": "1,234.57", "IQD": "1,234.568", "JPY": "1,235", "CLF": "1,234.5678",
	} {
		assert.Equal(t, want, settled(t, `Decimal("1234.5678").money("`+currency+`", "en", { symbol: "none" })`, false))
	}
}
