package gs1

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed identifiers.txt
var identifiersText string

const (
	digits    = "0123456789"
	capitals  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lowercase = "abcdefghijklmnopqrstuvwxyz"
)

// part is a stretch of a value. The file of identifiers explains how it is written.
type part struct {
	characters  string
	least, most int
	isOptional  bool
	check       string
}

type identifierRange struct {
	first, last string
	parts       []part
}

var identifiers = sync.OnceValue(func() (ranges []identifierRange) {
	for line := range strings.Lines(identifiersText) {
		if line[0] == '#' {
			continue
		}
		fields := strings.Fields(line)
		r := identifierRange{first: fields[0], last: fields[1]}
		for _, field := range fields[2:] {
			r.parts = append(r.parts, parsePart(field))
		}
		ranges = append(ranges, r)
	}
	return ranges
})

func parsePart(text string) part {
	form, check, _ := strings.Cut(text, ",")
	p := part{isOptional: form[0] == '[', check: check, least: 1}
	form = strings.Trim(form, "[]")
	switch form[0] {
	case 'N':
		p.characters = digits
	case 'X':
		p.characters = digits + capitals + lowercase + `!"%&'()*+,-./:;<=>?_`
	case 'Y':
		p.characters = digits + capitals + "#-/"
	case 'Z':
		p.characters = digits + capitals + lowercase + "-_="
	}
	length, varies := strings.CutPrefix(form[1:], "..")
	p.most, _ = strconv.Atoi(length) // A test reads the whole table.
	if !varies {
		p.least = p.most
	}
	return p
}

func partsOf(identifier string) (parts []part, ok bool) {
	for _, r := range identifiers() {
		if len(identifier) == len(r.first) && identifier >= r.first && identifier <= r.last {
			return r.parts, true
		}
	}
	return nil, false
}

func checkValue(value string, parts []part) error {
	rest := []rune(value)
	for _, p := range parts {
		if len(rest) == 0 && p.isOptional {
			break
		}
		if len(rest) < p.least {
			return lengthError(value, parts)
		}
		length := min(len(rest), p.most)
		if err := p.verify(string(rest[:length])); err != nil {
			return err
		}
		rest = rest[length:]
	}
	if len(rest) > 0 {
		return lengthError(value, parts)
	}
	return nil
}

func lengthError(value string, parts []part) error {
	least, most := 0, 0
	for _, p := range parts {
		most += p.most
		if !p.isOptional {
			least += p.least
		}
	}
	if least == most {
		return fmt.Errorf("%.100q must have %d characters", value, most)
	}
	return fmt.Errorf("%.100q does not have a length that is allowed, from %d to %d characters", value, least, most)
}

func (p part) verify(text string) error {
	for _, c := range text {
		if !strings.ContainsRune(p.characters, c) {
			return fmt.Errorf("%q cannot stand in %q", c, text)
		}
	}
	switch p.check {
	case "check":
		return Verify(text)
	case "yymmd0": // The day 00 means the end of the month.
		if month, ok := strings.CutSuffix(text, "00"); ok {
			return verifyTime(month, "0601", "a year and a month, as YYMM")
		}
		return verifyTime(text, "060102", "a date, as YYMMDD")
	case "yymmdd":
		return verifyTime(text, "060102", "a date, as YYMMDD")
	case "yyyymmdd":
		return verifyTime(text, "20060102", "a date, as YYYYMMDD")
	case "hhmm":
		return verifyTime(text, "1504", "a time, as HHMM")
	case "yesno":
		if text != "0" && text != "1" {
			return fmt.Errorf("%s is neither 0 nor 1", text)
		}
	}
	return nil
}

func verifyTime(text, layout, meaning string) error {
	if _, err := time.Parse(layout, text); err != nil {
		return fmt.Errorf("%s is not %s", text, meaning)
	}
	return nil
}
