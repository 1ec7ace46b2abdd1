package svg

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// scanner reads numbers as SVG packs them, where "1-2.5.5" is three.
type scanner struct {
	text   string
	at     int
	failed bool
}

const (
	spaces     = css.Spaces
	separators = spaces + ","
)

// farthest is far beyond any real coordinate, and keeps sums finite.
const farthest = 1e12

func (s *scanner) takeAny(set string) bool {
	for i := 0; i < len(set) && s.at < len(s.text); i++ {
		if set[i] == s.text[s.at] {
			s.at++
			return true
		}
	}
	return false
}

// more passes over separators, and reports whether anything follows.
func (s *scanner) more() bool {
	for s.takeAny(separators) {
	}
	return s.at < len(s.text) && !s.failed
}

func (s *scanner) number() float64 { return s.numberUpTo(farthest) }

// numberUpTo fails at a number that is further from zero than a limit.
func (s *scanner) numberUpTo(limit float64) float64 {
	s.more()
	start := s.at
	s.at += css.NumberLength(s.text[start:])
	n, err := strconv.ParseFloat(s.text[start:s.at], 64)
	if err != nil || math.Abs(n) > limit {
		s.at, s.failed = start, true
		return 0
	}
	return n
}

func (s *scanner) flag() bool {
	s.more()
	isSet := s.takeAny("1")
	s.failed = s.failed || !isSet && !s.takeAny("0")
	return isSet
}

func (s *scanner) point(origin display.Point) display.Point {
	return display.Point{X: origin.X + display.Pt(s.number()), Y: origin.Y + display.Pt(s.number())}
}

func (s *scanner) err() error {
	if !s.failed {
		return nil
	}
	if s.at == len(s.text) {
		return errors.New("it ends too soon")
	}
	return fmt.Errorf("it cannot be read from %.20q on", s.text[s.at:])
}

// numbers returns those that can be read.
func numbers(text string) (all []float64, err error) {
	s := scanner{text: text}
	for s.more() {
		n := s.number()
		if !s.failed {
			all = append(all, n)
		}
	}
	return all, s.err()
}

// ParseTransform reads a list such as "translate(10 20) rotate(45)".
func ParseTransform(text string) (display.Matrix, error) {
	s, whole := scanner{text: text}, display.Identity()
	for s.more() && text != "none" {
		name, rest, _ := strings.Cut(text[s.at:], "(")
		arguments, rest, closed := strings.Cut(rest, ")")
		values, err := numbers(arguments)
		if err != nil {
			values, err = withUnits(arguments, err)
		}
		step, ok := transformOf(strings.TrimSpace(name), values)
		s.failed = !closed || err != nil || !ok
		if s.failed {
			return display.Identity(), s.err()
		}
		whole = step.Then(whole)
		s.at = len(text) - len(rest)
	}
	return whole, nil
}

// withUnits reads arguments as CSS writes them, or else returns the error that it is given.
func withUnits(arguments string, otherwise error) (values []float64, err error) {
	for _, argument := range css.Split(arguments, separators) {
		value, ok := parseDegrees(argument)
		if l, isLength := parseLength(argument, mediumFont); isLength && !l.isShare {
			value = float64(l.value)
			ok = true
		}
		if !ok {
			return nil, otherwise
		}
		values = append(values, value)
	}
	return values, nil
}

func transformOf(name string, v []float64) (display.Matrix, bool) {
	var n [6]float64
	copy(n[:], v)
	slope := math.Tan(n[0] * math.Pi / 180)
	switch name {
	case "matrix":
		return n, len(v) == 6
	case "translate":
		return display.Translate(display.Pt(n[0]), display.Pt(n[1])), len(v) == 1 || len(v) == 2
	case "translateX":
		return display.Translate(display.Pt(n[0]), 0), len(v) == 1
	case "translateY":
		return display.Translate(0, display.Pt(n[0])), len(v) == 1
	case "scaleX":
		return display.Scale(n[0], 1), len(v) == 1
	case "scaleY":
		return display.Scale(1, n[0]), len(v) == 1
	case "scale":
		if len(v) == 1 {
			return display.Scale(n[0], n[0]), true
		}
		return display.Scale(n[0], n[1]), len(v) == 2
	case "rotate":
		x, y := display.Pt(n[1]), display.Pt(n[2])
		turn := display.Translate(-x, -y).Then(display.Rotate(n[0])).Then(display.Translate(x, y))
		return turn, len(v) == 1 || len(v) == 3
	case "skewX":
		return display.Matrix{1, 0, slope, 1, 0, 0}, len(v) == 1
	case "skewY":
		return display.Matrix{1, slope, 0, 1, 0, 0}, len(v) == 1
	}
	return n, false
}
