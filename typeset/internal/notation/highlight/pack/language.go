package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight/grammar"
)

// field reads a field of a struct behind a pointer. chroma exports neither its rules' parts nor what its lexers wrap.
func field[T any](holder any, name string) (value T, ok bool) {
	v := reflect.ValueOf(holder)
	if v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct {
		return value, false
	}
	member := v.Elem().FieldByName(name)
	if !member.IsValid() {
		return value, false
	}
	// Reflection refuses to hand out a private field, but not a new value at its address. That is sound: the type
	// is the field's own, and it is only read. This is a generator, so none of it is in kitty itself.
	readable := reflect.NewAt(member.Type(), member.Addr().UnsafePointer()).Elem()
	value, ok = readable.Interface().(T)
	return value, ok
}

func (p *packer) convert(lexer chroma.Lexer) (*grammar.Language, error) {
	if plain, ok := lexer.(*chroma.RegexLexer); ok {
		return p.convertRules(plain)
	}
	for _, name := range []string{"language", "lexer", "Lexer"} {
		inner, ok := field[chroma.Lexer](lexer, name)
		if !ok {
			continue
		}
		language, err := p.convert(inner)
		if err != nil {
			return nil, err
		}
		if host, ok := field[chroma.Lexer](lexer, "root"); ok {
			language.Host = memberName(host)
		}
		if mapper, ok := field[func(chroma.Token) []chroma.Token](lexer, "mapper"); ok {
			err = p.addWords(language, mapper)
		}
		return language, err
	}
	return nil, fmt.Errorf("its lexer is a %T", lexer)
}

// addWords finds the names that a Lisp treats as keywords.
// Only a closure has them, so it is asked about each string in chroma's source.
func (p *packer) addWords(language *grammar.Language, mapper func(chroma.Token) []chroma.Token) error {
	folder, err := lexersFolder()
	if err != nil {
		return err
	}
	language.Words = map[string]grammar.Kind{}
	language.WordKind = p.kinds[chroma.NameVariable]
	for _, name := range []string{"cl.go", "emacs.go"} {
		source, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		for _, quoted := range regexp.MustCompile(`"([^"\s]+)"`).FindAllStringSubmatch(string(source), -1) {
			t := mapper(chroma.Token{Type: chroma.NameVariable, Value: quoted[1]})[0].Type
			if t != chroma.NameVariable {
				language.Words[quoted[1]] = p.kinds[t]
			}
		}
	}
	return nil
}

func lexersFolder() (string, error) {
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/alecthomas/chroma/v2/lexers").Output()
	return strings.TrimSpace(string(folder)), err
}

// converter turns one lexer's rules into data.
type converter struct {
	*packer
	states []string
}

func (p *packer) convertRules(lexer *chroma.RegexLexer) (*grammar.Language, error) {
	// Asking for the rules compiles them, which resolves the states that include or combine others.
	if _, err := lexer.Rules(); err != nil {
		return nil, err
	}
	compiled, _ := field[map[string][]*chroma.CompiledRule](lexer, "rules")
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(compiled)), func(name string) bool { return name == "root" })
	c := converter{p, append([]string{"root"}, others...)}
	language := &grammar.Language{States: make([][]int, len(c.states))}
	known := map[*chroma.CompiledRule]int{}
	for i, state := range c.states {
		for _, rule := range compiled[state] {
			if _, ok := known[rule]; !ok {
				converted, err := c.rule(rule)
				if err != nil {
					return nil, err
				}
				known[rule] = len(language.Rules)
				language.Rules = append(language.Rules, converted)
			}
			language.States[i] = append(language.States[i], known[rule])
		}
	}
	return language, nil
}

func (c converter) rule(from *chroma.CompiledRule) (rule grammar.Rule, err error) {
	rule.Pattern = from.Regexp.String()
	if rule.First, err = firstCharacters(rule.Pattern); err != nil {
		return rule, err
	}
	if rule.Moves, err = c.moves(from.Mutator); err != nil {
		return rule, err
	}
	rule.Action, err = c.action(from.Type, len(from.Regexp.GetGroupNumbers())-1)
	return rule, err
}

func (c converter) moves(mutator chroma.Mutator) (moves []int, err error) {
	if mutator == nil {
		return nil, nil
	}
	if depth, ok := field[int](mutator, "Depth"); ok {
		return slices.Repeat([]int{grammar.Pop}, depth), nil
	}
	if parts, ok := field[[]chroma.Mutator](mutator, "Mutators"); ok {
		for _, part := range parts {
			more, err := c.moves(part)
			if err != nil {
				return nil, err
			}
			moves = append(moves, more...)
		}
		return moves, nil
	}
	states, ok := field[[]string](mutator, "States")
	if !ok {
		return nil, errors.New("a rule changes its state with Go code")
	}
	if len(states) == 0 {
		return []int{grammar.Again}, nil
	}
	for _, name := range states {
		switch state := slices.Index(c.states, name); {
		case state >= 0:
			moves = append(moves, state)
		case name == "#pop":
			moves = append(moves, grammar.Pop)
		case name == "#push":
			moves = append(moves, grammar.Again)
		}
	}
	return moves, nil
}

func (c converter) action(emitter chroma.Emitter, groups int) (action grammar.Action, err error) {
	switch e := emitter.(type) {
	case nil:
		return action, nil
	case chroma.TokenType:
		return grammar.Action{Kind: c.kinds[e]}, nil
	case chroma.EmitterFunc:
		return c.probe(e, groups)
	}
	if name, ok := field[string](emitter, "Lexer"); ok {
		return grammar.Action{Language: name}, nil
	}
	if name, ok := field[string](emitter, "State"); ok {
		return grammar.Action{State: new(max(slices.Index(c.states, name), 0))}, nil
	}
	parts, ok := field[chroma.Emitters](emitter, "Emitters")
	if !ok {
		return action, fmt.Errorf("a rule has a %T", emitter)
	}
	action.Groups = make([]grammar.Action, len(parts))
	for i, part := range parts {
		if action.Groups[i], err = c.action(part, 0); err != nil {
			return action, err
		}
	}
	if code, ok := field[int](emitter, "CodeGroup"); ok {
		action.Groups[code-1].NamedBy, _ = field[int](emitter, "SublexerNameGroup")
	}
	return action, nil
}

// probe learns what an emitter written in Go does, by giving it a letter of its own in each group.
func (c converter) probe(emit chroma.EmitterFunc, groups int) (action grammar.Action, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("a rule colours its text with Go code")
		}
	}()
	letters := make([]string, groups+1)
	for i := range letters {
		letters[i] = string(rune('α' + i))
	}
	actions := make([]grammar.Action, len(letters))
	for _, token := range emit(letters, nil).Tokens() {
		for i, letter := range letters {
			if strings.Contains(token.Value, letter) {
				actions[i].Kind = c.kinds[token.Type]
			}
		}
	}
	if groups == 0 {
		return actions[0], nil
	}
	return grammar.Action{Groups: actions[1:]}, nil
}
