package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// runScript saves a script as s.klt in a folder of its own, and gives what kitty run does with the arguments.
func runScript(t *testing.T, text string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("s.klt", []byte(text), 0o600))
	var out, faults strings.Builder
	code = execute(t.Context(), append([]string{"run"}, args...), strings.NewReader(text), &out, &faults)
	return code, out.String(), faults.String()
}

func TestRunPassesWhatFollowsTheFileToTheScript(t *testing.T) {
	code, stdout, _ := runScript(t, "System.print($$);", "--engine=interp", "s.klt", "--stats", "a b")
	assert.Zero(t, code)
	assert.Equal(t, `["s.klt", "--stats", "a b"]`, stdout)

	_, stdout, _ = runScript(t, "System.print(__FILE__);", "-")
	assert.Equal(t, "<stdin>", stdout)
}

func TestRunExitCodes(t *testing.T) {
	for _, test := range []struct {
		text, args string
		code       int
		stderr     string
	}{
		{"return 3;", "s.klt", 3, ""},
		{"return 'text';", "s.klt", 0, ""},
		{"try { System.exit(4); } catch {}", "s.klt", 4, ""},
		{"\n1 / 0;", "s.klt", 1, "DivideByZeroException: Divide by zero\nStack Trace Information:\n        at <main-block>(s.klt:2)\n"},
		{"'a'.lengt();", "s.klt", 1, `fix: did you mean "length"?`},
		{"absent;", "s.klt", 1, "Error: Symbol(absent) is not found near the <s.klt>:1\n"},
		{"a = ;\nb = );", "s.klt", 1, "s.klt:2:5: expected a value"},
		{"while (true) {}", "--time-limit=10ms s.klt", 1, "past its time limit of 10ms"},
		{"for (var a; ; ) a = [a, a];", "--memory-limit=4 s.klt", 1, "past its memory limit of 4 MB"},
		{"", "absent.klt", 1, "absent.klt"},
		{"", "--engine=fast s.klt", 2, "auto, native or interp"},
		{"", "--dump=tree s.klt", 2, "must be bytecode"},
	} {
		code, _, stderr := runScript(t, test.text, strings.Fields(test.args)...)
		assert.Equal(t, test.code, code, test)
		assert.Contains(t, stderr, test.stderr, test)
	}
}

func TestRunDumpsAndCounts(t *testing.T) {
	const text = "function half(n) { return n / 2; } System.print(half(84));"
	_, stdout, _ := runScript(t, text, "--dump=bytecode", "s.klt")
	assert.Contains(t, stdout, "Div r1 2")
	assert.NotContains(t, stdout, "42")

	_, stdout, stderr := runScript(t, text, "--engine=interp", "--stats", "s.klt")
	assert.Equal(t, "42", stdout)
	assert.Contains(t, stderr, "compiled to native code: 0")
}

func TestRunReadsAScriptHoweverItWasSaved(t *testing.T) {
	const text = "#!/bin/kitty\n// Grüße\nSystem.print('é\n鯨', __LINE__);\n"
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	forms := []string{text, windows, "\uFEFF" + windows, strings.ReplaceAll(text, "\n", "\r")}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		require.NoError(t, err)
		forms = append(forms, encoded)
	}
	for i, form := range forms {
		_, stdout, stderr := runScript(t, form, "s.klt")
		assert.Equal(t, "é\n鯨4", stdout+stderr, "form %d", i)
	}

	code, _, stderr := runScript(t, "'caf\xe9';", "s.klt")
	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, "s.klt:1:5: the script is not UTF-8 text")
}
