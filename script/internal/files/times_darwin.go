package files

import (
	"io/fs"
	"syscall"
)

func otherTimes(info fs.FileInfo) (accessed, created int64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Atimespec.Sec, stat.Birthtimespec.Sec
}
