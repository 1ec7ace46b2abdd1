// Package starter has the small projects that a new user begins from.
package starter

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset"
)

//go:embed files
var projectFiles embed.FS

// Project is one kind of project. Document is the file to build.
type Project struct{ Kind, Document, About string }

// Projects lists the kinds.
func Projects() []Project {
	return []Project{
		{"article", "article.xml", "A paper, with a table, a chart, a formula and references"},
		{"report", "report.xml", "A technical report, with a summary, a chart, a listing and a warning"},
		{"book", "book.xml", "A book with a file for each chapter, contents and an index"},
		{"thesis", "thesis.xml", "A thesis with a title page, theorems, abbreviations and a bibliography"},
		{"letter", "letter.xml", "A letter for a window envelope"},
		{"invoice", "invoices.xml", "Your own XML with a layout script, for one PDF or a batch"},
		{"markdown", "notes.md", "An article in Markdown"},
		{"html", "report.html", "A page of HTML with CSS for print"},
		{"template", "order.xml", "An HTML template that is filled from data, for one PDF or a batch"},
	}
}

// Write puts the project's files in a folder, and returns their paths. It overwrites nothing.
func (p Project) Write(ctx context.Context, folder string) (written []string, err error) {
	files, err := p.files(ctx)
	if err != nil {
		return nil, err
	}
	return writeNew(folder, files)
}

const schemaName = "kitty.rng"

// files has the schema too, if one of them names it.
func (p Project) files(ctx context.Context) (map[string][]byte, error) {
	files := map[string][]byte{}
	top := "files/" + p.Kind
	needsSchema := false
	err := fs.WalkDir(projectFiles, top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := projectFiles.ReadFile(path)
		files[filepath.FromSlash(strings.TrimPrefix(path, top+"/"))] = data
		needsSchema = needsSchema || bytes.Contains(data, []byte(schemaName))
		return err
	})
	if err != nil || !needsSchema {
		return files, err
	}
	var schema bytes.Buffer
	template, err := typeset.ByDocument(typeset.Options{})
	if err == nil {
		err = template.WriteSchema(ctx, &schema, typeset.Job{})
	}
	files[schemaName] = schema.Bytes()
	return files, err
}

// writeNew writes all the files or none. A schema that is there already, as beside another document, stays.
func writeNew(folder string, files map[string][]byte) (written []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		var file *os.File
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		}
		switch {
		case err == nil:
			written = append(written, path)
			_, err = file.Write(files[name])
			err = errors.Join(err, file.Close())
		case errors.Is(err, fs.ErrExist) && name == schemaName:
			err = nil
		case errors.Is(err, fs.ErrExist):
			err = diag.Errorf(diag.Pos{}, "%s is there already, so nothing was written", path).
				WithHint("name a new folder after the kind")
		}
		if err != nil {
			for _, path := range written {
				_ = os.Remove(path)
			}
			return nil, err
		}
	}
	return written, nil
}
