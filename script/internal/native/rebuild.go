package native

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// view reads the values of a waiting frame, whose pointers are all on the shadow stack.
type view struct {
	stack *stack
	depth int
	// blocks are those that the code has done without.
	blocks []unsafe.Pointer
}

func (s *stack) view(f frame) view {
	v := view{s, f.Depth, make([]unsafe.Pointer, len(f.Site.Deferred))}
	for i, pool := range f.Site.Deferred {
		allocate(s.thread, pool, v.blocks[i:i+1])
	}
	for _, w := range f.Site.DeferredWords {
		// These are the stores that the code would have made into the block,
		// each with the type that the word has there.
		place := v.pointer(w.Place)
		if w.IsPointer {
			*(*unsafe.Pointer)(place) = v.pointer(w.Word)
		} else {
			*(*uint64)(place) = v.bits(w.Word)
		}
	}
	return v
}

func (v view) pointer(w machine.Word) unsafe.Pointer {
	switch w.Origin {
	case machine.InFrame:
		return v.stack.shadow[v.stack.index(v.depth-int(w.N))]
	case machine.InDeferred:
		return unsafe.Add(v.blocks[w.Block], w.N)
	}
	return asPointer(uintptr(w.N))
}

func (v view) bits(w machine.Word) uint64 {
	if w.Origin == machine.InFrame {
		return uint64(v.stack.words[v.stack.index(v.depth-int(w.N))])
	}
	return uint64(w.N)
}

func (v view) value(r machine.RegisterState) vm.Value {
	return vm.FromWords(v.pointer(r.Tag), v.bits(r.Bits))
}

// unfinished rebuilds the interpreter's record of the calls that a frame stands for.
func (s *stack) unfinished(f frame) []vm.Unfinished {
	calls := make([]vm.Unfinished, len(f.Site.Calls))
	v := s.view(f)
	for i, call := range f.Site.Calls {
		registers := s.latest().registers
		if i > 0 || f.Site.Unit.Start == vm.AtEntry {
			registers = s.thread.Push(call.Code.Body.Registers)
		}
		for _, state := range call.Registers {
			registers[state.Register] = v.value(state)
		}
		calls[i] = vm.Unfinished{Code: call.Code, PC: call.PC, Registers: registers, ComparesBy: call.ComparesBy}
	}
	return calls
}

func (s *stack) Measure(m *vm.Meter) {
	m.Add(2 * s.size())
	for i := range s.runs {
		for f := range s.frames(i) {
			// One of the arguments may be all that holds a fiber.
			if f.Site.Task == machine.Host && !s.runs[i].argumentsAreTaken {
				for argument := 1; argument < f.Site.Arguments; argument++ {
					m.Visit(s.argument(f, argument))
				}
			}
			v := s.view(f)
			for _, call := range f.Site.Calls {
				for _, register := range call.Registers {
					m.Visit(v.value(register))
				}
			}
		}
	}
}
