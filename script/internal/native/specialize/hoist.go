package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// What a loop's first pass has checked and loaded stays known within the loop, but only if every way through the pass
// did it. The rest would be repeated on each pass: the checks under an if, or those of a loop that has no first pass.
//
// So before an instruction in a loop is built, its checks and loads on values from outside are also built at the end of
// the block before the loop. The instruction then finds them known. This is sound whatever is hoisted, since it goes
// only by what holds before the loop, and a check that fails there hands the whole loop to the interpreter.
// That refutes a vm.Hunch of the instruction, which is not followed again.

// maxRefuted is how many hunches may be refuted in one loop before nothing more is hoisted out of it.
// Each costs a compilation.
const maxRefuted = 4

// preheader is the place just before a loop.
type preheader struct {
	block    *ir.Block
	versions versions
	frame    *ir.Frame
	// values has all that is at hand there, by first word. Within the loop more may be known of them.
	values map[*ir.Node]value
}

// newPreheader describes the current block, which is about to lead into a loop. It is nil if nothing is to be hoisted.
func (b *builder) newPreheader(head, end int) *preheader {
	refuted := 0
	for pc := head; pc < end; pc++ {
		refuted += b.code.Sites[pc].RefutedCount()
	}
	if refuted >= maxRefuted {
		return nil
	}
	p := &preheader{
		block: b.block, versions: b.versions, frame: b.frame(head, b.flow.live[head]), values: map[*ir.Node]value{},
	}
	for register := range b.flow.live[head].All() {
		p.add(b.registers[register])
	}
	return p
}

func (p *preheader) add(v value) {
	if v.kinds&^scalars != 0 {
		p.values[v.Tag] = v
	}
}

// has reports whether a word is worked out before the loop.
func (p *preheader) has(n *ir.Node) bool { return isConstant(n) || n.Block.Dominates(p.block) }

// hoist builds before the innermost loop what it can of an instruction.
func (b *builder) hoist(in *bytecode.Instr, args []value) {
	site := b.site()
	isUsual := b.isReachable() && !b.block.Rare && site.Seen().Has(vm.Reached) && site.Failures() == 0
	if b.preheader == nil || !isUsual || site.IsRefuted(vm.SameOnEachPass) {
		return
	}
	var first value
	if len(args) > 0 {
		outside, isInvariant := b.preheader.values[args[0].Tag]
		if !isInvariant {
			return
		}
		first = outside
	}
	h := hoisting{b, b.versions}
	if in.Op == bytecode.GetIndex || in.Op == bytecode.SetIndex {
		h.indexing(in, first, args[0], args[1])
		return
	}
	b.inPreheader(vm.SameOnEachPass, func() { h.instruction(in, first) })
}

// inPreheader builds at the end of the block before the loop, and reports whether control can get past what it built.
// That must not branch.
func (b *builder) inPreheader(hunch vm.Hunch, build func()) (ok bool) {
	p := b.preheader
	block := b.block
	versions := b.versions
	current := b.call
	// The registers are those of the place within the loop, so the copy has none to learn anything.
	b.call = &call{code: current.code, pc: current.pc, restart: p.frame, hunch: hunch, isHoisting: true}
	b.block = p.block
	b.versions = p.versions
	jump := p.block.Last()
	p.block.Nodes = p.block.Nodes[:len(p.block.Nodes)-1]
	build()
	ok = b.isReachable()
	p.block.Nodes = append(p.block.Nodes, jump)
	b.block = block
	b.versions = versions
	b.call = current
	return ok
}

// hoisting builds in a preheader, for an instruction at which memory has some versions.
type hoisting struct {
	*builder
	inLoop versions
}

// keeps reports whether the loop leaves a region as it is.
func (h hoisting) keeps(r region) bool { return h.inLoop[r] == h.versions[r] }

// instruction takes the first input, if there is one, as it is before the loop.
func (h hoisting) instruction(in *bytecode.Instr, first value) {
	seen := h.seen()
	switch in.Op {
	case bytecode.GetBuiltin:
		h.offer(h.builtin(int(in.K)))
	case bytecode.GetGlobal:
		if h.keeps(layouts) {
			h.value(h.global(in.K))
		}
	case bytecode.GetCapture:
		// A closure of any other code might have fewer captures.
		if h.knownCode(first) == h.code && in.K < vm.MaxBlockValues {
			h.offer(h.guess(h.capture(first, int(in.K), seen.Result()), seen.Result()))
		}
	case bytecode.GetCell:
		if first.is(vm.KindCell) {
			h.value(h.cell(first.Tag, in.K))
		}
	case bytecode.GetField, bytecode.SetField, bytecode.Invoke:
		h.member(in, first)
	case bytecode.Call:
		if entry := h.onlyEntry(); entry != nil && entry.Kind == vm.KindFunction {
			h.expectCode(first, entry.Callee)
		}
	}
}

