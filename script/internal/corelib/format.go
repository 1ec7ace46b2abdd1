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
	few    [2]vm.Value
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
		Name: "formatter", IsText: true,
		Methods: vm.Methods(append(
			aliases(vm.NoIntrinsic, "toString(formatter: formatter)", toText, "format"),
			vm.NewFunction("%(formatter: formatter, value)", extendFormatter),
			vm.NewFunction("$cursor(formatter: formatter, unused?)", onText(characters)),
			operator(bytecode.Add), operator(bytecode.Mul), operator(bytecode.Div),
			vm.NewFunction("[](formatter: formatter, index)", onText((*vm.Context).GetIndex)),
			vm.NewFunction("right +(formatter: formatter, other)", onText(appendTo)),
		)...),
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
	return f.with(c, args[0].Host().Class(), args[1])
}

// newFormatter is the % of a string.
func newFormatter(c *vm.Context, args []vm.Value) (vm.Value, error) {
	empty := formatter{format: args[0].Str()}
	return empty.with(c, formatterClass(), args[1])
}

// directive is %, an optional position such as 2$, flags, a width, a precision and a verb; or the short form %2%.
type directive struct {
	position         int // from 1, or 0 for the next value
	flags            string
	width, precision int // -1 when absent
	verb             byte
}

func isFlag(c byte) bool { return c == '-' || c == '+' || c == ' ' || c == '#' || c == '0' }

// readDirective reads what follows a %. The verb is 0 if that is no directive.
func readDirective(text string) (d directive, rest string) {
	number := func(text string) (int, string) {
		digits := leadingDigits(text, 10)
		if digits == "" {
			return -1, text
		}
		n, _ := strconv.Atoi(digits) // the largest int, if it is out of range
		return n, text[len(digits):]
	}
	n, after := number(text)
	if n > 0 && strings.HasPrefix(after, "%") {
		return directive{position: n, width: -1, precision: -1, verb: 's'}, after[1:]
	}
	if n > 0 && strings.HasPrefix(after, "$") {
		d.position = n
		text = after[1:]
	}
	rest = text
	for rest != "" && isFlag(rest[0]) {
		rest = rest[1:]
	}
	d.flags = text[:len(text)-len(rest)]
	d.precision = -1
	d.width, rest = number(rest)
	if strings.HasPrefix(rest, ".") {
		d.precision, rest = number(rest[1:])
		d.precision = max(d.precision, 0)
	}
	rest = strings.TrimLeft(rest, "l") // C's marks for a long value, which mean nothing here
	if rest == "" || strings.IndexByte("diuxXobcsaAeEfFgG", rest[0]) < 0 {
		return directive{}, ""
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (f *formatter) text(c *vm.Context) (vm.Value, error) {
	b := builder{context: c}
	b.makeRoom(len(f.format) + typicalFieldWidth*len(f.values))
	next, used := 0, 0
	format := f.format
	for b.err == nil {
		before, after, found := strings.Cut(format, "%")
		b.add(before)
		if !found {
			break
		}
		d, rest := readDirective(after)
		if d.verb == 0 {
			b.add("%")
			format = strings.TrimPrefix(after, "%")
			continue
		}
		if d.position == 0 {
			next++
			d.position = next
		}
		if d.position > len(f.values) {
			return vm.Value{}, vm.Errorf(vm.ArgumentException,
				"the format %q has no value for %%%s", f.format, after[:len(after)-len(rest)])
		}
		operand, err := f.operand(c, d)
		if err != nil {
			return vm.Value{}, err
		}
		if !d.writePlainly(&b, operand) {
			field, err := d.apply(c, operand)
			if err != nil {
				return vm.Value{}, err
			}
			b.add(field)
		}
		format = rest
		used = max(used, d.position)
	}
	// A value that is left over is a slip, unless the format picks its values by position.
	if b.err == nil && used < len(f.values) && used == next {
		return vm.Value{}, vm.Errorf(vm.ArgumentException, "the format %q has no place for value %d", f.format, used+1)
	}
	return b.value()
}

// writePlainly writes the commonest fields without making a string of each, and reports whether this is one.
func (d directive) writePlainly(b *builder, v vm.Value) bool {
	isPlain := d.flags == "" || d.flags == "-" || d.flags == "0"
	if !isPlain || max(d.width, d.precision) > maxFieldWidth {
		return false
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
	case "-":
		b.addBytes(digits)
		b.repeat(' ', missing)
	case "0":
		if digits[0] == '-' {
			b.add("-")
			digits = digits[1:]
		}
		b.repeat('0', missing)
		b.addBytes(digits)
	default:
		b.repeat(' ', missing)
		b.addBytes(digits)
	}
	return true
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
