package htmltemplate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// call is one of a template's own XPath functions at work.
type call struct {
	*filler
	args []xpath.Value
}

// functions returns those that a template has besides XPath's. They are named as a script's are.
func functions() map[string]xpath.Function {
	return map[string]xpath.Function{
		"money":         function("money(amount, currency, locale?)", call.money),
		"format":        function("format(number, places?, locale?)", call.format),
		"percent":       function("percent(number, places?, locale?)", call.percent),
		"rounded":       function("rounded(number, places)", call.rounded),
		"decimal":       function("decimal(text, locale)", call.readDecimal),
		"date":          function("date(date, style?, locale?)", call.date),
		"read-date":     function("read-date(text, pattern)", call.readDate),
		"join":          function("join(nodes, separator)", call.joinTexts),
		"param":         function("param(name, fallback?)", call.param),
		"asset":         function("asset(path, more?, more?, more?, more?)", call.asset),
		"record-number": recordNumber,
		"html": function("html(field)", func(call) (string, error) {
			return "", errors.New("it must be the whole of a field, as in {html(notes)}")
		}),
	}
}

func recordNumber(ctx context.Context, _ *xmlsrc.Node, args []xpath.Value) (xpath.Value, error) {
	if len(args) > 0 {
		return xpath.Value{}, errors.New("write it as record-number()")
	}
	return xpath.Number(float64(ctx.Value(fillerKey{}).(*filler).Host.RecordNumber())), nil
}

// function checks the number of arguments against a signature, in which those with ? may be left out.
func function(signature string, body func(call) (string, error)) xpath.Function {
	most := strings.Count(signature, ",") + 1
	fewest := most - strings.Count(signature, "?")
	return func(ctx context.Context, _ *xmlsrc.Node, args []xpath.Value) (xpath.Value, error) {
		if len(args) < fewest || len(args) > most {
			return xpath.Value{}, fmt.Errorf("write it as %s", signature)
		}
		for _, arg := range args {
			if slices.ContainsFunc(arg.Nodes(), (*xmlsrc.Node).IsPartial) {
				return xpath.Value{}, xmlsrc.ErrWithheld
			}
		}
		text, err := body(call{ctx.Value(fillerKey{}).(*filler), args})
		return xpath.String(text), err
	}
}

// argument returns the text of one, which is "" if it was left out.
func (c call) argument(index int) string {
	if index >= len(c.args) {
		return ""
	}
	return strings.TrimSpace(c.args[index].String())
}

func (c call) locale(index int) string { return cmp.Or(c.argument(index), c.language) }

var errAbsent = errors.New("the value is absent or empty; if it may be, give the element a data-if")

const localizedHint = "say how an amount such as 1.234,50 is written: decimal(amount, 'de')"

// amount returns the first argument. Text keeps every digit, and a calculation loses the noise of binary fractions.
func (c call) amount() (script.Decimal, error) {
	text := c.argument(0)
	if c.args[0].Type() == xpath.NumberType {
		number := c.args[0].Number()
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return script.Decimal{}, fmt.Errorf("the calculation gives %s, since a field in it is absent or empty, "+
				"or it divides by zero", text)
		}
		const faithfulDigits = 15
		text = strconv.FormatFloat(number, 'g', faithfulDigits, 64)
	}
	if text == "" {
		return script.Decimal{}, errAbsent
	}
	amount, err := script.ParseDecimal(text)
	if err != nil && strings.Contains(text, ",") {
		err = fmt.Errorf("%w; %s", err, localizedHint)
	}
	return amount, err
}

// places returns the second argument, or script.OwnPlaces.
func (c call) places() (int, error) {
	if len(c.args) < 2 {
		return script.OwnPlaces, nil
	}
	const mostPlaces = 100
	places, err := strconv.Atoi(c.argument(1))
	if err != nil || places < 0 || places > mostPlaces {
		return 0, fmt.Errorf("the places must be a number from 0 to %d, not %.60q", mostPlaces, c.argument(1))
	}
	return places, nil
}

func (c call) money() (string, error) {
	amount, err := c.amount()
	if err != nil {
		return "", err
	}
	return amount.Money(c.argument(1), c.locale(2))
}

// withPlaces calls a function with the amount and the places.
func (c call) withPlaces(write func(script.Decimal, int, string) (string, error)) (string, error) {
	amount, err := c.amount()
	if err != nil {
		return "", err
	}
	places, err := c.places()
	if err != nil {
		return "", err
	}
	return write(amount, places, c.locale(2))
}

func (c call) format() (string, error) { return c.withPlaces(script.Decimal.Format) }

func (c call) percent() (string, error) { return c.withPlaces(script.Decimal.Percent) }

func (c call) rounded() (string, error) {
	return c.withPlaces(func(amount script.Decimal, places int, _ string) (string, error) {
		rounded, err := amount.Round(places)
		return rounded.String(), err
	})
}

func (c call) readDecimal() (string, error) {
	if c.argument(0) == "" {
		return "", errAbsent
	}
	amount, err := script.ParseDecimalIn(c.argument(0), c.argument(1))
	return amount.String(), err
}

func (c call) date() (string, error) {
	if c.argument(0) == "" {
		return "", errAbsent
	}
	date, err := script.ParseDate(c.argument(0), "")
	if err != nil {
		return "", fmt.Errorf("%w; for another order, use read-date(text, '%%DD%%.%%MM%%.%%YYYY%%')", err)
	}
	return date.Localize(cmp.Or(c.argument(1), "medium"), c.locale(2))
}

func (c call) readDate() (string, error) {
	date, err := script.ParseDate(c.argument(0), c.argument(1))
	if err != nil {
		return "", err
	}
	return date.ISO(), nil
}

func (c call) joinTexts() (string, error) {
	if c.args[0].Type() != xpath.NodeSetType {
		return c.args[0].String(), nil
	}
	separator := c.args[1].String()
	var texts []string
	for _, n := range c.args[0].Nodes() {
		text := strings.TrimSpace(n.Text())
		if text != "" && c.out.Reserve(int64(len(text)+len(separator)), n.Pos()) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, separator), nil
}

func (c call) param() (string, error) {
	if value, ok := c.Host.Param(c.argument(0)); ok || len(c.args) < 2 {
		return value, nil
	}
	return c.args[1].String(), nil
}

func (c call) asset() (string, error) {
	var reference strings.Builder
	for _, arg := range c.args {
		reference.WriteString(arg.String())
	}
	return c.Host.Asset(reference.String())
}
