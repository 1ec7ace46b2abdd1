// Package specialize turns bytecode and its feedback into IR, in one pass that interprets the bytecode
// abstractly. As it goes it inlines calls, unboxes numbers, and drops the guards, loads and arithmetic that an
// earlier node already stands for. It knows the layout of values, but no processor.
//
// Every guess is checked by a guard. What cannot be guessed is left to the vm's general case.
//
// An instruction is built from a plan, which is a list of alternatives, one for each case that the feedback has seen.
// An alternative states its case with require or expect. Where that fails at run time, control goes to the next
// alternative or, after the last, to the interpreter. Start reading at instruction, and then at firstOf.
//
// Some optimisations have a file each, which starts by explaining it: range.go bounds integers, number.go and
// formula.go deal with numbers that are integers at times and doubles at others, divide.go with rounded quotients,
// wrap.go with products under a mask, hoist.go takes checks out of loops, count.go finds the loops that count,
// push.go sizes the arrays that those fill, and unshared.go and fuse.go do without objects that nothing else sees.
package specialize

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/bitset"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const (
	// maxFunctionSize is in instructions times registers. Larger functions stay with the interpreter.
	maxFunctionSize = 1 << 24
	// maxNodes keeps the later stages, which are not linear, quick.
	maxNodes = 30_000
	// maxFailures is how often guesses at an instruction may fail before none is made.
	maxFailures = 5
	// failuresToTolerate is how often they may fail before native code goes on without them. See tolerantly.
	failuresToTolerate = 2
)

// compilation is what outlasts an attempt at building the graph.
type compilation struct {
	cautious bool
	// The code is for the instructions from first up to end, and hands the others back to the interpreter.
	first, end int
	flows      map[*vm.Code]*flow
	paths      map[path]*path
	loops      map[loopKey]*loopGuess
	regions    map[string]region
}

// path identifies an inlined call across attempts.
type path struct {
	caller *path
	pc     int
	code   *vm.Code
}

// builder is one attempt.
type builder struct {
	*compilation
	graph     *ir.Graph
	constants constants
	known     map[nodeKey]fact
	unshared  unshared
	limits    limits
	// lastVersion numbers the states of memory.
	lastVersion int32
	// written has the regions that the loop being built may change.
	written regions
	// inlined counts the instructions taken in from other functions.
	inlined int
	// inFirstPass is set within the copy of a loop's body that stands before the loop.
	inFirstPass bool
	// preheader is that of the innermost loop that repeats the place being built, if there is one.
	preheader *preheader
	// mustRetry is set once a guess about a loop has turned out too narrow.
	mustRetry bool

	// The place being built. Nodes that cannot be reached go to a block that is never placed.
	block    *ir.Block
	versions versions
	*call
}

// call is the function being built, or one that is being inlined.
type call struct {
	code *vm.Code
	flow *flow
	path *path
	// caller is nil unless the call is inlined.
	caller      *call
	callerFrame *ir.Frame
	// blocks are the functions that an inlined call is known to have been given.
	blocks []*vm.Code

	pc        int
	registers []value
	// before is the frame at the start of the instruction, once an exit has needed it.
	before *ir.Frame
	// comparesBy is set while a comparison calls the operator that it is derived from.
	comparesBy bytecode.Op
	// restart is the frame for every exit within a masked run, or from what is hoisted.
	restart *ir.Frame
	// hunch is what any exit refutes, if what is being built goes by one. isHoisting is set if that is before a loop.
	hunch      vm.Hunch
	isHoisting bool
	// indexInRange is the instruction's index, if that has been checked before the loop.
	indexInRange *ir.Node
	// inLoop is the innermost of this function's loops around the instruction, if there is one.
	inLoop *loopState
	// optimism collects the ways out of the optimistic copy of a formula.
	optimism *[]edge
	// misses collects the ways out of an alternative that has another after it.
	misses *[]edge
	// lastResort collects the ways to the general case, within tolerantly.
	lastResort *[]edge
	// branching is set within alternatives, where what is learnt of a register does not last.
	branching bool

	// pending has the edges to instructions that are yet to be built.
	pending map[int][]edge
	returns []edge
}

