package native

import "github.com/kitty-typeset/kitty/script/internal/vm"

// fiberState lets a fiber that has yielded in native code go on without its goroutine. All that it needs is on the
// native stack, until it calls Go code that might yield in turn.
type fiberState struct {
	isAtYield  bool
	isBorrowed bool
	// handedOver is what the fiber's own goroutine does when it wakes, in place of going on from where it fell asleep.
	handedOver func() (goesOn bool)
}

func (r *runner) yield(s *stack, f frame) bool {
	yielded := s.argument(f, 1)
	if s.isAtYield = true; s.isBorrowed {
		r.result = yielded
		return false
	}
	received, err := s.thread.Context().YieldForOne(yielded)
	task := s.handedOver
	s.fiberState = fiberState{}
	switch f = s.latest().innermost; {
	case task != nil:
		return task()
	case err != nil:
		return r.leave(s, f, &vm.Outcome{Err: err})
	}
	r.goOn(s, f, received)
	return true
}

func (s *stack) Borrow(received vm.Value) (yielded vm.Value, ok bool) {
	if !s.isAtYield {
		return vm.Value{}, false
	}
	r := s.runner
	s.isAtYield, s.isBorrowed = false, true
	r.goOn(s, s.latest().innermost, received)
	trampoline(r)
	result := r.result
	if s.isBorrowed = false; !s.isAtYield && s.handedOver == nil { // the run has ended
		s.handOver(func() bool {
			r.result, r.resumeAt = result, -1
			return false
		})
	}
	return result, s.isAtYield
}

// handOver ends a borrowed run.
func (s *stack) handOver(task func() bool) (goesOn bool) {
	s.handedOver = task
	return false
}

func (r *runner) leaveLater(s *stack, f frame, outcome *vm.Outcome) bool {
	return s.handOver(func() bool { return r.leave(s, f, outcome) })
}
