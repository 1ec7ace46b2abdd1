package script_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

// BenchmarkPrograms compiles and runs whole programs, and checks what they print.
func BenchmarkPrograms(b *testing.B) {
	paths, err := filepath.Glob("testdata/bench/*.klt")
	require.NoError(b, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(b, err)
		want, _ := expectations(string(text))
		for _, engine := range []script.Engine{script.Interpreter, script.Auto} {
			b.Run(strings.TrimSuffix(filepath.Base(path), ".klt")+"/"+engine.String(), func(b *testing.B) {
				for b.Loop() {
					output, err := outputOf(b, script.NewSource(path, string(text)), script.Options{Engine: engine}, script.Limits{})
					require.NoError(b, err)
					require.Equal(b, want, trimmedLines(output))
				}
			})
		}
	}
}
