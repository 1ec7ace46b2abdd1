package corelib

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// maxFieldWidth bounds a directive's width and precision.
const maxFieldWidth = 100_000

const typicalFieldWidth = 8

// formatter is a format and the values that % has given it so far.
type formatter struct {
	format string
	// values lies in few while it fits.
	values []vm.Value
	few    [3]vm.Value
	// readsNumbers is set if strict code has given it text that spells a number.
	readsNumbers bool
}

func (f *formatter) Measure(m *vm.Meter) {
	m.Visit(vm.String(f.format))
	m.Add(len(f.values) * vm.ValueSize)
	for _, v := range f.values {
		m.Visit(v)
	}
}

func formatted(c *vm.Context, self vm.Value) (vm.Value, error) {
	f, _ := vm.HostData[*formatter](self)
	return f.text(c)
}

// formatterClass hands everything but % on to the finished string.
var formatterClass = sync.OnceValue(func() *vm.HostClass {
	onText := func(use func(c *vm.Context, text, other vm.Value) (vm.Value, error)) vm.HostFunc {
		return func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			text, err := formatted(c, args[0])
			if err != nil {
				return vm.Value{}, err
			}
			return use(c, text, args[1])
		}
	}
	operator := func(op bytecode.Op) *vm.Function {
		apply := func(c *vm.Context, text, other vm.Value) (vm.Value, error) { return c.Binary(op, text, other) }
		return vm.NewFunction(vm.Symbol(op)+"(formatter: formatter, other)", onText(apply))
	}
	toText := func(c *vm.Context, args []vm.Value) (vm.Value, error) { return formatted(c, args[0]) }
	characters := func(c *vm.Context, text, _ vm.Value) (vm.Value, error) { return c.Invoke(text, "chars") }
	appendTo := func(c *vm.Context, text, other vm.Value) (vm.Value, error) {
		return c.Binary(bytecode.Add, other, text)
	}
	return &vm.HostClass{
		Name: "formatter", IsText: true, Text: formatted,
		Methods: vm.Methods(vm.AllPure(append(
			aliases(vm.NoIntrinsic, "toString(formatter: formatter)", toText, "format"),
			vm.NewFunction("%(formatter: formatter, value)", extendFormatter),
			vm.NewFunction("$cursor(formatter: formatter, unused?)", onText(characters)),
			operator(bytecode.Add), operator(bytecode.Mul), operator(bytecode.Div),
			vm.NewFunction("[](formatter: formatter, index)", onText((*vm.Context).GetIndex)),
			vm.NewFunction("right +(formatter: formatter, other)", onText(appendTo)),
		)...)...),
		Get: func(c *vm.Context, self vm.Value, name string) (vm.Value, error) {
			text, err := formatted(c, self)
			if err != nil {
				return vm.Value{}, err
			}
			return c.GetField(text, name)
		},
	}
})

// extendFormatter is the % of a formatter.
func extendFormatter(c *vm.Context, args []vm.Value) (vm.Value, error) {
	f, _ := vm.HostData[*formatter](args[0])
	return f.with(c, args[0].Host().Class(), args[1:])
}

// newFormatter is the % of a string, with the values of any that follow it.
func newFormatter(c *vm.Context, args []vm.Value) (vm.Value, error) {
	empty := formatter{format: args[0].Str()}
	return empty.with(c, formatterClass(), args[1:])
}

func (f *formatter) text(c *vm.Context) (vm.Value, error) {
	b := builder{context: c}
	b.makeRoom(len(f.format) + typicalFieldWidth*len(f.values))
	template, err := templateOf(c, f.format)
	if err != nil {
		return vm.Value{}, err
	}
	for i := range template.fields {
		field := &template.fields[i]
		d := &field.directive
		if field.before != "" {
			b.add(field.before)
		}
		if b.err != nil {
			break
		}
		if d.position > len(f.values) {
			return vm.Value{}, vm.Errorf(vm.ArgumentException,
				"the format %q has no value for %%%s", f.format, field.written)
		}
		operand, err := f.operand(c, d)
		if err != nil {
			return vm.Value{}, err
		}
		if !d.writePlainly(&b, operand) {
			text, err := d.apply(c, operand)
			if err != nil {
				return vm.Value{}, err
			}
			b.add(text)
		}
	}
	b.add(template.end)
	// A value that is left over is a slip, unless the format picks its values by position.
	if used := template.used; b.err == nil && used < len(f.values) && used == template.inTurn {
		return vm.Value{}, vm.Errorf(vm.ArgumentException, "the format %q has no place for value %d", f.format, used+1)
	}
	return b.value()
}

