package server

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
)

// candidate is a file that may be a layout. Its path is absolute, or empty for the built-in styles.
type candidate struct {
	path string
	// isNamed says that the operator named the file, and not only its folder.
	isNamed bool
}

// findCandidates lists, each once, the layouts that some files and folders stand for.
func findCandidates(paths []string) ([]candidate, error) {
	if len(paths) == 0 {
		return []candidate{{isNamed: true}}, nil
	}
	var found []candidate
	for _, path := range paths {
		layouts, err := layoutsAt(path)
		if err != nil {
			return nil, err
		}
		for _, layout := range layouts {
			next := candidate{path: confine.Absolute(layout), isNamed: layout == path}
			at := slices.IndexFunc(found, func(c candidate) bool { return c.path == next.path })
			if at < 0 {
				found = append(found, next)
			} else if next.isNamed {
				found[at] = next
			}
		}
	}
	return found, nil
}

// name returns the path at which a layout is served, without its slash.
func (c candidate) name() string {
	if c.path == "" {
		return ""
	}
	return nameOf(c.path)
}

func isScript(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".klt" || extension == ".kx"
}

func nameOf(layout string) string {
	return strings.TrimSuffix(filepath.Base(layout), filepath.Ext(layout))
}

// layoutsAt returns the layouts directly in a folder, or the path itself if it is not a folder.
func layoutsAt(path string) (layouts []string, err error) {
	info, err := os.Stat(path)
	if err != nil && !isScript(path) && !htmltemplate.IsFile(path) {
		return nil, confine.PathError("cannot read", path, err)
	}
	if err != nil || !info.IsDir() {
		return []string{path}, nil // Compiling says what is wrong with it.
	}
	entries, err := os.ReadDir(path)
	var pages []string
	scriptNames := map[string]bool{}
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		switch {
		case entry.Name()[0] == '.':
		case isScript(file):
			layouts = append(layouts, file)
			scriptNames[nameOf(file)] = true
		case htmltemplate.IsFile(file):
			pages = append(pages, file)
		}
	}
	for _, page := range pages {
		// A script of the same name is there to fill it.
		if !scriptNames[nameOf(page)] {
			layouts = append(layouts, page)
		}
	}
	if err == nil && layouts == nil {
		err = fmt.Errorf("the folder %s has no layouts", path)
	}
	return layouts, err
}
