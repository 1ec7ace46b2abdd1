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
		aliases(vm.IntrinsicToInt, "toInt(value: number|string, radix?: int)", toInt, "toInteger", "parseInt"),
		aliases(vm.IntrinsicToDouble, "toDouble(value: number|string)", toDouble, "parseDouble"))
}

func integerMethods() []*vm.Function {
	return []*vm.Function{
		vm.NewIntrinsic(vm.IntrinsicIntegerText, "toString(integer: number, radix?: int)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				radix, err := radixOf(args[1], 10)
				if err != nil {
					return vm.Value{}, err
				}
				if args[0].Kind() == vm.KindInt {
					return c.CopyBytes(strconv.AppendInt(make([]byte, 0, vm.NumberRoom), args[0].Int(), radix))
				}
				return c.NewString(args[0].Big().Text(radix))
			}),
		vm.NewFunction("next(integer: number)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return c.Binary(bytecode.Add, args[0], vm.Int(1))
		}),
	}
}

func doubleMethods() []*vm.Function {
	return []*vm.Function{vm.NewFunction("toString(x: number, format?: string)", doubleToString)}
}

func doubleToString(c *vm.Context, args []vm.Value) (vm.Value, error) {
	format := args[1].Str()
	if format == "" {
		format = "%g"
	}
	return (&formatter{format: format, values: args[:1]}).text(c)
}

func radixOf(v vm.Value, fallback int) (int, error) {
	radix := intOr(v, fallback)
	if radix < 2 || radix > maxRadix {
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

// radixMarks are the ways in which a numeral can name its radix, as in 0xff or ffh.
var radixMarks = [...]struct {
	prefix, suffix string
	radix          int
}{
	{"0x", "h", 16},
	{"0b", "b", 2},
}

// readNumeral reads the integer at the start of a text. A mark counts unless another radix is given.
func readNumeral(text string, givenRadix vm.Value) (n numeral, err error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	text, n.negative = strings.CutPrefix(text, "-")
	if !n.negative {
		text = strings.TrimPrefix(text, "+")
	}
	if n.radix, err = radixOf(givenRadix, 10); err != nil {
		return n, err
	}
	for _, mark := range radixMarks {
		if !givenRadix.IsNull() && n.radix != mark.radix {
			continue
		}
		digits, marked := strings.CutPrefix(text, mark.prefix)
		if !marked {
			digits, marked = strings.CutSuffix(text, mark.suffix)
			marked = marked && leadingDigits(digits, mark.radix) == digits
		}
		if marked {
			text = digits
			n.radix = mark.radix
			break
		}
	}
	n.digits = leadingDigits(text, n.radix)
	if len(n.digits) > maxDigits {
		return n, vm.Errorf(vm.ArgumentException, "an integer may have at most %d digits", maxDigits)
	}
	n.whole = n.digits != "" && n.digits == text
	return n, nil
}

func leadingDigits(text string, radix int) string {
	for i := range len(text) {
		if digitValue(text[i]) >= radix {
			return text[:i]
		}
	}
	return text
}

// maxRadix has the ten digits and all the letters.
const maxRadix = 36

// digitValue returns maxRadix for a byte that is a digit in no radix.
func digitValue(c byte) int {
	switch {
	case c >= '0' && c <= '9':
		return int(c - '0')
	case c >= 'a' && c <= 'z':
		return int(c-'a') + 10
	case c >= 'A' && c <= 'Z':
		return int(c-'A') + 10
	}
	return maxRadix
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
		// Strict code reads "1.25E+3" as 1250, and not as 1.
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
	c.Charge(integer.BitLen() / 8)
	if n.negative {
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
	whole, fraction, _ := strings.Cut(text, ".")
	if leadingDigits(whole, 10) != whole || leadingDigits(fraction, 10) != fraction {
		if err := checkConvertible(c, text); err != nil {
			return vm.Value{}, err
		}
		text = leadingDouble().FindString(text)
	}
	// Its errors come with the right results: 0 for no number, and infinity for one too large.
	x, _ := strconv.ParseFloat(text, 64)
	return vm.Double(x), nil
}
