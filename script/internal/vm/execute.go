package vm

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// execute is the general case of an instruction with at most two inputs. It records what it sees.
func (c *Context) execute(code *Code, pc int, a, b Value) (result Value, err error) {
	in, site := &code.Body.Code[pc], &code.Sites[pc]
	seen := sawFirst(a) | sawSecond(b)
	effects := c.effects
	switch in.Op {
	case bytecode.GetGlobal:
		result = c.globals[in.K]
	case bytecode.SetGlobal:
		c.globals[in.K] = a
	case bytecode.GetBuiltin:
		result, err = c.builtin(int(in.K))
	case bytecode.GetCapture:
		// The compiler gives this instruction only register 0, which holds the running function.
		result = (*Function)(a.p).capture(int(in.K))
	case bytecode.NewCell:
		result = c.newCell(a)
	case bytecode.GetCell:
		result = *a.cell()
	case bytecode.SetCell:
		*a.cell() = b
	case bytecode.NewInstance:
		result = c.newInstance(a)
		site.recordShape(result.Object().shape)
	case bytecode.Bind:
		if f := a.Function(); f != nil {
			result = c.Bind(f, b)
		}
	case bytecode.GetField:
		result, err = c.getField(site, a, code.Body.Names[in.K])
	case bytecode.SetField:
		err = c.setField(site, a, code.Body.Names[in.K], b)
	case bytecode.GetIndex:
		seen |= sawIndexing(a, b)
		if seen.Has(OutOfRange) || mayOverloadIndexing(a) {
			site.recordType(a)
		}
		result, err = c.GetIndex(a, b)
	case bytecode.Length:
		result = Int(lengthOf(a))
	case bytecode.Negate, bytecode.Plus, bytecode.Complement, bytecode.Convert:
		result, err = c.unaryOperator(code, in.Op, a)
	case bytecode.Not:
		result = Bool(!a.Truthy())
	case bytecode.Is:
		result = Bool(Passes(a, bytecode.TypeTest(in.K)))
	case bytecode.Throw:
		err = c.Throw(a)
	default:
		site.recordType(a)
		result, err = c.operator(code, in, a, b)
	}
	if err == nil {
		seen |= sawResult(result)
	}
	site.record(seen | site.sawEffects(c.effects != effects))
	return result, err
}

// executeRange is the general case of an instruction that takes a range of registers.
func (c *Context) executeRange(code *Code, pc int, inputs []Value) (result Value, err error) {
	in, site := &code.Body.Code[pc], &code.Sites[pc]
	effects := c.effects
	switch in.Op {
	case bytecode.NewClosure:
		result = c.newClosure(code.Inner(in.K), inputs...).Value()
	case bytecode.NewArray:
		array := c.NewArray(inputs...)
		site.record(sawStorage << array.extension.storage)
		result = array.Value()
	case bytecode.NewObject:
		result = c.fill(code.LiteralShape(pc), code.Body.Keys[in.K], inputs).Value()
	case bytecode.NewClass:
		result, err = c.newClass(code, in.K, inputs)
	case bytecode.Invoke:
		site.record(sawArguments(inputs))
		result, err = c.invoke(site, code.Body.Names[in.K], inputs)
	case bytecode.Call:
		site.record(sawArguments(inputs))
		f := inputs[0].Function()
		if f != nil {
			site.recordCallee(f.code)
		} else {
			site.recordCreator(inputs[0])
		}
		if code.passesRest {
			result, err = c.callScript(f, inputs[1:], false)
		} else {
			result, err = c.callValue(inputs[0], inputs[1:])
		}
	}
	if err == nil {
		site.record(Reached | sawResult(result) | site.sawEffects(c.effects != effects))
	}
	return result, err
}

// sawArguments notes what intrinsics depend on: the callee or receiver, its storage, and the arguments as one set.
func sawArguments(inputs []Value) Seen {
	seen := sawFirst(inputs[0])
	for _, argument := range inputs[1:] {
		seen |= sawSecond(argument)
	}
	if o := inputs[0].Object(); o != nil && o.extension != nil && o.extension.capacity > 0 {
		seen |= sawStorage << o.extension.storage
	}
	return seen
}

// LiteralShape returns the shape that the NewObject at pc makes.
func (code *Code) LiteralShape(pc int) *Shape {
	site := &code.Sites[pc]
	if cache := site.Cache(); len(cache.Entries) > 0 {
		return cache.Entries[0].Shape
	}
	shape := code.program.shapes.forKeys(code.Body.Keys[code.Body.Code[pc].K])
	site.recordShape(shape)
	return shape
}

// TestedKinds returns the kinds that always pass a test. For IsArray that is none, since it depends on the object.
func TestedKinds(test bytecode.TypeTest) Kinds { return testedKinds[test] }

var testedKinds = [...]Kinds{
	bytecode.IsNull:       1 << KindNull,
	bytecode.IsDefined:    ^Kinds(1 << KindNull),
	bytecode.IsBoolean:    1 << KindBool,
	bytecode.IsInteger:    1<<KindInt | 1<<KindBig,
	bytecode.IsBigInteger: 1 << KindBig,
	bytecode.IsDouble:     1 << KindDouble,
	bytecode.IsNumber:     1<<KindInt | 1<<KindBig | 1<<KindDouble,
	bytecode.IsString:     1 << KindString,
	bytecode.IsBinary:     1 << KindBinary,
	bytecode.IsFunction:   1 << KindFunction,
	bytecode.IsObject:     1<<KindObject | 1<<KindHost,
}

// Passes reports whether a value passes a type test.
func Passes(v Value, test bytecode.TypeTest) bool {
	if test == bytecode.IsArray {
		return v.IsArray()
	}
	return TestedKinds(test).Has(v.Kind())
}