// writePlainly writes the commonest fields without making a string of each, and reports whether this is one.
func (d *directive) writePlainly(b *builder, v vm.Value) bool {
	isPlain := d.flags == "" || d.flags == "-" || d.flags == "0"
	if !isPlain || max(d.width, d.precision) > maxFieldWidth {
		return false
	}
	if v.Kind() == vm.KindString && d.precision < 0 {
		d.writePadded(b, v.Str())
		return true
	}
	digits := make([]byte, 0, vm.NumberRoom)
	switch kind := v.Kind(); {
	case kind == vm.KindInt && d.verb == 'd' && d.precision < 0:
		digits = strconv.AppendInt(digits, v.Int(), 10)
	case kind == vm.KindInt && d.verb == 'x' && d.precision < 0:
		digits = strconv.AppendUint(digits, uint64(v.Int()), 16) // two's complement, as in C
	case kind == vm.KindDouble && d.verb == 'f' && d.precision >= 0 && vm.CheckFinite(v) == nil:
		digits = strconv.AppendFloat(digits, v.Double(), 'f', d.precision, 64)
	default:
		return false
	}
	missing := d.width - len(digits)
	switch d.flags {
	case "":
		b.repeat(' ', missing)
		b.addBytes(digits)
	case "-":
		b.addBytes(digits)
		b.repeat(' ', missing)
	default:
		if digits[0] == '-' {
			b.addByte('-')
			digits = digits[1:]
		}
		b.repeat('0', missing)
		b.addBytes(digits)
	}
	return true
}

// writePadded fills the width with spaces.
func (d *directive) writePadded(b *builder, text string) {
	missing := 0
	if d.width > 0 {
		missing = d.width - utf8.RuneCountInString(text)
	}
	if d.flags == "-" {
		b.add(text)
		b.repeat(' ', missing)
	} else {
		b.repeat(' ', missing)
		b.add(text)
	}
}

// apply changes the verb to suit a value of another type.
func (d directive) apply(c *vm.Context, v vm.Value) (string, error) {
	if max(d.width, d.precision) > maxFieldWidth {
		return "", vm.Errorf(vm.ArgumentException, "a format's width or precision may be at most %d", maxFieldWidth)
	}
	isDouble := v.Kind() == vm.KindDouble
	isFinite := !isDouble || !math.IsInf(v.Double(), 0) && !math.IsNaN(v.Double())
	switch verb := d.verb; {
	case v.IsNull():
		return directive{flags: d.flags, width: d.width, precision: -1}.padded("((null))"), nil
	case isDecimal(v) && strings.IndexByte("diufF", verb) >= 0:
		return d.decimal(c, v)
	case !v.IsNumber() || !isFinite || verb == 's': // written as text, below
	case strings.IndexByte("aAeEfFgG", verb) >= 0:
		return d.double(v.Double()), nil
	case verb == 'c' && !isDouble:
		return d.padded(string(rune(v.Int()))), nil
	case !isDouble || float64(v.Int()) == v.Double():
		return d.integer(v), nil
	}
	text, err := c.ToString(v)
	if d.verb != 's' || v.IsNumber() {
		d.precision = -1
	}
	return d.padded(text), err
}

func isDecimal(v vm.Value) bool { return v.Host() != nil && v.Host().Class().Name == "Decimal" }

// decimal writes a Decimal exactly, or rounded half up to the precision of %f.
func (d directive) decimal(c *vm.Context, v vm.Value) (_ string, err error) {
	if d.precision >= 0 && (d.verb == 'f' || d.verb == 'F') {
		if v, err = c.Invoke(v, "round", vm.Int(d.precision)); err != nil {
			return "", err
		}
	}
	text, err := c.ToString(v)
	digits, negative := strings.CutPrefix(text, "-")
	sign := ""
	switch {
	case negative:
		sign = "-"
	case strings.Contains(d.flags, "+"):
		sign = "+"
	case strings.Contains(d.flags, " "):
		sign = " "
	}
	if strings.Contains(d.flags, "0") && !strings.Contains(d.flags, "-") {
		digits = strings.Repeat("0", max(d.width-len(sign)-len(digits), 0)) + digits
	}
	d.precision = -1
	return d.padded(sign + digits), err
}

func (d directive) integer(v vm.Value) string {
	switch {
	case strings.IndexByte("diu", d.verb) >= 0 && v.Kind() == vm.KindBig:
		return d.sprint('d', v.Big())
	case strings.IndexByte("diu", d.verb) >= 0:
		return d.sprint('d', v.Int())
	case v.Kind() == vm.KindInt:
		return d.sprint(d.verb, uint64(v.Int())) // two's complement, as in C
	}
	return d.sprint(d.verb, v.Big())
}

func (d directive) double(x float64) string {
	switch d.verb {
	case 'a', 'A':
		return d.sprint(d.verb-'a'+'x', x) // Go calls these %x and %X
	case 'g', 'G':
		if d.precision < 0 {
			d.precision = 6
		}
	}
	return d.sprint(d.verb, x)
}

func (d directive) padded(text string) string {
	if d.precision >= 0 {
		text = fmt.Sprintf("%.*s", d.precision, text)
	}
	if d.width < 0 {
		return text
	}
	spaces := strings.Repeat(" ", max(d.width-utf8.RuneCountInString(text), 0))
	if strings.Contains(d.flags, "-") {
		return text + spaces
	}
	return spaces + text
}

// sprint has Go's fmt write an operand, with the directive's flags, width and precision.
func (d directive) sprint(verb byte, operand any) string {
	format := append(append(make([]byte, 0, 32), '%'), d.flags...)
	if d.width > 0 {
		format = strconv.AppendInt(format, int64(d.width), 10)
	}
	if d.precision >= 0 {
		format = strconv.AppendInt(append(format, '.'), int64(d.precision), 10)
	}
	return fmt.Sprintf(string(append(format, verb)), operand)
}
