package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset"
)

//go:embed starters
var starterFiles embed.FS

// starter is a folder of starterFiles.
type starter struct{ kind, document, about string }

var starters = [...]starter{
	{"article", "article.xml", "A paper or a report, with a table, a chart, a formula and references"},
	{"book", "book.xml", "A book with a file for each chapter, contents and an index"},
	{"letter", "letter.xml", "A letter for a window envelope"},
	{"invoice", "invoices.xml", "Your own XML with a layout script, for one PDF or a batch"},
	{"markdown", "notes.md", "An article in Markdown"},
}

const schemaName = "kitty.rng"

func newInitCommand() *cobra.Command {
	long := "Start a project in a folder, by default this one. No file is ever overwritten. The kinds are:\n"
	for _, s := range starters {
		long += "\n  " + s.kind + strings.Repeat(" ", 10-len(s.kind)) + s.about
	}
	return &cobra.Command{
		Use:     "init KIND [FOLDER]",
		Short:   "Start an article, a book, a letter or an invoice",
		Long:    long,
		Example: "  kitty init book whales",
		Args:    cobra.MaximumNArgs(2),
		RunE:    runInit,
	}
}

func runInit(command *cobra.Command, args []string) error {
	args = append(args, "", "")
	var kinds []string
	for _, s := range starters {
		kinds = append(kinds, s.kind)
	}
	index := slices.Index(kinds, strings.ToLower(args[0]))
	if index < 0 {
		return errors.New(cmp.Or(diag.Suggest(args[0], slices.Values(kinds)), "choose a kind") + " (" + strings.Join(kinds, ", ") + ")")
	}
	chosen, folder := starters[index], cmp.Or(args[1], ".")
	files, err := chosen.files(command.Context())
	var written []string
	if err == nil {
		written, err = writeNew(folder, files)
	}
	if err != nil {
		return failure(command.ErrOrStderr(), err)
	}
	document := filepath.Join(folder, chosen.document)
	if strings.ContainsAny(document, " '&();") {
		document = `"` + document + `"`
	}
	fmt.Fprintf(command.OutOrStdout(), "Wrote %s\n\n  kitty build %s    makes the PDF\n  kitty watch %[2]s    shows it as you write\n",
		strings.Join(written, ", "), document)
	return nil
}

// files has the schema too, if one of them names it.
func (s starter) files(ctx context.Context) (map[string][]byte, error) {
	files, top, needsSchema := map[string][]byte{}, "starters/"+s.kind, false
	err := fs.WalkDir(starterFiles, top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := starterFiles.ReadFile(path)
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
			err = diag.Errorf(diag.Pos{}, "%s is there already, so nothing was written", path).WithHint("name a new folder after the kind")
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
