package vm

import (
	"context"
	"errors"
)

// Renew puts a context that is not running under a new cancellation, with the whole of its time limit.
// One that was cancelled or met a limit can then run again, with its variables as the stop left them.
// One that is closed, or in which a host function panicked, stays stopped.
func (c *Context) Renew(cancel context.Context) {
	cancelled := c.cancel.Err() != nil && errors.Is(c.stopped, context.Cause(c.cancel))
	metLimit := errors.Is(c.stopped, ErrTimeLimit) || errors.Is(c.stopped, ErrMemoryLimit)
	mendable := c.stopped == nil || cancelled || metLimit
	if !mendable || c.IsRunning() {
		return
	}
	c.unwatch()
	c.stopped = nil
	c.cancel = cancel
	c.clock.used = 0
	c.clock.expired.Store(false)
	c.attention.Store(true)
	c.unwatch = context.AfterFunc(cancel, func() { c.attention.Store(true) })
}

// IsRunning reports whether a call from the host is in progress.
func (c *Context) IsRunning() bool { return c.thread != &c.main || c.main.depth > 0 }
