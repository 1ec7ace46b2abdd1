// Package unitext adds the string methods that know Unicode: characters as readers count them,
// case, normalisation and collation. Strings stay bytes to everything else.
package unitext

import (
	"cmp"
	"io"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/locale"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// StringMethods returns what strings gain.
func StringMethods() []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("charLength(text: string)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return vm.Int(count(args[0].Str())), nil
		}),
		vm.NewFunction("charSlice(text: string, start: int, count?: int)", slice),
		vm.NewFunction("graphemes(text: string)", split),
		caser("upper", cases.Upper),
		caser("lower", cases.Lower),
		caser("titleCase", func(tag language.Tag, _ ...cases.Option) cases.Caser {
			return cases.Title(tag, cases.NoLower)
		}),
		vm.NewFunction("foldCase(text: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return apply(c, cases.Fold(), args[0].Str())
		}),
		vm.NewFunction("normalize(text: string, form?: string)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				form, err := builtin.Choose("the form", cmp.Or(args[1].Str(), "NFC"), "NFC", "NFD", "NFKC", "NFKD")
				if err != nil {
					return vm.Value{}, err
				}
				return apply(c, [...]norm.Form{norm.NFC, norm.NFD, norm.NFKC, norm.NFKD}[form], args[0].Str())
			}),
		vm.NewFunction("collate(text: string, other: string, locale?: string)", compare),
	}
}

func count(text string) (n int) {
	for characters := graphemes.FromString(text); characters.Next(); {
		n++
	}
	return n
}

// after returns the text that follows its first n characters.
func after(text string, n int64) string {
	end := 0
	for characters := graphemes.FromString(text); n > 0 && characters.Next(); n-- {
		end = characters.End()
	}
	return text[end:]
}

func slice(c *vm.Context, args []vm.Value) (vm.Value, error) {
	text := args[0].Str()
	start := args[1].Int()
	if start < 0 {
		start += int64(count(text))
	}
	text = after(text, start)
	if !args[2].IsNull() {
		text = text[:len(text)-len(after(text, args[2].Int()))]
	}
	return c.NewString(strings.Clone(text))
}

func split(c *vm.Context, args []vm.Value) (vm.Value, error) {
	text := args[0].Str()
	if err := c.Reserve(count(text) * vm.ValueSize); err != nil {
		return vm.Value{}, err
	}
	array := c.NewArray()
	for characters := graphemes.FromString(text); characters.Next(); {
		c.Push(array, vm.String(characters.Value()))
	}
	return array.Value(), nil
}

// tagOf gives the rules common to all languages when no locale is named.
func tagOf(v vm.Value) (language.Tag, error) {
	if v.IsNull() {
		return language.Und, nil
	}
	tag, err := locale.Parse(v.Str())
	return tag, builtin.Failure(vm.ArgumentException, err)
}

// lastCaser saves making one for each word.
type lastCaser struct {
	method string
	tag    vm.Value
	caser  cases.Caser
}

func caser(name string, forLanguage func(language.Tag, ...cases.Option) cases.Caser) *vm.Function {
	return vm.NewFunction(name+"(text: string, locale?: string)",
		func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			last := vm.Attached[lastCaser](c)
			if last.method != name || last.tag != args[1] {
				tag, err := tagOf(args[1])
				if err != nil {
					return vm.Value{}, err
				}
				*last = lastCaser{name, args[1], forLanguage(tag)}
			}
			last.caser.Reset()
			return apply(c, last.caser, args[0].Str())
		})
}

// apply streams long text, since one character can grow to eighteen.
func apply(c *vm.Context, t transform.Transformer, text string) (vm.Value, error) {
	const short = 1 << 16
	if len(text) <= short {
		result, _, err := transform.String(t, text)
		if err != nil {
			return vm.Value{}, err
		}
		return c.NewString(result)
	}
	out := builtin.NewBuffer(c)
	_, err := io.Copy(out, transform.NewReader(strings.NewReader(text), t))
	return out.Text(), err
}
