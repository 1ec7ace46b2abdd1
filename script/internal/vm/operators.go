package vm

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// formatBuiltin is the % operator of a string. It takes the string and the operand.
const formatBuiltin = "$format"

// Symbol returns how an operator is written, which is also the name of the method that overloads it.
func Symbol(op bytecode.Op) string {
	return [...]string{
		"+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "<=>",
		"-", "+", "~", "*",
	}[op-bytecode.Add]
}

// isNumeric reports whether arithmetic takes v as a number, as it does null and the truth values.
func isNumeric(v Value) bool { return uintptr(v.p) <= LastTag || v.is(KindBig) }

// Binary applies an operator from Add to Compare.
func (c *Context) Binary(op bytecode.Op, a, b Value) (Value, error) {
	if op >= bytecode.Equal {
		return c.compare(op, a, b)
	}
	if isNumeric(a) && isNumeric(b) {
		return c.arithmetic(op, a, b)
	}
	if a.is(KindString) {
		return c.stringOperator(op, a, b)
	}
	if o := a.Object(); o == nil || o.shape != c.program.shapes.array { // a plain array has no operators
		if result, overloaded, err := c.operate(a, Symbol(op), b); overloaded {
			return result, err
		}
	}
	// A host class can also be the right operand, through a method such as "right +".
	if b.is(KindHost) {
		if result, overloaded, err := c.operate(b, "right "+Symbol(op), a); overloaded {
			return result, err
		}
	}
	switch {
	case op == bytecode.Add && b.is(KindString):
		text, err := c.toOperandText(a)
		if err != nil {
			return Value{}, err
		}
		return c.Concat(String(text), b.Str())
	case op == bytecode.Add && a.IsArray() && b.IsArray():
		if err := c.Reserve((a.Object().Len() + b.Object().Len()) * ValueSize); err != nil {
			return Value{}, err
		}
		return c.concatArrays(a.Object(), b.Object()).Value(), nil
	case op == bytecode.Add && a.is(KindBinary) && b.is(KindBinary):
		if err := c.ReserveBytes(lengthOf(a) + lengthOf(b)); err != nil {
			return Value{}, err
		}
		return (&Binary{slices.Concat(a.Binary().Bytes, b.Binary().Bytes)}).Value(), nil
	case op == bytecode.Mul && b.is(KindString) && isNumeric(a):
		return c.stringOperator(op, b, a)
	}
	return Value{}, unsupported(op, a, b)
}

func unsupported(op bytecode.Op, a, b Value) error {
	return Errorf(SystemException, "%s does not apply to %s and %s", Symbol(op), a.TypeName(), b.TypeName())
}

// toOperandText is ToString, except that null adds nothing to a string.
func (c *Context) toOperandText(v Value) (string, error) {
	if v.IsNull() {
		return "", nil
	}
	return c.ToString(v)
}

func (c *Context) stringOperator(op bytecode.Op, a, b Value) (Value, error) {
	switch {
	case op == bytecode.Add || op == bytecode.Div:
		if a.Str() == "" && b.is(KindString) {
			return b, nil // with its room to grow, for s = "%{s}...", and never as a path from the root
		}
		text, err := c.toOperandText(b)
		if err != nil {
			return Value{}, err
		}
		if op == bytecode.Div && a.Str() != "" {
			return c.NewString(strings.TrimRight(a.Str(), "/") + "/" + strings.TrimLeft(text, "/"))
		}
		return c.Concat(a, text)
	case op == bytecode.Mul && isNumeric(b):
		count := int(min(max(b.Int(), 0), MaxLength+1))
		if err := c.ReserveBytes(len(a.Str()) * count); err != nil {
			return Value{}, err
		}
		return String(strings.Repeat(a.Str(), count)), nil
	case op == bytecode.Mod:
		format, err := c.Builtin(formatBuiltin)
		if err != nil {
			return Value{}, err
		}
		return c.callValue(format, []Value{a, b})
	}
	return Value{}, unsupported(op, a, b)
}

// Unary applies an operator from Negate to Convert.
func (c *Context) Unary(op bytecode.Op, v Value) (Value, error) {
	switch {
	case op == bytecode.Convert:
		return c.convert(v)
	case op == bytecode.Plus && v.Kind() == KindBool:
		return Int(v.Int()), nil
	case op == bytecode.Plus:
		return v, nil
	case op == bytecode.Negate && v.isDouble():
		return Double(-v.rawDouble()), nil
	case op == bytecode.Negate && isNumeric(v):
		return c.arithmetic(bytecode.Sub, Int(0), v)
	case op == bytecode.Complement && isNumeric(v):
		return c.arithmetic(bytecode.Xor, v, Int(-1))
	}
	if operator := c.OwnMethod(v, "unary "+Symbol(op)); !operator.IsNull() {
		return c.Call(operator)
	}
	return Value{}, Errorf(SystemException, "%s does not apply to %s", Symbol(op), v.TypeName())
}

// convert is the unary *, which goes between strings and their bytes.
func (c *Context) convert(v Value) (Value, error) {
	switch host := v.Host(); {
	case v.isInt():
		return c.CopyBytes([]byte{byte(v.n)})
	case v.is(KindBinary):
		return c.NewString(string(v.Binary().Bytes))
	case v.IsNumber() || host != nil && host.class.IsText:
		text, err := c.ToString(v)
		return String(text), err
	case v.IsArray():
		bytes := make([]byte, v.Object().Len())
		for i, element := range v.Object().All() {
			bytes[i] = byte(element.Int())
		}
		return c.NewString(string(bytes))
	case v.is(KindString):
		if err := c.Reserve(len(v.Str()) * wordSize); err != nil {
			return Value{}, err
		}
		array := c.NewArray()
		for _, b := range []byte(v.Str()) {
			c.Push(array, Int(int(b)))
		}
		return array.Value(), nil
	}
	return Value{}, nil
}
