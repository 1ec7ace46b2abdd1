package script_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

// TestDataLibrary runs programs like those of TestLanguage, each in an empty folder.
func TestDataLibrary(t *testing.T) {
	paths, err := filepath.Glob("testdata/library/*.klt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	parts, err := filepath.Abs(languageTests)
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		source := script.NewSource(filepath.Base(path), string(text))
		want, _ := expectations(source.Text)
		t.Run(source.Name, func(t *testing.T) {
			underEachEngine(t, func(t *testing.T, engine script.Engine) {
				t.Chdir(t.TempDir())
				options := script.Options{Engine: engine, System: true, Import: script.FileImporter(os.ReadFile, parts)}
				output, err := outputOf(t, source, options, script.Limits{Time: time.Minute, Memory: 64 << 20})
				assert.Equal(t, strings.Join(want, "\n"), strings.Join(trimmedLines(output), "\n"))
				require.NoError(t, err)
			})
		})
	}
}

// confined evaluates an expression in a script without the System option.
func confined(t *testing.T, read script.FileReader, expression string) (string, error) {
	t.Helper()
	program, err := script.Compile(script.NewSource("confined.klt", "return "+expression+";"), script.Options{})
	if err != nil {
		return "", err
	}
	c := program.NewContext(t.Context(), script.Config{})
	defer c.Close()
	script.SetFileReader(c, read)
	v, err := program.Run(c)
	if err != nil {
		return "", err
	}
	return c.ToString(v)
}

func TestAConfinedScriptReadsOnlyThroughItsHost(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("data", []byte("the file on disk"), 0o600))
	for expression, content := range map[string]string{
		`File.load("data")`:              "7",
		`File.exists("data") + 6`:        "",
		`CSV.parse("data")[0].data[1]`:   "6,7",
		`TSV.parse("data")[0].data[1]`:   "6\t7",
		`JSON.parseFile("data").n`:       `{"n": 7}`,
		`XmlDom.parseFile("data").text`:  "<n>7</n>",
		`File.exists("missing") ? 0 : 7`: "",
	} {
		got, err := confined(t, func(_ *script.Context, path string) (string, []byte, error) {
			if path != "data" {
				return "", nil, fs.ErrNotExist
			}
			return path, []byte(content), nil
		}, expression)
		require.NoError(t, err, expression)
		assert.Equal(t, "7", got, expression)

		_, err = confined(t, nil, expression)
		require.ErrorContains(t, err, "this script may not read files", expression)
		_, err = confined(t, func(*script.Context, string) (string, []byte, error) { return "", nil, fs.ErrPermission }, expression)
		require.ErrorIs(t, err, fs.ErrPermission, expression)
	}
}

func TestAConfinedScriptWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for expression, want := range map[string]string{
		`new File("x", 0x20)`:   "may not use File.create",
		`File.open("x", 0x20)`:  "may not use File.open",
		`File.mkdir("x")`:       "may not use File.mkdir",
		`File.touch("x")`:       "may not use File.touch",
		`File.rename("x", "y")`: "may not use File.rename",
		`File.remove("x")`:      "may not use File.remove",
		`new Zip("x", 0x20)`:    "Symbol(Zip) is not found",
		`Directory.walk(".")`:   "Symbol(Directory) is not found",
		`$stdin`:                "Symbol($stdin) is not found",
	} {
		_, err := confined(t, nil, expression)
		require.ErrorContains(t, err, want)
	}
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Empty(t, entries)
}
