package compile_test

import (
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/compile"
	"github.com/kitty-typeset/kitty/script/internal/precompiled"
)

// numbering is an environment whose numbers start anywhere, and in which no two built-ins have the same.
type numbering struct {
	environment
	first int
	// differs is a name that is a built-in just if it is none in an environment.
	differs string
	numbers map[string]int
}

func (n *numbering) Builtin(name string) (int, bool) {
	if _, ok := n.environment.Builtin(name); ok == (name == n.differs) {
		return 0, false
	}
	number := n.first
	for _, letter := range name {
		number = (number*131 + int(letter)) % (1 << 31)
	}
	n.numbers[name] = number
	return number, true
}

func (n *numbering) BuiltinNames() iter.Seq[string] { return maps.Keys(n.numbers) }

// scripts are texts by their names. The one called main is compiled.
type scripts map[string]string

func (s scripts) compiler(first int, differs string) *compile.Compiler {
	program := &numbering{environment{globals: first}, first, differs, map[string]int{}}
	return compile.New(program, func(name string, _ *diag.Source) (*diag.Source, error) {
		if text, ok := s[name]; ok {
			return diag.NewSource(name, text), nil
		}
		return nil, fs.ErrNotExist
	})
}

func (s scripts) compile(c *compile.Compiler) (*compile.Unit, error) {
	return c.Compile(diag.NewSource("main", s["main"]), compile.Options{Mode: compile.Shared})
}

func (s scripts) archive() (*precompiled.Archive, error) {
	var recorder compile.Recorder
	c := s.compiler(0, "")
	c.UseRecorder(&recorder)
	_, err := s.compile(c)
	return new(compile.OpenArchive(string(recorder.Archive()))), err
}

// requireSameWith compiles the scripts with an archive and without, in a program unlike the one that made it.
// It returns how many were linked.
func (s scripts) requireSameWith(t *testing.T, archive *precompiled.Archive, differs string) int {
	t.Helper()
	start := func() *compile.Compiler {
		c := s.compiler(1000, differs)
		_, err := c.Compile(diag.NewSource("earlier", "class Earlier() {}"), compile.Options{})
		require.NoError(t, err)
		return c
	}
	compiled, compileErr := s.compile(start())
	linker := start()
	linker.UseArchive(archive)
	linked, linkErr := s.compile(linker)
	if compileErr != nil {
		require.EqualError(t, linkErr, compileErr.Error())
		return linker.Linked()
	}
	require.NoError(t, linkErr)
	// __LINE__ leaves an index in the source of the one that is compiled.
	for _, source := range slices.Concat(compiled.Sources(), linked.Sources()) {
		source.At(0).LineColumn()
	}
	require.True(t, assert.ObjectsAreEqual(compiled.Main, linked.Main), "the code differs:\n%s", s["main"])
	require.ElementsMatch(t, slices.Collect(compiled.Names()), slices.Collect(linked.Names()))
	for name := range compiled.Names() {
		want, _ := compiled.Global(name)
		got, _ := linked.Global(name)
		require.Equal(t, want, got, name)
	}
	return linker.Linked()
}

func TestALinkedSourceIsTheSameAsACompiledOne(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/language/*/*.klt")
	require.NoError(t, err)
	check, err := os.ReadFile("../../testdata/language/parts/check.klt")
	require.NoError(t, err)
	linked := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		all := scripts{"main": string(text), "parts.check": string(check)}
		if archive, err := all.archive(); err == nil {
			linked += all.requireSameWith(t, archive, "")
		}
	}
	assert.Greater(t, linked, len(paths))
}

func TestAnOutdatedArchiveChangesNothing(t *testing.T) {
	const library = "const LIMIT = 1; const ZERO = 0.0; var count = 0; class Box(size) { public get() { return size; } }"
	original := scripts{
		"main": `using library; using? extra;
			class Own(value) { public get() { return value + LIMIT + ZERO; } }
			implied = count + Math.PI; var [first] = [new Box(1)]; for (var each in [1]) show(each);`,
		"library": library,
	}
	archive, err := original.archive()
	require.NoError(t, err)
	for name, c := range map[string]struct {
		changed scripts
		differs string
		linked  int
	}{
		"nothing":                {linked: 2},
		"the text":               {changed: scripts{"main": original["main"] + " show(1);"}, linked: 1},
		"an unrelated export":    {changed: scripts{"library": "var other = 1; class More() {} " + library}, linked: 1},
		"a constant":             {changed: scripts{"library": "const LIMIT = 2;" + library[16:]}},
		"the sign of zero":       {changed: scripts{"library": "const LIMIT = 1; const ZERO = -0.0;" + library[34:]}},
		"a constant to a var":    {changed: scripts{"library": "var" + library[5:]}},
		"a lost export":          {changed: scripts{"library": library[16:]}},
		"a hidden built-in":      {changed: scripts{"library": library + " var Math = {};"}},
		"an implied variable":    {changed: scripts{"library": library + " var implied;"}},
		"a pattern's name":       {changed: scripts{"library": library + " enum { first }"}},
		"a fault in the import":  {changed: scripts{"library": "var ="}},
		"a circle":               {changed: scripts{"library": "using main; " + library}, linked: 1},
		"an optional import":     {changed: scripts{"extra": ""}, linked: 1},
		"a new built-in":         {differs: "implied", linked: 1},
		"a lost built-in":        {differs: "Math", linked: 1},
		"a lost hidden built-in": {differs: "$iterate", linked: 1},
	} {
		t.Run(name, func(t *testing.T) {
			now := maps.Clone(original)
			maps.Copy(now, c.changed)
			assert.Equal(t, c.linked, now.requireSameWith(t, archive, c.differs))
		})
	}
}

func TestTheArchiveOfAnotherCompilerIsEmpty(t *testing.T) {
	modules := map[precompiled.Key]*precompiled.Module{{Name: "main"}: {}}
	key := precompiled.Key{Name: "main"}
	written := string(precompiled.Write(1, modules))
	assert.NotNil(t, precompiled.Open(func() uint32 { return 1 }, written).Module(key))
	assert.Nil(t, compile.OpenArchive(written).Module(key))
	assert.Nil(t, compile.OpenArchive("").Module(key))
}
