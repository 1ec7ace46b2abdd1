package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/bitset"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// flow is what a function's bytecode says about its registers and loops.
type flow struct {
	body *bytecode.Function
	// live has the registers that may be read from each instruction on, before they are written.
	live []bitset.Set
	// loopEnd has, for each Loop instruction, the one after its loop.
	loopEnd map[int]int
}

func analyse(body *bytecode.Function) *flow {
	f := &flow{body: body, live: bitset.Many(len(body.Code)+1, body.Registers), loopEnd: map[int]int{}}
	for pc, in := range body.Code {
		if in.Op.IsJump() && int(in.K) <= pc {
			f.loopEnd[int(in.K)] = pc + 1
		}
	}
	// A loop that ends with a jump from inside an inner one takes in all of that.
	for head := len(body.Code) - 1; head >= 0; head-- {
		for inner := head + 1; inner < f.loopEnd[head]; inner++ {
			if body.Code[inner].Op == bytecode.Loop {
				f.loopEnd[head] = max(f.loopEnd[head], f.loopEnd[inner])
			}
		}
	}
	for grew := true; grew; {
		grew = f.spreadLiveness()
	}
	return f
}

func (f *flow) spreadLiveness() (grew bool) {
	live := bitset.Many(1, f.body.Registers)[0]
	var inputs []bytecode.Operand
	for pc := len(f.body.Code) - 1; pc >= 0; pc-- {
		f.liveDuring(pc, live)
		inputs = f.body.Code[pc].AppendInputs(inputs[:0])
		for _, input := range inputs {
			if !input.IsConstant() {
				live.Add(int(input))
			}
		}
		grew = f.live[pc].Include(live) || grew
	}
	return grew
}

// liveDuring sets live to the registers that must outlast an instruction, whether it ends or throws.
func (f *flow) liveDuring(pc int, live bitset.Set) {
	in := &f.body.Code[pc]
	clear(live)
	if in.Op.FallsThrough() {
		live.Include(f.live[pc+1])
	}
	if in.Op.IsJump() {
		live.Include(f.live[in.K])
	}
	if in.Op.HasResult() {
		live.Remove(int(in.A))
	}
	if handler := f.body.HandlerAt(pc); handler != nil {
		// The handler's own register is written on the way there, so the handler does not make it live.
		wasLive := live.Has(int(handler.Register))
		live.Include(f.live[handler.Target])
		if !wasLive {
			live.Remove(int(handler.Register))
		}
	}
}

// trend says which ways a loop may change a register.
type trend uint8

const (
	rises trend = 1 << iota
	falls
	anyWay = rises | falls
)

// trendsIn returns how a loop changes each register that it writes. It also returns those of them that it writes
// on the ways that have been taken so far, which leaves out, for one, the x of x[i] = v.
func (f *flow) trendsIn(head int, sites []vm.Site) (trends map[int]trend, usuallyWritten bitset.Set) {
	trends = map[int]trend{}
	usuallyWritten = bitset.Many(1, f.body.Registers)[0]
	isUsual := map[int]bool{head: true}
	for pc := head; pc < f.loopEnd[head]; pc++ {
		in := &f.body.Code[pc]
		if in.Op.HasResult() {
			trends[int(in.A)] |= f.trendOf(in)
		}
		if !isUsual[pc] {
			continue
		}
		seen := sites[pc].Seen()
		switch {
		case in.Op == bytecode.Jump:
			isUsual[int(in.K)] = true
		case in.Op.IsJump():
			isUsual[int(in.K)] = isUsual[int(in.K)] || seen.Has(vm.Taken)
			isUsual[pc+1] = isUsual[pc+1] || seen.Has(vm.NotTaken)
		case in.Op.FallsThrough():
			isUsual[pc+1] = true
		}
		if in.Op.HasResult() {
			usuallyWritten.Add(int(in.A))
		}
		if handler := f.body.HandlerAt(pc); handler != nil {
			trends[int(handler.Register)] = anyWay
		}
	}
	return trends, usuallyWritten
}

// trendOf knows the instructions that add a constant to a register, or take one off it.
func (f *flow) trendOf(in *bytecode.Instr) trend {
	if in.Op != bytecode.Add && in.Op != bytecode.Sub || in.A != in.B || !in.C.IsConstant() {
		return anyWay
	}
	switch step := &f.body.Constants[in.C.ConstantIndex()]; {
	case step.Kind != bytecode.Int || step.Int < 0:
		return anyWay
	case in.Op == bytecode.Add:
		return rises
	}
	return falls
}

// maxLoopNest is the size in instructions up to which the loops around a hot one are compiled with it.
const maxLoopNest = 1000

// extentFor returns the instructions to compile for a start: a whole function, or a loop with those around it.
// What follows a loop has mostly not run yet, and may never become hot.
func (f *flow) extentFor(start int) (first, end int) {
	if start == vm.AtEntry {
		return 0, len(f.body.Code)
	}
	first = start
	end = max(f.loopEnd[start], start+1)
	for head := start - 1; head >= max(0, end-maxLoopNest); head-- {
		if outerEnd := f.loopEnd[head]; outerEnd > start && outerEnd-head <= maxLoopNest {
			first = head
			end = outerEnd
		}
	}
	return first, end
}

func (f *flow) hasInnerLoop(head int) bool {
	for _, in := range f.body.Code[head+1 : f.loopEnd[head]] {
		if in.Op == bytecode.Loop {
			return true
		}
	}
	return false
}

// hasCall reports whether a loop has called anything.
func (f *flow) hasCall(head int, sites []vm.Site) bool {
	for pc := head; pc < f.loopEnd[head]; pc++ {
		isCall := f.body.Code[pc].Op == bytecode.Call || f.body.Code[pc].Op == bytecode.Invoke
		if isCall && sites[pc].Seen().Has(vm.Reached) {
			return true
		}
	}
	return false
}

// exitsOf counts the ways out of a loop, apart from exceptions and from tests that have never run.
func (f *flow) exitsOf(head int, sites []vm.Site) (exits int) {
	end := f.loopEnd[head]
	for pc := head; pc < end; pc++ {
		in := &f.body.Code[pc]
		leaves := f.mayJump(pc, sites) && (int(in.K) >= end || int(in.K) < head)
		if leaves || in.Op == bytecode.Return {
			exits++
		}
	}
	return exits
}

// mayJump reports whether an instruction is a jump, and no test that has never run.
func (f *flow) mayJump(pc int, sites []vm.Site) bool {
	op := f.body.Code[pc].Op
	return op == bytecode.Jump || op.IsJump() && sites[pc].Seen().Has(vm.Reached)
}

// maySkip reports whether a jump between a loop's test and a later instruction leads past that one.
func (f *flow) maySkip(head, test, target int, sites []vm.Site) bool {
	for pc := test + 1; pc < target; pc++ {
		to := int(f.body.Code[pc].K)
		if f.mayJump(pc, sites) && (to > target || to == head) {
			return true
		}
	}
	return false
}

// stepOf returns which way a loop moves an operand, if all that it does is to add or take off 1, at one place.
// Otherwise it returns anyWay, or 0 if the loop leaves the operand alone.
func (f *flow) stepOf(head int, operand bytecode.Operand) (step trend) {
	for pc := head; pc < f.loopEnd[head]; pc++ {
		in := &f.body.Code[pc]
		if !in.Op.HasResult() || in.A != operand {
			continue
		}
		if step != 0 || f.trendOf(in) == anyWay || f.body.Constants[in.C.ConstantIndex()].Int != 1 {
			return anyWay
		}
		step = f.trendOf(in)
	}
	return step
}
