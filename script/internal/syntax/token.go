package syntax

// Token is the kind of a word or sign. The tree uses it to name operators.
type Token uint8

// The binary operators come first, then the other signs, then the keywords.
const (
	endOfFile Token = iota
	illegal
	name
	number
	quote // only the opening mark: the parser reads a string, since it may hold expressions

	PipeRight
	PipeLeft
	ComposeRight
	ComposeLeft
	Coalesce
	OrOr
	AndAnd
	Or
	Xor
	And
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Compare
	ShiftLeft
	ShiftRight
	Plus
	Minus
	Star
	Slash
	Percent
	Power
	Match
	NotMatch
	dots2
	dots3

	Not
	Tilde
	Increment
	Decrement
	Set
	update // an operator followed by =
	arrow
	question
	colon
	semicolon
	comma
	dot
	at
	leftParen
	rightParen
	leftBracket
	rightBracket
	leftBrace
	rightBrace

	keyBreak
	keyCase
	keyCatch
	keyClass
	keyConst
	keyContinue
	keyDefault
	keyDo
	keyElse
	keyEnum
	keyFallthrough
	keyFalse
	keyFinally
	keyFor
	keyFunction
	keyIf
	keyIn
	keyMixin
	keyModule
	keyNamespace
	keyNew
	keyNull
	keyOtherwise
	keyPrivate
	keyProtected
	keyPublic
	keyReturn
	keySwitch
	keyThrow
	keyTrue
	keyTry
	keyUsing
	keyVar
	keyWhen
	keyWhile
	keyYield
	tokenCount
)

var spellings = [tokenCount]string{
	PipeRight: "|>", PipeLeft: "<|", ComposeRight: "+>", ComposeLeft: "<+", Coalesce: "??", OrOr: "||", AndAnd: "&&",
	Or: "|", Xor: "^", And: "&", Equal: "==", NotEqual: "!=", Less: "<", LessEqual: "<=", Greater: ">",
	GreaterEqual: ">=", Compare: "<=>", ShiftLeft: "<<", ShiftRight: ">>", Plus: "+", Minus: "-", Star: "*",
	Slash: "/", Percent: "%", Power: "**", Match: "=~", NotMatch: "!~", dots2: "..", dots3: "...",
	Not: "!", Tilde: "~", Increment: "++", Decrement: "--", Set: "=", arrow: "=>", question: "?", colon: ":",
	semicolon: ";", comma: ",", dot: ".", at: "@", leftParen: "(", rightParen: ")", leftBracket: "[",
	rightBracket: "]", leftBrace: "{", rightBrace: "}",
	keyBreak: "break", keyCase: "case", keyCatch: "catch", keyClass: "class", keyConst: "const",
	keyContinue: "continue", keyDefault: "default", keyDo: "do", keyElse: "else", keyEnum: "enum",
	keyFallthrough: "fallthrough", keyFalse: "false", keyFinally: "finally", keyFor: "for", keyFunction: "function",
	keyIf: "if", keyIn: "in", keyMixin: "mixin", keyModule: "module", keyNamespace: "namespace", keyNew: "new",
	keyNull: "null", keyOtherwise: "otherwise", keyPrivate: "private", keyProtected: "protected",
	keyPublic: "public", keyReturn: "return", keySwitch: "switch", keyThrow: "throw", keyTrue: "true", keyTry: "try",
	keyUsing: "using", keyVar: "var", keyWhen: "when", keyWhile: "while", keyYield: "yield",
}

func (t Token) String() string { return spellings[t] }

func (t Token) isKeyword() bool { return t >= keyBreak }

// Keywords returns the reserved words in alphabetical order.
func Keywords() []string { return append([]string(nil), spellings[keyBreak:]...) }

// keywordsFrom gives the first keyword that begins with each small letter.
var keywordsFrom = [26]Token{
	'b' - 'a': keyBreak, 'c' - 'a': keyCase, 'd' - 'a': keyDefault, 'e' - 'a': keyElse, 'f' - 'a': keyFallthrough,
	'i' - 'a': keyIf, 'm' - 'a': keyMixin, 'n' - 'a': keyNamespace, 'o' - 'a': keyOtherwise, 'p' - 'a': keyPrivate,
	'r' - 'a': keyReturn, 's' - 'a': keySwitch, 't' - 'a': keyThrow, 'u' - 'a': keyUsing, 'v' - 'a': keyVar,
	'w' - 'a': keyWhen, 'y' - 'a': keyYield,
}

func classifyWord(word string) Token {
	if letter := word[0] - 'a'; letter < 26 {
		for t := keywordsFrom[letter]; t.isKeyword() && t < tokenCount && spellings[t][0] == word[0]; t++ {
			if spellings[t] == word {
				return t
			}
		}
	}
	switch word {
	case "undefined":
		return keyNull
	case "__END__":
		return endOfFile
	}
	return name
}

// How tightly the binary operators bind. Other tokens have no precedence.
const (
	pipePrecedence = iota + 1
	composePrecedence
	coalescePrecedence
	orOrPrecedence
	andAndPrecedence
	orPrecedence
	xorPrecedence
	andPrecedence
	equalityPrecedence
	orderPrecedence
	shiftPrecedence
	sumPrecedence
	productPrecedence
	powerPrecedence
	rangePrecedence
)

var precedences = [tokenCount]uint8{
	PipeRight: pipePrecedence, PipeLeft: pipePrecedence, ComposeRight: composePrecedence,
	ComposeLeft: composePrecedence, Coalesce: coalescePrecedence, OrOr: orOrPrecedence, AndAnd: andAndPrecedence,
	Or: orPrecedence, Xor: xorPrecedence, And: andPrecedence, Equal: equalityPrecedence, NotEqual: equalityPrecedence,
	Less: orderPrecedence, LessEqual: orderPrecedence, Greater: orderPrecedence, GreaterEqual: orderPrecedence,
	Compare: orderPrecedence, ShiftLeft: shiftPrecedence, ShiftRight: shiftPrecedence, Plus: sumPrecedence,
	Minus: sumPrecedence, Star: productPrecedence, Slash: productPrecedence, Percent: productPrecedence,
	Power: powerPrecedence, Match: rangePrecedence, NotMatch: rangePrecedence, dots2: rangePrecedence,
	dots3: rangePrecedence,
}

// canUpdate reports whether the operator has a form that assigns, such as +=.
func (t Token) canUpdate() bool {
	return t >= Coalesce && t <= And || t >= ShiftLeft && t <= Power
}

// canOverload reports whether a class may have a method named by the operator.
func (t Token) canOverload() bool { return t >= Or && t <= Power || t == PipeRight }
