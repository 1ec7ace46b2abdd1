package files

import (
	"io/fs"
	"syscall"
)

func otherTimes(info fs.FileInfo) (accessed, created int64) {
	stat := info.Sys().(*syscall.Win32FileAttributeData)
	return stat.LastAccessTime.Nanoseconds() / 1e9, stat.CreationTime.Nanoseconds() / 1e9
}
