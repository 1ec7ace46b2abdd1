package native

import (
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// A fiber that has yielded in native code goes on without its goroutine: all that it needs is on the native stack,
// until it calls Go code that might yield in turn. Then it hands what is left to do over to that goroutine.

// unfinishedExit is a way out to Go that the fiber has taken, but that nothing has dealt with yet.
type unfinishedExit struct {
	stage stage
	// outcome is for leaving, and result for ending.
	outcome *vm.Outcome
	result  vm.Value
}

type stage uint8

const (
	noExit stage = iota
	serving
	leaving
	ending
)

// finishExit reports whether the run goes on.
func (r *runner) finishExit(s *stack) bool {
	exit := s.exit
	s.exit = unfinishedExit{}
	switch exit.stage {
	case serving:
		return r.serve(s)
	case leaving:
		return r.leave(s, exit.outcome)
	}
	r.result = exit.result
	r.resumeAt = -1
	return false
}

// end notes that the function which Go called has returned.
//
//go:nosplit
func (s *stack) end(result vm.Value) {
	s.Innermost.Site = nil
	s.exit.stage = ending
	s.exit.result = result
}

func (r *runner) yield(s *stack) bool {
	yielded := s.argument(s.Innermost, 1)
	s.AtYield = 1
	if s.isBorrowed {
		r.result = yielded
		return false
	}
	received, err := s.thread.Context().YieldForOne(yielded)
	s.AtYield = 0
	switch {
	case err != nil && s.exit.stage != ending:
		return r.leave(s, &vm.Outcome{Err: err})
	case s.exit.stage != noExit:
		return r.finishExit(s)
	}
	r.goOn(s, received)
	return true
}

func (s *stack) Borrow(received vm.Value) (yielded vm.Value, ok bool) {
	r := s.runner
	wasAtYield := s.AtYield == 1
	if !wasAtYield && s.exit.stage != serving {
		return vm.Value{}, false
	}
	s.AtYield = 0
	s.isBorrowed = true
	if wasAtYield {
		r.goOn(s, received)
	}
	if wasAtYield || r.finishExit(s) {
		trampoline(r)
	}
	s.isBorrowed = false
	if s.AtYield == 0 && s.exit.stage == noExit {
		s.end(r.result)
	}
	return r.result, s.AtYield == 1
}

// mayYield reports whether the innermost frame's task needs the fiber's own goroutine.
func (s *stack) mayYield() bool {
	site := s.Innermost.Site
	if site.Task == machine.Call && site.Callee == nil {
		return !vm.CodeOf(s.argument(s.Innermost, 0).Function()).NeverYields()
	}
	return !site.NeverYields
}
