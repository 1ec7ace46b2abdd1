package vm

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxPrintDepth bounds how deeply nested a printed array or object may be.
const maxPrintDepth = 1000

// ToString returns the text that printing a value gives. It calls the value's own toString method, if it has one.
func (c *Context) ToString(v Value) (string, error) {
	switch v.Kind() {
	case KindString:
		return v.Str(), nil
	case KindInt, KindDouble:
		if err := CheckFinite(v); err != nil && c.IsStrict() {
			return "", err
		}
		var room [NumberRoom]byte
		text, err := c.CopyBytes(AppendNumber(room[:0], v))
		return text.Str(), err
	case KindHost:
		if v.Host().class.Text != nil && c.IsRunning() {
			return c.textOfHost(v)
		}
		if method := v.Host().class.Methods["toString"]; method != nil {
			text, err := c.Call(method.Value(), v)
			if err != nil || text.is(KindString) {
				return text.Str(), err
			}
			return c.printed((*printer).printResult, text)
		}
	}
	return c.printed((*printer).print, v)
}

// textOfHost counts as a call, since the text may hold that of other such values to any depth.
func (c *Context) textOfHost(v Value) (string, error) {
	t := c.thread
	var text Value
	err := c.enter(t, hostCallWeight)
	if err == nil {
		text, err = v.Host().class.Text(c, v)
	}
	t.depth -= hostCallWeight
	return text.Str(), err
}

func (c *Context) printed(write func(*printer, Value) error, v Value) (string, error) {
	p := printer{context: c}
	if err := write(&p, v); err != nil {
		return "", err
	}
	return p.text.String(), c.ReserveBytes(p.text.Len())
}

// NumberRoom is enough bytes for what AppendNumber appends.
const NumberRoom = 32

// AppendNumber appends the text of an integer within 64 bits, or of a double.
func AppendNumber(to []byte, v Value) []byte {
	if v.isInt() {
		return strconv.AppendInt(to, int64(v.n), 10)
	}
	return appendDouble(to, v.rawDouble())
}

// FormatDouble writes a double to 16 significant digits, without trailing zeros, or to fewer if they read back as it.
func FormatDouble(f float64) string { return string(appendDouble(make([]byte, 0, NumberRoom), f)) }

func appendDouble(to []byte, f float64) []byte {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f):
		return append(to, "nan"...)
	case math.IsInf(f, 1):
		return append(to, "inf"...)
	case math.IsInf(f, -1):
		return append(to, "-inf"...)
	case size >= 1e-4 && size < 1e15:
		// These need no exponent, and the fewest digits that read back are found at one go.
		shortest := strconv.AppendFloat(to, f, 'f', -1, 64)
		if significantDigits(shortest[len(to):]) <= 15 {
			return shortest
		}
	case size < 1e15 || size >= 1e16: // between the two, the 16th digit only spares an exponent
		// The 16th digit would show some numbers as a run of nines, like 9.949999999999999.
		text := strconv.FormatFloat(f, 'g', 15, 64)
		if back, _ := strconv.ParseFloat(text, 64); back == f {
			return append(to, text...)
		}
	}
	return strconv.AppendFloat(to, f, 'g', 16, 64)
}

// significantDigits counts the digits of a number from the first that is not 0.
func significantDigits(number []byte) (count int) {
	for _, c := range number {
		if c > '0' || c == '0' && count > 0 {
			count++
		}
	}
	return count
}

type printer struct {
	context *Context
	text    strings.Builder
	// open has the objects that are being printed, to cut cycles short.
	open map[*Object]bool
}

func (p *printer) print(v Value) error {
	if method := p.context.OwnMethod(v, "toString"); !method.IsNull() {
		result, err := p.context.Call(method)
		if err != nil {
			return err
		}
		return p.printResult(result)
	}
	return p.printPlainly(v)
}

// printResult prints what a toString method has returned.
func (p *printer) printResult(v Value) error {
	if v.is(KindString) {
		p.text.WriteString(v.Str())
		return nil
	}
	if host := v.Host(); host != nil && host.class.IsText {
		text, err := p.context.Invoke(v, "toString")
		p.text.WriteString(text.Str())
		return err
	}
	return p.printPlainly(v)
}

func (p *printer) printPlainly(v Value) error {
	switch v.Kind() {
	case KindNull:
		p.text.WriteString("null")
	case KindBool:
		p.text.WriteString(strconv.FormatBool(v.Truthy()))
	case KindInt, KindBig:
		p.text.WriteString(v.Big().String())
	case KindDouble:
		p.text.WriteString(FormatDouble(v.rawDouble()))
	case KindString:
		p.text.WriteString(strconv.Quote(v.Str()))
	case KindBinary:
		p.text.WriteString("<" + strings.ReplaceAll(fmt.Sprintf("% #x", v.Binary().Bytes), " ", ",") + ">")
	case KindFunction:
		p.text.WriteString("<function " + v.Function().Name() + ">")
	case KindHost:
		p.text.WriteString("<" + v.Host().class.Name + ">")
	case KindObject:
		return p.printObject(v.Object())
	}
	return nil
}

func (p *printer) printObject(o *Object) error {
	if p.open[o] || len(p.open) >= maxPrintDepth {
		p.text.WriteString("...")
		return nil
	}
	if p.open == nil {
		p.open = map[*Object]bool{}
	}
	p.open[o] = true
	defer delete(p.open, o)

	if o.IsArray() {
		p.text.WriteString("[")
		for i, element := range o.All() {
			if err := p.printItem(i, "", element); err != nil {
				return err
			}
		}
		p.text.WriteString("]")
		return nil
	}
	keys := o.Keys()
	if len(keys) == 0 {
		p.text.WriteString("{}")
		return nil
	}
	p.text.WriteString("{ ")
	for i, key := range keys {
		if err := p.printItem(i, strconv.Quote(key)+": ", o.Get(key)); err != nil {
			return err
		}
	}
	p.text.WriteString(" }")
	return nil
}

func (p *printer) printItem(i int, label string, v Value) error {
	if i > 0 {
		p.text.WriteString(", ")
	}
	p.text.WriteString(label)
	// Shared parts can make the text far larger than the value.
	if p.text.Len() > MaxLength || !p.context.fits(int64(p.text.Len())) {
		return p.context.ReserveBytes(p.text.Len())
	}
	if err := p.context.Poll(); err != nil {
		return err
	}
	return p.print(v)
}
