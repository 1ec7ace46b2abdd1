package fonts

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/fonts/internal/woff"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// entry is a face that is known by name. It is read in stages, each when first needed.
type entry struct {
	style
	identity
	axes      axes
	instances memo[style, *entry]
	// variations is nil except in an instance of a variable font.
	variations []font.Variation

	tables     lazy[sfnt.Font]
	characters lazy[font.Cmap]
	face       lazy[*Face]
}

// identity is what all the instances of a face share.
type identity struct {
	family string
	// keys are the folded names that it answers to.
	keys    []string
	regions Region
	// hasPictures says that it is a colour font.
	hasPictures bool
	path        string
	index       int
	// files, if it is not nil, holds path in place of the disk.
	files    fs.FS
	embedded []byte
	// ranges, unless there are none, are the only characters that it may supply.
	ranges []Range
}

// lazy is a result that is worked out once.
type lazy[T any] struct {
	once  sync.Once
	value T
	err   error
}

// get computes the value under the entry's guard.
func (l *lazy[T]) get(e *entry, compute func() (T, error)) (T, error) {
	l.once.Do(func() {
		l.err = e.guard(func() (err error) {
			l.value, err = compute()
			return err
		})
	})
	return l.value, l.err
}

// guard turns into an error the panics of the OpenType library on damaged tables, and the fault that comes of
// a mapped file being cut short. All use of the file's bytes goes through it, which also keeps them mapped.
func (e *entry) guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it is damaged (%v)", cause)
		}
		runtime.KeepAlive(e)
	}()
	return work()
}

func (e *entry) load() (sfnt.Font, error) {
	return e.tables.get(e, func() (sfnt.Font, error) {
		if e.embedded != nil {
			return sfnt.Open(e.embedded, e.index)
		}
		data, err := e.read()
		if err != nil {
			return sfnt.Font{}, err
		}
		if data, err = woff.Unpack(data); err != nil {
			return sfnt.Font{}, err
		}
		return sfnt.Open(data, e.index)
	})
}

func (e *entry) read() ([]byte, error) {
	if e.files != nil {
		return fs.ReadFile(e.files, e.path)
	}
	return mapFile(e)
}

// parse hands some of the tables to the OpenType library, which eagerly decodes all that it is shown.
func (e *entry) parse(tags ...string) (*font.Font, error) {
	tables, err := e.load()
	if err != nil {
		return nil, err
	}
	return e.parseTables(tables, tags)
}

func (e *entry) parseTables(tables sfnt.Font, tags []string) (*font.Font, error) {
	loader, err := opentype.NewLoader(tables.Only(append(tags, "cmap", "head", "maxp", "OS/2")...))
	if err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loader)
	if err == nil && e.ranges != nil {
		parsed.Cmap = narrowedMap{parsed.Cmap, e.ranges}
	}
	if err == nil && slices.Contains(tags, "GSUB") {
		err = restoreLookups(parsed, tables)
	}
	return parsed, err
}

// isUnprintable is true of the control characters other than white space. Some fonts have stray glyphs for them.
func isUnprintable(char rune) bool {
	return unicode.IsControl(char) && (char < '\t' || char > '\r')
}

// has reports whether the face has a glyph for each of some characters. One that cannot be read has none.
func (e *entry) has(chars ...rune) (found bool) {
	if slices.ContainsFunc(chars, isUnprintable) {
		return false
	}
	cmap, err := e.characters.get(e, func() (font.Cmap, error) {
		parsed, err := e.parse()
		if err != nil {
			return nil, err
		}
		const lastResort = 1 << 14
		if tables, _ := e.load(); tables.Table("head").U16(16)&lastResort != 0 {
			return nil, errors.New("it draws a box for every character")
		}
		return parsed.Cmap, nil
	})
	if err != nil {
		return false
	}
	err = e.guard(func() error {
		found = !slices.ContainsFunc(chars, func(char rune) bool {
			glyph, isMapped := cmap.Lookup(char)
			return !isMapped || glyph == 0
		})
		return nil
	})
	return found && err == nil
}

func (e *entry) open() (*Face, error) {
	face, err := e.face.get(e, func() (*Face, error) { return newFace(e) })
	if err != nil {
		return nil, fileError(e.path, err)
	}
	return face, nil
}

func fileError(path string, cause error) error {
	return diag.Errorf(diag.Pos{}, "cannot use the font %s: %w", path, cause)
}

func openFile(path string) (*os.File, int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, 0, err
	}
	return file, info.Size(), nil
}
