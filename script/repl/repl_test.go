package repl

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

// feed runs a stream, and gives what it printed on both outputs.
func feed(t *testing.T, input string, limits script.Limits) (*Session, string, error) {
	t.Helper()
	var output strings.Builder
	s, err := New(script.Options{System: true}, script.Config{Limits: limits, Stdin: strings.NewReader(input), Stdout: &output, Stderr: &output})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	err = s.RunStream(t.Context())
	return s, output.String(), err
}

func TestStream(t *testing.T) {
	for input, want := range map[string]string{
		"":                                       "",
		"1 + 2\r\n\r\n\"a\" // note\r\nnull":     "3\n\"a\"\n",
		"\uFEFFvar a = 1\nvar a = a + 1;\n7":     "7\n",
		"function f(n) {\n return n;\n}\nf(\n4)": "4\n",
		"if (false)\n System.println(1)\n2":      "2\n",
		"1 +\n2\n/* a\nb */ %{x\ny}":             "3\n\"x\\ny\"\n",
		"{ a: 1 }\n{\nb: 2 }":                    "{ \"a\": 1 }\n{ \"b\": 2 }\n",
		"System.print(1)\n2":                     "1\n2\n",
		"$stdin.readLine()\nnot code\n1":         "\"not code\"\n1\n",
	} {
		_, output, err := feed(t, input, script.Limits{})
		require.NoError(t, err, output)
		assert.Equal(t, want, output, input)
	}
}

func TestTheSessionOutlivesFaults(t *testing.T) {
	_, output, err := feed(t, `var kept = 7
kep
function f() { return 1 / 0; }
f()
while (true) {}
kept
[1,`, script.Limits{Time: 200 * time.Millisecond})
	require.ErrorIs(t, err, ErrFaults)
	for _, want := range []string{
		"<stdin>:2:1: Symbol(kep) is not found", `fix: did you mean "kept"?`,
		"<stdin>:3:25: DivideByZeroException", "<stdin>:4:1: called from", "time limit", "\n7\n", "<stdin>:7:",
	} {
		assert.Contains(t, output, want)
	}
}

func TestAnInterruptKeepsTheVariables(t *testing.T) {
	s, _, err := feed(t, "var n = 0", script.Limits{})
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, s.evaluate(ctx, "in", 1, "while (true) n++"), context.DeadlineExceeded)
	require.NoError(t, s.evaluate(t.Context(), "in", 1, "n"))
}

func TestExit(t *testing.T) {
	_, output, err := feed(t, "1\nSystem.exit(3)\n2", script.Limits{})
	var exit *script.ExitError
	require.ErrorAs(t, err, &exit)
	assert.Equal(t, 3, exit.Code)
	assert.Equal(t, "1\n", output)
}

func TestCompletion(t *testing.T) {
	s, _, err := feed(t, `var order = { größe: 1, due: DateTime(0), lines: [], "a b": 1 }
class Ship { public sail() {} }
var ship = new Ship()`, script.Limits{})
	require.NoError(t, err)
	for text, want := range map[string][]string{
		"1 + ord":             {"order"},
		"whi":                 {"while"},
		"JSON.p":              {"parse", "parseFile"},
		"f(order.":            {"due", "größe", "lines"},
		"order.due.isM":       {"isMonday"},
		"order.lines.sortByL": {"sortByLocale"},
		"ship.s":              {"sail"},
		`"a".charL`:           {"charLength"},
		"nothing.a.":          nil,
		"f().":                nil,
	} {
		_, names := s.complete(text)
		assert.Equal(t, strings.Join(want, " "), strings.Join(names, " "), text)
	}
}

func TestHighlight(t *testing.T) {
	plain := strings.NewReplacer("\x1b[0m", ">", "\x1b[", "<")
	assert.Equal(t, `<35mvar> variable1 = <33m1.5> + <32m"if \" 2">; <90m// if>`+"\n"+`<32m'open>`,
		plain.Replace(palette(true).highlight(`var variable1 = 1.5 + "if \" 2"; // if`+"\n'open")))
}