// Build returns the graph for a function from its entry or from a loop, or nil if that is too large.
// If cautious, it also builds the branches that have never been taken.
// For a loop, registers are those of a call that has come to it.
func Build(code *vm.Code, start int, registers []vm.Value, cautious bool) *ir.Graph {
	if len(code.Body.Code)*code.Body.Registers > maxFunctionSize {
		return nil
	}
	c := &compilation{
		cautious: cautious, flows: map[*vm.Code]*flow{}, paths: map[path]*path{},
		loops: map[loopKey]*loopGuess{}, regions: map[string]region{},
	}
	c.flows[code] = analyse(code.Body)
	c.first, c.end = c.flows[code].extentFor(start)
	known := make(map[nodeKey]fact, c.end-c.first)
	// An attempt fails if a loop does more than was guessed. The guesses only widen, so the attempts come to an end.
	for {
		clear(known)
		b := &builder{
			compilation: c, graph: &ir.Graph{Code: code, Start: start},
			unshared: unshared{}, limits: limits{},
			constants: constants{ir.Word: {}, ir.Pointer: {}, ir.Float: {}},
			known:     known,
		}
		b.function(code, start, registers)
		if b.graph.NodeCount() > maxNodes {
			return nil
		}
		if !b.mustRetry {
			b.graph.RemoveDeadNodes()
			b.graph.DeferAllocations()
			b.graph.RemoveDeadNodes()
			b.graph.ReplaceShortBranches()
			b.graph.RemoveDeadNodes()
			return b.graph
		}
	}
}

func (b *builder) newCall(code *vm.Code) *call {
	if b.flows[code] == nil {
		b.flows[code] = analyse(code.Body)
	}
	key := path{code: code}
	if b.call != nil {
		key.caller = b.path
		key.pc = b.pc
	}
	if b.paths[key] == nil {
		b.paths[key] = &key
	}
	c := &call{
		code: code, flow: b.flows[code], path: b.paths[key], caller: b.call,
		registers: make([]value, code.Body.Registers), pending: map[int][]edge{},
	}
	null := b.null()
	for i := range c.registers {
		c.registers[i] = null
	}
	return c
}

func (b *builder) function(code *vm.Code, start int, sample []vm.Value) {
	b.call = b.newCall(code)
	b.enter(ir.NewBlock())
	b.graph.Arguments = code.Body.Registers
	if start == vm.AtEntry {
		b.graph.Arguments = 1 + code.Body.Params
	}
	for i := range b.graph.Arguments {
		b.registers[i] = unknown(
			b.add(ir.Node{Op: ir.Argument, Rep: ir.Pointer, Imm: int64(2 * i)}),
			b.add(ir.Node{Op: ir.Argument, Rep: ir.Word, Imm: int64(2*i + 1)}))
	}
	b.registers[0] = b.as(b.registers[0], vm.KindFunction)
	if code.Only != nil {
		b.registers[0] = b.constant(code.Only.Value())
	}
	b.assumeCode(b.registers[0], code)
	if start == vm.AtEntry {
		b.guessParameters()
	} else {
		b.guessRegisters(start, sample)
		b.goTo(start)
	}
	b.instructions(b.first, b.end)
	if b.graph.NodeCount() > maxNodes {
		return
	}
	b.goTo(b.end)
	for _, pc := range slices.Sorted(maps.Keys(b.pending)) {
		b.arrive(pc)
		b.beginInstruction(pc)
		b.add(ir.Node{Op: ir.Leave, Exit: b.exitBefore(machine.Finished)})
		b.abandon()
	}
}

