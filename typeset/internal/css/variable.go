package css

import "strings"

// IsCustomProperty reports whether a name is that of a variable, such as --accent.
func IsCustomProperty(name string) bool { return strings.HasPrefix(name, "--") }

// Variables are the custom properties of an element, in a list that it shares with its ancestors. Nil has none.
type Variables struct {
	name, value string
	next        *Variables
}

// With returns the variables with one more, which hides any other of its name.
func (v *Variables) With(name, value string) *Variables { return &Variables{name, value, v} }

// Substitute replaces var() by its value, and light-dark() by the colour for paper. It calls mayGoOn for each
// variable that it passes over. A variable may refer to itself, so the steps and the length are bounded.
func (v *Variables) Substitute(value string, mayGoOn func() bool) string {
	const mostSteps, longest = 32, 1 << 12
	for range mostSteps {
		// The last call has no other within it.
		start := max(strings.LastIndex(value, "var("), strings.LastIndex(value, "light-dark("))
		if start < 0 || len(value) > longest {
			break
		}
		function, rest, _ := strings.Cut(value[start:], "(")
		arguments, rest := Cut(rest, ")")
		first, second := Cut(arguments, ",")
		result := strings.TrimSpace(first)
		if function == "var" {
			result = v.valueOf(result, strings.TrimSpace(second), mayGoOn)
		}
		value = value[:start] + result + rest
	}
	return value
}

func (v *Variables) valueOf(name, fallback string, mayGoOn func() bool) string {
	for ; v != nil && mayGoOn(); v = v.next {
		if v.name == name {
			return v.value
		}
	}
	return fallback
}
