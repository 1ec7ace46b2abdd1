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
	case KindInt:
		return strconv.FormatInt(v.Int(), 10), nil
	case KindDouble:
		if err := CheckFinite(v); err != nil && c.IsStrict() {
			return "", err
		}
		return FormatDouble(v.rawDouble()), nil
	}
	p := printer{context: c}
	if err := p.print(v); err != nil {
		return "", err
	}
	return p.text.String(), c.ReserveBytes(p.text.Len())
}

// FormatDouble writes a double to 16 significant digits, without trailing zeros, or to fewer if they read back as it.
func FormatDouble(f float64) string {
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	// The 16th digit would show 9.95 as 9.949999999999999. From 1e15 to 1e16, it only spares an exponent.
	text := strconv.FormatFloat(f, 'g', 15, 64)
	if back, _ := strconv.ParseFloat(text, 64); back == f && (math.Abs(f) < 1e15 || math.Abs(f) >= 1e16) {
		return text
	}
	return strconv.FormatFloat(f, 'g', 16, 64)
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
		v = result
		if v.is(KindString) {
			p.text.WriteString(v.Str())
			return nil
		}
		if host := v.Host(); host != nil && host.class.IsText {
			text, err := p.context.Invoke(v, "toString")
			p.text.WriteString(text.Str())
			return err
		}
	}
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
