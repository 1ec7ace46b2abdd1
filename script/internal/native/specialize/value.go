package specialize

import (
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Sets of kinds.
const (
	nulls     = vm.Kinds(1) << vm.KindNull
	booleans  = vm.Kinds(1) << vm.KindBool
	integers  = vm.Kinds(1) << vm.KindInt
	doubles   = vm.Kinds(1) << vm.KindDouble
	texts     = vm.Kinds(1) << vm.KindString
	objects   = vm.Kinds(1) << vm.KindObject
	functions = vm.Kinds(1) << vm.KindFunction
	hosts     = vm.Kinds(1) << vm.KindHost
	numbers   = integers | doubles
	scalars   = nulls | booleans | numbers
	anyKind   = vm.Kinds(1)<<(vm.KindClass+1) - 1
)

// value is a script's value as far as it is known while compiling. Once its kind is known, a word that
// follows from the kind is a constant, and a double's bits are a Float.
type value struct {
	ir.Value
	kinds vm.Kinds
	// origin is the value before its kind was known.
	origin ir.Value
}

func newValue(tag, bits *ir.Node, kinds vm.Kinds) value {
	words := ir.Value{Tag: tag, Bits: bits}
	return value{words, kinds, words}
}

func unknown(tag, bits *ir.Node) value { return newValue(tag, bits, anyKind) }

func onlyKind(kinds vm.Kinds) (kind vm.Kind, ok bool) {
	return vm.Kind(bits.TrailingZeros16(uint16(kinds))), bits.OnesCount16(uint16(kinds)) == 1
}

func (v value) is(kind vm.Kind) bool { return v.kinds == vm.KindsOf(kind) }

// scalarTags has the first word of the scalars of each kind.
var scalarTags = [...]uintptr{0, vm.TagBool, vm.TagInt, vm.TagDouble}

func (b *builder) scalar(kind vm.Kind, bits *ir.Node) value {
	return newValue(b.tag(scalarTags[kind]), bits, vm.KindsOf(kind))
}

func (b *builder) integer(n *ir.Node) value { return b.scalar(vm.KindInt, n) }
func (b *builder) double(f *ir.Node) value  { return b.scalar(vm.KindDouble, f) }
func (b *builder) null() value              { return b.scalar(vm.KindNull, b.word(0)) }

// reference returns the value that points to something other than a string.
func (b *builder) reference(kind vm.Kind, p *ir.Node) value {
	return newValue(p, b.word(int(kind)), vm.KindsOf(kind))
}

func (b *builder) constant(v vm.Value) value {
	tag, n := vm.Words(v)
	switch kind := v.Kind(); {
	case kind == vm.KindDouble:
		return b.double(b.literal(ir.Float, int64(n)))
	case scalars.Has(kind):
		return b.scalar(kind, b.literal(ir.Word, int64(n)))
	default:
		return newValue(b.pointer(tag), b.literal(ir.Word, int64(n)), vm.KindsOf(kind))
	}
}

// as returns v, given that it has a kind.
func (b *builder) as(v value, kind vm.Kind) value {
	switch {
	case kind == vm.KindNull:
		v.Value = b.null().Value
	case kind == vm.KindDouble:
		float := b.recall(floatKey(v))
		if float == nil {
			float = b.reinterpret(v.Bits, ir.Float)
		}
		v.Value = b.double(float).Value
	case scalars.Has(kind):
		v.Value = b.scalar(kind, b.reinterpret(v.Bits, ir.Word)).Value
	case kind != vm.KindString:
		v.Bits = b.word(int(kind))
	}
	v.kinds = vm.KindsOf(kind)
	return v
}

// within returns v, given that it has one of some kinds.
func (b *builder) within(v value, kinds vm.Kinds) value {
	if kind, ok := onlyKind(v.kinds & kinds); ok {
		return b.as(v, kind)
	}
	if v.kinds&kinds != 0 {
		v.kinds &= kinds
	}
	return v
}

// learn replaces a value in the registers with a more precise form of it.
func (b *builder) learn(old, precise value) value {
	if b.branching || old == precise {
		return precise
	}
	for i := range b.registers {
		if b.registers[i].Value == old.Value {
			b.registers[i] = precise
			b.before = nil
		}
	}
	return precise
}

// kindTests returns the conditions that all hold if and only if v has a kind.
func (b *builder) kindTests(v value, kind vm.Kind) []condition {
	switch {
	case !v.kinds.Has(kind) || v.is(kind):
		return []condition{b.always(v.is(kind))}
	case scalars.Has(kind):
		return []condition{equal(v.Tag, b.tag(scalarTags[kind]))}
	case v.kinds&^scalars == vm.KindsOf(kind):
		return []condition{b.isPointer(v.Tag)}
	}
	low := v.Bits
	if kind == vm.KindString {
		low = b.binary(ir.And, low, b.word(0xff)) // the length lies above the kind
	}
	return []condition{equal(low, b.word(int(kind))), b.isPointer(v.Tag)}
}

// expect requires v to have a kind.
func (b *builder) expect(v value, kind vm.Kind) value {
	for _, test := range b.kindTests(v, kind) {
		b.require(test)
	}
	return b.learn(v, b.as(v, kind))
}

// guess expects the kind that was seen, if there was just one.
func (b *builder) guess(v value, seen vm.Kinds) value {
	if kind, ok := onlyKind(seen); ok && v.kinds == anyKind && kind != vm.KindNull {
		return b.expect(v, kind)
	}
	return v
}

// guessResult is guess for the register that an instruction with effects has just written.
func (b *builder) guessResult(register int) {
	v := b.registers[register]
	kind, ok := onlyKind(b.seen().Result())
	// A call tests for the very function that it expects, which makes a test of the kind needless.
	isUseless := kind == vm.KindNull || kind == vm.KindFunction || !b.flow.live[b.pc+1].Has(register)
	if !ok || !v.kinds.Has(kind) || v.is(kind) || isUseless {
		return
	}
	for _, test := range b.kindTests(v, kind) {
		if b.optimism != nil {
			b.guardBefore(test, machine.Mistaken)
			continue
		}
		b.guard(test, func() *ir.Exit {
			return &ir.Exit{Task: machine.MistakenResult, Frame: b.frame(b.pc+1, b.flow.live[b.pc+1])}
		})
	}
	b.learn(v, b.as(v, kind))
}

// likely returns the kinds to build an instruction for: those seen that v can have, or its known one.
func likely(v value, seen vm.Kinds) vm.Kinds {
	if _, known := onlyKind(v.kinds); known {
		return v.kinds
	}
	return seen & v.kinds
}

// hasKind returns the condition that v has one of some kinds.
func (b *builder) hasKind(v value, kinds vm.Kinds) condition {
	switch v.kinds &^ kinds {
	case 0:
		return b.always(true)
	case nulls:
		return b.hasKind(v, nulls).negated()
	}
	var alternatives []alternative
	for kind := vm.KindNull; kind <= vm.KindClass; kind++ {
		if !(kinds & v.kinds).Has(kind) {
			continue
		}
		tests := b.kindTests(v, kind)
		if len(tests) == 1 && kinds&v.kinds == vm.KindsOf(kind) {
			return tests[0]
		}
		alternatives = append(alternatives, func() value {
			for _, test := range tests {
				b.require(test)
			}
			return b.constant(vm.Bool(true))
		})
	}
	return b.isNonZero(b.firstOf(append(alternatives, just(b.constant(vm.Bool(false))))...).Bits)
}

// truth returns the condition that v counts as true.
func (b *builder) truth(v value) condition {
	switch {
	case v.is(vm.KindString):
		return b.isNonZero(b.stringLength(v))
	case v.is(vm.KindHost):
		class := b.load(at(immutable, v.Tag, vm.OffsetHostClass), ir.Pointer)
		return b.isNonZero(b.load(at(bytes, class, vm.OffsetIsFalse), ir.Word)).negated()
	case v.is(vm.KindDouble) || v.kinds&(doubles|texts|hosts) == 0:
		return b.isNonZero(v.Bits)
	}
	ofKind := func(kind vm.Kind) alternative {
		return func() value { return b.boolean(b.truth(b.expect(v, kind))) }
	}
	rest := func() value { return b.boolean(b.isNonZero(v.Bits)) }
	return b.isNonZero(b.firstOf(ofKind(vm.KindDouble), ofKind(vm.KindString), ofKind(vm.KindHost), rest).Bits)
}
