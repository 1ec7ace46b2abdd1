package native_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

var (
	programs  = flag.Uint64("programs", 40, "how many random programs to compare")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random program")
)

func needNative(t testing.TB) {
	t.Helper()
	if err := script.NativeUnavailable(); err != nil {
		t.Skip(err)
	}
}

func compile(t testing.TB, text string, options script.Options) *script.Program {
	t.Helper()
	program, err := script.Compile(script.NewSource("test.klt", text), options)
	require.NoError(t, err)
	return program
}

func run(t testing.TB, program *script.Program, limits script.Limits) (string, error) {
	t.Helper()
	var output strings.Builder
	c := program.NewContext(t.Context(), script.Config{Stdout: &output, Limits: limits})
	_, err := program.Run(c)
	return output.String(), errors.Join(err, c.Close())
}

// compareEngines runs a program twice under each native engine, so that the second run finds code from the first.
// Every fourth program is strict, as layouts are.
func compareEngines(t *testing.T, seed uint64) {
	t.Helper()
	text := randomProgram(seed)
	isStrict := func(*script.Source) bool { return seed%4 == 3 }
	interpreted := compile(t, text, script.Options{Engine: script.Interpreter, Strict: isStrict})
	want, err := run(t, interpreted, script.Limits{Time: 2 * time.Second})
	if errors.Is(err, script.ErrTimeLimit) {
		t.Skip("the program does too much")
	}
	require.NoError(t, err)
	for _, engine := range []script.Engine{script.Auto, script.Native} {
		program := compile(t, text, script.Options{Engine: engine, Strict: isStrict})
		for range 2 {
			if got, err := run(t, program, script.Limits{Time: time.Minute}); got != want || err != nil {
				path := filepath.Join(t.ArtifactDir(), "random.klt")
				require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
				require.NoError(t, err, "%s under %v", path, engine)
				require.Fail(t, "the engines differ", "%s under %v: %s", path, engine, firstDifference(want, got))
			}
		}
		require.NotEmpty(t, program.Compiled())
	}
}

func firstDifference(want, got string) string {
	at := 0
	for at < min(len(want), len(got)) && want[at] == got[at] {
		at++
	}
	around := func(s string) string { return s[max(0, at-60):min(len(s), at+60)] }
	return fmt.Sprintf("at byte %d, want\n%s\ngot\n%s", at, around(want), around(got))
}

// For a long run that keeps the programs that fail:
//
//	go test ./script/internal/native -run Random -programs 20000 -artifacts -outputdir DIR
func TestRandomProgramsAgreeWithTheInterpreter(t *testing.T) {
	needNative(t)
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { compareEngines(t, seed) })
	}
}
