//go:build !linux && !darwin && !windows

package files

import "io/fs"

// otherTimes falls back on the one time that every system has.
func otherTimes(info fs.FileInfo) (accessed, created int64) {
	return info.ModTime().Unix(), info.ModTime().Unix()
}
