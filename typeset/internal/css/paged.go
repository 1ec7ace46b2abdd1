package css

import (
	"math"
	"slices"
)

// Target is the place in a document that a piece of content refers to.
type Target struct {
	// Address is a URL, unless Attribute names the attribute that holds it.
	Address, Attribute string
}

// readPagedPiece reads the functions that CSS Generated Content 3 and GCPM 3 add to the property content.
func readPagedPiece(t Token) (piece Piece, ok bool) {
	var arguments []Token
	if inside := Trim(t.Children); len(inside) > 0 {
		for _, argument := range SplitAtCommas(inside) {
			if len(argument) != 1 {
				return piece, false
			}
			arguments = append(arguments, argument[0])
		}
	}
	// take removes the next argument if it is of some kind.
	take := func(kind Kind) (string, bool) {
		next := first(arguments)
		if next.Kind != kind {
			return "", false
		}
		arguments = arguments[1:]
		return next.Text, true
	}
	// choose removes the next argument if it is one of some words. The first is the default.
	choose := func(words ...string) string {
		word := first(arguments).Word()
		if !slices.Contains(words, word) {
			return words[0]
		}
		arguments = arguments[1:]
		return word
	}
	if t.Calls("target-counter") || t.Calls("target-counters") || t.Calls("target-text") {
		if piece.Target, ok = readTarget(first(arguments)); !ok {
			return piece, false
		}
		arguments = arguments[1:]
	}
	ok = true
	switch {
	case t.Calls("string"), t.Calls("element"):
		piece.Kind = StringPiece
		if t.Calls("element") {
			piece.Kind = RunningPiece
		}
		piece.Name, ok = take(Ident)
		piece.Choice = choose("first", "start", "last", "first-except")
	case t.Calls("content"), t.Calls("target-text"):
		piece.Kind = ElementTextPiece
		piece.Choice = choose("text", "content", "before", "after", "first-letter", "marker")
	case t.Calls("target-counter"):
		piece.Kind = CounterPiece
		piece.Name, ok = take(Ident)
		piece.Style, _ = take(Ident)
	case t.Calls("target-counters"):
		piece.Kind = CountersPiece
		piece.Name, _ = take(Ident)
		piece.Text, ok = take(String)
		piece.Style, _ = take(Ident)
	case t.Calls("leader"):
		piece.Kind = LeaderPiece
		if piece.Text, ok = take(String); !ok {
			piece.Text = leaderText(choose("dotted", "solid", "space"))
		}
		ok = true
	default:
		return piece, false
	}
	return piece, ok && len(arguments) == 0
}

func leaderText(word string) string {
	switch word {
	case "dotted":
		return "."
	case "solid":
		return "_"
	default:
		return ""
	}
}

// readTarget reads a string, a url() or an attr(), which may name a type.
func readTarget(t Token) (*Target, bool) {
	if name := first(Trim(t.Children)); t.Calls("attr") && name.Kind == Ident {
		return &Target{Attribute: name.Text}, true
	}
	address, ok := addressIn(t)
	return &Target{Address: address}, ok
}

// StringSetting is one entry of the property string-set.
type StringSetting struct {
	Name   string
	Pieces []Piece
}

// ParseStringSet reads that property.
func ParseStringSet(text string) (settings []StringSetting, ok bool) {
	all := Solid(Tokens(text))
	if len(all) == 1 && all[0].Is("none") {
		return nil, true
	}
	for _, tokens := range SplitAtCommas(all) {
		if len(tokens) < 2 || tokens[0].Kind != Ident {
			return nil, false
		}
		setting := StringSetting{Name: tokens[0].Text}
		setting.Pieces, ok = readPieces(tokens[1:])
		// A string that quoted itself twice would double each time that it is set.
		quotesString := func(piece Piece) bool { return piece.Kind == StringPiece }
		if !ok || slices.ContainsFunc(setting.Pieces, quotesString) {
			return nil, false
		}
		settings = append(settings, setting)
	}
	return settings, len(settings) > 0
}

// ParseName reads a value that is one name, such as that of the property page. It gives "" for auto.
func ParseName(text string) (name string, ok bool) {
	tokens := Solid(Tokens(text))
	if len(tokens) != 1 || tokens[0].Kind != Ident {
		return "", false
	}
	if tokens[0].Is("auto") {
		return "", true
	}
	return tokens[0].Text, true
}

// ParseRunning reads the name in a position of running().
func ParseRunning(text string) (name string, ok bool) {
	tokens := Solid(Tokens(text))
	if len(tokens) != 1 || !tokens[0].Calls("running") {
		return "", false
	}
	return ParseName(Write(tokens[0].Children...))
}

// ParseLevel reads the property bookmark-level. It gives 0 for none.
func ParseLevel(text string) (level int, ok bool) {
	tokens := Solid(Tokens(text))
	t := first(tokens)
	if len(tokens) == 1 && t.Kind == Number && t.IsInteger && t.Number >= 1 {
		return int(min(t.Number, math.MaxInt32)), true
	}
	return 0, len(tokens) == 1 && t.Is("none")
}
