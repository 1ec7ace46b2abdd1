package typeset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Limits bound what one document may cost, from reading it to writing its pages. A zero field takes its default.
type Limits struct {
	Time time.Duration
	// Memory is in bytes. It is counted before it is allocated, in round figures.
	Memory int64
	// Depth is in nested calls of the script.
	Depth int
	Pages int
}

// The default limits leave room for 5,000 pages of text, or a table of 100,000 rows, on a slow machine.
const (
	DefaultTime   = 2 * time.Minute
	DefaultMemory = 2 << 30
	DefaultDepth  = 100_000
	DefaultPages  = 200_000
)

// These match, with [errors.Is], the error of a document that has reached a limit.
var (
	ErrTimeLimit   = errors.New("the document was not set within its time limit")
	ErrMemoryLimit = budget.ErrMemory
)

// Or returns the limits with each zero field taken from others.
func (l Limits) Or(others Limits) Limits {
	return Limits{
		Time:   cmp.Or(l.Time, others.Time),
		Memory: cmp.Or(l.Memory, others.Memory),
		Depth:  cmp.Or(l.Depth, others.Depth),
		Pages:  cmp.Or(l.Pages, others.Pages),
	}
}

// OrDefault returns the limits with each zero field at its default.
func (l Limits) OrDefault() Limits {
	return l.Or(Limits{Time: DefaultTime, Memory: DefaultMemory, Depth: DefaultDepth, Pages: DefaultPages})
}

// StartClock returns a context that ends when the time is up, with a cause that matches [ErrTimeLimit].
func (l Limits) StartClock(ctx context.Context) (context.Context, context.CancelFunc) {
	limit := l.OrDefault().Time
	return context.WithTimeoutCause(ctx, limit, timeLimitError(limit))
}

// timeLimitError puts off writing its message, which most documents never need.
type timeLimitError time.Duration

func (e timeLimitError) Error() string {
	return fmt.Sprintf("%v of %v", ErrTimeLimit, time.Duration(e))
}

func (e timeLimitError) Is(target error) bool {
	return target == ErrTimeLimit || target == script.ErrTimeLimit
}

// ofScript has no time, since the script stops with the document's context.
func (l Limits) ofScript() script.Limits { return script.Limits{Memory: l.Memory, Depth: l.Depth} }

// sizeOfInput returns how much of the tree's memory is the record's own. The records of an export that was read
// whole share one tree, which no one of them should pay for.
func sizeOfInput(top *xmlsrc.Node) int64 {
	doc := top.Document()
	if doc.IsPart() || top == doc.Root() || top == doc.Element() {
		return doc.Size()
	}
	return 0
}

// explainLimits gives each fault that is due to a limit the same words, whichever stage met it, and a place and a hint.
func (r *rendering) explainLimits(faults diag.List) diag.List {
	for i, found := range faults {
		fault := *found
		switch {
		case errors.Is(found, ErrTimeLimit):
			fault.Message = timeLimitError(r.limits.Time).Error()
			fault.Hint = "if the document is meant to take so long, raise --time-limit"
		case errors.Is(found, ErrMemoryLimit), errors.Is(found, script.ErrMemoryLimit):
			fault.Message = budget.Exceeded(r.limits.Memory).Error()
			fault.Cause = errors.Join(ErrMemoryLimit, found.Cause)
			fault.Hint = "if the document is meant to be so large, raise --memory-limit"
		default:
			continue
		}
		fault.Pos = cmp.Or(fault.Pos, r.start)
		faults[i] = &fault
	}
	return faults
}
