package fonts

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/fonts/internal/woff"
)

// Declaration describes a face that a document brings with it, as CSS's @font-face does.
// What it says of the style counts in choosing a face, whatever the file says.
type Declaration struct {
	Family string
	// Lightest and Boldest are the weights that it serves. If both are zero it counts as regular,
	// and a variable font serves all that it can.
	Lightest, Boldest Weight
	Italic            bool
	// Stretch is as in a [Query].
	Stretch int
	// Ranges, unless there are none, are the only characters that it supplies.
	Ranges []Range
	// Files are tried in turn. After them come Locals, the full names of faces in the library, such as "Inter Bold".
	// A document's own files go first so that its pages do not depend on what is installed.
	Files  []*File
	Locals []string
}

// Range is the characters from one to another.
type Range struct{ First, Last rune }

// covers reports whether some ranges have a character. No ranges have them all.
func covers(ranges []Range, char rune) bool { return touches(ranges, Range{char, char}) }

func touches(ranges []Range, other Range) bool {
	overlaps := func(r Range) bool { return r.First <= other.Last && other.First <= r.Last }
	return len(ranges) == 0 || slices.ContainsFunc(ranges, overlaps)
}

// File is a font in any format, which is read and unpacked once, when a face of it is first used.
type File struct {
	name string
	data func() ([]byte, error)
}

// NewFile returns a file with a name for messages. Any goroutine may call read.
func NewFile(name string, read func() ([]byte, error)) *File {
	unpack := func() ([]byte, error) {
		data, err := read()
		if err != nil {
			return nil, err
		}
		if data, err = woff.Unpack(data); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return data, nil
	}
	return &File{name: name, data: sync.OnceValues(unpack)}
}

// Check reads the file now, and returns what is wrong with it.
func (f *File) Check() error {
	_, err := f.firstFace("unnamed")
	return err
}

// firstFace describes the face that a file holds.
func (f *File) firstFace(family string) (*entry, error) {
	data, err := f.data()
	if err != nil {
		return nil, err
	}
	tables, err := sfnt.Open(data, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	// Web fonts are often stripped of their names, to hinder installing them.
	e := &entry{identity: identity{family: family, path: f.name, embedded: data}}
	return e, e.guard(func() error { return e.describe(bytes.NewReader(data), tables.Directory) })
}

// Declared is the faces that some documents have declared. Only a query that has them can find them, and their
// families then hide all others of the same names. It is immutable.
type Declared struct {
	// families has the faces by folded name. The last to be declared is first, since it counts most.
	families map[string][]*declaredFace
	// fonts is kept here and not in the library, so that it lives no longer than the declarations.
	fonts memo[Query, *Font]
}

type declaredFace struct {
	Declaration
	open func() (*entry, error)
}

// Declare returns a set of faces. It reads none of their files.
func (l *Library) Declare(declarations []Declaration) *Declared {
	declared := &Declared{families: map[string][]*declaredFace{}}
	for _, declaration := range slices.Backward(declarations) {
		face := &declaredFace{Declaration: declaration}
		face.open = sync.OnceValues(func() (*entry, error) { return l.openDeclared(&face.Declaration) })
		key := foldName(declaration.Family)
		declared.families[key] = append(declared.families[key], face)
	}
	return declared
}

// closest returns the faces of a family that best fit a style. There are several if they share out the characters.
func (d *Declared) closest(family string, want style) []*declaredFace {
	if d == nil {
		return nil
	}
	faces := d.families[foldName(family)]
	if faces == nil {
		return nil
	}
	distance := func(face *declaredFace) int { return face.nearest(want).distance(want) }
	least := distance(slices.MinFunc(faces, func(a, b *declaredFace) int { return distance(a) - distance(b) }))
	// The face that has ASCII goes first, since the first is tried for every word and the others may never be read.
	var withASCII, others []*declaredFace
	for _, face := range faces {
		switch {
		case distance(face) > least:
		case touches(face.Ranges, Range{' ', '~'}):
			withASCII = append(withASCII, face)
		default:
			others = append(others, face)
		}
	}
	return append(withASCII, others...)
}

// nearest returns the declared style that is closest to a wanted one.
func (d *Declaration) nearest(want style) style {
	weight := min(max(want.weight, d.Lightest), d.Boldest)
	return style{weight: cmp.Or(weight, Regular), italic: d.Italic, stretch: d.Stretch}
}

// instance opens a face in the style that is closest to a wanted one.
func (face *declaredFace) instance(want style) (*entry, error) {
	e, err := face.open()
	if err != nil {
		return nil, fmt.Errorf("the font family %q cannot be used: %w", face.Family, err)
	}
	if face.Boldest != 0 {
		want.weight = face.nearest(want).weight
	}
	return e.instance(want), nil
}

// openDeclared returns the face of the first source that has one, or else the first source's fault.
func (l *Library) openDeclared(d *Declaration) (*entry, error) {
	var firstFault error
	for _, file := range d.Files {
		e, err := file.firstFace(d.Family)
		if err == nil {
			return d.describing(e), nil
		}
		firstFault = cmp.Or(firstFault, err)
	}
	for _, name := range d.Locals {
		if e := l.byFullName(name); e != nil {
			return d.describing(e), nil
		}
		firstFault = cmp.Or(firstFault, fmt.Errorf("no face is named %q", name))
	}
	return nil, cmp.Or(firstFault, errors.New("it has no source in a format that can be read"))
}

// describing returns a face like another, as the declaration describes it.
func (d *Declaration) describing(found *entry) *entry {
	e := &entry{style: found.style, identity: found.identity, axes: found.axes, variations: found.variations}
	e.ranges = d.Ranges
	// A face that is declared bold or italic is not made more so.
	isVariable := e.axes != axes{}
	if !isVariable {
		e.weight = max(e.weight, d.Boldest)
		e.italic = e.italic || d.Italic
	}
	return e
}

// styleWords are those that may follow a family's name in that of a face.
var styleWords = [...]struct {
	word   string
	weight Weight
}{
	{"", Regular}, {"regular", Regular}, {"thin", 100}, {"extralight", 200}, {"light", 300}, {"medium", 500},
	{"semibold", 600}, {"extrabold", 800}, {"bold", Bold}, {"black", 900},
}

// byFullName finds a face by a name such as "Inter Bold Italic" or "Inter-BoldItalic". It returns nil for none.
func (l *Library) byFullName(name string) *entry {
	key, isItalic := strings.CutSuffix(foldName(name), "italic")
	key, isOblique := strings.CutSuffix(key, "oblique")
	for _, named := range styleWords {
		family, hasWord := strings.CutSuffix(key, named.word)
		if !hasWord {
			continue
		}
		if e := l.findOptional(family, style{weight: named.weight, italic: isItalic || isOblique}); e != nil {
			return e
		}
	}
	return nil
}

// narrowedMap hides the characters of a face that lie outside some ranges.
type narrowedMap struct {
	font.Cmap
	ranges []Range
}

func (m narrowedMap) Lookup(char rune) (font.GID, bool) {
	if !covers(m.ranges, char) {
		return 0, false
	}
	return m.Cmap.Lookup(char)
}
