//go:build !unix

package fonts

import "os"

func mapFile(e *entry) ([]byte, error) { return os.ReadFile(e.path) }
