package fonts

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/fonts/internal/woff"
)

// The records of the name table that matter here.
const (
	legacyFamilyName      tables.NameID = 1
	postScriptName        tables.NameID = 6
	typographicFamilyName tables.NameID = 16
)

// catalogue is the faces found in some folders, in the order of their paths, and what could not be read there.
type catalogue struct {
	entries []*entry
	faults  []error
	// skipsPacked leaves out WOFF and WOFF2, which must be unpacked whole to be named.
	skipsPacked bool
	// files, if it is not nil, holds the folders in place of the disk.
	files fs.FS
}

func scan(dirs []string) catalogue {
	var c catalogue
	c.addDirs(dirs)
	return c
}

func scanSystem() catalogue {
	c := catalogue{skipsPacked: true}
	c.addDirs(systemDirs())
	return c
}

func (c *catalogue) addDirs(dirs []string) {
	visited := map[string]bool{}
	for _, dir := range dirs {
		c.addDir(dir, visited)
	}
}

// FilesIn lists the font files that a library finds in a folder, in the order in which it prefers them.
func FilesIn(dir string) (paths []string) {
	for _, e := range scan([]string{dir}).entries {
		paths = append(paths, e.path)
	}
	return slices.Compact(paths)
}

// IsFontName reports whether a library would take a file for a font.
func IsFontName(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, extension) || isPackedName(path)
}

func isPackedName(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".woff" || extension == ".woff2"
}

// addDir follows symbolic links, of which font folders are often made.
func (c *catalogue) addDir(dir string, visited map[string]bool) {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		if visited[target] {
			return
		}
		visited[target] = true
	}
	children, err := os.ReadDir(dir)
	if err != nil {
		c.faults = append(c.faults, fmt.Errorf("cannot read a font folder: %w", err))
	}
	for _, child := range children {
		path := filepath.Join(dir, child.Name())
		mode := child.Type()
		if mode&os.ModeSymlink != 0 {
			if info, err := os.Stat(path); err == nil {
				mode = info.Mode()
			}
		}
		switch {
		case strings.HasPrefix(child.Name(), "."): // Such as the ._Name.ttf that macOS leaves in archives.
		case mode.IsDir():
			c.addDir(path, visited)
		case c.skipsPacked && isPackedName(path):
		case mode.IsRegular() && IsFontName(path):
			if err := c.addFile(path); err != nil {
				c.faults = append(c.faults, fileError(path, err))
			}
		}
	}
}

// addFile reads only the directories and the tables that name each face.
func (c *catalogue) addFile(path string) error {
	file, size, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if !isPackedName(path) {
		return c.addFaces(path, file, size)
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	return c.addData(path, data)
}

// addData takes a whole file, which may be packed.
func (c *catalogue) addData(path string, data []byte) error {
	data, err := woff.Unpack(data)
	if err != nil {
		return err
	}
	return c.addFaces(path, bytes.NewReader(data), int64(len(data)))
}

func (c *catalogue) addFaces(path string, file io.ReaderAt, size int64) error {
	directories, err := sfnt.ReadDirectories(file, size)
	if err != nil {
		return err
	}
	for index, directory := range directories {
		e := &entry{identity: identity{files: c.files, path: path, index: index}}
		if err := e.describe(file, directory); err != nil {
			return err
		}
		c.entries = append(c.entries, e)
	}
	return nil
}

func (e *entry) describe(file io.ReaderAt, directory sfnt.Directory) error {
	table, err := directory.Read(file, "name")
	if err != nil {
		return err
	}
	names, _, _ := tables.ParseName(table)
	legacy := names.Name(legacyFamilyName)
	e.family = cmp.Or(names.Name(typographicFamilyName), legacy, e.family)
	if e.family == "" {
		return errors.New("it has no family name")
	}
	e.keys = []string{foldName(e.family), foldName(legacy)}
	e.hasPictures = hasPictureTables(directory)
	if directory.Has("fvar") {
		fvar, err := directory.Read(file, "fvar")
		if err != nil {
			return err
		}
		e.axes = readAxes(fvar)
	}

	if !directory.Has("OS/2") {
		head, err := directory.Read(file, "head")
		macStyle := head.U16(44)
		e.style = style{weight: Regular + (Bold-Regular)*Weight(macStyle&1), italic: macStyle&2 != 0}
		return err
	}
	const italic, bold, oblique, normalWidth = 1 << 0, 1 << 5, 1 << 9, 5
	os2, err := directory.Read(file, "OS/2")
	selection := os2.U16(62)
	e.weight = min(cmp.Or(Weight(os2.U16(4)), Regular), 1000)
	if selection&bold != 0 && e.weight < lightestBold {
		e.weight = Bold
	}
	if usual := e.axes.weight.usual; usual > 0 {
		e.weight = Weight(usual)
	}
	e.italic = selection&(italic|oblique) != 0
	e.regions = regionsOf(e.family, os2.U32(78))
	e.stretch = min(cmp.Or(os2.U16(6), normalWidth), 9) - normalWidth
	return err
}

// systemDirs lists where each system keeps fonts, the user's own first.
// The fontscan package knows too, but importing it adds 0.3 ms to every start.
func systemDirs() []string {
	var dirs []string
	below := func(parent string, children ...string) {
		for _, child := range children {
			if parent != "" {
				dirs = append(dirs, filepath.Join(parent, child))
			}
		}
	}
	home, _ := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		below(os.Getenv("LOCALAPPDATA"), `Microsoft\Windows\Fonts`)
		below(os.Getenv("SYSTEMROOT"), "Fonts")
	case "darwin":
		below(home, "Library/Fonts")
		below("/", "Library/Fonts", "System/Library/Fonts")
	default:
		below(os.Getenv("XDG_DATA_HOME"), "fonts")
		below(home, ".local/share/fonts", ".fonts")
		for _, data := range filepath.SplitList(os.Getenv("XDG_DATA_DIRS") + ":/usr/local/share:/usr/share") {
			below(data, "fonts", "texmf/fonts/opentype")
		}
	}
	return dirs
}
