package typeset

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// mountFolder is where Options.FS seems to lie among the folders on disk. Messages show it before the names there.
const mountFolder = "(fs)"

// mounted returns the path by which one of the operator's files is read.
func (o *Options) mounted(path string) string {
	if o.FS == nil {
		return path
	}
	// A name cannot lead out of the file system, whose top is its own parent.
	fromTop := filepath.Join(string(filepath.Separator), path)
	return filepath.Join(mountFolder, fromTop)
}

// mountPaths replaces the names in Options.FS with the paths by which they are read.
func (o *Options) mountPaths() {
	o.CSS = o.allMounted(o.CSS)
	o.FontDirs = o.allMounted(o.FontDirs)
	o.LayoutDirs = o.allMounted(o.LayoutDirs)
}

func (o *Options) allMounted(paths []string) (mounted []string) {
	for _, path := range paths {
		mounted = append(mounted, o.mounted(path))
	}
	return mounted
}

// checkFolders makes sure of the root and of the folders of fonts.
func (o *Options) checkFolders() error {
	if o.Root != "" && o.Fetch == nil && !isFolder(os.Stat(o.Root)) {
		return fmt.Errorf("there is no folder %s", o.Root)
	}
	for _, folder := range o.FontDirs {
		if o.FS == nil && !isFolder(os.Stat(folder)) {
			return fmt.Errorf("there is no folder %s", folder)
		}
		if o.FS != nil && !isFolder(fs.Stat(o.FS, folder)) {
			return fmt.Errorf("there is no folder %s in Options.FS", folder)
		}
	}
	return nil
}

func isFolder(info fs.FileInfo, err error) bool { return err == nil && info.IsDir() }