// guessParameters checks each parameter once, at the start, if it has only ever had one kind.
func (b *builder) guessParameters() {
	if b.site().Failures() >= maxFailures {
		return
	}
	for i := range b.code.ParamKinds {
		if b.flow.live[0].Has(1 + i) {
			b.guess(b.registers[1+i], b.code.ParamKinds[i].Seen().First())
		}
	}
}

// guessRegisters checks once, on the way into a loop, that the registers have the kinds that they have in a sample.
func (b *builder) guessRegisters(start int, sample []vm.Value) {
	b.beginInstruction(start)
	if b.site().Failures() > 0 {
		return
	}
	for register := range b.flow.live[start].All() {
		b.guess(b.registers[register], vm.KindsOf(sample[register].Kind()))
	}
}

// instructions builds a range of the bytecode, as far as edges lead into it.
func (b *builder) instructions(from, to int) {
	for pc := from; pc < to && b.graph.NodeCount() <= maxNodes; {
		if end, isLoop := b.flow.loopEnd[pc]; isLoop {
			b.loop(pc, end)
			pc = end
			continue
		}
		if len(b.pending[pc]) > 0 {
			b.arrive(pc)
		}
		if b.isReachable() {
			b.beginInstruction(pc)
			if wraps := b.maskedRun(pc); wraps != nil {
				b.buildMaskedRun(wraps)
				pc += len(wraps)
				continue
			}
			if end := b.mixedFormula(pc); end > pc {
				b.buildFormula(pc, end)
				pc = end
				continue
			}
			b.instruction(&b.code.Body.Code[pc])
		}
		pc++
	}
}

// beginInstruction makes an instruction the current one.
func (b *builder) beginInstruction(pc int) {
	b.pc = pc
	b.before = nil
	b.indexInRange = nil
}

func (b *builder) site() *vm.Site { return &b.code.Sites[b.pc] }

// seen returns the feedback to build the instruction for.
func (b *builder) seen() vm.Seen {
	if b.optimism != nil {
		return asIfDoubles(b.code.Body.Code[b.pc].Op, b.site().Seen())
	}
	return b.site().Seen()
}

func (b *builder) operand(o bytecode.Operand) value {
	if o.IsConstant() {
		return b.constant(b.code.Constants[o.ConstantIndex()])
	}
	return b.registers[o]
}

// frame describes the live registers, for an exit from which the interpreter goes on at pc.
func (b *builder) frame(pc int, live bitset.Set) *ir.Frame {
	frame := &ir.Frame{Code: b.code, PC: pc, Caller: b.callerFrame, Registers: make([]ir.Register, 0, live.Len())}
	for index := range live.All() {
		frame.Registers = append(frame.Registers, ir.Register{Index: index, Value: b.registers[index].Value})
	}
	return frame
}

// exitBefore is an exit from which the interpreter runs the instruction.
func (b *builder) exitBefore(task machine.Task) *ir.Exit {
	if b.restart == nil && b.before == nil {
		b.before = b.frame(b.pc, b.flow.live[b.pc])
	}
	frame := cmp.Or(b.restart, b.before)
	if b.hunch != 0 {
		return &ir.Exit{Task: machine.Refuted, Frame: frame, Belief: vm.Belief{Site: b.site(), Hunch: b.hunch}}
	}
	return &ir.Exit{Task: task, Frame: frame}
}

// frameDuring is the state from which the interpreter goes on once the instruction has ended or thrown.
func (b *builder) frameDuring() *ir.Frame {
	if b.restart != nil || b.optimism != nil { // what may be done again must make no call
		b.guardBefore(b.always(false), machine.Mistaken)
	}
	return b.frameOfCalculation()
}

// frameOfCalculation is frameDuring for a call that has no effect and cannot fail.
func (b *builder) frameOfCalculation() *ir.Frame {
	live := bitset.Many(1, len(b.registers))[0]
	b.flow.liveDuring(b.pc, live)
	frame := b.frame(b.pc, live)
	frame.ComparesBy = b.comparesBy
	return frame
}
