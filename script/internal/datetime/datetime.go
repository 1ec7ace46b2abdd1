// Package datetime is the DateTime that scripts see: a Gregorian date and time of day, to the second.
// How a locale writes one is for package locale to know.
package datetime

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/internal/locale"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
)

const secondsPerDay = 24 * 60 * 60

// DateTime is what a clock and calendar show in some zone.
type DateTime struct {
	// wall has the fields, as if in UTC. So a date prints as it was read, whatever the machine's zone does that day.
	wall time.Time
	zone *time.Location
	// instant is set when it is known, since a clock shows some times twice in a year.
	instant time.Time
}

// FromTime returns t as a script's value.
func FromTime(c *vm.Context, t time.Time) (vm.Value, error) {
	return wrap(c, at(t), checkYear(t))
}

func at(t time.Time) DateTime {
	wall, _ := civil(fieldsOf(t))
	return DateTime{wall, t.Location(), t.Truncate(time.Second)}
}

// Time returns the instant.
func (d *DateTime) Time() time.Time {
	if !d.instant.IsZero() {
		return d.instant
	}
	w := d.wall
	return time.Date(w.Year(), w.Month(), w.Day(), w.Hour(), w.Minute(), w.Second(), 0, d.zone)
}

// ISO returns the form of ISO 8601, with an offset unless the zone is the machine's own.
func (d *DateTime) ISO() string {
	if d.zone == time.Local {
		return d.wall.Format("2006-01-02T15:04:05")
	}
	return d.Time().Format(time.RFC3339)
}

// Localize writes the date as a locale does, in a style such as long.
func (d *DateTime) Localize(style, tag string) (string, error) {
	l, err := locale.Find(tag)
	if err != nil {
		return "", err
	}
	return l.Date(d.wall, style)
}

func (d *DateTime) plusDays(days int64) (DateTime, error) {
	wall := d.wall.AddDate(0, 0, clamp(days, 366*maxYear))
	return DateTime{wall: wall, zone: d.zone}, checkYear(wall)
}

// plusMonths stops at the end of a shorter month.
func (d *DateTime) plusMonths(months int64) (DateTime, error) {
	wall := d.wall.AddDate(0, clamp(months, 12*maxYear), 0)
	if wall.Day() != d.wall.Day() {
		wall = wall.AddDate(0, 0, -wall.Day())
	}
	return DateTime{wall: wall, zone: d.zone}, checkYear(wall)
}

// dayNumber counts calendar days, whatever the time and zone.
func (d *DateTime) dayNumber() int64 { return (d.wall.Unix() - time.Time{}.Unix()) / secondsPerDay }

func clamp(n, bound int64) int { return int(min(max(n, -bound), bound)) }

// Builtins returns DateTime.
func Builtins() []vm.Builtin {
	return []vm.Builtin{builtin.Object("DateTime", func() []*vm.Function {
		return []*vm.Function{vm.NewFunction("create(...fields)", create), vm.NewFunction("parse(...fields)", create)}
	})}
}

func wrap(c *vm.Context, d DateTime, err error) (vm.Value, error) {
	if err != nil {
		return vm.Value{}, builtin.Failure(vm.ArgumentException, err)
	}
	c.Charge(size)
	return c.NewHost(class.Get(describe), &d), nil
}

const size = 64

// Measure counts the fields.
func (*DateTime) Measure(m *vm.Meter) { m.Add(size) }

