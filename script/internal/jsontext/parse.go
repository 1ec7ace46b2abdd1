// Package jsontext reads and writes JSON as scripts' values. It follows RFC 8259, except that,
// as in Kinx, a key that is a plain name needs no quotes. It opens no file.
package jsontext

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const (
	maxDepth = 1000
	// bytesPerValue is about what an element or a field takes, with its share of the array or object.
	bytesPerValue = 48
)

// Builtins returns JSON.
func Builtins() []vm.Builtin {
	return []vm.Builtin{builtin.Object("JSON", func() []*vm.Function {
		return []*vm.Function{
			vm.NewFunction("parse(text: string|binary, options?: object)", parse),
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
	source  *diag.Source
	rest    string
	// exact makes a Decimal of each number that is not an integer.
	exact bool
	tally builtin.Tally
	// keys lets objects share the names of their fields.
	keys map[string]string
}

func parse(c *vm.Context, args []vm.Value) (vm.Value, error) {
	given := builtin.NewOptions(args[1])
	exact, encoding := given.Bool("decimals", false), given.String("encoding", "")
	if err := given.Err(); err != nil {
		return vm.Value{}, err
	}
	source, err := builtin.DecodeSource("JSON", builtin.Bytes(args[0]), encoding)
	if err != nil {
		return vm.Value{}, err
	}
	p := parser{c, source, source.Text, exact, builtin.NewTally(c), map[string]string{}}
	v, err := p.value(0)
	if p.skipSpace(); err == nil && p.rest != "" {
		err = p.expected("the end of the text")
	}
	return v, err
}

func (p *parser) errorf(format string, args ...any) error {
	return builtin.Malformed(p.source.At(len(p.source.Text)-len(p.rest)), format, args...)
}

func (p *parser) expected(what string) error {
	if p.rest == "" {
		return p.errorf("expected %s, but the text ends", what)
	}
	line, _, _ := strings.Cut(p.rest, "\n")
	return p.errorf("expected %s, found %.20q", what, strings.TrimSuffix(line, "\r"))
}

func (p *parser) skipSpace() {
	for p.rest != "" && (p.rest[0] == ' ' || p.rest[0] == '\n' || p.rest[0] == '\t' || p.rest[0] == '\r') {
		p.rest = p.rest[1:]
	}
}

func (p *parser) accept(token string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) value(depth int) (vm.Value, error) {
	if err := p.tally.Add(bytesPerValue); err != nil {
		return vm.Value{}, err
	}
	switch p.skipSpace(); {
	case depth > maxDepth:
		return vm.Value{}, p.errorf("arrays and objects nest more than %d deep", maxDepth)
	case p.rest == "":
	case p.rest[0] == '"':
		text, err := p.text()
		if err != nil {
			return vm.Value{}, err
		}
		// A copy lets the whole text go when the script keeps only this.
		return vm.String(strings.Clone(text)), p.tally.Add(len(text))
	case p.rest[0] == '-' || p.rest[0] >= '0' && p.rest[0] <= '9':
		return p.number()
	case p.accept("{"):
		return p.object(depth + 1)
	case p.accept("["):
		return p.array(depth + 1)
	case p.accept("true"):
		return vm.Bool(true), nil
	case p.accept("false"):
		return vm.Bool(false), nil
	case p.accept("null"):
		return vm.Value{}, nil
	}
	return vm.Value{}, p.expected("a value")
}

func (p *parser) array(depth int) (vm.Value, error) {
	array := p.context.NewArray()
	for !p.accept("]") {
		if array.Len() > 0 && !p.accept(",") {
			return vm.Value{}, p.expected("a comma or ]")
		}
		element, err := p.value(depth)
		if err != nil {
			return vm.Value{}, err
		}
		p.context.Push(array, element)
	}
	return array.Value(), nil
}

func (p *parser) object(depth int) (vm.Value, error) {
	object := p.context.NewObject()
	for first := true; !p.accept("}"); first = false {
		if !first && !p.accept(",") {
			return vm.Value{}, p.expected("a comma or }")
		}
		key, err := p.key()
		if err != nil {
			return vm.Value{}, err
		}
		if !p.accept(":") {
			return vm.Value{}, p.expected("a colon")
		}
		field, err := p.value(depth)
		if err != nil {
			return vm.Value{}, err
		}
		p.context.Set(object, key, field)
	}
	return object.Value(), nil
}

func (p *parser) key() (key string, err error) {
	if p.skipSpace(); strings.HasPrefix(p.rest, `"`) {
		key, err = p.text()
	} else {
		after := strings.TrimLeftFunc(p.rest, func(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		if key = p.rest[:len(p.rest)-len(after)]; key == "" {
			return "", p.expected("a key")
		}
		p.rest = after
	}
	if shared, ok := p.keys[key]; ok || err != nil {
		return shared, err
	}
	key = strings.Clone(key)
	p.keys[key] = key
	return key, p.tally.Add(len(key))
}

func (p *parser) text() (string, error) {
	escaped := false
	for i := 1; i < len(p.rest); i++ {
		switch c := p.rest[i]; {
		case c == '\\':
			escaped = true
			i++
		case c < ' ':
			p.rest = p.rest[i:]
			return "", p.errorf("a string cannot hold %q unless it is escaped; is a closing quote missing?", c)
		case c == '"':
			text := p.rest[1:i]
			if escaped {
				var unescaped string
				if err := json.Unmarshal([]byte(p.rest[:i+1]), &unescaped); err != nil {
					return "", p.errorf("%v", err)
				}
				text = unescaped
			}
			p.rest = p.rest[i+1:]
			return text, nil
		}
	}
	return "", p.errorf("the string has no closing quote")
}

func (p *parser) number() (vm.Value, error) {
	length := 0
	for length < len(p.rest) && strings.IndexByte("0123456789+-.eE", p.rest[length]) >= 0 {
		length++
	}
	if length > decimal.MaxDigits {
		return vm.Value{}, p.errorf("a number cannot have more than %d digits", decimal.MaxDigits)
	}
	if !json.Valid([]byte(p.rest[:length])) {
		return vm.Value{}, p.expected("a number")
	}
	v, err := p.convert(p.rest[:length])
	if err != nil {
		return vm.Value{}, p.errorf("the number %.40s is out of range", p.rest[:length])
	}
	p.rest = p.rest[length:]
	return v, nil
}

func (p *parser) convert(number string) (vm.Value, error) {
	if !strings.ContainsAny(number, ".eE") {
		if i, err := strconv.ParseInt(number, 10, 64); err == nil {
			return vm.Int(i), nil
		}
		i, _ := new(big.Int).SetString(number, 10)
		return vm.BigInt(i), nil
	}
	// Even an exact number must be within a double's range, or a few bytes of exponent would take many.
	f, err := strconv.ParseFloat(number, 64)
	if err != nil || !p.exact {
		return vm.Double(f), err
	}
	d, err := decimal.Parse(number)
	return d.Value(p.context), err
}
