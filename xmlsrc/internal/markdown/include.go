package markdown

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// include reads another Markdown file in the place of KiTTy's tag <include>.
func (r *reader) include(reference string, pos diag.Pos) {
	if reference == "" {
		r.out.Fail(diag.Errorf(pos, "<include>: it needs the attribute file"))
		return
	}
	source, err := r.loadText(r.source.Name, reference, true)
	if err != nil {
		r.failToInclude(err, "<include>", pos)
		return
	}
	r.countInclusion(source.Name, len(source.Text), pos)

	outer := r.file
	r.file = r.newFile(source)
	r.reading = append(r.reading, filepath.Clean(source.Name))
	// Only the main file's front matter describes the document.
	_, start := r.frontMatter()
	r.body(r.parse(start))
	r.reading = r.reading[:len(r.reading)-1]
	r.file = outer
}

// loadText reads the file that a reference in another one means. Only a part of a file may be included in itself.
func (r *reader) loadText(from, reference string, isWhole bool) (*diag.Source, error) {
	const deepest = 100
	path, err := confine.Resolve(from, strings.ReplaceAll(reference, `\`, "/"))
	switch {
	case err != nil:
		return nil, err
	case isWhole && slices.Contains(r.reading, path):
		return nil, errors.New(path + " includes itself")
	case len(r.reading) > deepest:
		return nil, fmt.Errorf("inclusions are nested deeper than the limit of %d", deepest)
	}
	data, err := r.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decode(path, data, r.Encoding)
}

// failToInclude keeps the place of a fault within the other file, if it has one.
func (r *reader) failToInclude(err error, what string, pos diag.Pos) {
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		r.out.Fail(fault.WithNote(pos, "included from here"))
	} else {
		r.out.Fail(diag.Errorf(pos, "%s: %w", what, err))
	}
}

// countInclusion counts what a file brings if it has been included before.
func (r *reader) countInclusion(path string, size int, pos diag.Pos) {
	// Even an empty file takes time to open.
	const leastWork = 4 << 10
	if r.included[path] {
		r.repeat(max(size, leastWork), pos)
	}
	r.included[path] = true
}
