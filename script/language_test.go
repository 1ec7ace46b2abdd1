package script_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
)

const languageTests = "testdata/language"

// underEachEngine runs a test under every engine that this build has.
func underEachEngine(t *testing.T, test func(t *testing.T, engine script.Engine)) {
	t.Helper()
	engines := []script.Engine{script.Interpreter}
	if script.NativeUnavailable() == nil {
		engines = append(engines, script.Auto, script.Native)
	}
	for _, engine := range engines {
		t.Run(engine.String(), func(t *testing.T) { test(t, engine) })
	}
}

// outputOf compiles and runs a source, and gives what it printed.
func outputOf(t testing.TB, source *script.Source, options script.Options, limits script.Limits) (string, error) {
	t.Helper()
	program, err := script.Compile(source, options)
	if err != nil {
		return "", err
	}
	var output strings.Builder
	c := program.NewContext(t.Context(), script.Config{Stdout: &output, Stderr: &output, Limits: limits, Args: []string{source.Name}})
	_, err = program.Run(c)
	require.NoError(t, c.Close())
	return output.String(), err
}

// expectations reads a program's comments: each "// => text" is a line that it prints, and "// error: text"
// is a compile error on that line, or the exception that ends it there.
func expectations(text string) (output, faults []string) {
	for i, line := range strings.Split(text, "\n") {
		if _, want, ok := strings.Cut(line, "// =>"); ok {
			output = append(output, strings.TrimSpace(want))
		}
		if _, want, ok := strings.Cut(line, "// error: "); ok {
			faults = append(faults, fmt.Sprintf("%d: %s", i+1, want))
		}
	}
	return output, faults
}

func faultsOf(err error) (faults []string) {
	add := func(pos diag.Pos, text string) {
		line, _ := pos.LineColumn()
		faults = append(faults, fmt.Sprintf("%d: %s", line, text))
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		for _, fault := range list {
			add(fault.Pos, fault.Message)
		}
	} else if exception, ok := errors.AsType[*script.Exception](err); ok {
		add(exception.Pos(), exception.Text())
	} else if err != nil {
		add(diag.Pos{}, err.Error())
	}
	return faults
}

func trimmedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

// languagePrograms names each by its path in the folder, and leaves out the parts that they use.
func languagePrograms(t testing.TB) (sources []*script.Source) {
	t.Helper()
	folder := os.DirFS(languageTests)
	require.NoError(t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "parts":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		text, err := fs.ReadFile(folder, path)
		sources = append(sources, script.NewSource(path, string(text)))
		return err
	}))
	return sources
}

func TestLanguage(t *testing.T) {
	importer := script.FileImporter(func(path string) ([]byte, error) { return os.ReadFile(filepath.Join(languageTests, path)) }, ".")
	for _, source := range languagePrograms(t) {
		wantOutput, wantFaults := expectations(source.Text)
		require.NotEmpty(t, append(wantOutput, wantFaults...), "%s expects nothing", source.Name)
		t.Run(source.Name, func(t *testing.T) {
			underEachEngine(t, func(t *testing.T, engine script.Engine) {
				output, err := outputOf(t, source, script.Options{Engine: engine, Import: importer},
					script.Limits{Time: time.Minute, Memory: 64 << 20})
				assert.Equal(t, wantFaults, faultsOf(err))
				assert.Equal(t, strings.Join(wantOutput, "\n"), strings.Join(trimmedLines(output), "\n"))
			})
		})
	}
}

// FuzzRun checks that nothing which compiles can make the interpreter or the library panic.
func FuzzRun(f *testing.F) {
	const prelude = "function show(...v) { v.toString(); } function fault(f) { try { f(); } catch {} }"
	for _, source := range languagePrograms(f) {
		if !strings.HasPrefix(source.Name, "limits/") && !strings.HasPrefix(source.Name, "hot/") {
			for paragraph := range strings.SplitSeq(strings.TrimPrefix(source.Text, "using parts.check;"), "\n\n") {
				f.Add(paragraph)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := outputOf(t, script.NewSource("fuzz", prelude+text), script.Options{Engine: script.Interpreter},
			script.Limits{Time: 20 * time.Millisecond, Memory: 16 << 20, Depth: 1000})
		if err != nil {
			require.NotContains(t, err.Error(), "internal error")
		}
	})
}
