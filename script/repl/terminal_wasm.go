package repl

import "context"

// RunTerminal is RunStream, since WASI cannot control a terminal.
func (s *Session) RunTerminal(Terminal) error { return s.RunStream(context.Background()) }
