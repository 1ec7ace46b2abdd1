//go:build unix && !aix && !solaris

package replace

import (
	"errors"
	"os"
	"syscall"
)

// lock takes a file until it is closed, and never waits. Unlike a lock of fcntl, this one also keeps out
// other goroutines of the same process.
func lock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return errLocked
	}
	return err
}
