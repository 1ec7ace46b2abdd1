package css

import (
	"math"
	"slices"
)

// PieceKind says what a piece of generated content is.
type PieceKind uint8

// The kinds of piece.
const (
	TextPiece PieceKind = iota
	ImagePiece
	AttributePiece
	// CounterPiece is the innermost counter of a name, and CountersPiece all of them.
	CounterPiece
	CountersPiece
	OpenQuote
	CloseQuote
	// NoOpenQuote and NoCloseQuote change the depth of quotation without a mark.
	NoOpenQuote
	NoCloseQuote
	// StringPiece is a named string, and RunningPiece a running element.
	StringPiece
	RunningPiece
	// ElementTextPiece is the text of the element itself, or of a target.
	ElementTextPiece
	LeaderPiece
)

// Piece is a part of the value of the property content.
type Piece struct {
	Kind PieceKind
	// Name is that of an attribute or a counter, or the address of an image.
	Name string
	// Text is a string, what stands between counters, or what stands in for an attribute that is missing.
	Text string
	// Style is that of a counter.
	Style string
	// Choice is the word that says which string of a page is meant, or which text of an element.
	Choice string
	// Target is nil unless the counter or the text is that of another element.
	Target *Target
}

// ParseContent reads the property content. There are no pieces for normal and none.
func ParseContent(text string) (pieces []Piece, ok bool) {
	tokens := Solid(Tokens(text))
	if len(tokens) == 1 && (tokens[0].Is("normal") || tokens[0].Is("none")) {
		return nil, true
	}
	return readPieces(tokens)
}

func readPieces(tokens []Token) (pieces []Piece, ok bool) {
	for _, t := range tokens {
		if t.IsDelim("/") { // What follows is for speech.
			break
		}
		piece, ok := readPiece(t)
		if !ok {
			return nil, false
		}
		pieces = append(pieces, piece)
	}
	return pieces, len(pieces) > 0
}

func readPiece(t Token) (Piece, bool) {
	if address, ok := t.Address(); ok {
		return Piece{Kind: ImagePiece, Name: address}, true
	}
	if i := slices.Index([]string{"open-quote", "close-quote", "no-open-quote", "no-close-quote"}, t.Word()); i >= 0 {
		return Piece{Kind: OpenQuote + PieceKind(i)}, true
	}
	if t.Kind == String {
		return Piece{Text: t.Text}, true
	}
	arguments := SplitAtCommas(t.Children)
	// take removes the next argument if it is one token of some kind.
	take := func(kind Kind) (string, bool) {
		if len(arguments) == 0 || len(arguments[0]) != 1 || arguments[0][0].Kind != kind {
			return "", false
		}
		text := arguments[0][0].Text
		arguments = arguments[1:]
		return text, true
	}
	var piece Piece
	var ok, hasText bool
	piece.Name, ok = take(Ident)
	piece.Text, hasText = take(String)
	switch {
	case t.Calls("attr"):
		piece.Kind = AttributePiece
		return piece, ok && len(arguments) == 0
	case t.Calls("counter") && !hasText:
		piece.Kind = CounterPiece
	case t.Calls("counters") && hasText:
		piece.Kind = CountersPiece
	default:
		return readPagedPiece(t)
	}
	piece.Style, _ = take(Ident)
	return piece, ok && len(arguments) == 0 && isCounterName(piece.Name)
}

func isCounterName(name string) bool {
	return !slices.Contains([]string{"none", "inherit", "initial", "unset", "revert", "default"}, Lower(name))
}

// ParseQuotes reads the property quotes: an opening and a closing mark for each depth. It gives nil for auto.
func ParseQuotes(text string) (marks []string, ok bool) {
	tokens := Solid(Tokens(text))
	if len(tokens) == 1 {
		if tokens[0].Is("none") {
			return []string{"", ""}, true
		}
		return nil, tokens[0].Is("auto")
	}
	for _, t := range tokens {
		if t.Kind != String {
			return nil, false
		}
		marks = append(marks, t.Text)
	}
	return marks, len(marks) > 0 && len(marks)%2 == 0
}

// CounterChange is one entry of counter-reset, counter-increment or counter-set.
type CounterChange struct {
	Name                 string
	Value                int
	HasValue, IsReversed bool
}

// ParseCounters reads one of those properties.
func ParseCounters(text string) (changes []CounterChange, ok bool) {
	tokens := Solid(Tokens(text))
	if len(tokens) == 1 && tokens[0].Is("none") {
		return nil, true
	}
	for _, t := range tokens {
		name := t
		if inside := Trim(t.Children); t.Calls("reversed") && len(inside) == 1 {
			name = inside[0]
		}
		last := len(changes) - 1
		switch {
		case name.Kind == Ident && isCounterName(name.Text):
			changes = append(changes, CounterChange{Name: name.Text, IsReversed: t.Kind == Function})
		case t.Kind == Number && t.IsInteger && last >= 0 && !changes[last].HasValue:
			changes[last].Value = int(min(max(t.Number, math.MinInt32), math.MaxInt32))
			changes[last].HasValue = true
		default:
			return nil, false
		}
	}
	return changes, len(changes) > 0
}

// ParseMarker reads the property list-style-type, as a text or as the list's counter in some style.
func ParseMarker(text string) (Piece, bool) {
	tokens := Solid(Tokens(text))
	if t := first(tokens); t.Kind == Ident {
		return Piece{Kind: CounterPiece, Name: "list-item", Style: t.Text}, len(tokens) == 1
	}
	return Piece{Text: first(tokens).Text}, len(tokens) == 1 && tokens[0].Kind == String
}

// ParseImage reads the property list-style-image. The address is empty for none.
func ParseImage(text string) (address string, ok bool) {
	tokens := Solid(Tokens(text))
	address, ok = first(tokens).Address()
	return address, len(tokens) == 1 && (ok || tokens[0].Is("none"))
}
