package assets

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
)

// SheetAddress returns the absolute path that an address in a style sheet means, or a data URL as it is.
// The path has the sheet's author.
func (l *Loader) SheetAddress(sheetPath, address string, author Author) (string, error) {
	address = strings.TrimSpace(address)
	if dataurl.Is(address) {
		return address, nil
	}
	address = css.FileOf(address)
	if address == "" {
		return "", nil
	}
	path, err := confine.ResolveURI(sheetPath, address)
	if err != nil {
		return "", err
	}
	// A site's pages write their addresses from its top.
	root := confine.Absolute(l.config.Provenance.Files.Root)
	if author == ByInput && root != "" && address[0] == '/' && !confine.IsWithin(root, path) && !l.dataPaths[path] {
		path = filepath.Join(root, path)
	}
	path = confine.Absolute(path)
	switch author {
	case ByLayout:
		l.noteOperators(path)
	case ByNamedSheet:
		if l.namedSheetPaths == nil {
			l.namedSheetPaths = map[string]bool{}
		}
		l.namedSheetPaths[path] = true
	}
	return path, nil
}

// ReadSheet reads a style sheet on behalf of whoever named it. It may use the memory of a buffer, which may be nil.
func (l *Loader) ReadSheet(buffer []byte, path string, author Author) ([]byte, error) {
	l.Inputs = append(l.Inputs, path)
	return l.filesOf(author).ReadInto(buffer, path)
}

// ReadNamed is ReadSheet for a file that the operator has named for the job.
func (l *Loader) ReadNamed(buffer []byte, path string) ([]byte, error) {
	l.Inputs = append(l.Inputs, path)
	return l.config.Provenance.Files.Named.ReadInto(buffer, path)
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