func create(c *vm.Context, args []vm.Value) (vm.Value, error) {
	if len(args) == 0 {
		return FromTime(c, cmp.Or(c.Now, time.Now()))
	}
	first := args[0]
	if node := xmldom.Unwrap(first); node != nil {
		first = vm.String(node.Text())
	}
	other, isDate := vm.HostData[*DateTime](first)
	switch {
	case len(args) == 1 && isDate:
		return wrap(c, *other, nil)
	case len(args) == 1 && first.Kind() == vm.KindInt:
		const bound = 366 * maxYear * secondsPerDay
		return FromTime(c, time.Unix(min(max(first.Int(), -bound), bound), 0))
	case len(args) == 1 && first.Kind() == vm.KindString:
		d, err := parse(first.Str())
		return wrap(c, d, err)
	case len(args) == 2 && first.Kind() == vm.KindString && args[1].Kind() == vm.KindString:
		d, err := parseAs(first.Str(), args[1].Str())
		return wrap(c, d, err)
	case len(args) < day+1 || len(args) > fieldCount: // the fields up to the day are needed
		return vm.Value{}, vm.Errorf(vm.ArgumentException,
			"DateTime needs a text, a Unix time, or a year, month and day, but was given %s", first.TypeName())
	}
	var fields [fieldCount]int
	for i, arg := range args {
		if arg.Kind() != vm.KindInt {
			return vm.Value{}, vm.Errorf(vm.ArgumentException,
				"the fields of a DateTime must be integers, not %s", arg.TypeName())
		}
		fields[i] = clamp(arg.Int(), 1<<30)
	}
	wall, err := civil(fields)
	return wrap(c, DateTime{wall: wall, zone: time.Local}, err)
}

var class builtin.Class

var fieldNames = []string{"year", "month", "day", "hour", "minute", "second", "weekday"}

func (d *DateTime) fields() []vm.Value {
	var values []vm.Value
	for _, field := range fieldsOf(d.wall) {
		values = append(values, vm.Int(field))
	}
	return append(values, vm.Int(int(d.wall.Weekday())))
}

func query(name string, get func(c *vm.Context, d *DateTime) vm.Value) *vm.Function {
	return builtin.Method(name+"(self)", func(c *vm.Context, d *DateTime, _ []vm.Value) (vm.Value, error) {
		return get(c, d), nil
	})
}

func describe() vm.HostClass {
	methods := append(movingMethods(),
		query("unixtime", func(_ *vm.Context, d *DateTime) vm.Value { return vm.Int(d.Time().Unix()) }),
		query("datetime", func(c *vm.Context, d *DateTime) vm.Value {
			return c.NewRecord(fieldNames, d.fields()...).Value()
		}),
		builtin.Method("isLeapYear(self, year?: int)",
			func(_ *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
				y := cmp.Or(args[0].Int(), int64(d.wall.Year()))
				return vm.Bool(y%4 == 0 && (y%100 != 0 || y%400 == 0)), nil
			}),
		builtin.Method("toString(self)", func(c *vm.Context, d *DateTime, _ []vm.Value) (vm.Value, error) {
			return c.NewString(d.wall.Format(plainLayout))
		}),
		builtin.Method("toISOString(self)", func(c *vm.Context, d *DateTime, _ []vm.Value) (vm.Value, error) {
			return c.NewString(d.ISO())
		}),
		builtin.Method("format(self, pattern?: string)",
			func(c *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
				if args[0].IsNull() {
					return c.NewString(d.wall.Format(plainLayout))
				}
				text := format(d.wall, args[0].Str())
				if text == args[0].Str() {
					return vm.Value{}, vm.Errorf(vm.ArgumentException,
						"the pattern %.80q has no field, such as %%YYYY%%", text).
						WithHint("for a locale's own form, use localize")
				}
				return c.NewString(text)
			}),
		localizer("localize", "medium", (*locale.Locale).Date),
		localizer("localizeTime", "short", (*locale.Locale).Time),
		builtin.Method("<=>(self, other: DateTime|int)",
			func(_ *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
				if other, ok := vm.HostData[*DateTime](args[0]); ok {
					return vm.Int(d.Time().Compare(other.Time())), nil
				}
				return vm.Int(cmp.Compare(d.Time().Unix(), args[0].Int())), nil
			}),
		vm.NewFunction("==(self, other)", equal),
	)
	for i, name := range fieldNames {
		methods = append(methods, query(name, func(_ *vm.Context, d *DateTime) vm.Value { return d.fields()[i] }))
	}
	for weekday := range time.Saturday + 1 {
		methods = append(methods, query("is"+weekday.String(), func(_ *vm.Context, d *DateTime) vm.Value {
			return vm.Bool(d.wall.Weekday() == weekday)
		}))
	}
	isDateTime := query("isDateTime", func(*vm.Context, *DateTime) vm.Value { return vm.Bool(true) })
	return vm.HostClass{Name: "DateTime", Methods: vm.Methods(methods...), Getters: vm.Methods(isDateTime)}
}

