// Package vm runs bytecode: values, the general case of every operation, and the interpreter, which records
// what it sees for the native compiler. It knows no syntax, no library and no processor.
//
// A Program holds all that contexts share: code, hidden classes and feedback. A Context holds one run's state.
package vm

import (
	"math"
	"math/big"
	"unsafe"
)

// Kind is the representation of a value.
type Kind uint8

// The kinds of value. Cells and classes never reach a script's variables.
const (
	KindNull Kind = iota
	KindBool
	KindInt
	KindDouble
	KindString
	KindObject
	KindFunction
	KindBig
	KindBinary
	KindHost
	KindCell
	KindClass
)

// Value is a script value. The zero Value is null.
//
// A Go interface would allocate for nearly every number, and native code could not know its layout. So a value is
// two words, of which Go's collector sees the first as a pointer and the second as a number:
//
//	              p                   n
//	null          nil                 0
//	bool, number  the kind's tag      the truth value, the integer or the double's bits
//	string        its first byte      its length, the Growable bit and KindString
//	all else      the Go object       its Kind
//
// This is sound because three things always hold.
//
// First, p is nil, a tag or a real pointer, and never a script's number. The collector therefore finds all that a
// value refers to, and mistakes nothing else for a reference.
//
// Second, a tag is a pointer that Go leaves alone. Go rejects a pointer below 4096 when it moves a stack, and
// ignores one that lies outside its heap when it marks. Tags lie just above 4096, where no system maps Go's heap
// or its data. Nothing ever reads through a tag: each dereference of p follows a test that it is above LastTag.
//
// Third, the Kind in n names the type that p points to. Only this package sets the two words, always together,
// and p is converted back only to the type of its Kind. The two stores are not atomic, so goroutines may share
// a value only if none changes the variable that holds it.
type Value struct {
	// p is nil, a tag or a pointer for Go's collector to follow.
	p unsafe.Pointer
	// n is the truth value, integer or double after a tag. After a pointer its low byte is the Kind.
	n uint64
}

// A tag is an address that Go accepts in a pointer word and never allocates.
const (
	TagBool   = firstTag + uintptr(KindBool)<<tagShift
	TagInt    = firstTag + uintptr(KindInt)<<tagShift
	TagDouble = firstTag + uintptr(KindDouble)<<tagShift
	// LastTag is below every real pointer.
	LastTag = TagDouble

	firstTag = 0x1000
	tagShift = 3
)

// A string's n has its length above LengthShift.
const (
	LengthShift = 32
	// MaxLength is the most bytes in a string or binary, and the most elements in an array.
	MaxLength = 1 << 30
)

// emptyText gives the empty string a real pointer. Go may give it nil, which would be null.
const emptyText = "\x00"

// tagged makes a tag a pointer by adding to nil, which unlike a conversion from uintptr passes the checks of
// -d=checkptr.
func tagged(tag uintptr, n uint64) Value { return Value{unsafe.Add(nil, tag), n} }

// pointer is the only way from a Go object to a value, apart from cells and strings. The kind must be that of T.
func pointer[T any](p *T, kind Kind) Value { return Value{unsafe.Pointer(p), uint64(kind)} }

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return tagged(TagBool, 1)
	}
	return tagged(TagBool, 0)
}

// Int returns an integer.
func Int[T int | int64](i T) Value { return tagged(TagInt, uint64(i)) }

// Double returns a double.
func Double(f float64) Value { return tagged(TagDouble, math.Float64bits(f)) }

// String returns a string without copying it or charging for it. It must not exceed MaxLength.
func String(s string) Value {
	if s == "" {
		return Value{unsafe.Pointer(unsafe.StringData(emptyText)), uint64(KindString)}
	}
	return Value{unsafe.Pointer(unsafe.StringData(s)), uint64(len(s))<<LengthShift | uint64(KindString)}
}

// BigInt returns an integer of any size. The caller must not change i afterwards.
func BigInt(i *big.Int) Value {
	if i.IsInt64() {
		return Int(i.Int64())
	}
	return pointer(i, KindBig)
}

// Binary is a mutable sequence of bytes.
type Binary struct{ Bytes []byte }

// Value returns the binary as a script value.
func (b *Binary) Value() Value { return pointer(b, KindBinary) }

