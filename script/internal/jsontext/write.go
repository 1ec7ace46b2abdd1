package jsontext

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/datetime"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// fewKeys are listed without allocating.
const fewKeys = 8

// writer indents as Kinx does: a line for each field, and an array's elements run on.
type writer struct {
	context  *vm.Context
	out      *builtin.Buffer
	indented bool
	level    int
}

func stringify(c *vm.Context, args []vm.Value) (vm.Value, error) {
	w := writer{context: c, out: builtin.NewBuffer(c), indented: args[1].Truthy()}
	if err := w.value(args[0], 0); err != nil {
		return vm.Value{}, err
	}
	return w.out.Text(), w.out.Err()
}

func (w *writer) value(v vm.Value, depth int) error {
	if depth > jsonscan.MaxDepth {
		return vm.Errorf(vm.ArgumentException, "the value holds itself, or nests more than %d deep", jsonscan.MaxDepth)
	}
	switch v.Kind() {
	case vm.KindNull, vm.KindFunction:
		w.out.Add("null")
	case vm.KindBool:
		w.out.Add(strconv.FormatBool(v.Truthy()))
	case vm.KindInt:
		w.out.Add(string(vm.AppendNumber(make([]byte, 0, vm.NumberRoom), v)))
	case vm.KindBig:
		w.out.Add(v.Big().String())
	case vm.KindDouble:
		text, err := json.Marshal(v.Double())
		if err != nil {
			return vm.Errorf(vm.ArgumentException, "JSON cannot hold %s", vm.FormatDouble(v.Double()))
		}
		w.out.Add(string(text))
	case vm.KindString:
		return w.text(v.Str())
	case vm.KindBinary:
		bytes := v.Binary().Bytes
		return w.array(len(bytes), func(i int) vm.Value { return vm.Int(int(bytes[i])) }, depth)
	case vm.KindObject:
		if o := v.Object(); o.IsArray() {
			return w.array(o.Len(), o.At, depth)
		}
		return w.object(v.Object(), depth)
	default:
		return w.host(v, depth)
	}
	return w.out.Err()
}

func (w *writer) host(v vm.Value, depth int) error {
	if record, ok := vm.HostData[builtin.Record](v); ok {
		fields, err := record.Fields(w.context)
		if err != nil {
			return err
		}
		return w.object(fields, depth)
	}
	if d, ok := decimal.Held(v); ok {
		w.out.Add(d.String())
		return w.out.Err()
	}
	if d, ok := vm.HostData[*datetime.DateTime](v); ok {
		return w.text(d.ISO())
	}
	if w.context.OwnMethod(v, "toString").IsNull() {
		return vm.Errorf(vm.ArgumentException, "JSON cannot hold %s", v.TypeName())
	}
	text, err := w.context.ToString(v)
	if err != nil {
		return err
	}
	return w.text(text)
}

// punctuate writes a comma or a colon.
func (w *writer) punctuate(mark string) {
	w.out.Add(mark)
	if w.indented {
		w.out.Add(" ")
	}
}

func (w *writer) newLine() {
	if w.indented {
		w.out.Add("\n" + strings.Repeat("    ", w.level))
	}
}

func (w *writer) array(length int, at func(int) vm.Value, depth int) error {
	w.out.Add("[")
	for i := range length {
		if i > 0 {
			w.punctuate(",")
		}
		if err := w.value(at(i), depth+1); err != nil {
			return err
		}
	}
	w.out.Add("]")
	return w.out.Err()
}

func (w *writer) object(o *vm.Object, depth int) error {
	w.out.Add("{")
	w.level++
	empty := true
	// The keys are copied, since writing a host's value may run a script that changes the object.
	for _, key := range o.AppendKeys(make([]string, 0, fewKeys)) {
		field := o.Get(key)
		if field.Function() != nil {
			continue
		}
		if !empty {
			w.out.Add(",")
		}
		empty = false
		w.newLine()
		if err := w.text(key); err != nil {
			return err
		}
		w.punctuate(":")
		if err := w.value(field, depth+1); err != nil {
			return err
		}
	}
	w.level--
	if !empty {
		w.newLine()
	}
	w.out.Add("}")
	return w.out.Err()
}

// escape returns how JSON writes a quote, a backslash or a control character.
func escape(c byte) string {
	switch c {
	case '"':
		return `\"`
	case '\\':
		return `\\`
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	case '\t':
		return `\t`
	}
	return fmt.Sprintf(`\u%04x`, c)
}

func (w *writer) text(text string) error {
	if !utf8.ValidString(text) {
		return vm.Errorf(vm.ArgumentException, "JSON cannot hold %.40q, which is not UTF-8", text)
	}
	w.out.Add(`"`)
	start := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' {
			w.out.Add(text[start:i])
			w.out.Add(escape(c))
			start = i + 1
		}
	}
	w.out.Add(text[start:])
	w.out.Add(`"`)
	return w.out.Err()
}
