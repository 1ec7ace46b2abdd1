package bind

import (
	"sync"

	"github.com/kitty-typeset/kitty/script"
)

// internal are the functions and classes that scripts use without naming them.
type internal struct {
	start, collect, next *script.Function
	overridden, content  *script.HostClass
	page, context, entry *script.HostClass
}

var (
	internalsOnce sync.Once
	allInternals  internal
)

func internals() *internal {
	internalsOnce.Do(func() {
		allInternals = internal{
			start:      function("start()", (*Run).start),
			collect:    function("collect(make, ...arguments)", (*Run).collect),
			next:       function("next(rule)", (*Run).next),
			overridden: &script.HostClass{Name: "Rule"},
			content:    &script.HostClass{Name: "Content"},
			page:       pageClass(),
			context:    contextClass(),
			entry:      entryClass(),
		}
	})
	return &allInternals
}