// Kind returns the value's representation.
func (v Value) Kind() Kind {
	if uintptr(v.p) > LastTag {
		return Kind(v.n)
	}
	// A tag has its kind in the two bits above tagShift, and nil has 0 there, which is KindNull.
	return Kind(uintptr(v.p) >> tagShift & 3)
}

func (v Value) isInt() bool    { return uintptr(v.p) == TagInt }
func (v Value) isDouble() bool { return uintptr(v.p) == TagDouble }
func (v Value) is(k Kind) bool { return Kind(v.n) == k && uintptr(v.p) > LastTag }

func (v Value) rawDouble() float64 { return math.Float64frombits(v.n) }

// as undoes pointer, and gives nil for a value of another kind. T must be the type that goes with the kind.
func as[T any](v Value, kind Kind) *T {
	if v.is(kind) {
		return (*T)(v.p)
	}
	return nil
}

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.p == nil }

// IsNumber reports whether v is an integer of any size or a double.
func (v Value) IsNumber() bool { return v.isInt() || v.isDouble() || v.is(KindBig) }

// Truthy reports whether v counts as true: all but null, false, 0, 0.0, "" and the values of a false host class do.
func (v Value) Truthy() bool {
	switch {
	case v.isDouble():
		return v.rawDouble() != 0
	case v.is(KindString):
		return v.n>>LengthShift != 0
	case v.is(KindHost):
		return !(*Host)(v.p).class.IsFalse
	}
	return v.n != 0
}

// Int returns a number truncated and clamped to 64 bits, 1 for true, and 0 for NaN and all else.
func (v Value) Int() int64 {
	if v.isInt() || uintptr(v.p) == TagBool {
		return int64(v.n)
	}
	switch f := v.Double(); {
	case f >= math.MaxInt64:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	case math.IsNaN(f):
		return 0
	default:
		return int64(f)
	}
}

// Double returns a number as a double, 1 for true, and 0 for all else.
func (v Value) Double() float64 {
	switch v.Kind() {
	case KindDouble:
		return v.rawDouble()
	case KindInt, KindBool:
		return float64(int64(v.n))
	case KindBig:
		f, _ := (*big.Int)(v.p).Float64()
		return f
	}
	return 0
}

// Big returns an integer of any size, which the caller must not change. Other values convert as for Int.
func (v Value) Big() *big.Int {
	if i := as[big.Int](v, KindBig); i != nil {
		return i
	}
	return big.NewInt(v.Int())
}

// Str returns a string's bytes, and "" for all else. Context.ToString converts any value.
func (v Value) Str() string {
	if !v.is(KindString) {
		return ""
	}
	// The pointer and the length came from a Go string, or from bytes that Concat never writes again.
	return unsafe.String((*byte)(v.p), v.n>>LengthShift)
}

// Object returns the object or array, or nil.
func (v Value) Object() *Object { return as[Object](v, KindObject) }

// Function returns the function, or nil.
func (v Value) Function() *Function { return as[Function](v, KindFunction) }

// Binary returns the binary, or nil.
func (v Value) Binary() *Binary { return as[Binary](v, KindBinary) }

// Host returns the host's value, or nil.
func (v Value) Host() *Host { return as[Host](v, KindHost) }

// IsArray reports whether v was made as an array or has been given elements.
func (v Value) IsArray() bool {
	o := v.Object()
	return o != nil && o.IsArray()
}

// TypeName describes v's type for a message, with its article.
func (v Value) TypeName() string {
	switch v.Kind() {
	case KindNull:
		return "null"
	case KindBool:
		return "a boolean"
	case KindInt, KindBig:
		return "an integer"
	case KindDouble:
		return "a double"
	case KindString:
		return "a string"
	case KindFunction:
		return "a function"
	case KindBinary:
		return "a binary"
	case KindHost:
		return withArticle(v.Host().class.Name)
	}
	if v.IsArray() {
		return "an array"
	}
	if o := v.Object(); o != nil && o.ClassName() != "" {
		return "an instance of " + o.ClassName()
	}
	return "an object"
}

func withArticle(noun string) string {
	if noun != "" {
		switch noun[0] | 0x20 { // as a small letter
		case 'a', 'e', 'i', 'o', 'u':
			return "an " + noun
		}
	}
	return "a " + noun
}
