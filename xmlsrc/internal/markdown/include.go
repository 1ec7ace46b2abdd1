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
	source, err := r.load(reference)
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		r.out.Fail(fault.WithNote(pos, "included from here"))
		return
	}
	if err != nil {
		r.out.Fail(diag.Errorf(pos, "<include>: %w", err))
		return
	}
	if r.included[source.Name] {
		// Even an empty file takes time to open.
		const leastWork = 4 << 10
		r.repeat(max(len(source.Text), leastWork), pos)
	}
	r.included[source.Name] = true

	outer := r.file
	r.file = r.newFile(source)
	r.reading = append(r.reading, filepath.Clean(source.Name))
	// Only the main file's front matter describes the document.
	_, start := r.frontMatter()
	r.body(r.parse(start))
	r.reading = r.reading[:len(r.reading)-1]
	r.file = outer
}

func (r *reader) load(reference string) (*diag.Source, error) {
	const deepest = 100
	path, err := confine.Resolve(r.source.Name, strings.ReplaceAll(reference, `\`, "/"))
	switch {
	case err != nil:
		return nil, err
	case reference == "":
		return nil, errors.New("it needs the attribute file")
	case slices.Contains(r.reading, path):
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
