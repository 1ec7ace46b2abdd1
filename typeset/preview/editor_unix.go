//go:build unix

package preview

import "syscall"

// apartFromTerminal keeps the Ctrl-C that ends kitty from ending an editor with unsaved work.
func apartFromTerminal() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
