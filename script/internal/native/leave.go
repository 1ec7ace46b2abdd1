package native

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// interpretedCatches is how many exceptions a call leaves to the interpreter before it is compiled anew.
const interpretedCatches = 50

func discard(unit *machine.Unit) bool { return unit.Code.Discard(unit.Start, unit) }

// leave gives the innermost frame up to the interpreter, and reports whether the run goes on. The frame's
// instruction has ended with the outcome, or has not run if that is nil. Exceptions are not passed from call to call:
// they skip its frames here, up to one with a handler. That frame goes on if its code has the way to the handler.
func (r *runner) leave(s *stack, outcome *vm.Outcome) bool {
	if s.isBorrowed {
		s.exit = unfinishedExit{stage: leaving, outcome: outcome}
		return false
	}
	t := s.thread
	f := s.Innermost
	for {
		if outcome != nil && outcome.Err != nil {
			e := t.Raise(outcome.Err)
			outcome.Err = e
			for f.Site != nil && (!f.Site.Catches || e.IsFatal()) {
				f = s.caller(f)
			}
			if f.Site == nil {
				r.resumeAt = -1
				r.err = e
				return false
			}
			if r.catch(s, f, e) {
				return true
			}
		}
		calls := s.unfinished(f)
		isLoop := f.Site.Unit.Start != vm.AtEntry
		learn(f.Site, calls[len(calls)-1])
		f = s.caller(f)
		s.Innermost = f
		if isLoop { // the interpreter is waiting with this very call
			pc, err := t.Advance(calls, outcome)
			popRegisters(t, calls[1:])
			r.resumeAt = pc
			r.err = err
			return false
		}
		result, err := t.Finish(calls, outcome)
		popRegisters(t, calls)
		if err == nil {
			r.goOn(s, result)
			return true
		}
		outcome = &vm.Outcome{Err: err}
	}
}

// catch has a frame go on in its handler, and reports whether it could.
func (r *runner) catch(s *stack, f frame, e *vm.Exception) bool {
	site := f.Site
	if site.Handler == nil {
		// The interpreter notes that the instruction has thrown, so the next compilation will lead to the handler.
		isCall := site.Saved == 0 && site.Task != machine.Enter
		if isCall && site.Caught.Add(1) == interpretedCatches {
			discard(site.Unit)
		}
		return false
	}
	s.Innermost = f
	caught, err := s.thread.ValueFor(site.Handler, e)
	if err != nil {
		return false // the interpreter will fail in the same way, and knows what to do then
	}
	r.Caught = caught
	r.goOn(s, vm.Value{})
	r.Tag = machine.Threw
	return true
}

func popRegisters(t *vm.Thread, calls []vm.Unfinished) {
	for _, call := range slices.Backward(calls) {
		t.Pop(call.Registers)
	}
}

// learn sees to it that the next compilation does not repeat a wrong guess.
func learn(site *machine.Site, call vm.Unfinished) {
	switch site.Task {
	case machine.Mistaken:
		if discard(site.Unit) {
			call.Code.Sites[call.PC].Fail(site.Version)
		}
	case machine.MistakenResult:
		call.Code.Sites[call.PC-1].RecordResult(call.Registers[call.Code.Body.Code[call.PC-1].A])
		discard(site.Unit)
	case machine.Refuted:
		site.Belief.Refute()
		discard(site.Unit)
	case machine.Unexplored:
		discard(site.Unit)
	}
}
