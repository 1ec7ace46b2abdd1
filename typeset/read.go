package typeset

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/internal/access"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// parse reads the job's document, and settles which files the job may read.
func (r *rendering) parse(ctx context.Context) (*xmlsrc.Node, error) {
	if err := r.job.takeEtree(); err != nil {
		return nil, err
	}
	if err := r.job.takeRecord(); err != nil {
		return nil, err
	}
	r.allowFiles()
	top := r.job.Node
	if top == nil {
		var err error
		if top, err = r.readDocument(ctx); err != nil {
			return nil, err
		}
	}
	r.confineInvoice(top)
	r.start = top.Pos()
	return top, nil
}

// readDocument returns the root, or else the record of a file of data.
func (r *rendering) readDocument(ctx context.Context) (*xmlsrc.Node, error) {
	if r.job.XML == nil && r.job.Path == "" {
		return nil, errors.New("the job has no document: set Path, XML, JSON, Value, Document, Element or Node")
	}
	var files []assemble.File
	read := r.readFile
	for i, path := range r.job.paths() {
		var given []byte
		if i == 0 {
			given = r.job.XML
		}
		file, err := r.open(path, given)
		if err != nil {
			return nil, err
		}
		if err := r.readEncryption(path, file); err != nil {
			return nil, err
		}
		if format := r.recordFormat(file); format != "" && len(r.job.Join) == 0 {
			return r.readRecord(ctx, file, format)
		}
		if i == 0 && r.job.Path == "" && assemble.StartsAsHTML(file.Data) {
			file.Path = "document.html"
		}
		files = append(files, file)
		if r.options.Root == "" {
			input := access.InMemory(file.Path, file.Data)
			input.Format = xmlsrc.XML
			read = access.UnlessInvoice(input, read)
		}
	}
	options := assemble.Options{
		ReadFile: read, Encoding: r.job.Encoding, FontFamily: r.familyInFile, MemoryLimit: r.limits.Memory, Context: ctx,
	}
	doc, warnings, err := assemble.Read(files, options)
	if err != nil {
		return nil, err
	}
	r.found = append(r.found, warnings...)
	return doc.Root(), nil
}

// readEncryption notes which fonts of an EPUB are obfuscated, and refuses one with DRM. It takes the path that the
// caller named, and the file that was opened for it.
func (r *rendering) readEncryption(path string, opened assemble.File) error {
	top := path
	if strings.EqualFold(filepath.Ext(path), ".opf") {
		top = DefaultRoot(path)
	} else if !isZippedEPUB(path) {
		return nil
	}
	list := assemble.File{Path: filepath.Join(top, filepath.FromSlash(assemble.Encryption))}
	list.Data, _ = r.files.Input.ReadFile(list.Path) // Most books have none.
	if list.Data == nil {
		return nil
	}
	masks, err := assemble.Masks(list, opened)
	if r.files.Masks == nil {
		r.files.Masks = map[string][]byte{}
	}
	for name, mask := range masks {
		r.files.Masks[confine.Absolute(filepath.Join(top, filepath.FromSlash(name)))] = mask
	}
	return err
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
	data, err := r.files.Input.ReadFile(path)
	if err == nil {
		r.report.Inputs = append(r.report.Inputs, path)
	}
	return data, err
}

// open reads a file that the caller named, unless the caller gave its data too. For an EPUB it gives the package, and
// makes the archive a folder.
func (r *rendering) open(path string, data []byte) (assemble.File, error) {
	if data == nil {
		var err error
		data, err = confine.Unconfined().AtMost(r.limits.Memory).ReadFile(path)
		if err != nil {
			return assemble.File{}, err
		}
		r.report.Inputs = append(r.report.Inputs, path)
	}
	if !isZippedEPUB(path) {
		return assemble.File{Path: path, Data: data}, nil
	}
	withBook, err := r.files.Input.WithArchive(path, data)
	if err != nil {
		return assemble.File{}, fmt.Errorf("%s is not an EPUB: %w", path, err)
	}
	r.files.Input = withBook
	member := func(name string) (file assemble.File, err error) {
		file.Path = filepath.Join(path, filepath.FromSlash(name))
		file.Data, err = r.files.Input.ReadFile(file.Path)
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
