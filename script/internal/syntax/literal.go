package syntax

import (
	"math/big"
	"strconv"
	"strings"
)

// maxDigits keeps the quadratic conversion of a big integer short.
const maxDigits = 100_000

func (p *parser) number() Expr {
	pos := p.here()
	text := strings.ReplaceAll(p.spelling(), "_", "")
	if len(text) > maxDigits {
		p.fail(p.start, "a number may have at most %d digits", maxDigits)
	}
	if value, err := strconv.ParseInt(text, 0, 64); err == nil {
		p.next()
		return &Integer{pos, value}
	}
	doubleMarks := ".eE"
	if len(text) > 1 && lower(text[1]) == 'x' {
		doubleMarks = "pP" // e is a hexadecimal digit
	}
	if strings.ContainsAny(text, doubleMarks) {
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			p.next()
			return &Double{pos, value}
		}
	} else if value, ok := new(big.Int).SetString(text, 0); ok {
		p.next()
		return &BigInteger{pos, value}
	}
	fault := p.report(p.start, "%s is not a valid number", p.spelling())
	switch unit := strings.TrimLeft(text, "0123456789."); {
	case unit == "":
		fault.WithHint("a number that begins with 0 is octal")
	case len(unit) == 2 && isLetter(unit[1]) && text != "0"+unit:
		fault.WithHint("write a length as a string: " + strconv.Quote(text))
	}
	panic(abandon{})
}

func (p *parser) array() Expr {
	array := &Array{At: p.here()}
	p.next()
	for p.token != rightBracket {
		if p.accept(comma) {
			array.Items = append(array.Items, nil) // a hole
			continue
		}
		array.Items = append(array.Items, p.item())
		if !p.accept(comma) {
			break
		}
	}
	p.closeList(rightBracket, array.At)
	return array
}

func (p *parser) bytes() Expr {
	bytes := &Bytes{At: p.here()}
	p.descend()
	p.next()
	for p.byteAt(p.start) != '>' {
		pos := p.here()
		if p.accept(dots3) {
			bytes.Items = append(bytes.Items, &Spread{pos, p.binary(shiftPrecedence)})
		} else {
			bytes.Items = append(bytes.Items, p.byteItem())
		}
		if !p.accept(comma) {
			break
		}
	}
	p.depth--
	if p.token == GreaterEqual { // as in <1>==x
		p.token = Greater
		p.end = p.start + 1
	}
	p.closeList(Greater, bytes.At)
	return bytes
}

// byteItem leaves out the comparisons, whose > would be taken for the end, but not == and !=.
func (p *parser) byteItem() Expr {
	x := p.binary(shiftPrecedence)
	pos := p.here()
	op := p.token
	if op == Equal || op == NotEqual {
		p.next()
		return &Binary{pos, op, x, p.binary(shiftPrecedence)}
	}
	return x
}

func (p *parser) object() Expr {
	object := &Object{At: p.here()}
	p.next()
	for p.token != rightBrace {
		object.Fields = append(object.Fields, p.field())
		if !p.accept(comma) {
			break
		}
	}
	p.closeList(rightBrace, object.At)
	return object
}

func (p *parser) field() Field {
	var key Expr
	pos := p.here()
	switch {
	case p.token == dots3:
		return Field{Value: p.item()}
	case p.token == quote:
		key = p.quoted()
	case p.token == name || p.token.isKeyword():
		word := p.spelling()
		variable := p.token == name
		key = &String{pos, word}
		p.next()
		if variable && p.token != colon { // { a } is short for { a: a }
			return Field{key, &Ident{At: pos, Name: word}}
		}
	default:
		p.unexpected("a key")
	}
	p.expect(colon)
	return Field{key, p.enclosed()}
}
