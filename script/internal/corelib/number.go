package corelib

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/numtext"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// maxDigits keeps the conversion of a big integer, which nothing can interrupt, short.
const maxDigits = 1_000_000

// numberMethods are those that integers and doubles share. They take a string too, as Integer.parseInt does.
func numberMethods() []*vm.Function {
	return slices.Concat(
		aliases(vm.IntrinsicToInt, "toInt toInteger parseInt(value: number|string, radix?: int)", toInt),
		aliases(vm.IntrinsicToDouble, "toDouble parseDouble(value: number|string)", toDouble))
}

func integerMethods() []*vm.Function {
	return []*vm.Function{
		vm.NewFunction("toString(integer: number, radix?: int)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			radix, err := radixOf(args[1], 10)
			if err != nil {
				return vm.Value{}, err
			}
			if args[0].Kind() == vm.KindInt {
				return c.NewString(strconv.FormatInt(args[0].Int(), radix))
			}
			return c.NewString(args[0].Big().Text(radix))
		}),
		vm.NewFunction("next(integer: number)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return c.Binary(bytecode.Add, args[0], vm.Int(1))
		}),
	}
}

func doubleMethods() []*vm.Function {
	return []*vm.Function{vm.NewFunction("toString(x: number, format?: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		format := args[1].Str()
		if format == "" {
			format = "%g"
		}
		return (&formatter{format: format, values: args[:1]}).text(c)
	})}
}

func radixOf(v vm.Value, fallback int) (int, error) {
	radix := intOr(v, fallback)
	if radix < 2 || radix > 36 {
		return 0, vm.Errorf(vm.ArgumentException, "a radix must be from 2 to 36, not %d", radix)
	}
	return radix, nil
}

// numeral is the integer at the start of a text.
type numeral struct {
	negative bool
	digits   string
	radix    int
	// whole reports whether the text has nothing else.
	whole bool
}

// readNumeral knows the marks 0x and h for hexadecimal, and 0b and b for binary.
func readNumeral(text string, givenRadix vm.Value) (n numeral, err error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	if text, n.negative = strings.CutPrefix(text, "-"); !n.negative {
		text = strings.TrimPrefix(text, "+")
	}
	if n.radix, err = radixOf(givenRadix, 10); err != nil {
		return n, err
	}
	for _, mark := range [...]struct {
		prefix, suffix string
		radix          int
	}{{"0x", "h", 16}, {"0b", "b", 2}} {
		if !givenRadix.IsNull() && n.radix != mark.radix {
			continue
		}
		digits, marked := strings.CutPrefix(text, mark.prefix)
		if !marked {
			digits, marked = strings.CutSuffix(text, mark.suffix)
			marked = marked && leadingDigits(digits, mark.radix) == digits
		}
		if marked {
			text, n.radix = digits, mark.radix
			break
		}
	}
	if n.digits = leadingDigits(text, n.radix); len(n.digits) > maxDigits {
		return n, vm.Errorf(vm.ArgumentException, "an integer may have at most %d digits", maxDigits)
	}
	n.whole = n.digits != "" && n.digits == text
	return n, nil
}

func leadingDigits(text string, radix int) string {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	for i := range len(text) {
		if c := text[i]; c < '0' || strings.IndexByte(digits[:radix], c|0x20) < 0 {
			return text[:i]
		}
	}
	return text
}

// toInt reads as much of a string as is an integer, and gives 0 if none is.
func toInt(c *vm.Context, args []vm.Value) (vm.Value, error) {
	if args[0].IsNumber() {
		return rounded(math.Trunc)(c, args)
	}
	if plain, err := strconv.ParseInt(args[0].Str(), 10, 64); err == nil && args[1].IsNull() {
		return vm.Int(plain), nil
	}
	n, err := readNumeral(args[0].Str(), args[1])
	if err == nil && !n.whole && args[1].IsNull() {
		if numtext.FormOf(args[0].Str()) == numtext.Plain && strings.ContainsAny(args[0].Str(), "eE") && c.IsStrict() {
			double, _ := strconv.ParseFloat(strings.TrimSpace(args[0].Str()), 64) // an infinity is refused below
			return rounded(math.Trunc)(c, []vm.Value{vm.Double(double)})
		}
		err = checkConvertible(c, args[0].Str())
	}
	if err != nil || n.digits == "" {
		return vm.Int(0), err
	}
	integer, _ := new(big.Int).SetString(n.digits, n.radix)
	if c.Charge(integer.BitLen() / 8); n.negative {
		integer.Neg(integer)
	}
	return vm.BigInt(integer), nil
}

func isIntegerString(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	n, err := readNumeral(args[0].Str(), args[1])
	return vm.Bool(n.whole), err
}

var leadingDouble = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
})

// toDouble reads as much of a string as is a number, and gives 0 if none is.
func toDouble(c *vm.Context, args []vm.Value) (vm.Value, error) {
	if args[0].IsNumber() {
		return vm.Double(args[0].Double()), nil
	}
	text := strings.TrimSpace(args[0].Str())
	if whole, fraction, _ := strings.Cut(text, "."); leadingDigits(whole, 10) != whole || leadingDigits(fraction, 10) != fraction {
		if err := checkConvertible(c, text); err != nil {
			return vm.Value{}, err
		}
		text = leadingDouble().FindString(text)
	}
	// Its errors come with the right results: 0 for no number, and infinity for one too large.
	x, _ := strconv.ParseFloat(text, 64)
	return vm.Double(x), nil
}
