package highlight

import (
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight/grammar"
)

// ErrTooSlow is for code on which a grammar's patterns backtrack out of all proportion.
var ErrTooSlow = errors.New("its grammar takes too long on this text")

const (
	// timePerByte is some fifty times what highlighting takes.
	timePerByte = 20 * time.Microsecond
	// deepestEmbedding and mostIdleMoves end the loops that some grammars have.
	deepestEmbedding = 12
	mostIdleMoves    = 64
)

// Classify returns the kind of each byte of code. It calls poll now and then, and stops with its error.
func (l *Language) Classify(code string, poll func() error) ([]grammar.Kind, error) {
	// chroma's PHP is only what stands between the tags.
	if l.name == "php" && strings.Contains(code, "<?php") {
		l = l.catalogue.find("phtml")
	}
	// Many grammars know a line only by its end.
	text := []rune(code + "\n")
	x := lexer{poll: poll, deadline: time.Now().Add(2*longestMatch + time.Duration(len(code))*timePerByte)}
	kinds := make([]grammar.Kind, len(text))
	x.run(l, 0, stretch{text: text, kinds: kinds})
	if x.err != nil {
		return nil, x.err
	}
	// In ASCII each character is one byte.
	if len(text) == len(code)+1 {
		return kinds[:len(code)], nil
	}
	byByte := make([]grammar.Kind, len(code))
	for at, i := 0, 0; at < len(code); i++ {
		_, size := utf8.DecodeRuneInString(code[at:])
		for end := at + size; at < end; at++ {
			byByte[at] = kinds[i]
		}
	}
	return byByte, nil
}

// stretch is some text, with the place for the kind of each character.
type stretch struct {
	text  []rune
	kinds []grammar.Kind
}

func (s stretch) part(at span) stretch {
	return stretch{s.text[at.start:at.end], s.kinds[at.start:at.end]}
}

type span struct{ start, end int }

// lexer runs grammars as chroma does, but tries only the rules that can start at a character, and makes no tokens.
type lexer struct {
	poll     func() error
	deadline time.Time
	err      error

	steps, depth int
}

// run classifies a stretch, starting in some state of a language.
func (x *lexer) run(l *Language, start int, s stretch) {
	if x.depth == deepestEmbedding {
		return
	}
	x.depth++
	var room [8]int
	stack := append(room[:0], start)
	var groups []span
	at := 0
	idle := 0 // how many moves in a row have consumed nothing
	for at < len(s.text) && len(stack) > 0 && x.mayGoOn() {
		state := stack[len(stack)-1]
		var rule *grammar.Rule
		idle++
		if idle <= mostIdleMoves {
			rule = x.match(l, state, s.text, at, &groups)
		}
		switch {
		case rule != nil:
			x.act(l, &rule.Action, s, groups[0], groups)
			stack = move(stack, rule.Moves)
			if groups[0].end > at {
				at = groups[0].end
				idle = 0
			}
		case s.text[at] == '\n' && state != start && idle <= mostIdleMoves:
			// What is left open, such as a string, ends with its line.
			stack = append(stack[:0], start)
		default:
			at++
			idle = 0
		}
	}
	if l.Host != "" {
		x.runHost(l.catalogue.find(l.Host), s)
	}
	x.depth--
}

func (x *lexer) mayGoOn() bool {
	const stepsPerCheck = 16
	x.steps++
	if x.err == nil && x.steps%stepsPerCheck == 0 {
		x.err = x.poll()
		if x.err == nil && time.Until(x.deadline) < 0 {
			x.err = ErrTooSlow
		}
	}
	return x.err == nil
}

// match returns the first rule of a state that matches at a place, and sets the groups of its match.
func (x *lexer) match(l *Language, state int, text []rune, at int, groups *[]span) *grammar.Rule {
	*groups = (*groups)[:0]
	keep := func(m regexp2.MatchView) bool {
		for i := range m.GroupCount() {
			start, length, _ := m.GroupRange(i)
			*groups = append(*groups, span{start, start + length})
		}
		return false
	}
	c := text[at]
	for _, i := range l.States[state] {
		if c < utf8.RuneSelf && l.Rules[i].First[c/64]&(1<<(c%64)) == 0 {
			continue
		}
		if l.patterns[i]().FindRunesMatches(text, at, keep) != nil {
			x.err = ErrTooSlow
			return nil
		}
		if len(*groups) > 0 {
			return &l.Rules[i]
		}
	}
	return nil
}

func move(stack, moves []int) []int {
	current := stack[len(stack)-1]
	for _, to := range moves {
		switch to {
		case grammar.Pop:
			stack = stack[:max(len(stack)-1, 0)]
		case grammar.Again:
			stack = append(stack, current)
		default:
			stack = append(stack, to)
		}
	}
	return stack
}

// act classifies one of the groups of a match.
func (x *lexer) act(l *Language, a *grammar.Action, s stretch, at span, groups []span) {
	name := a.Language
	own := s.part(at)
	if a.NamedBy > 0 {
		name = string(s.part(groups[a.NamedBy]).text)
	}
	var embedded *Language
	if name != "" {
		embedded = l.catalogue.find(name)
	}
	switch {
	case a.Groups != nil:
		for i := range min(len(a.Groups), len(groups)-1) {
			x.act(l, &a.Groups[i], s, groups[i+1], groups)
		}
	case embedded != nil:
		x.run(embedded, 0, own)
	case a.State != nil:
		x.run(l, *a.State, own)
	default:
		kind := a.Kind
		if l.Words != nil && kind == l.WordKind {
			if special, ok := l.Words[string(own.text)]; ok {
				kind = special
			}
		}
		for i := range own.kinds {
			own.kinds[i] = kind
		}
	}
}

// runHost reads what a template language has left, as one text.
func (x *lexer) runHost(host *Language, s stretch) {
	var rest stretch
	for i, kind := range s.kinds {
		if kind == grammar.Other {
			rest.text = append(rest.text, s.text[i])
		}
	}
	rest.kinds = make([]grammar.Kind, len(rest.text))
	x.run(host, 0, rest)
	for i, kind := range s.kinds {
		if kind == grammar.Other {
			s.kinds[i] = rest.kinds[0]
			rest.kinds = rest.kinds[1:]
		}
	}
}
