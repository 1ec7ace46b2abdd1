package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// untilSignal lets the work clean up after itself at the first signal. A second ends it at once.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// untilLateSignal is untilSignal for work that is often over in a moment. Listening for signals starts threads,
// so it begins only when that moment has passed. A signal that comes sooner ends the process at once.
func untilLateSignal(parent context.Context) (context.Context, context.CancelFunc) {
	const moment = 25 * time.Millisecond
	ctx, cancel := context.WithCancelCause(parent)
	time.AfterFunc(moment, func() {
		signalled, _ := untilSignal(ctx)
		<-signalled.Done()
		cancel(context.Cause(signalled))
	})
	return ctx, func() { cancel(nil) }
}