const plainLayout = "2006/01/02 15:04:05"

// equal leaves an object, such as a range, to say whether it holds the date.
func equal(c *vm.Context, args []vm.Value) (vm.Value, error) {
	if operator := c.OwnMethod(args[1], "=="); args[1].Object() != nil && !operator.IsNull() {
		return c.Call(operator, args[0])
	}
	d, _ := vm.HostData[*DateTime](args[0])
	other, ok := vm.HostData[*DateTime](args[1])
	return vm.Bool(ok && d.Time().Equal(other.Time())), nil
}

func localizer(name, usualStyle string, write func(*locale.Locale, time.Time, string) (string, error)) *vm.Function {
	return builtin.Method(name+"(self, locale: string, style?: string)",
		func(c *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
			var text string
			l, err := locale.Find(args[0].Str())
			if err == nil {
				text, err = write(l, d.wall, cmp.Or(args[1].Str(), usualStyle))
			}
			if err != nil {
				return vm.Value{}, builtin.Failure(vm.ArgumentException, err)
			}
			return c.NewString(text)
		})
}

func movingMethods() []*vm.Function {
	type step func(*DateTime, int64) (DateTime, error)
	operator := func(symbol string, sign int64, move step) *vm.Function {
		return builtin.Method(symbol+"(self, count: int)",
			func(c *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
				moved, err := move(d, sign*args[0].Int())
				return wrap(c, moved, err)
			})
	}
	inPlace := func(name string, sign int64, move step) *vm.Function {
		return vm.NewFunction(name+"(self, count: int)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			d, _ := vm.HostData[*DateTime](args[0])
			moved, err := move(d, sign*args[1].Int())
			if err == nil {
				*d = moved
			}
			return args[0], builtin.Failure(vm.ArgumentException, err)
		})
	}
	days := (*DateTime).plusDays
	months := (*DateTime).plusMonths
	return []*vm.Function{
		operator(">>", 1, months), operator("<<", -1, months),
		inPlace("addDay", 1, days), inPlace("subDay", -1, days),
		inPlace("addMonth", 1, months), inPlace("subMonth", -1, months),
		builtin.Method("+(self, days: int|string)",
			func(c *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
				if args[0].Kind() == vm.KindString {
					text := args[0].Str()
					if _, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
						return vm.Value{}, vm.Errorf(vm.ArgumentException,
							"days to add must be an integer, not the string %q", text)
					}
					return c.NewString(d.wall.Format(plainLayout) + text)
				}
				moved, err := d.plusDays(args[0].Int())
				return wrap(c, moved, err)
			}),
		builtin.Method("-(self, other: int|DateTime)",
			func(c *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
				if other, ok := vm.HostData[*DateTime](args[0]); ok {
					return vm.Int(d.dayNumber() - other.dayNumber()), nil
				}
				moved, err := d.plusDays(-args[0].Int())
				return wrap(c, moved, err)
			}),
		builtin.Method("next(self)", func(c *vm.Context, d *DateTime, _ []vm.Value) (vm.Value, error) {
			moved, err := d.plusDays(1)
			return wrap(c, moved, err)
		}),
		builtin.Method("clone(self)", func(c *vm.Context, d *DateTime, _ []vm.Value) (vm.Value, error) {
			return wrap(c, *d, nil)
		}),
		builtin.Method("inZone(self, zone: string)",
			func(c *vm.Context, d *DateTime, args []vm.Value) (vm.Value, error) {
				zone, err := time.LoadLocation(args[0].Str())
				if err != nil {
					return vm.Value{}, vm.Errorf(vm.ArgumentException,
						"this machine knows no time zone %.80q; one looks like Europe/Berlin", args[0].Str())
				}
				return FromTime(c, d.Time().In(zone))
			}),
	}
}
