package vm

import (
	"bytes"
	"cmp"
	"math"
	"reflect"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// holds applies an operator from Equal to GreaterEqual.
func holds[T int | int64 | float64](op bytecode.Op, a, b T) bool {
	switch op {
	case bytecode.Equal:
		return a == b
	case bytecode.NotEqual:
		return a != b
	case bytecode.Less:
		return a < b
	case bytecode.LessEqual:
		return a <= b
	case bytecode.Greater:
		return a > b
	}
	return a >= b
}

// compare applies an operator from Equal to Compare. A comparison with null never calls an overloaded operator.
func (c *Context) compare(op bytecode.Op, a, b Value) (Value, error) {
	isEquality := op == bytecode.Equal || op == bytecode.NotEqual
	if isNumeric(a) && isNumeric(b) {
		return compareNumbers(op, a, b), nil
	}
	if a.is(KindString) && b.is(KindString) {
		return fromOrder(op, strings.Compare(a.Str(), b.Str())), nil
	}
	if isEquality && (a.IsNull() || b.IsNull()) {
		return Bool(op == bytecode.NotEqual), nil
	}
	if result, overloaded, err := c.compareOverloaded(op, a, b); overloaded {
		return result, err
	}
	order, ordered, err := c.orderAsText(a, b)
	switch {
	case err != nil:
		return Value{}, err
	case ordered:
		return fromOrder(op, order), nil
	case isEquality:
		return Bool(identical(a, b) == (op == bytecode.Equal)), nil
	}
	return Value{}, unsupported(op, a, b)
}

func fromOrder(op bytecode.Op, order int) Value {
	if op == bytecode.Compare {
		return Int(order)
	}
	return Bool(holds(op, order, 0))
}

func compareNumbers(op bytecode.Op, a, b Value) Value {
	switch {
	case a.isDouble() || b.isDouble():
		x, y := a.Double(), b.Double()
		if op != bytecode.Compare && (math.IsNaN(x) || math.IsNaN(y)) {
			return Bool(op == bytecode.NotEqual)
		}
		return fromOrder(op, cmp.Compare(x, y))
	case a.is(KindBig) || b.is(KindBig):
		return fromOrder(op, a.Big().Cmp(b.Big()))
	}
	return fromOrder(op, cmp.Compare(a.Int(), b.Int()))
}

// compareOverloaded uses the operator itself, or == for !=, or else <=>. A host's value may also be on the right.
func (c *Context) compareOverloaded(op bytecode.Op, a, b Value) (result Value, overloaded bool, err error) {
	if result, overloaded, err = c.operate(a, Symbol(op), b); overloaded {
		return result, true, err
	}
	if result, overloaded, err = c.compareBy(op, a, b, 1); overloaded || !b.is(KindHost) {
		return result, overloaded, err
	}
	return c.compareBy(op, b, a, -1)
}

// compareBy derives a comparison from the receiver's == or <=>. The sign is -1 if the operands were swapped.
func (c *Context) compareBy(
	op bytecode.Op, receiver, other Value, sign int,
) (result Value, overloaded bool, err error) {
	if op == bytecode.Equal || op == bytecode.NotEqual {
		if result, overloaded, err = c.operate(receiver, Symbol(bytecode.Equal), other); overloaded {
			return derive(op, bytecode.Equal, result, sign), true, err
		}
	}
	result, overloaded, err = c.operate(receiver, Symbol(bytecode.Compare), other)
	return derive(op, bytecode.Compare, result, sign), overloaded, err
}

// derive returns the result of a comparison, given that of the == or <=> which it is made by.
func derive(op, by bytecode.Op, result Value, sign int) Value {
	if by == bytecode.Equal {
		return Bool(result.Truthy() == (op == bytecode.Equal))
	}
	return fromOrder(op, sign*signOf(result))
}

func signOf(order Value) int { return cmp.Compare(order.Double(), 0) }

// SignOfOrder returns the function that gives -1, 0 or 1 for whatever an overloaded <=> has returned.
var SignOfOrder = sync.OnceValue(func() *Function {
	return NewIntrinsic(IntrinsicNeverYields, "signOf(order)", func(_ *Context, args []Value) (Value, error) {
		return Int(signOf(args[0])), nil
	}).Pure()
})

// ComparesBy returns the operator that stands in for a comparison which the entry's type lacks.
func (e *Entry) ComparesBy(op bytecode.Op) bytecode.Op {
	if op == bytecode.NotEqual && e.Member(Symbol(bytecode.Equal)).Place != Absent {
		return bytecode.Equal
	}
	return bytecode.Compare
}

// orderAsText orders two binaries, or a string with a string, a formatter or an integer in decimal.
func (c *Context) orderAsText(a, b Value) (order int, ordered bool, err error) {
	if a.is(KindBinary) && b.is(KindBinary) {
		return bytes.Compare(a.Binary().Bytes, b.Binary().Bytes), true, nil
	}
	if !comparesAsText(a) || !comparesAsText(b) {
		return 0, false, nil
	}
	left, err := c.ToString(a)
	if err != nil {
		return 0, false, err
	}
	right, err := c.ToString(b)
	return strings.Compare(left, right), true, err
}

func comparesAsText(v Value) bool {
	host := v.Host()
	return v.is(KindString) || v.isInt() || v.is(KindBig) || host != nil && host.class.IsText
}

// identical asks reflection first, since == would panic on a host's data that holds a slice or a map.
func identical(a, b Value) bool {
	x, y := a.Host(), b.Host()
	if x != nil && y != nil && x.class == y.class && reflect.ValueOf(x.Data).Comparable() {
		return x.Data == y.Data
	}
	return a == b
}
