package css

import "math"

// Environment is all that a value may refer to, apart from variables.
type Environment struct {
	Units
	// CurrentColor is the text of the colour that currentcolor stands for.
	CurrentColor string
	// Resolve, unless it is nil, gives the address that one in a url() means.
	Resolve func(address string) string
	// Clamps makes each calculation that comes to less than nothing come to nothing, and rounds plain numbers.
	// It is for a second try, after a property has refused the result.
	Clamps bool
}

// Compute returns a value with its lengths in points, its calculations done, its colours in sRGB and its addresses
// resolved. What it cannot make sense of stays as it is, for the property to refuse.
func (e *Environment) Compute(value []Token) []Token {
	computed := make([]Token, len(value))
	for i, t := range value {
		computed[i] = e.computeToken(t)
	}
	return computed
}

func (e *Environment) computeToken(t Token) Token {
	if address, isURL := t.Address(); isURL {
		if e.Resolve != nil {
			address = e.Resolve(address)
		}
		return Token{Kind: URL, Text: address}
	}
	if t.Kind == Dimension || t.IsCalculation() {
		return e.computeQuantity(t)
	}
	if t.Is("currentcolor") {
		return verbatim(e.CurrentColor)
	}
	if t.Kind != Function {
		return t
	}
	if color, ok := e.color(t); ok {
		return verbatim(color.String())
	}
	t.Text = Lower(t.Text)
	t.Children = e.Compute(t.Children)
	return t
}

func (e *Environment) computeQuantity(t Token) Token {
	q, ok := e.quantity(t)
	if !ok {
		return t
	}
	if e.Clamps && t.IsCalculation() {
		if q.amount <= 0 && q.em <= 0 && q.percent <= 0 {
			q = q.times(0)
		}
		if q.measure == aNumber {
			q.amount = math.Floor(q.amount + 0.5)
		}
	}
	return q.token()
}
