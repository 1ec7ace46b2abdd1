package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Source is the name and the text of a script.
type Source = diag.Source

// NewSource names a script's text.
func NewSource(name, text string) *Source { return diag.NewSource(name, text) }

// DecodeSource reads a script's bytes as UTF-8, or as UTF-16 if a byte order mark says so.
func DecodeSource(name string, data []byte) (*Source, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return NewSource(name, string(text)), nil
}

// ReadSource is DecodeSource for what read gives for a path.
func ReadSource(read func(path string) ([]byte, error), path string) (*Source, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return DecodeSource(path, data)
}

// Importer finds the script that `using name` means in a source. Sources with the same Name are one script.
// Its error for a script that does not exist is an fs.ErrNotExist.
type Importer func(name string, from *Source) (*Source, error)

// FileImporter takes `using a.b` to mean a/b.klt or a/b.kx, beside the script that says it or else in one of
// the folders. It reads files by calling read.
func FileImporter(read func(path string) ([]byte, error), folders ...string) Importer {
	return func(name string, from *Source) (*Source, error) {
		relative := filepath.Join(strings.Split(name, ".")...)
		for _, folder := range append([]string{filepath.Dir(from.Name)}, folders...) {
			for _, extension := range []string{".klt", ".kx"} {
				source, err := ReadSource(read, filepath.Join(folder, relative+extension))
				if !errors.Is(err, fs.ErrNotExist) {
					return source, err
				}
			}
		}
		return nil, missingScript(filepath.ToSlash(relative) + ".klt")
	}
}

// missingScript is the path of a script that is in none of the folders.
type missingScript string

func (path missingScript) Error() string { return "there is no " + string(path) }

func (missingScript) Unwrap() error { return fs.ErrNotExist }
