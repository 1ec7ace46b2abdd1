package assets

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
)

// mostFontFaces leaves room for an East Asian family in nine weights, each of which is served in some 120 parts.
const mostFontFaces = 4096

// fontCache lets documents that declare the same faces share them, and so the words that are shaped with them.
// Like the cache of pictures, it starts again when its files pass a size.
type fontCache struct {
	files map[fileVersion]*fonts.File
	size  int64
	// sets has faces by a description of their declarations.
	sets *memo.Map[string, *fonts.Declared]
}

// fontFile returns the one that the cache has for a version, or else one that will call read.
func (c *Cache) fontFile(version fileVersion, name string, read func() ([]byte, error)) *fonts.File {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := &c.fonts
	if file := known.files[version]; file != nil {
		return file
	}
	if known.files == nil || known.size+version.size > imageCacheSize {
		*known = fontCache{files: map[fileVersion]*fonts.File{}}
	}
	known.files[version] = fonts.NewFile(name, read)
	known.size += version.size
	return known.files[version]
}

func (c *Cache) declared(declarations []fonts.Declaration) *fonts.Declared {
	c.mu.Lock()
	if c.fonts.sets == nil {
		c.fonts.sets = new(memo.Map[string, *fonts.Declared])
	}
	sets := c.fonts.sets
	c.mu.Unlock()
	// The key has the addresses of the files. The set keeps those alive, so no other file can come to have one.
	key := fmt.Sprintf("%#v", declarations)
	set, _ := sets.Get(key, func() (*fonts.Declared, error) { return c.Fonts.Declare(declarations), nil })
	return set
}

// FontFile returns a font from a script's path or data URL, having made sure that it can be used.
func (l *Loader) FontFile(reference string) (*fonts.File, error) {
	file, err := l.findFont(reference)
	if err != nil {
		return nil, err
	}
	return file, file.Check()
}

// SheetFont returns a font that a style sheet names. One that is not to be had fails when it is read.
// The only error is that of the memory limit.
func (l *Loader) SheetFont(address string) (*fonts.File, error) {
	file, err := l.findFont(address)
	if err == nil || errors.Is(err, budget.ErrMemory) {
		return file, err
	}
	// It goes through the cache too, so that documents which declare the same faces still share them.
	fault := errors.New(err.Error())
	version := fileVersion{path: "\x00" + fault.Error(), size: int64(len(fault.Error()))}
	return l.holdFont(version, "", func() ([]byte, error) { return nil, fault })
}

// findFont returns a font that is not read yet, but that the document is allowed to read.
func (l *Loader) findFont(reference string) (*fonts.File, error) {
	if dataurl.Is(reference) {
		digest := sha256.Sum256([]byte(reference))
		version := fileVersion{path: string(digest[:]), size: int64(len(reference))}
		address := strings.Clone(reference) // It is kept, and may be a part of a whole document.
		return l.holdFont(version, "(embedded font)", func() ([]byte, error) { return dataurl.Decode(address) })
	}
	path, err := l.resolve(reference)
	if err != nil {
		return nil, err
	}
	l.Inputs = append(l.Inputs, path)
	files := l.filesFor(reference)
	version, err := identify(files, path)
	if err != nil {
		return nil, err
	}
	mask := l.config.Provenance.Files.Masks[version.path]
	return l.holdFont(version, path, func() ([]byte, error) {
		data, err := files.ReadFile(path)
		for i := range min(len(data), len(mask)) {
			data[i] ^= mask[i]
		}
		return data, err
	})
}

// holdFont counts a font toward the document's memory, once.
func (l *Loader) holdFont(version fileVersion, name string, read func() ([]byte, error)) (*fonts.File, error) {
	if file := l.fonts.files[version]; file != nil {
		return file, nil
	}
	if err := l.config.Memory.Hold(int(version.size)); err != nil {
		return nil, err
	}
	if l.fonts.files == nil {
		l.fonts.files = map[fileVersion]*fonts.File{}
	}
	l.fonts.files[version] = l.config.Cache.fontFile(version, name, read)
	return l.fonts.files[version], nil
}

// ownFonts is the faces that one document has declared.
type ownFonts struct {
	files        map[fileVersion]*fonts.File
	declarations []fonts.Declaration
	// set is nil until it is asked for, and again after each declaration.
	set *fonts.Declared
}

// DeclareFont adds a face to those of the document.
func (l *Loader) DeclareFont(declaration fonts.Declaration) error {
	if len(l.fonts.declarations) == mostFontFaces {
		return fmt.Errorf("a document may declare no more than %d font faces", mostFontFaces)
	}
	declaration.Family = strings.Clone(declaration.Family)
	l.config.Cache.Fonts.Expect(declaration.Family)
	l.fonts.declarations = append(l.fonts.declarations, declaration)
	l.fonts.set = nil
	return nil
}

// Fonts returns the faces that the document has declared so far, or nil if there are none.
func (l *Loader) Fonts() *fonts.Declared {
	if l.fonts.set == nil && l.fonts.declarations != nil {
		l.fonts.set = l.config.Cache.declared(l.fonts.declarations)
	}
	return l.fonts.set
}
