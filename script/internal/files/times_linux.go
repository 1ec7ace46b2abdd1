package files

import (
	"io/fs"
	"syscall"
)

// Linux keeps no time of creation here, so it is that of the last change of status.
func otherTimes(info fs.FileInfo) (accessed, created int64) {
	stat := info.Sys().(*syscall.Stat_t)
	return int64(stat.Atim.Sec), int64(stat.Ctim.Sec) //nolint:unconvert // they are narrower on some processors
}
