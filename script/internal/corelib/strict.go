package corelib

import (
	"maps"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/numtext"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// This file has what the library does for strict code, which must not take text for a number unawares.

// checkSum is given the result of sum, which is text if one of the items was.
func checkSum(c *vm.Context, _ []vm.Value) (vm.Value, error) {
	if !c.IsStrict() {
		return vm.Value{}, nil
	}
	return vm.Value{}, vm.Errorf(vm.ArgumentException, "sum is given text and not numbers, and would join it").
		WithHint("convert each item, as in items.sum { => Decimal(_1) }")
}

// checkConvertible refuses a text that toInt and toDouble would misread: "1,50" as 1, "3-" as 3, and "$5" or
// "n/a" as 0. A blank is 0, and a number may have a unit after it.
func checkConvertible(c *vm.Context, text string) error {
	text = strings.TrimSpace(text)
	if text == "" || numtext.FormOf(text) == numtext.Plain || !c.IsStrict() {
		return nil
	}
	number := strings.TrimRightFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	hasUnit := leadingDouble().FindString(text) != "" && numtext.FormOf(number) != numtext.Localized
	if hasUnit && !strings.HasSuffix(text, "-") {
		return nil
	}
	return vm.NotANumber(text)
}

// with returns a formatter that has more values. It notes now whether the code is strict,
// since the text may be made only after that code has returned.
func (f *formatter) with(c *vm.Context, class *vm.HostClass, values []vm.Value) (vm.Value, error) {
	readsNumbers := f.readsNumbers
	for _, v := range values {
		if err := vm.CheckFinite(v); err != nil && c.IsStrict() {
			return vm.Value{}, err
		}
		if v.IsNull() && c.IsStrict() {
			refusal := vm.Errorf(vm.ArgumentException, "the format %q is given null", f.format)
			return vm.Value{}, refusal.WithHint(vm.NullHint)
		}
		readsNumbers = readsNumbers || isNumberText(v) && c.IsStrict()
	}
	result, longer := vm.NewHostOf[formatter](c, class)
	longer.format = f.format
	longer.readsNumbers = readsNumbers
	longer.values = longer.few[:0]
	if count := len(f.values) + len(values); count > len(longer.few) {
		c.Charge(count * vm.ValueSize)
		longer.values = make([]vm.Value, 0, count)
	}
	longer.values = append(append(longer.values, f.values...), values...)
	return result, nil
}

// operand returns the value for a directive. In strict code, "%.2f" % "9.9" is 9.90 and not the text as it stands.
func (f *formatter) operand(c *vm.Context, d *directive) (vm.Value, error) {
	v := f.values[d.position-1]
	if !f.readsNumbers || strings.IndexByte("diufF", d.verb) < 0 || !isNumberText(v) {
		return v, nil
	}
	decimal, err := c.Builtin("Decimal")
	if err != nil {
		return vm.Value{}, err
	}
	return c.Call(decimal, v)
}

func isNumberText(v vm.Value) bool { return v.Str() != "" && numtext.FormOf(v.Str()) != numtext.Other }

// falseTextClass is that of the text of JSON's false. Like a formatter, it passes for its string everywhere,
// so that it prints as false and equals "false"; but it tests as false.
var falseTextClass = sync.OnceValue(func() *vm.HostClass {
	class := *formatterClass()
	class.IsFalse = true
	// Fields are often trimmed before they are tested, and that must not make a plain string of this one.
	class.Methods = maps.Clone(class.Methods)
	class.Methods["trim"] = vm.NewFunction("trim(text)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
		return args[0], nil
	})
	return &class
})

func falseText(c *vm.Context, _ []vm.Value) (vm.Value, error) {
	return c.NewHost(falseTextClass(), &formatter{format: "false"}), nil
}
