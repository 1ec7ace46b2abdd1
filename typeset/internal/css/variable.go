package css

import (
	"slices"
	"strings"
)

// IsCustomProperty reports whether a name is that of a variable, such as --accent.
func IsCustomProperty(name string) bool { return strings.HasPrefix(name, "--") }

// The limits of variables. A value that passes one is invalid, as if it referred to itself.
const (
	// longestValue is in bytes. Variables that each use the last twice would otherwise grow exponentially.
	longestValue = 1 << 20
	longestChain = 256
)

// Variables are the custom properties of an element. It shares most with its ancestors. Nil has none.
type Variables struct {
	own    map[string]variable
	parent *Variables
}

// variable has no var() left in its text. The zero variable is one that is not set.
type variable struct {
	text  string
	isSet bool
}

func (v *Variables) find(name string) variable {
	for ; v != nil; v = v.parent {
		if found, ok := v.own[name]; ok {
			return found
		}
	}
	return variable{}
}

// Registration is what @property says of a variable.
type Registration struct {
	Initial              string
	HasInitial, Inherits bool
}

// Substitution resolves variables.
type Substitution struct {
	// Registered may be nil.
	Registered map[string]Registration
	// Spend is told of the bytes that are made, and stops the work by returning false.
	Spend func(bytes int) bool
}

// resolver works out the variables of one element, each once.
type resolver struct {
	Substitution
	inherited *Variables
	declared  map[string]string
	resolved  map[string]variable
	// chain has the variables that are being resolved, and cyclic those that were found to depend on themselves.
	chain  []string
	cyclic map[string]bool
}

// Declare returns the variables of an element, given its parent's and the values that won the cascade.
func (s Substitution) Declare(inherited *Variables, declared map[string]string) *Variables {
	r := resolver{Substitution: s, inherited: inherited, declared: declared, resolved: map[string]variable{}}
	own := map[string]variable{}
	note := func(name string) {
		// Frameworks declare the same values on every element.
		if value := r.valueOf(name); value != s.inheritedValue(inherited, name) {
			// A style may outlive its document, and must not hold on to it.
			value.text = strings.Clone(value.text)
			own[strings.Clone(name)] = value
		}
	}
	// The order decides where a chain that is too long is cut, so it must not be a map's.
	names := make([]string, 0, len(declared))
	for name := range declared {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		note(name)
	}
	for name, registration := range s.Registered {
		if !registration.Inherits {
			note(name)
		}
	}
	if len(own) == 0 {
		return inherited
	}
	return &Variables{own: own, parent: inherited}
}

func (s Substitution) initialValue(name string) variable {
	registration := s.Registered[name]
	return variable{registration.Initial, registration.HasInitial}
}

func (s Substitution) inheritedValue(from *Variables, name string) variable {
	if value := from.find(name); value.isSet {
		return value
	}
	return s.initialValue(name)
}

func (r *resolver) valueOf(name string) variable {
	if value, ok := r.resolved[name]; ok {
		return value
	}
	if at := slices.Index(r.chain, name); at >= 0 || len(r.chain) == longestChain {
		if r.cyclic == nil {
			r.cyclic = map[string]bool{}
		}
		for _, member := range r.chain[max(at, 0):] {
			r.cyclic[member] = true
		}
		return variable{}
	}
	r.chain = append(r.chain, name)
	value := r.compute(name)
	r.chain = r.chain[:len(r.chain)-1]
	if r.cyclic[name] {
		value = r.initialValue(name)
	}
	r.resolved[name] = value
	return value
}

func (r *resolver) compute(name string) variable {
	text, isDeclared := r.declared[name]
	if !isDeclared {
		text = "unset"
	}
	text, ok := r.replace(text, r.valueOf)
	if !ok {
		return r.initialValue(name)
	}
	switch Lower(text) {
	case "initial":
		return r.initialValue(name)
	case "unset", "revert", "revert-layer":
		if registration, isRegistered := r.Registered[name]; isRegistered && !registration.Inherits {
			return r.initialValue(name)
		}
		return r.inheritedValue(r.inherited, name)
	case "inherit":
		return r.inheritedValue(r.inherited, name)
	default:
		return variable{text, true}
	}
}

// Apply replaces each var() in a value. It reports false if one is not set and has no fallback.
func (s Substitution) Apply(v *Variables, value string) (string, bool) {
	return s.replace(value, func(name string) variable { return s.inheritedValue(v, name) })
}

// HasReference reports whether a declaration's value may have a var() or an env() in it.
func HasReference(value string) bool {
	for at := strings.IndexByte(value, '('); at >= 0; at = strings.IndexByte(value, '(') {
		if name := value[max(at-len("var"), 0):at]; isSameWord(name, "var") || isSameWord(name, "env") {
			return true
		}
		value = value[at+1:]
	}
	return false
}

// isReference reports whether the arguments of a var() are a name, and perhaps a fallback.
func isReference(arguments []Token) bool {
	arguments = Trim(arguments)
	if name := first(arguments); name.Kind != Ident || !IsCustomProperty(name.Text) || name.Text == "--" {
		return false
	}
	rest := Trim(arguments[1:])
	return len(rest) == 0 || rest[0].IsDelim(",") && !slices.ContainsFunc(rest, endsValue)
}

func (s Substitution) replace(value string, lookUp func(name string) variable) (string, bool) {
	if !HasReference(value) {
		return value, true
	}
	length := len(value)
	isValid := true
	var replaced func(tokens []Token) []Token
	replaced = func(tokens []Token) (result []Token) {
		for _, t := range tokens {
			if !t.Calls("var") && !t.Calls("env") {
				t.Children = replaced(t.Children)
				result = append(result, t)
				continue
			}
			// Paper has no environment, so env() always falls back.
			if found := lookUp(first(Trim(t.Children)).Text); found.isSet && t.Calls("var") {
				length += len(found.text)
				result = append(result, verbatim(found.text))
			} else if comma := slices.IndexFunc(t.Children, func(t Token) bool { return t.IsDelim(",") }); comma >= 0 {
				result = append(result, replaced(t.Children[comma+1:])...)
			} else {
				isValid = false
			}
		}
		return result
	}
	tokens := replaced(Tokens(value))
	if !isValid || length > longestValue || !s.Spend(length) {
		return "", false
	}
	return strings.Trim(Write(tokens...), Spaces), true
}

// verbatim returns a token that is written as some text.
func verbatim(text string) Token { return Token{Kind: Delim, Text: text} }
