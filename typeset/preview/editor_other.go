//go:build !unix && !windows

package preview

import "syscall"

func apartFromTerminal() *syscall.SysProcAttr { return nil }
