package preview

import "syscall"

// apartFromTerminal keeps the Ctrl-C that ends kitty from ending an editor with unsaved work.
func apartFromTerminal() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
