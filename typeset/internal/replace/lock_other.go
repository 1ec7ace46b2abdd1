//go:build !windows && (!unix || aix || solaris)

package replace

import (
	"errors"
	"os"
)

// lock fails where there is no flock, so nothing is ever taken for abandoned there.
func lock(*os.File) error { return errors.ErrUnsupported }
