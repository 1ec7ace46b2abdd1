package typeset

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
)

// wholeStyles returns the names of those that a document can choose, or a layout can use.
func wholeStyles(t *testing.T) []string {
	t.Helper()
	files, err := fs.Glob(styles, "styles/*.klt")
	require.NoError(t, err)
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(path.Base(file), ".klt"))
	}
	for _, style := range styleNames[1:] {
		names = append(names, "markdown."+style)
	}
	return names
}

func compileLayout(t *testing.T, source *diag.Source, unused partSet, options script.Options) *script.Program {
	t.Helper()
	options.Import = importer(nil, unused)
	program, err := bind.Compile(bind.NewShared(nil), source, options)
	require.NoError(t, err)
	return program.Script()
}

func styleSource(t *testing.T, name string) *diag.Source {
	t.Helper()
	source, err := builtinSource(name)
	require.NoError(t, err)
	return source
}

// recordStyles compiles each style by itself, and as a layout's import.
func recordStyles(t *testing.T) *script.Recorder {
	t.Helper()
	options := script.Options{Recorder: new(script.Recorder)}
	for _, name := range wholeStyles(t) {
		compileLayout(t, styleSource(t, name), 0, options)
		compileLayout(t, diag.NewSource("", "using kitty."+name+";"), 0, options)
	}
	require.NoError(t, compileLayout(t, diag.NewSource("", ""), 0, options).CompileLibrary(t.Context()))
	return options.Recorder
}

func TestPrecompiledStylesAreWhatTheCompilerMakes(t *testing.T) {
	archive := script.OpenArchive(string(recordStyles(t).Archive()))
	for _, name := range wholeStyles(t) {
		// Leaving parts out moves the numbers of globals and of classes.
		for _, unused := range []partSet{0, 0b10101010101, ^partSet(0)} {
			source := styleSource(t, name)
			compiled := compileLayout(t, source, unused, script.Options{})
			linked := compileLayout(t, source, unused, script.Options{Archive: archive})
			require.Equal(t, compiled.Bytecode(), linked.Bytecode(), name)
			assert.Greater(t, linked.Linked(), len(linked.Sources())/2, name)
		}
	}
}

func TestLeavingPartsOutCompilesNothingButTheirStandIn(t *testing.T) {
	archive := script.OpenArchive(string(recordStyles(t).Archive()))
	for _, name := range append(styleNames[:], "markdown") {
		linked := compileLayout(t, styleSource(t, name), ^partSet(0), script.Options{Archive: archive})
		assert.Equal(t, len(linked.Sources())-1, linked.Linked(), name)
	}
}
