package vm

import "github.com/kitty-typeset/kitty/script/internal/bytecode"

// What a site has seen once the general case has met these operands.
const (
	sawTwoInts    = Reached | 1<<KindInt | 1<<secondShift<<KindInt
	sawBoolResult = Seen(1) << resultShift << KindBool
	sawObject     = Reached | 1<<KindObject
	sawIntIndex   = Seen(1) << secondShift << KindInt
)

// runFamiliar is the interpreter's inner loop. It runs instructions for as long as they can neither fail nor allocate,
// and meet only what their sites have seen before. It returns the first for which that is not so.
//
// So only the general case records feedback, and this loop calls nothing, which lets Go keep its state in registers.
// Each case works out the result and what the general case would record, or else returns.
func (c *Context) runFamiliar(code *Code, registers []Value, pc int) int {
	instrs := code.Body.Code
	sites := code.Sites[:len(instrs)]
	get := func(o bytecode.Operand) Value {
		if o >= 0 {
			return registers[o]
		}
		return code.Constants[^o]
	}
	for {
		in, site := &instrs[pc], &sites[pc]
		var result Value
		var seen Seen
		switch in.Op {
		case bytecode.Move:
			registers[in.A] = get(in.B)
			pc++
			continue
		case bytecode.Jump:
			pc = int(in.K)
			continue
		case bytecode.Loop:
			if code.program.backend != nil || c.attention.Load() {
				return pc
			}
			pc++
			continue
		case bytecode.JumpIfTrue, bytecode.JumpIfFalse, bytecode.JumpIfNull, bytecode.JumpIfNotNull:
			v := get(in.B)
			holds := v.p != nil
			if in.Op <= bytecode.JumpIfFalse {
				holds = v.Truthy()
			}
			next, way := pc+1, NotTaken
			if holds == (in.Op == bytecode.JumpIfTrue || in.Op == bytecode.JumpIfNotNull) {
				next = int(in.K)
				way = Taken
			}
			if !site.knows(sawFirst(v) | way) {
				return pc
			}
			pc = next
			continue

		case bytecode.GetGlobal:
			result = c.globals[in.K]
			seen = Reached
		case bytecode.GetBuiltin:
			result = c.builtins[in.K]
			seen = Reached
			if result.IsNull() {
				return pc
			}
		case bytecode.GetCapture:
			if in.K >= MaxBlockValues {
				return pc
			}
			result = *blockValue(registers[0].p, int(in.K))
			seen = Reached
		case bytecode.GetCell:
			result = *get(in.B).cell()
			seen = Reached
		case bytecode.SetGlobal:
			v := get(in.B)
			if !site.knows(sawFirst(v)) {
				return pc
			}
			c.globals[in.K] = v
			pc++
			continue
		case bytecode.SetCell:
			v := get(in.C)
			if !site.knows(Reached | sawSecond(v)) {
				return pc
			}
			*get(in.B).cell() = v
			pc++
			continue

		case bytecode.GetField:
			o := get(in.B).Object()
			entry := site.slotEntry(o)
			if entry == nil {
				return pc
			}
			result = *o.slot(entry.Slot)
			seen = sawObject
		case bytecode.SetField:
			o, v := get(in.B).Object(), get(in.C)
			entry := site.slotEntry(o)
			if entry == nil || !site.knows(sawObject|sawSecond(v)) {
				return pc
			}
			*o.slot(entry.Slot) = v
			pc++
			continue
		case bytecode.GetIndex:
			receiver, index := get(in.B), get(in.C)
			switch o := receiver.Object(); {
			case !index.isInt():
				return pc
			case o != nil && index.n < uint64(o.Len()):
				result = o.extension.at(int(index.n))
				seen = sawObject | sawIntIndex | sawStorage<<o.extension.storage
			case index.n < uint64(len(receiver.Str())):
				result = Int(int(receiver.Str()[index.n]))
				seen = sawFirst(receiver) | sawIntIndex
			default:
				return pc
			}
		case bytecode.SetIndex:
			o := get(in.A).Object()
			index := get(in.B)
			v := get(in.C)
			if o == nil || !index.isInt() || index.n >= uint64(o.Len()) || !o.extension.storage.accepts(v) {
				return pc
			}
			seen = sawObject | sawIntIndex | sawResult(v) | sawStorage<<o.extension.storage | Replaced
			if uintptr(o.extension.at(int(index.n)).p) > LastTag {
				seen |= ReplacedPointer
			}
			if !site.knows(seen) {
				return pc
			}
			o.extension.put(int(index.n), v)
			pc++
			continue
		case bytecode.Length:
			o := get(in.B).Object()
			if o == nil {
				return pc
			}
			result = Int(o.Len())
			seen = sawObject

		case bytecode.Not:
			v := get(in.B)
			result = Bool(!v.Truthy())
			seen = sawFirst(v)
		case bytecode.Is:
			v := get(in.B)
			result = Bool(testedKinds[in.K].Has(v.Kind()))
			if bytecode.TypeTest(in.K) == bytecode.IsArray {
				result = Bool(v.IsArray())
			}
			seen = sawFirst(v)

		case bytecode.Add, bytecode.Sub, bytecode.Mul, bytecode.Div, bytecode.Mod,
			bytecode.And, bytecode.Or, bytecode.Xor, bytecode.ShiftLeft, bytecode.ShiftRight:
			a, b := get(in.B), get(in.C)
			if a.isInt() && b.isInt() {
				x, y := int64(a.n), int64(b.n)
				var z int64
				switch op := in.Op; {
				case op == bytecode.Add && (x+y > x) == (y > 0):
					z = x + y
				case op == bytecode.Sub && (x-y < x) == (y > 0):
					z = x - y
				case op == bytecode.Mul && x == int64(int32(x)) && y == int64(int32(y)):
					z = x * y
				case op == bytecode.Mod && y > 0:
					z = x % y
				case op == bytecode.And:
					z = x & y
				case op == bytecode.Or:
					z = x | y
				case op == bytecode.Xor:
					z = x ^ y
				case op == bytecode.ShiftLeft && b.n < 64 && x<<b.n>>b.n == x:
					z = x << b.n
				case op == bytecode.ShiftRight && y >= 0:
					z = x >> b.n
				default:
					return pc
				}
				result = Int(z)
				seen = sawTwoInts
				break
			}
			x, xIsNumber := a.smallNumber()
			y, yIsNumber := b.smallNumber()
			switch op := in.Op; {
			case !xIsNumber || !yIsNumber:
				return pc
			case op == bytecode.Add:
				result = Double(x + y)
			case op == bytecode.Sub:
				result = Double(x - y)
			case op == bytecode.Mul:
				result = Double(x * y)
			case op == bytecode.Div && y != 0:
				result = Double(x / y)
			default:
				return pc
			}
			seen = sawFirst(a) | sawSecond(b)

		case bytecode.Equal, bytecode.NotEqual,
			bytecode.Less, bytecode.LessEqual, bytecode.Greater, bytecode.GreaterEqual:
			a, b := get(in.B), get(in.C)
			var truth bool
			if a.isInt() && b.isInt() {
				truth = holds(in.Op, int64(a.n), int64(b.n))
				seen = sawTwoInts
			} else {
				x, xIsNumber := a.smallNumber()
				y, yIsNumber := b.smallNumber()
				if !xIsNumber || !yIsNumber {
					return pc
				}
				truth = holds(in.Op, x, y)
				seen = sawFirst(a) | sawSecond(b)
			}
			if !site.knows(seen | sawBoolResult) {
				return pc
			}
			registers[in.A] = Bool(truth)
			pc++
			// Nearly every comparison is followed by a jump on its result, which is done here at once.
			if jump := &instrs[pc]; jump.Op == bytecode.JumpIfFalse && jump.B == in.A {
				if truth && sites[pc].knows(1<<KindBool|NotTaken) {
					pc++
				} else if !truth && sites[pc].knows(1<<KindBool|Taken) {
					pc = int(jump.K)
				}
			}
			continue
		default:
			return pc
		}
		if !site.knows(seen | sawResult(result)) {
			return pc
		}
		registers[in.A] = result
		pc++
	}
}

// smallNumber returns a double, or an integer within 64 bits as a double.
func (v Value) smallNumber() (f float64, ok bool) {
	if v.isDouble() {
		return v.rawDouble(), true
	}
	return float64(int64(v.n)), v.isInt()
}

// knows reports whether the site has seen all of something.
func (s *Site) knows(seen Seen) bool { return uint64(seen)&^s.seen.Load() == 0 }

// slotEntry returns the entry that has found the instruction's field in a slot of the object, which may be nil.
func (s *Site) slotEntry(o *Object) *Entry {
	if cache := s.cache.Load(); cache != nil && o != nil {
		for i := range cache.Entries {
			if e := &cache.Entries[i]; e.Shape == o.shape && e.Place == InSlot {
				return e
			}
		}
	}
	return nil
}
