package typeset

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// root returns the folder that the job may read below, or "".
func (r *rendering) root() string {
	if r.options.Root != "" || r.job.XML != nil || r.job.Node != nil {
		return r.options.Root
	}
	return DefaultRoot(r.job.Path)
}

// DefaultRoot returns the folder that the document in a file may read below if Options.Root is empty.
func DefaultRoot(path string) string {
	folder := cmp.Or(epubFolder(path), filepath.Dir(path))
	working, err := os.Getwd()
	if err == nil {
		working, err = filepath.EvalSymlinks(working)
	}
	if err != nil {
		return folder
	}
	absolute, _ := filepath.Abs(folder)
	if real, err := filepath.EvalSymlinks(absolute); err == nil {
		if below, err := filepath.Rel(working, real); err == nil && filepath.IsLocal(below) {
			return working
		}
	}
	return folder
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// epubFolder returns the unpacked EPUB that a package or a chapter lies in, or "".
func epubFolder(path string) (found string) {
	if !hasExtension(path, ".opf", ".xhtml", ".html", ".htm") {
		return ""
	}
	const mostLevels = 4
	for folder, level := filepath.Dir(path), 0; level < mostLevels; folder, level = filepath.Join(folder, ".."), level+1 {
		if holds(folder, assemble.Container) {
			return folder
		}
		// Chapters are also passed round without their package, in the folders that EPUBs have by custom.
		hasUsualFolders := level == 1 && isInChapterFolder(path) && holds(folder, "css", "styles", "Styles")
		if found == "" && (hasUsualFolders || holds(folder, "content.opf")) {
			found = folder
		}
	}
	return found
}

func isInChapterFolder(path string) bool {
	return hasExtension(path, ".xhtml") && slices.Contains([]string{"text", "Text", "xhtml"}, filepath.Base(filepath.Dir(path)))
}

// holds reports whether a folder has anything of one of the names.
func holds(folder string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

// parse reads the job's document. It may widen r.files.
func (r *rendering) parse() (*xmlsrc.Node, error) {
	if r.job.Node != nil {
		return r.job.Node, nil
	}
	if r.job.XML == nil && r.job.Path == "" {
		return nil, errors.New("the job has no document: set Path, XML or Node")
	}
	var inputs []assemble.File
	for i, path := range append([]string{cmp.Or(r.job.Path, "document.xml")}, r.job.Join...) {
		input, err := assemble.File{Path: path, Data: r.job.XML}, error(nil)
		if i > 0 || input.Data == nil {
			input, err = r.open(path)
		}
		if err != nil {
			return nil, err
		}
		if i > 0 && r.options.Root == "" {
			r.files = r.files.With(DefaultRoot(path))
		}
		inputs = append(inputs, input)
	}
	doc, warnings, err := assemble.Read(inputs, assemble.Options{ReadFile: r.readFile, Encoding: r.job.Encoding, FontFamily: r.familyInFile})
	if err != nil {
		return nil, err
	}
	r.found = append(r.found, warnings...)
	return doc.Root(), nil
}

// familyInFile returns the family of the font file with some name. Most are named after it, which saves opening them all.
func (r *rendering) familyInFile(name string) string {
	likely, _, _ := strings.Cut(strings.TrimSuffix(name, filepath.Ext(name)), "-")
	if _, err := r.shared.Fonts.Select(fonts.Query{Family: likely}); err == nil {
		return likely
	}
	faces, _ := r.shared.Fonts.List("")
	for _, face := range faces {
		if strings.EqualFold(filepath.Base(face.Path), name) {
			return face.Family
		}
	}
	return likely
}

func (r *rendering) readFile(path string) ([]byte, error) {
	data, err := r.files.ReadFile(path)
	if err == nil {
		r.report.Inputs = append(r.report.Inputs, path)
	}
	return data, err
}

// open reads a file that the caller named. For an EPUB it gives the package, and makes the archive a folder.
func (r *rendering) open(path string) (assemble.File, error) {
	data, err := confine.Unconfined().ReadFile(path)
	if err != nil {
		return assemble.File{}, err
	}
	r.report.Inputs = append(r.report.Inputs, path)
	if !hasExtension(path, ".epub") {
		return assemble.File{Path: path, Data: data}, nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return assemble.File{}, fmt.Errorf("%s is not an EPUB: %w", path, err)
	}
	r.files = r.files.WithArchive(path, archive)
	member := func(name string) (file assemble.File, err error) {
		file.Path = filepath.Join(path, filepath.FromSlash(name))
		file.Data, err = r.files.ReadFile(file.Path)
		return file, err
	}
	container, err := member(assemble.Container)
	if err != nil {
		return container, err
	}
	name, err := assemble.PackagePath(container)
	if err != nil {
		return container, err
	}
	return member(name)
}
