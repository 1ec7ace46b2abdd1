package css

import (
	"fmt"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// mathFunctions are those of CSS Values Level 4.
var mathFunctions = []string{
	"calc", "-webkit-calc", "min", "max", "clamp", "round", "mod", "rem", "abs", "sign", "hypot",
	"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "pow", "sqrt", "exp", "log",
}

// IsCalculation reports whether the token is calc() or one of its like.
func (t Token) IsCalculation() bool {
	return t.Kind == Function && slices.Contains(mathFunctions, Lower(t.Text))
}

// parseCalculation reads a length that needs no more than ems and percentages to be resolved.
func parseCalculation(text string) (content.Length, error) {
	units := Units{KeepsEms: true}
	if tokens := Trim(Tokens(text)); len(tokens) == 1 {
		if q, ok := units.quantity(tokens[0]); ok && q.measure == aLength {
			if size := math.Abs(q.amount) + math.Abs(q.em) + math.Abs(q.percent); size <= 3*LargestLength {
				return content.Length{Pt: display.Pt(q.amount), Em: float32(q.em), Percent: float32(q.percent)}, nil
			}
		}
	}
	return content.Length{}, fmt.Errorf("%.60q is not a length, such as 12pt or calc(50%% - 2em)", text)
}

// quantity reads a number, a percentage, a dimension or a calculation.
func (u *Units) quantity(t Token) (quantity, bool) {
	switch {
	case t.Kind == Number:
		return quantity{amount: t.Number}, true
	case t.Kind == Percentage:
		return quantity{measure: aLength, percent: t.Number, hasPercent: true}, true
	case t.Kind == Dimension:
		return u.dimension(t.Number, t.Text)
	case t.IsCalculation():
		return u.call(Lower(t.Text), SplitAtCommas(t.Children))
	default:
		return quantity{}, false
	}
}

func (q quantity) times(factor float64) quantity {
	// A part that is not there stays so, even if the factor is infinite.
	for _, part := range [...]*float64{&q.amount, &q.em, &q.percent} {
		if *part != 0 {
			*part *= factor
		}
	}
	return q
}

func (q quantity) plus(other quantity) quantity {
	q.amount += other.amount
	q.em += other.em
	q.percent += other.percent
	q.hasPercent = q.hasPercent || other.hasPercent
	return q
}

// sum reads terms between plus and minus signs, which need spaces round them.
func (u *Units) sum(tokens []Token) (total quantity, ok bool) {
	sign := 1.0
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) {
			isSign := tokens[i].IsDelim("+") || tokens[i].IsDelim("-")
			if !isSign || i == 0 || tokens[i-1].Kind != Space || first(tokens[i+1:]).Kind != Space {
				continue
			}
		}
		term, ok := u.product(Solid(tokens[start:i]))
		if !ok || start > 0 && term.measure != total.measure {
			return total, false
		}
		total = term.times(sign).plus(total)
		sign = 1
		if first(tokens[i:]).IsDelim("-") {
			sign = -1
		}
		start = i + 1
	}
	return total, true
}

func (u *Units) product(tokens []Token) (quantity, bool) {
	result, ok := u.factor(first(tokens))
	for i := 1; i < len(tokens) && ok; i += 2 {
		var next quantity
		next, ok = u.factor(first(tokens[i+1:]))
		switch {
		case tokens[i].IsDelim("*") && next.measure == aNumber:
			result = result.times(next.amount)
		case tokens[i].IsDelim("*") && result.measure == aNumber:
			result = next.times(result.amount)
		case tokens[i].IsDelim("/") && next.measure == aNumber:
			result = result.times(1 / next.amount)
		case tokens[i].IsDelim("/") && next.measure == result.measure && ok:
			var sizes []float64
			if sizes, _, ok = u.commensurate([]quantity{result, next}); ok {
				result = quantity{amount: sizes[0] / sizes[1]}
			}
		default:
			ok = false
		}
	}
	return result, ok
}

func (u *Units) factor(t Token) (quantity, bool) {
	switch {
	case t.Kind == Parentheses:
		return u.sum(Trim(t.Children))
	case t.Is("pi"):
		return quantity{amount: math.Pi}, true
	case t.Is("e"):
		return quantity{amount: math.E}, true
	case t.Is("infinity"):
		return quantity{amount: math.Inf(1)}, true
	case t.Is("-infinity"):
		return quantity{amount: math.Inf(-1)}, true
	case t.Is("nan"):
		return quantity{amount: math.NaN()}, true
	default:
		return u.quantity(t)
	}
}

