// Package jsontext turns JSON into scripts' values and back. It opens no file by itself.
package jsontext

import (
	"cmp"
	"errors"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// bytesPerValue is about what an element or a field takes, with its share of the array or object.
const bytesPerValue = 48

// Builtins returns JSON.
func Builtins(open builtin.OpenFile) []vm.Builtin {
	return []vm.Builtin{builtin.Object("JSON", func() []*vm.Function {
		return []*vm.Function{
			vm.NewFunction("parse(text: string|binary, options?: object)",
				func(c *vm.Context, args []vm.Value) (vm.Value, error) {
					return parse(c, args[1], func(encoding string) (*textstream.Stream, error) {
						return builtin.StreamOf(c, "JSON", args[0], encoding)
					})
				}),
			vm.NewFunction("parseFile(path: string, options?: object)",
				func(c *vm.Context, args []vm.Value) (vm.Value, error) {
					name, file, err := open(c, args[0].Str())
					if err != nil {
						return vm.Value{}, err
					}
					defer file.Close()
					return parse(c, args[1], func(encoding string) (*textstream.Stream, error) {
						return builtin.Stream(c, name, file, encoding)
					})
				}),
			vm.NewFunction("stringify(value, indent?: bool|int)", stringify),
		}
	})}
}

// ArrayMethods returns what arrays and objects gain.
func ArrayMethods() []*vm.Function {
	return []*vm.Function{vm.NewFunction("toJsonString(value, indent?: bool|int)", stringify)}
}

type parser struct {
	context *vm.Context
	tokens  *jsonscan.Reader
	// exact makes a Decimal of each number that is not an integer.
	exact bool
	tally builtin.Tally
}

func parse(c *vm.Context, options vm.Value, open func(encoding string) (*textstream.Stream, error)) (vm.Value, error) {
	given := builtin.NewOptions(options)
	exact, lines := given.Bool("decimals", false), given.Bool("lines", false)
	in, err := open(given.String("encoding", ""))
	if err = cmp.Or(given.Err(), err); err != nil {
		return vm.Value{}, err
	}
	// Kinx takes a key without quotes.
	tokens := jsonscan.NewReader(in, jsonscan.Options{Lines: lines, BareKeys: true})
	p := parser{c, tokens, exact, builtin.NewTally(c)}
	all, err := p.members(c.NewArray(), p.push)
	if err != nil {
		return vm.Value{}, builtin.Malformed(err,
			map[error]string{jsonscan.ErrMoreValues: "for JSON Lines, give { lines: true }"})
	}
	if lines {
		return all, nil
	}
	return all.Object().At(0), nil
}

// members reads up to the end of an array, an object or the text.
func (p *parser) members(into *vm.Object, add func(*vm.Object, jsonscan.Token, vm.Value) error) (vm.Value, error) {
	for {
		token, err := p.tokens.Next()
		if errors.Is(err, io.EOF) || token.Kind == jsonscan.End {
			return into.Value(), nil
		}
		var member vm.Value
		if err == nil {
			err = p.tally.Add(bytesPerValue + len(token.Text))
		}
		if err == nil {
			member, err = p.value(token)
		}
		if err == nil {
			err = add(into, token, member)
		}
		if err != nil {
			return vm.Value{}, err
		}
	}
}

func (p *parser) push(array *vm.Object, _ jsonscan.Token, element vm.Value) error {
	p.context.Push(array, element)
	return nil
}

func (p *parser) set(object *vm.Object, token jsonscan.Token, field vm.Value) error {
	if _, repeated := object.Lookup(token.Key); repeated {
		return diag.Errorf(token.Pos, "the object has a second value for %.80q", token.Key)
	}
	if p.context.AddKnownField(object, token.Key, field) {
		return nil
	}
	key, err := p.context.CopyString(token.Key)
	if err != nil {
		return err
	}
	p.context.Set(object, key.Str(), field)
	return p.tally.Add(len(token.Key))
}

func (p *parser) value(token jsonscan.Token) (vm.Value, error) {
	switch token.Kind {
	case jsonscan.Bool:
		return vm.Bool(token.Text == "true"), nil
	case jsonscan.String:
		return p.context.CopyString(token.Text) // a copy lets the text around it go
	case jsonscan.Number:
		if v, ok := p.number(token.Text); ok {
			return v, nil
		}
		return vm.Value{}, diag.Errorf(token.Pos, "the number %.40s is out of range", token.Text)
	case jsonscan.Array:
		return p.members(p.context.NewArray(), p.push)
	case jsonscan.Object:
		return p.members(p.context.NewObject(), p.set)
	}
	return vm.Value{}, nil
}

func (p *parser) number(text string) (v vm.Value, inRange bool) {
	if len(text) > decimal.MaxDigits {
		return vm.Value{}, false
	}
	if !strings.ContainsFunc(text, func(c rune) bool { return c == '.' || c == 'e' || c == 'E' }) {
		if i, err := strconv.ParseInt(text, 10, 64); err == nil {
			return vm.Int(i), true
		}
		i, _ := new(big.Int).SetString(text, 10)
		return vm.BigInt(i), true
	}
	// Even an exact number must be within a double's range, or a few bytes of exponent would take many.
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || !p.exact {
		return vm.Double(f), err == nil
	}
	d, err := decimal.Parse(text)
	return d.Value(p.context), err == nil
}
