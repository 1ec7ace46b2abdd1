package vm

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// maxBigBits bounds an integer, since one operation on it cannot be interrupted.
const maxBigBits = 1 << 24

func divideByZero() error { return Errorf(DivideByZeroException, "Divide by zero") }

// arithmetic applies an operator to numeric values.
func (c *Context) arithmetic(op bytecode.Op, a, b Value) (Value, error) {
	if (op == bytecode.Div || op == bytecode.Mod) && !b.Truthy() {
		return Value{}, divideByZero()
	}
	// The operators after Pow work on bits, and take the whole part of a double.
	if (a.isDouble() || b.isDouble()) && op <= bytecode.Pow {
		return Double(doubleArithmetic(op, a.Double(), b.Double())), nil
	}
	if !a.is(KindBig) && !b.is(KindBig) {
		if result, ok := intArithmetic(op, a.Int(), b.Int()); ok {
			return result, nil
		}
	}
	return c.bigArithmetic(op, a.Big(), b.Big())
}

func doubleArithmetic(op bytecode.Op, a, b float64) float64 {
	switch op {
	case bytecode.Add:
		return a + b
	case bytecode.Sub:
		return a - b
	case bytecode.Mul:
		return a * b
	case bytecode.Div:
		return a / b
	case bytecode.Mod:
		return Remainder(a, b)
	}
	return Power(a, b)
}

// Remainder gives what math.Mod does, which takes a step for each bit of the quotient.
func Remainder(x, y float64) float64 {
	size := math.Abs(x)
	divisor := math.Abs(y)
	quotient := size / divisor
	if quotient >= 1<<53 || math.IsNaN(quotient) || math.IsInf(y, 0) {
		return math.Mod(x, y)
	}
	// A remainder always fits a double, so the fused operation gives it exactly.
	remainder := math.FMA(-math.Trunc(quotient), divisor, size)
	if remainder < 0 { // the division rounded up to a whole number
		remainder += divisor
	}
	return math.Copysign(remainder, x)
}

// Power is math.Pow, but a square is the plain product, as it is in native code.
func Power(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	return math.Pow(x, y)
}

// intArithmetic fails if the result may not fit.
func intArithmetic(op bytecode.Op, a, b int64) (result Value, ok bool) {
	switch op {
	case bytecode.Add:
		// Unless it has wrapped round, a sum is greater than a just when b is positive.
		return Int(a + b), (a+b > a) == (b > 0)
	case bytecode.Sub:
		return Int(a - b), (a-b < a) == (b > 0)
	case bytecode.Mul:
		product, ok := multiply(a, b)
		return Int(product), ok
	case bytecode.Div:
		if a%b != 0 {
			return Double(float64(a) / float64(b)), true
		}
		return Int(a / b), a != math.MinInt64 // which overflows when it is divided by -1
	case bytecode.Mod:
		return Int(a % b), true
	case bytecode.Pow:
		return intPower(a, b)
	case bytecode.And:
		return Int(a & b), true
	case bytecode.Or:
		return Int(a | b), true
	case bytecode.Xor:
		return Int(a ^ b), true
	case bytecode.ShiftLeft:
		if b < 0 || b > 63 {
			return Value{}, false
		}
		return Int(a << b), a<<b>>b == a
	}
	if b < 0 {
		return Value{}, false
	}
	return Int(a >> b), true
}

// multiply fails unless the upper half of the product only repeats the sign of the lower.
func multiply(a, b int64) (product int64, ok bool) {
	high, low := multiplyWide(a, b)
	return low, high == low>>63
}

// multiplyWide returns the signed product in 128 bits. Read as unsigned, a negative factor is too large by 2^64,
// which adds the other factor to the upper half. A shift by 63 gives the mask that takes it off again.
func multiplyWide(a, b int64) (high, low int64) {
	unsigned, _ := bits.Mul64(uint64(a), uint64(b))
	return int64(unsigned) - (a>>63)&b - (b>>63)&a, a * b
}

func intPower(base, exponent int64) (Value, bool) {
	if exponent < 0 || exponent > 63 {
		return Value{}, false
	}
	power := int64(1)
	ok := true
	for ; exponent > 0 && ok; exponent-- {
		power, ok = multiply(power, base)
	}
	return Int(power), ok
}

func (c *Context) bigArithmetic(op bytecode.Op, a, b *big.Int) (Value, error) {
	if (op == bytecode.ShiftLeft || op == bytecode.ShiftRight) && b.Sign() < 0 {
		op = oppositeShift(op)
		b = new(big.Int).Neg(b)
	}
	if op == bytecode.Pow && b.Sign() < 0 {
		if a.Sign() == 0 {
			return Value{}, divideByZero()
		}
		return Double(math.Pow(BigInt(a).Double(), BigInt(b).Double())), nil
	}
	if resultBits(op, a, b) > maxBigBits {
		return Value{}, Errorf(SystemException, "the result of %s would have more than %d bits", Symbol(op), maxBigBits)
	}
	z := new(big.Int)
	switch op {
	case bytecode.Add:
		z.Add(a, b)
	case bytecode.Sub:
		z.Sub(a, b)
	case bytecode.Mul:
		z.Mul(a, b)
	case bytecode.Div:
		_, remainder := z.QuoRem(a, b, new(big.Int))
		if remainder.Sign() != 0 {
			const doublePrecision = 53
			x, y := new(big.Float).SetInt(a), new(big.Float).SetInt(b)
			quotient, _ := new(big.Float).SetPrec(doublePrecision).Quo(x, y).Float64()
			return Double(quotient), nil
		}
	case bytecode.Mod:
		z.Rem(a, b)
	case bytecode.Pow:
		z.Exp(a, b, nil)
	case bytecode.And:
		z.And(a, b)
	case bytecode.Or:
		z.Or(a, b)
	case bytecode.Xor:
		z.Xor(a, b)
	case bytecode.ShiftLeft:
		z.Lsh(a, uint(min(BigInt(b).Int(), maxBigBits)))
	case bytecode.ShiftRight:
		z.Rsh(a, uint(min(BigInt(b).Int(), 2*maxBigBits)))
	}
	c.Charge(z.BitLen()/8 + 2*ValueSize)
	return BigInt(z), nil
}

func oppositeShift(op bytecode.Op) bytecode.Op {
	if op == bytecode.ShiftLeft {
		return bytecode.ShiftRight
	}
	return bytecode.ShiftLeft
}

// resultBits estimates the size of a result that can be far larger than its operands.
func resultBits(op bytecode.Op, a, b *big.Int) float64 {
	switch {
	case op == bytecode.Mul:
		return float64(a.BitLen() + b.BitLen())
	case op == bytecode.Pow && a.BitLen() > 1:
		return float64(a.BitLen()-1) * BigInt(b).Double()
	case op == bytecode.ShiftLeft && a.Sign() != 0:
		return float64(a.BitLen()) + BigInt(b).Double()
	}
	return 0
}
