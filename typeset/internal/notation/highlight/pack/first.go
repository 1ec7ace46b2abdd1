package main

import (
	"unicode"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2/syntax"
)

// asciiSet has a bit for each ASCII character.
type asciiSet [2]uint64

func (s *asciiSet) addAll(has func(rune) bool) {
	for c := range rune(utf8.RuneSelf) {
		if has(c) {
			s[c/64] |= 1 << (c % 64)
		}
	}
}

// firstCharacters returns the characters that a pattern may match at. It errs towards too many.
func firstCharacters(pattern string) (set asciiSet, err error) {
	tree, err := syntax.Parse(pattern, syntax.ParseOptions{})
	if err == nil && set.addFirst(tree.Root) {
		set.addAll(func(rune) bool { return true })
	}
	return set, err
}

// addFirst reports whether the node may leave the first character to what follows it.
func (s *asciiSet) addFirst(n *syntax.RegexNode) (mayPass bool) {
	isSame := func(a, b rune) bool {
		return a == b || n.Options&syntax.IgnoreCase != 0 && unicode.ToLower(a) == unicode.ToLower(b)
	}
	switch n.T {
	case syntax.NtOne, syntax.NtOneloop, syntax.NtOnelazy, syntax.NtOneloopatomic:
		s.addAll(func(c rune) bool { return isSame(c, n.Ch) })
		return n.T != syntax.NtOne && n.M == 0
	case syntax.NtNotone, syntax.NtNotoneloop, syntax.NtNotonelazy, syntax.NtNotoneloopatomic:
		s.addAll(func(c rune) bool { return c != n.Ch })
		return n.T != syntax.NtNotone && n.M == 0
	case syntax.NtSet, syntax.NtSetloop, syntax.NtSetlazy, syntax.NtSetloopatomic:
		s.addAll(n.Set.CharIn)
		return n.T != syntax.NtSet && n.M == 0
	case syntax.NtMulti:
		s.addAll(func(c rune) bool { return isSame(c, n.Str[0]) })
		return false
	case syntax.NtConcatenate, syntax.NtCapture, syntax.NtGroup, syntax.NtAtomic:
		for _, child := range n.Children {
			if !s.addFirst(child) {
				return false
			}
		}
		return true
	case syntax.NtAlternate:
		for _, child := range n.Children {
			mayPass = s.addFirst(child) || mayPass
		}
		return mayPass
	case syntax.NtLoop, syntax.NtLazyloop:
		return s.addFirst(n.Children[0]) || n.M == 0
	case syntax.NtPosLook, syntax.NtNegLook, syntax.NtEmpty, syntax.NtBol, syntax.NtEol, syntax.NtBoundary,
		syntax.NtNonboundary, syntax.NtBeginning, syntax.NtStart, syntax.NtEndZ, syntax.NtEnd, syntax.NtUpdateBumpalong:
		return true
	default:
		s.addAll(func(rune) bool { return true })
		return true
	}
}