// commensurate returns quantities as multiples of one unit, if they can be compared.
func (u *Units) commensurate(all []quantity) (sizes []float64, unit quantity, ok bool) {
	var hasAmount, hasEm, hasPercent bool
	for _, q := range all {
		if q.measure != all[0].measure {
			return nil, unit, false
		}
		hasAmount = hasAmount || q.amount != 0
		hasEm = hasEm || q.em != 0
		hasPercent = hasPercent || q.percent != 0
	}
	unit.measure = all[0].measure
	em, percent := u.Em, u.Whole/100
	switch {
	case hasPercent && !hasAmount && !hasEm:
		unit.percent = 1
		unit.hasPercent = true
		percent = 1
	case hasEm && !hasAmount && !hasPercent:
		unit.em = 1
		em = 1
	default:
		unit.amount = 1
	}
	for _, q := range all {
		sizes = append(sizes, q.amount+q.em*em+q.percent*percent)
	}
	return sizes, unit, (!hasEm || em != 0) && (!hasPercent || percent != 0)
}

func (u *Units) call(name string, arguments [][]Token) (quantity, bool) {
	rounding := "nearest"
	if word := first(arguments[0]).Word(); name == "round" && len(arguments) > 1 && roundingNamed(word) != nil {
		rounding = word
		arguments = arguments[1:]
	}
	all := make([]quantity, len(arguments))
	for i, argument := range arguments {
		var ok bool
		if all[i], ok = u.sum(argument); !ok {
			return quantity{}, false
		}
	}
	if name == "calc" || name == "-webkit-calc" {
		return all[0], len(all) == 1
	}
	sizes, unit, ok := u.commensurate(all)
	if !ok {
		return quantity{}, false
	}
	if size, ok := sizeFunction(name, sizes, roundingNamed(rounding)); ok {
		// One of the arguments itself keeps its percentage for layout to resolve.
		if i := slices.Index(sizes, size); i >= 0 {
			return all[i], true
		}
		return unit.times(size), true
	}
	return numberFunction(name, sizes, unit.measure)
}

func roundingNamed(word string) func(float64) float64 {
	switch word {
	case "nearest":
		return func(n float64) float64 { return math.Floor(n + 0.5) }
	case "up":
		return math.Ceil
	case "down":
		return math.Floor
	case "to-zero":
		return math.Trunc
	default:
		return nil
	}
}

// sizeFunction works out one whose result has the type of its arguments.
func sizeFunction(name string, n []float64, round func(float64) float64) (float64, bool) {
	switch {
	case name == "min":
		return slices.Min(n), true
	case name == "max":
		return slices.Max(n), true
	case name == "clamp" && len(n) == 3:
		return max(n[0], min(n[1], n[2])), true
	case name == "abs" && len(n) == 1:
		return math.Abs(n[0]), true
	case name == "round" && len(n) == 1:
		return round(n[0]), true
	case name == "round" && len(n) == 2:
		return round(n[0]/math.Abs(n[1])) * math.Abs(n[1]), true
	case name == "mod" && len(n) == 2:
		return n[0] - n[1]*math.Floor(n[0]/n[1]), true
	case name == "rem" && len(n) == 2:
		return math.Mod(n[0], n[1]), true
	case name == "hypot":
		length := 0.0
		for _, side := range n {
			length = math.Hypot(length, side)
		}
		return length, true
	default:
		return 0, false
	}
}

// numberFunction works out one whose result is a number or an angle.
func numberFunction(name string, n []float64, of measure) (quantity, bool) {
	const degree = math.Pi / 180
	angle := func(radians float64) quantity { return quantity{measure: anAngle, amount: radians / degree} }
	x := n[0]
	if of == anAngle && slices.Contains([]string{"sin", "cos", "tan"}, name) {
		x *= degree
		of = aNumber
	}
	isPlain := of == aNumber && len(n) == 1
	switch name {
	case "sign":
		return quantity{amount: min(max(math.Copysign(math.Ceil(math.Abs(x)), x), -1), 1)}, len(n) == 1
	case "atan2":
		return angle(math.Atan2(x, n[len(n)-1])), len(n) == 2
	case "pow":
		return quantity{amount: math.Pow(x, n[len(n)-1])}, of == aNumber && len(n) == 2
	case "log":
		if len(n) == 2 {
			return quantity{amount: math.Log(x) / math.Log(n[1])}, of == aNumber
		}
		return quantity{amount: math.Log(x)}, isPlain
	case "sin":
		return quantity{amount: math.Sin(x)}, isPlain
	case "cos":
		return quantity{amount: math.Cos(x)}, isPlain
	case "tan":
		return quantity{amount: math.Tan(x)}, isPlain
	case "asin":
		return angle(math.Asin(x)), isPlain
	case "acos":
		return angle(math.Acos(x)), isPlain
	case "atan":
		return angle(math.Atan(x)), isPlain
	case "sqrt":
		return quantity{amount: math.Sqrt(x)}, isPlain
	case "exp":
		return quantity{amount: math.Exp(x)}, isPlain
	default:
		return quantity{}, false
	}
}
