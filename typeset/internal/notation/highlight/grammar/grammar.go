// Package grammar is the form in which pack stores chroma's grammars and themes, and highlight reads them.
// It knows nothing of chroma or of how code is matched.
package grammar

import (
	"iter"
	"strings"
)

// The members of the archive, each of which is JSON.
const (
	IndexFile      = "index"
	LanguageFolder = "languages/"
	ThemeFolder    = "themes/"
)

// Kind is an index into Index.Kinds.
type Kind uint8

const (
	Text Kind = iota
	// Other is what a template language leaves to its Host.
	Other
)

// Index lists what the archive has.
type Index struct {
	// Kinds are names such as "string.escape", which refines "string".
	Kinds []string
	// Languages leads from each name, alias and file extension, in lower case, to a member of LanguageFolder.
	Languages map[string]string
	Themes    []string
}

// Language is a stack machine that starts in state 0. The first of a state's rules that matches is taken.
type Language struct {
	// States has indexes into Rules.
	States [][]int
	Rules  []Rule
	Host   string `json:",omitzero"`
	// Words gives a kind of their own to some tokens of WordKind.
	Words    map[string]Kind `json:",omitzero"`
	WordKind Kind            `json:",omitzero"`
}

// Rule colours what its pattern matches, and changes the state.
type Rule struct {
	Pattern string
	// First has a bit for each ASCII character that a match can start at.
	First  [2]uint64
	Action Action `json:",omitzero"`
	// Moves has states to push, Pop and Again.
	Moves []int `json:",omitzero"`
}

const (
	Pop = -1
	// Again pushes the state that the rule matched in.
	Again = -2
)

// Action gives text its kinds, by the first of its fields that is set.
type Action struct {
	// Groups has an action for each group of the pattern.
	Groups []Action `json:",omitzero"`
	// NamedBy is the group that holds the name of the text's language.
	NamedBy  int    `json:",omitzero"`
	Language string `json:",omitzero"`
	// State is where the rule's own language starts afresh on the text.
	State *int `json:",omitzero"`
	Kind  Kind `json:",omitzero"`
}

// Theme has text properties by the name of a kind or of a Part. A kind that it lacks looks like the one that it refines.
type Theme map[string]map[string]string

// The parts of a listing that a theme colours, besides the code.
const (
	Listing     = "listing"
	LineNumbers = "lineNumbers"
	MarkedLines = "markedLines"
)

// Lineage yields the name of a kind, and then those of ever broader ones.
func Lineage(kind string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := kind; name != "" && yield(name); {
			name = name[:max(strings.LastIndexByte(name, '.'), 0)]
		}
	}
}

// Of returns the properties of a kind or a part.
func (t Theme) Of(kind string) map[string]string {
	for name := range Lineage(kind) {
		if look, ok := t[name]; ok {
			return look
		}
	}
	return nil
}
