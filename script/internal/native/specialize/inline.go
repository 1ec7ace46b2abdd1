package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Bounds on inlining, in the instructions of usedSize unless they are depths.
const (
	maxInlinedFunction = 80
	maxInlinedInAll    = 600
	// A function this small costs about as much as a call to it.
	tinyFunction = 8
	// A loop mostly takes so long that the call does not count, unless that keeps a block from being inlined.
	maxInlinedLoop   = 30
	maxInliningDepth = 12
	// A function that calls itself is unrolled until it has about this size.
	maxUnrolledSize = 60
)

func (b *builder) shouldInline(code *vm.Code, passed []value) bool {
	size := usedSize(code.Sites)
	hasRun := size > 0
	if !hasRun {
		size = len(code.Body.Code)
	}
	depth := 0
	unrolled := size
	for c := b.call; c != nil; c = c.caller {
		depth++
		if c.code == code && !b.passesNewBlock(passed[1:]) {
			unrolled *= 2
		}
	}
	switch {
	case depth > maxInliningDepth || size > maxInlinedFunction || b.block.Rare:
		return false
	case unrolled > size && (unrolled > maxUnrolledSize || hasLoop(code)):
		return false
	case size > maxInlinedLoop && hasLoop(code) && !b.passesNewBlock(passed[1:]):
		return false
	case hasSeveralCallees(b.site()) && dispatches(code):
		return false // each level would multiply the code by the number of callees
	case size > tinyFunction && !hasRun:
		return false // nothing is known to gain from
	}
	return b.inlined+size <= maxInlinedInAll || size <= tinyFunction && b.inlined <= 2*maxInlinedInAll
}

func hasLoop(code *vm.Code) bool {
	return slices.ContainsFunc(code.Body.Code, func(in bytecode.Instr) bool { return in.Op == bytecode.Loop })
}

// hasSeveralCallees reports whether an instruction has called more than one of the script's functions.
func hasSeveralCallees(site *vm.Site) bool {
	var first *vm.Code
	for _, entry := range site.Cache().Entries {
		switch {
		case entry.Callee == nil || entry.Callee.Body == nil:
		case first == nil:
			first = entry.Callee
		case entry.Callee != first:
			return true
		}
	}
	return false
}

// dispatches reports whether some code has a call with several callees.
func dispatches(code *vm.Code) bool {
	for pc := range code.Sites {
		if hasSeveralCallees(&code.Sites[pc]) {
			return true
		}
	}
	return false
}

// passesNewBlock reports whether an argument is a function that is not running yet. A call that passes one is no
// recursion, as when the block of one each calls each again.
func (b *builder) passesNewBlock(args []value) bool {
	return slices.ContainsFunc(args, func(arg value) bool {
		code := b.knownCode(arg)
		if code == nil || code.Body == nil {
			return false
		}
		for c := b.call; c != nil; c = c.caller {
			if c.code == code || slices.Contains(c.blocks, code) {
				return false
			}
		}
		return true
	})
}

// usedSize counts the instructions that have run and left feedback. The others, and moves, come to no code.
func usedSize(sites []vm.Site) (size int) {
	for pc := range sites {
		if sites[pc].Seen().Has(vm.Reached) {
			size++
		}
	}
	return size
}

func (b *builder) inline(code *vm.Code, passed []value) value {
	b.inlined += 1 + usedSize(code.Sites)
	callee := b.newCall(code)
	callee.callerFrame = b.frameDuring()
	copy(callee.registers, passed)
	for _, arg := range passed[1:] {
		if block := b.knownCode(arg); block != nil {
			callee.blocks = append(callee.blocks, block)
		}
	}
	b.call = callee
	b.instructions(0, len(code.Body.Code))
	b.call = callee.caller
	if len(callee.returns) < 2 {
		return b.merge(callee.returns)
	}
	results := make([]value, len(callee.returns))
	for i := range callee.returns {
		results[i] = callee.returns[i].result
		callee.returns[i].result = value{}
	}
	b.merge(callee.returns)
	if b.canFuse(results) {
		return b.fuse(results)
	}
	return b.join(results)
}
