package vm

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// interpret runs a call from pc to its end. If pending is set, the instruction at pc has raised it.
func (c *Context) interpret(code *Code, registers []Value, pc int, pending error) (Value, error) {
	t := c.thread
	index := len(t.frames)
	t.frames = append(t.frames, frame{code, pc})
	if pc == 0 && pending == nil {
		for i := range code.ParamKinds {
			code.ParamKinds[i].record(sawFirst(registers[1+i]))
		}
	}
	var result Value
	for {
		if pending == nil {
			result, pending = c.runInstructions(code, registers, pc, index)
			if pending == nil {
				break
			}
		}
		pc, pending = c.catch(code, registers, t.frames[index].pc, pending)
		if pending != nil {
			break
		}
	}
	t.frames = t.frames[:index]
	return result, pending
}

// catch returns where the handler for an error starts, or the error if the function has none.
func (c *Context) catch(code *Code, registers []Value, pc int, err error) (int, error) {
	e := c.raise(err)
	if pc < 0 || e.isFatal {
		return 0, e
	}
	code.Sites[pc].record(Threw)
	handler := code.Body.HandlerAt(pc)
	if handler == nil {
		return 0, e
	}
	if registers[handler.Register], err = c.valueFor(handler, e); err != nil {
		return 0, c.raise(err)
	}
	return handler.Target, nil
}

// runInstructions runs instructions until one returns or fails.
//
// Most are done by runFamiliar. Of the rest, the first switch does the jumps, and all else falls through to the general
// case, which native code uses too. A jump sets pc one short of its target, since the loop then adds 1.
func (c *Context) runInstructions(code *Code, registers []Value, pc, frameIndex int) (Value, error) {
	t := c.thread
	instrs := code.Body.Code
	constants := code.Constants
	get := func(o bytecode.Operand) Value {
		if o >= 0 {
			return registers[o]
		}
		return constants[^o]
	}
	for ; ; pc++ {
		if code.lines == nil { // a profile wants to know of each line
			pc = c.runFamiliar(code, registers, pc)
		}
		in, site := &instrs[pc], &code.Sites[pc]
		switch in.Op {
		case bytecode.Move:
			registers[in.A] = get(in.B)
			continue
		case bytecode.Return:
			return get(in.B), nil
		case bytecode.Jump:
			pc = int(in.K) - 1
			continue
		case bytecode.JumpIfTrue, bytecode.JumpIfFalse, bytecode.JumpIfNull, bytecode.JumpIfNotNull:
			v := get(in.B)
			if jumps(in.Op, v) {
				site.record(sawFirst(v) | Taken)
				pc = int(in.K) - 1
			} else {
				site.record(sawFirst(v) | NotTaken)
			}
			continue
		case bytecode.Loop:
			t.frames[frameIndex].pc = pc
			if err := c.Poll(); err != nil {
				return Value{}, err
			}
			if native := code.nativeLoop(pc, registers); native != nil {
				t.frames[frameIndex].pc = -1 // or a stack trace would show this call twice
				result, resume, err := c.runNative(native, registers)
				t.frames[frameIndex].pc = resume
				if resume < 0 || err != nil {
					return result, err
				}
				pc = resume - 1
			}
			continue
		}

		// The general case may fail or call a function, so the frame must say where it is.
		t.frames[frameIndex].pc = pc
		if code.lines != nil {
			code.program.profile.current.Store(code.lines[pc])
		}
		var result Value
		var err error
		switch in.Op.Inputs() {
		case bytecode.InputRange:
			result, err = c.executeRange(code, pc, registers[in.B:in.B+in.C])
		case bytecode.InputsABC:
			err = c.setIndex(site, get(in.A), get(in.B), get(in.C))
		case bytecode.InputsBC:
			result, err = c.execute(code, pc, get(in.B), get(in.C))
		case bytecode.InputB:
			result, err = c.execute(code, pc, get(in.B), Value{})
		default:
			result, err = c.execute(code, pc, Value{}, Value{})
		}
		if err != nil {
			return Value{}, err
		}
		if in.Op.HasResult() {
			registers[in.A] = result
		}
	}
}

func jumps(op bytecode.Op, v Value) bool {
	switch op {
	case bytecode.JumpIfTrue:
		return v.Truthy()
	case bytecode.JumpIfFalse:
		return !v.Truthy()
	case bytecode.JumpIfNull:
		return v.IsNull()
	}
	return !v.IsNull()
}
