// Package entities knows the named characters of HTML, MathML and ISO 8879, so that no DTD need be fetched for them.
package entities

import (
	_ "embed"
	"iter"
	"maps"
	"strconv"
	"strings"
	"sync"
)

//go:generate go run generate.go

// list has a line for each entity: its name, a space, and its text as a Go string literal.
//
//go:embed entities.txt
var list string

var literals = sync.OnceValue(func() map[string]string {
	literals := make(map[string]string, strings.Count(list, "\n"))
	for line := range strings.Lines(list) {
		name, literal, _ := strings.Cut(strings.TrimSpace(line), " ")
		literals[name] = literal
	}
	return literals
})

// Lookup returns the text of a standard entity.
func Lookup(name string) (text string, ok bool) {
	text, err := strconv.Unquote(literals()[name])
	return text, err == nil
}

// Names yields every standard entity's name.
func Names() iter.Seq[string] { return maps.Keys(literals()) }
