// Package pdf writes the syntax of a PDF file: values, objects, compressed streams and the cross-reference.
// It does not know what any object means.
package pdf

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Ref is the number of an indirect object. The zero Ref is none.
type Ref int32

// Buffer gathers PDF tokens, with a space between two only where they would otherwise run together.
type Buffer struct{ Bytes []byte }

// Reset empties the buffer and keeps its memory.
func (b *Buffer) Reset() *Buffer {
	b.Bytes = b.Bytes[:0]
	return b
}

func isDelimiter(c byte) bool {
	switch c {
	case '(', ')', '<', '>', '[', ']', '/', '\n':
		return true
	}
	return false
}

func (b *Buffer) separate() {
	if n := len(b.Bytes); n > 0 && !isDelimiter(b.Bytes[n-1]) {
		b.Bytes = append(b.Bytes, ' ')
	}
}

// Raw appends syntax as it is. It must never be given a user's text.
func (b *Buffer) Raw(syntax string) *Buffer {
	if !isDelimiter(syntax[0]) {
		b.separate()
	}
	b.Bytes = append(b.Bytes, syntax...)
	return b
}

// Append appends syntax that another buffer has gathered. It must begin with a delimiter, or be empty.
func (b *Buffer) Append(syntax []byte) *Buffer {
	b.Bytes = append(b.Bytes, syntax...)
	return b
}

// Int appends an integer.
func (b *Buffer) Int(value int) *Buffer {
	b.separate()
	b.Bytes = strconv.AppendInt(b.Bytes, int64(value), 10)
	return b
}

// Ref appends a reference to an object.
func (b *Buffer) Ref(ref Ref) *Buffer { return b.Int(int(ref)).Raw("0 R") }

// Refs appends an array of references.
func (b *Buffer) Refs(refs []Ref) *Buffer {
	b.Raw("[")
	for _, ref := range refs {
		b.Ref(ref)
	}
	return b.Raw("]")
}

// Fixed is a number in thousandths, the precision of positions.
type Fixed int64

// ToFixed rounds a number into the range that readers accept. What is not a number becomes 0.
func ToFixed(value float64) Fixed {
	switch {
	case value >= 0 && value <= math.MaxInt32:
		return Fixed(value*1000 + 0.5)
	case value < 0 && value >= -math.MaxInt32:
		return Fixed(value*1000 - 0.5)
	case math.IsNaN(value):
		return 0
	default:
		return Fixed(math.Copysign(math.MaxInt32*1000, value))
	}
}

// Float returns the number that f stands for.
func (f Fixed) Float() float64 { return float64(f) / 1000 }

// Fixed appends a number in its shortest form.
func (b *Buffer) Fixed(value Fixed) *Buffer {
	b.separate()
	if value < 0 {
		b.Bytes = append(b.Bytes, '-')
		value = -value
	}
	whole, fraction := value/1000, value%1000
	if whole != 0 || fraction == 0 {
		b.Bytes = strconv.AppendInt(b.Bytes, int64(whole), 10)
	}
	if fraction != 0 {
		b.Bytes = append(b.Bytes, '.')
	}
	// Each turn writes the first of three digits and moves the others up, until only zeros are left.
	for ; fraction != 0; fraction = fraction % 100 * 10 {
		b.Bytes = append(b.Bytes, byte('0'+fraction/100))
	}
	return b
}

// Numbers appends numbers, rounded to thousandths.
func (b *Buffer) Numbers(values ...float64) *Buffer {
	for _, value := range values {
		b.Fixed(ToFixed(value))
	}
	return b
}

// Precise appends numbers to seven significant digits, for those that others are multiplied by.
func (b *Buffer) Precise(values ...float64) *Buffer {
	for _, value := range values {
		// PDF has no exponents, so numbers are kept to a range that is short when it is written out.
		const smallest, largest = 1e-12, 2e9
		if math.IsNaN(value) || math.Abs(value) <= smallest {
			value = 0
		}
		b.separate()
		b.Bytes = strconv.AppendFloat(b.Bytes, max(min(value, largest), -largest), 'f', -1, 32)
	}
	return b
}

const hexDigits = "0123456789ABCDEF"

// Name appends a name of any bytes but NUL.
func (b *Buffer) Name(name string) *Buffer {
	b.Bytes = append(b.Bytes, '/')
	for _, c := range []byte(name) {
		if c <= ' ' || c > '~' || isDelimiter(c) || c == '#' || c == '%' || c == '{' || c == '}' {
			b.Bytes = append(b.Bytes, '#', hexDigits[c>>4], hexDigits[c&15])
		} else {
			b.Bytes = append(b.Bytes, c)
		}
	}
	return b
}

// Resource appends the name of a font or image, such as /F12.
func (b *Buffer) Resource(kind byte, number int) *Buffer {
	b.Bytes = append(b.Bytes, '/', kind)
	b.Bytes = strconv.AppendInt(b.Bytes, int64(number), 10)
	return b
}

// StringByte appends one byte of a literal string that the caller has opened.
func (b *Buffer) StringByte(c byte) { b.Bytes = AppendStringByte(b.Bytes, c) }

// AppendStringByte is StringByte for a loop that holds the buffer's bytes itself.
func AppendStringByte(out []byte, c byte) []byte {
	if escape := escapes[c]; escape != 0 {
		return append(out, '\\', escape)
	}
	return append(out, c)
}

// escapes has what follows the backslash. A bare carriage return would be read as a line feed.
var escapes = [256]byte{'(': '(', ')': ')', '\\': '\\', '\r': 'r'}

// String appends a string of bytes.
func (b *Buffer) String(data string) *Buffer {
	b.Raw("(")
	for _, c := range []byte(data) {
		b.StringByte(c)
	}
	return b.Raw(")")
}

// Text appends a string for people to read.
func (b *Buffer) Text(text string) *Buffer { return b.String(Encoded(text)) }

// Encoded returns the bytes of a string for people to read: plain where it is printable ASCII, and otherwise
// in UTF-16.
func Encoded(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	data := append(make([]byte, 0, 2*len(text)+2), 0xfe, 0xff)
	// An escape would begin a language's code.
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(text, "\x1b", "\ufffd"))) {
		data = append(data, byte(unit>>8), byte(unit))
	}
	return string(data)
}

// UTF16 appends text as a hexadecimal string.
func (b *Buffer) UTF16(text string) *Buffer {
	b.Raw("<")
	var units [2]uint16
	for _, char := range text {
		for _, unit := range utf16.AppendRune(units[:0], char) {
			b.appendHex(unit)
		}
	}
	return b.Raw(">")
}

// Code appends two bytes as a hexadecimal string.
func (b *Buffer) Code(code uint16) *Buffer {
	b.Raw("<").appendHex(code)
	return b.Raw(">")
}

func (b *Buffer) appendHex(unit uint16) {
	b.Bytes = append(b.Bytes, hexDigits[unit>>12], hexDigits[unit>>8&15], hexDigits[unit>>4&15], hexDigits[unit&15])
}
