package access

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// checkoutMarkers are what Git, Mercurial, Subversion, Jujutsu, Bazaar and Fossil keep at the top of a checkout.
var checkoutMarkers = []string{".git", ".hg", ".svn", ".jj", ".bzr", ".fslckout"}

// DefaultRoot returns the folder that the document in a file may read below when the operator names none: the
// unpacked EPUB or the checkout that holds it, or else its own folder. The working directory plays no part.
func DefaultRoot(path string) string {
	if book := unpackedEPUB(path); book != "" {
		return book
	}
	return FolderRoot(filepath.Dir(path))
}

// FolderRoot returns the checkout that holds a folder, or else the folder.
func FolderRoot(folder string) string {
	for _, candidate := range ancestry(folder) {
		if holds(candidate, checkoutMarkers...) {
			return candidate
		}
	}
	return folder
}

// ancestry lists a folder and those above it, nearest first, as far as they can belong to one project.
// People keep their settings under version control, so the home folder and all above it never count.
// Nor does anything above a hidden folder, through which no file could be reached.
func ancestry(folder string) []string {
	home, err := os.UserHomeDir()
	if err == nil {
		home = confine.RealPath(home)
	}
	var folders []string
	for folder = confine.RealPath(folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if home != "" && confine.IsWithin(folder, home) {
			break
		}
		folders = append(folders, folder)
		if confine.IsHidden(filepath.Base(folder)) {
			break
		}
	}
	return folders
}

// unpackedEPUB returns the folder of the book that a package or a chapter lies in, or "".
func unpackedEPUB(path string) string {
	extension := strings.ToLower(filepath.Ext(path))
	if !slices.Contains([]string{".opf", ".xhtml", ".html", ".htm"}, extension) {
		return ""
	}
	const mostLevels = 4
	folders := ancestry(filepath.Dir(path))
	folders = folders[:min(len(folders), mostLevels)]
	for _, folder := range folders {
		if holds(folder, assemble.Container) {
			return folder
		}
	}
	// Chapters are also passed round without their container, in the folders that EPUBs have by custom.
	isChapter := extension == ".xhtml" && len(folders) > 1 &&
		slices.Contains([]string{"text", "Text", "xhtml"}, filepath.Base(folders[0]))
	for level, folder := range folders {
		if holds(folder, "content.opf") || isChapter && level == 1 && holds(folder, "css", "styles", "Styles") {
			return folder
		}
	}
	return ""
}

// holds reports whether a folder has anything of one of the names.
func holds(folder string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}
