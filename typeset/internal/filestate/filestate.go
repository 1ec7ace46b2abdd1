// Package filestate tells whether files have changed, for those who poll them. It reads no file's content.
//
// Polling is chosen over the system's notifications, which miss network and container mounts, the targets of links,
// and files in folders that do not exist yet.
package filestate

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
)

// Snapshot has the state of files by their paths, and nil for one that is missing.
type Snapshot map[string]fs.FileInfo

// Equal reports whether two snapshots have the same files in the same states.
func (s Snapshot) Equal(other Snapshot) bool { return maps.EqualFunc(s, other, IsSame) }

// Of returns a file's state, or nil if it is missing.
func Of(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

// IsSame reports whether two states are those of one file that has not changed.
func IsSame(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

// FontsIn has nil for each of the folders that is missing. Other files are left out, since the PDF may be among them.
func FontsIn(dirs []string) Snapshot {
	found := Snapshot{}
	visited := map[string]bool{} // Links may lead in a circle.
	var visit func(dir string)
	visit = func(dir string) {
		target, _ := filepath.EvalSymlinks(dir)
		children, err := os.ReadDir(dir)
		if err != nil {
			found[dir] = nil
		}
		if visited[target] {
			return
		}
		visited[target] = true
		for _, child := range children {
			switch path := filepath.Join(dir, child.Name()); {
			case strings.HasPrefix(child.Name(), "."):
			case fonts.IsFontName(path):
				found[path] = Of(path)
			case !child.Type().IsRegular():
				if info := Of(path); info != nil && info.IsDir() {
					visit(path)
				}
			}
		}
	}
	for _, dir := range dirs {
		visit(dir)
	}
	return found
}
