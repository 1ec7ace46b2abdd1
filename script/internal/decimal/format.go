package decimal

import (
	"github.com/kitty-typeset/kitty/internal/locale"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// FormatMethods write a Decimal, an integer or a double as a locale does.
func FormatMethods() []*vm.Function {
	method := func(signature string, write func(*vm.Context, Decimal, []vm.Value) (vm.Value, error)) *vm.Function {
		return vm.NewFunction(signature, func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			d, err := Of(args[0])
			if err != nil {
				return vm.Value{}, err
			}
			return write(c, d, args[1:])
		})
	}
	return []*vm.Function{
		method("format(self, locale: string, options?: int|object)", plain),
		method("percent(self, locale: string, options?: int|object)", percent),
		method("money(self, currency: string, locale: string, options?: int|object)", money),
	}
}

func plain(c *vm.Context, d Decimal, args []vm.Value) (vm.Value, error) {
	given := builtin.NewOptions(args[1])
	return format(c, d, args, &given, d.scale, locale.NumberStyle{})
}

func percent(c *vm.Context, d Decimal, args []vm.Value) (vm.Value, error) {
	d, err := d.shift(2)
	if err != nil {
		return vm.Value{}, failure(err)
	}
	given := builtin.NewOptions(args[1])
	return format(c, d, args, &given, d.scale, locale.NumberStyle{Form: locale.Percent})
}

func money(c *vm.Context, d Decimal, args []vm.Value) (vm.Value, error) {
	places, err := locale.CurrencyPlaces(args[0].Str())
	if err != nil {
		return vm.Value{}, failure(err)
	}
	given := builtin.NewOptions(args[2])
	style := locale.NumberStyle{
		Form: locale.Money, Currency: args[0].Str(),
		Symbol: locale.Symbol(given.Choice("symbol", "sign", "code", "none")),
	}
	if given.Bool("accounting", false) {
		style.Form = locale.Accounting
	}
	return format(c, d, args[1:], &given, places, style)
}

// format takes a locale, then the places or the options.
func format(
	c *vm.Context, d Decimal, args []vm.Value, given *builtin.Options, places int, style locale.NumberStyle,
) (vm.Value, error) {
	l, err := locale.Find(args[0].Str())
	if err != nil {
		return vm.Value{}, failure(err)
	}
	places = given.Int("places", places, 0, MaxDigits)
	if args[1].Kind() == vm.KindInt {
		if args[1].Int() < 0 || args[1].Int() > MaxDigits {
			return vm.Value{}, vm.Errorf(vm.ArgumentException,
				"places must be from 0 to %d, not %d", MaxDigits, args[1].Int())
		}
		places = int(args[1].Int())
	}
	rounding := Rounding(given.Choice("rounding", roundingNames...))
	style.Ungrouped = !given.Bool("grouping", true)
	if err := given.Err(); err != nil {
		return vm.Value{}, err
	}
	text, err := d.write(l, places, rounding, style)
	if err != nil {
		return vm.Value{}, failure(err)
	}
	return c.NewString(text)
}

func (d Decimal) write(l *locale.Locale, places int, rounding Rounding, style locale.NumberStyle) (string, error) {
	d, err := d.round(places, rounding)
	if err != nil {
		return "", err
	}
	whole, fraction := d.digits()
	return l.Number(d.sign() < 0, whole, fraction, style), nil
}
