package confine

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// OutsideError refuses a file that lies below no allowed folder. It is the same whether or not the file exists.
type OutsideError struct {
	Path string
	// Root is the folder that would allow the file along with what is allowed now.
	Root string
}

func (e *OutsideError) Error() string {
	return fmt.Sprintf("%s is outside the folders that may be read; --root %s would allow it", e.Path, e.Root)
}

// Is makes a refusal match fs.ErrPermission.
func (e *OutsideError) Is(target error) bool { return target == fs.ErrPermission }

// HiddenError refuses a file that is hidden, or lies in a hidden folder. It is the same whether or not the file exists.
type HiddenError struct{ Path string }

func (e *HiddenError) Error() string {
	return e.Path + " is hidden, and hidden files are not read; give it a name and a folder that begin with no dot"
}

// Is makes a refusal match fs.ErrPermission.
func (e *HiddenError) Is(target error) bool { return target == fs.ErrPermission }

// RefusedError refuses a file to an input that may read none.
type RefusedError struct{ Path, Reason string }

func (e *RefusedError) Error() string {
	return fmt.Sprintf("%s is not read, because %s; --root FOLDER lets it read below that folder", e.Path, e.Reason)
}

// Is makes a refusal match fs.ErrPermission.
func (e *RefusedError) Is(target error) bool { return target == fs.ErrPermission }

// locate splits a path into an allowed folder and the rest.
func (f *Files) locate(path string) (folder, below string, err error) {
	target := RealPath(path)
	isHidden := false
	for _, root := range f.roots {
		below, isBelow := within(root(), target)
		if !isBelow {
			continue
		}
		// Another root may lie inside the hidden folder, and allow the file.
		if slices.ContainsFunc(strings.Split(below, string(filepath.Separator)), IsHidden) {
			isHidden = true
			continue
		}
		return root(), below, nil
	}
	if isHidden || IsHidden(filepath.Base(target)) {
		return "", "", &HiddenError{Path: path}
	}
	return "", "", &OutsideError{Path: path, Root: f.rootAllowing(target)}
}

// rootAllowing returns the nearest folder that holds both a file and the first root.
func (f *Files) rootAllowing(target string) string {
	folder := filepath.Dir(target)
	for len(f.roots) > 0 && !IsWithin(folder, f.roots[0]()) {
		isTop := folder == filepath.Dir(folder)
		if isTop || IsHidden(filepath.Base(folder)) {
			break
		}
		folder = filepath.Dir(folder)
	}
	return folder
}

// publishedFolders have a leading dot, but are where projects keep the pictures of their public documents.
var publishedFolders = []string{".github", ".gitlab", ".gitbook"}

// IsHidden reports whether a file or a folder of this name is hidden. Keys, tokens and histories are kept in those.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." && !slices.Contains(publishedFolders, name)
}

// IsWithin reports whether a path is a folder or lies below it, going by their names alone.
func IsWithin(folder, path string) bool {
	_, isBelow := within(folder, path)
	return isBelow
}

func within(folder, path string) (below string, ok bool) {
	below, err := filepath.Rel(folder, path)
	return below, err == nil && filepath.IsLocal(below)
}

// RealPath makes a path absolute, and follows the links in as much of it as exists.
func RealPath(path string) string {
	path = Absolute(filepath.Clean(path))
	for head := path; head != filepath.Dir(head); head = filepath.Dir(head) {
		if resolved, err := filepath.EvalSymlinks(head); err == nil {
			return filepath.Join(resolved, path[len(head):])
		}
	}
	return path
}
