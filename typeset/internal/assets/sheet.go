package assets

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
)

// SheetAddress returns the absolute path that an address in a style sheet means, or a data URL as it is.
// What one of the operator's sheets names is the operator's too.
func (l *Loader) SheetAddress(sheetPath, address string, isOperators bool) (string, error) {
	address = strings.TrimSpace(address)
	if dataurl.Is(address) {
		return address, nil
	}
	// A server would be given the query, and nobody the fragment, as in "icons.woff?v=4#old".
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	if address == "" {
		return "", nil
	}
	path, err := confine.ResolveURI(sheetPath, address)
	if err != nil {
		return "", err
	}
	path, err = filepath.Abs(path)
	if err == nil && isOperators {
		l.noteOperators(path)
	}
	return path, err
}

// ReadSheet reads a style sheet on behalf of the operator or of the input.
func (l *Loader) ReadSheet(path string, isOperators bool) ([]byte, error) {
	l.Inputs = append(l.Inputs, path)
	if isOperators {
		return l.config.Provenance.Files.Operator.ReadFile(path)
	}
	return l.config.Provenance.Files.Input.ReadFile(path)
}

// ReadNamed reads a file that the operator has named for the job.
func (l *Loader) ReadNamed(path string) ([]byte, error) {
	l.Inputs = append(l.Inputs, path)
	return l.config.Provenance.Files.Named.ReadFile(path)
}

// CSSPicture returns one that a style sheet puts among the text, at its natural size. It reports why there is none.
func (l *Loader) CSSPicture(address string, at diag.Pos) *content.Image {
	picture, err := l.scalable(address)
	if err != nil {
		l.config.Log.Add(urlFault(at, err))
	}
	if picture == nil {
		return nil
	}
	// A picture without a size of its own is about as large as a letter.
	const usualSize = 12
	width, height := picture.Width, picture.Height
	if width == 0 || height == 0 {
		width = usualSize
		height = usualSize
	}
	image := &content.Image{Meta: content.Meta{Pos: at}, Source: picture.At(width, height)}
	image.Width.Pt = width
	image.Height.Pt = height
	return image
}

// urlFault says why a url() cannot be shown. A picture at a web address is only a warning, since none is ever fetched.
func urlFault(at diag.Pos, err error) *diag.Diagnostic {
	fault := diag.Errorf(at, "url(): %w", err)
	if errors.Is(err, confine.ErrURL) {
		fault.Severity = diag.Warning
	}
	return fault
}