// offer lets later instructions hoist what they do with a value.
func (h hoisting) offer(v value) {
	if h.isReachable() {
		h.preheader.add(v)
	}
}

// value loads the instruction's result, if the loop does not change it.
func (h hoisting) value(a address) {
	if h.keeps(a.region) && h.keeps(a.bits().region) {
		kinds := h.seen().Result()
		h.offer(h.guess(h.loadValue(a, kinds), kinds))
	}
}

// onlyEntry returns the entry of an inline cache that has just one, or else nil.
func (h hoisting) onlyEntry() *vm.Entry {
	cache := h.site().Cache()
	if len(cache.Entries) != 1 || cache.Full {
		return nil
	}
	return &cache.Entries[0]
}

func (h hoisting) member(in *bytecode.Instr, receiver value) {
	entry := h.onlyEntry()
	if entry == nil || !h.keeps(layouts) || !h.keeps(shapes) {
		return
	}
	receiver = h.expectReceiver(receiver, entry)
	name := h.code.Body.Names[in.K]
	switch {
	case in.Op == bytecode.GetField && entry.Place == vm.InSlot:
		h.value(h.slot(receiver, entry.Shape, entry.Slot, name))
	case in.Op != bytecode.Invoke || entry.Callee == nil || h.seen().Has(vm.Varied):
	case entry.Place == vm.InSlot:
		h.method(h.slot(receiver, entry.Shape, entry.Slot, name), entry.Callee)
	case entry.Place == vm.InTable:
		h.method(h.tableSlot(entry, name), entry.Callee)
	}
}

func (h hoisting) method(a address, code *vm.Code) {
	if h.keeps(a.region) && h.keeps(a.bits().region) {
		h.offer(h.expectCode(h.loadValue(a, 0), code))
	}
}

// indexing takes the receiver both as it is before the loop and as it is within.
func (h hoisting) indexing(in *bytecode.Instr, outside, receiver, index value) {
	seen := h.site().Seen()
	isText := seen.First() == texts && outside.origin.Bits == receiver.origin.Bits
	isArray := seen.First() == objects && h.preheader.versions[layouts] == h.inLoop[layouts]
	if !isText && !isArray || seen.Second() != integers || seen.Has(vm.OutOfRange) {
		return
	}
	var length *ir.Node
	isChecked := h.inPreheader(vm.SameOnEachPass, func() {
		if isText {
			_, length = h.bytesOf(outside, vm.KindString)
		} else {
			length = h.array(outside)
		}
	})
	if !isChecked || !index.is(vm.KindInt) || seen.Has(vm.FromEnd|vm.Appended) || h.site().IsRefuted(vm.AlwaysInRange) {
		return
	}
	mayShrink := isArray && h.preheader.versions[removals] != h.inLoop[removals]
	if r, ok := h.rangeOf(index.Bits); ok && !mayShrink {
		if h.inPreheader(vm.AlwaysInRange, func() { h.requireRange(r, length) }) {
			h.indexInRange = index.Bits
		}
	} else if in.Op == bytecode.GetIndex && isArray && h.preheader.has(index.Bits) {
		h.inPreheader(vm.AlwaysInRange, func() { h.row(outside, index) })
	}
}

// array returns the length.
func (h hoisting) array(v value) *ir.Node {
	extension := h.elementsOf(v)
	h.load(at(buffers, extension, vm.OffsetData), ir.Pointer)
	h.load(at(buffers, extension, vm.OffsetStorage), ir.Word)
	h.load(at(buffers, extension, vm.OffsetCapacity), ir.Word)
	seen := h.seen()
	storages := seenStorages(seen)
	switch {
	case !h.keeps(buffers) || h.site().IsRefuted(vm.SameStorage):
	case len(storages) == 1 && !seen.Has(vm.ChangedStorage) || h.boxesIntegers():
		h.hunch = vm.SameStorage
		h.elementData(extension, storages[0])
	}
	return h.elementCount(extension)
}

// row loads an element that is an object, as the row of a grid is.
func (h hoisting) row(array, index value) {
	seen := h.seen()
	storages := seenStorages(seen)
	if seen.Result() == objects && len(storages) == 1 && h.keeps(references) {
		h.offer(h.elementAt(array, h.integer(index.Bits)))
	}
}
