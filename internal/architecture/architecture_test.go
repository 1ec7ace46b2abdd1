// Package architecture_test holds the code to the table of folders in docs/architecture.md.
package architecture_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/kitty-typeset/kitty/"

// allowedImports returns what each folder of the table may import. All may import themselves and internal.
func allowedImports(t *testing.T, project fs.FS) map[string][]string {
	t.Helper()
	page, err := fs.ReadFile(project, "docs/architecture.md")
	require.NoError(t, err)
	rows := regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|[^|]*\\|([^|]*)\\|\r?$").FindAllStringSubmatch(string(page), -1)
	allowed := map[string][]string{}
	for i, row := range rows {
		folders := append(regexp.MustCompile(`[\w/]+`).FindAllString(row[2], -1), row[1], "internal")
		if strings.Contains(row[2], "All below") {
			for _, below := range rows[i:] {
				folders = append(folders, below[1])
			}
		}
		allowed[row[1]] = folders
	}
	return allowed
}

func isWithin(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// Files are parsed whatever their build constraints, so that those of other systems count too.
func TestImportsFollowTheTable(t *testing.T) {
	project := os.DirFS("../..")
	allowed, checked := allowedImports(t, project), 0
	require.NoError(t, fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		folder, _, _ := strings.Cut(name, "/")
		if folder == "cmd" {
			folder = "cmd/kitty" // The C library is another face of the same packages.
		}
		text, err := fs.ReadFile(project, name)
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		require.NoError(t, err)
		assert.Contains(t, allowed, folder, "the table has no row for %s", name)
		for _, spec := range file.Imports {
			if imported, isOwn := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); isOwn {
				assert.True(t, isWithin(imported, allowed[folder]...), "%s may not import %s", name, imported)
				checked++
			}
		}
		return nil
	}))
	assert.Positive(t, checked)
}
