package fonts

import (
	"fmt"
	"io/fs"
	"strings"
)

// scanFS is scan for the folders of a file system that is not the disk.
func scanFS(files fs.FS, dirs []string) catalogue {
	c := catalogue{files: files}
	for _, dir := range dirs {
		err := fs.WalkDir(files, dir, func(path string, child fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			isHidden := path != dir && strings.HasPrefix(child.Name(), ".")
			if isHidden && child.IsDir() {
				return fs.SkipDir
			}
			if !isHidden && !child.IsDir() && IsFontName(path) {
				c.addFromFS(path)
			}
			return nil
		})
		if err != nil {
			c.faults = append(c.faults, fmt.Errorf("cannot read a font folder: %w", err))
		}
	}
	return c
}

// addFromFS reads the whole file, since not every file system can read a part. It does not keep the bytes.
func (c *catalogue) addFromFS(path string) {
	data, err := fs.ReadFile(c.files, path)
	if err == nil {
		err = c.addData(path, data)
	}
	if err != nil {
		c.faults = append(c.faults, fileError(path, err))
	}
}
