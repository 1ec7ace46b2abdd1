// Pack converts hyph-utf8 patterns into the tries of package hyphen, and copies each language's
// licence beside its trie. The patterns come from Debian's texlive-lang-* packages.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func main() {
	from := flag.String("from", "/usr/share/texlive/texmf-dist/tex/generic/hyph-utf8/patterns", "hyph-utf8's patterns folder")
	flag.Parse()
	var index []string
	var tries []byte
	for _, language := range flag.Args() {
		trie, err := convert(*from, language)
		if err != nil {
			log.Fatal(err)
		}
		index = append(index, fmt.Sprintf("%s:%d", language, len(trie)))
		tries = append(tries, trie...)
	}
	if err := os.WriteFile(filepath.Join("patterns", "tries"), append([]byte(strings.Join(index, " ")+"\n"), tries...), 0o644); err != nil {
		log.Fatal(err)
	}
}

func convert(from, language string) ([]byte, error) {
	source, err := os.ReadFile(filepath.Join(from, "tex", "hyph-"+language+".tex"))
	if err != nil {
		return nil, err
	}
	notice, _, _ := strings.Cut(string(source), "\n\\patterns")
	if head, _, _ := strings.Cut(notice, "% ====="); strings.Contains(head, "hyphenmins:") {
		notice = head
	}
	minima := regexp.MustCompile(`(?s)hyphenmins:(?:.{0,120}typesetting:)?.*?left:\s+(\d)\s+%\s+right:\s+(\d)`).FindStringSubmatch(notice)
	if minima == nil {
		return nil, fmt.Errorf("%s states no hyphenmins", language)
	}
	patterns, err := os.ReadFile(filepath.Join(from, "txt", "hyph-"+language+".pat.txt"))
	if err != nil {
		return nil, err
	}
	exceptions, err := os.ReadFile(filepath.Join(from, "txt", "hyph-"+language+".hyp.txt"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}

	root := &state{}
	for pattern := range strings.FieldsSeq(string(patterns)) {
		root.addPattern(pattern)
	}
	for word := range strings.FieldsSeq(strings.ToLower(string(exceptions))) {
		root.addException(word)
	}
	p := packer{bases: map[int]bool{}, weights: []byte{0}, weightsAt: map[string]int{}}
	p.place(root)
	if len(p.weights) > 1<<16 {
		return nil, fmt.Errorf("%s has too many distinct weights", language)
	}
	// Some languages allow a single letter on a line, but it never looks well.
	const fewestLetters = 2
	trie := p.bytes(max(minima[1][0]-'0', fewestLetters), max(minima[2][0]-'0', fewestLetters))
	return trie, os.WriteFile(filepath.Join("patterns", language+".LICENSE"), []byte(notice), 0o644)
}

type state struct {
	next map[byte]*state
	// weights is pairs of position and weight.
	weights []byte
}

func (s *state) add(letters, weights []byte) {
	for _, b := range letters {
		if s.next == nil {
			s.next = map[byte]*state{}
		}
		if s.next[b] == nil {
			s.next[b] = &state{}
		}
		s = s.next[b]
	}
	s.weights = weights
}

func (s *state) addPattern(pattern string) {
	var letters, weights []byte
	for _, b := range []byte(pattern) {
		if '0' <= b && b <= '9' {
			weights = append(weights, byte(len(letters)), b-'0')
		} else {
			letters = append(letters, b)
		}
	}
	s.add(letters, weights)
}

// addException makes a pattern for the whole word whose weights outrank any digit.
func (s *state) addException(word string) {
	const forbid, allow = 10, 11
	letters := []byte{'.'}
	weights := []byte(nil)
	for part := range strings.SplitSeq(word, "-") {
		weight := byte(allow)
		for _, r := range part {
			weights = append(weights, byte(len(letters)), weight)
			letters = append(letters, string(r)...)
			weight = forbid
		}
	}
	s.add(append(letters, '.'), weights)
}

type cell struct {
	edge          byte
	base, weights int
}

// packer overlays the states' sparse rows in one array, first fit, as TeX does.
type packer struct {
	cells     []cell
	bases     map[int]bool
	weights   []byte
	weightsAt map[string]int
}

func (p *packer) place(s *state) int {
	if len(s.next) == 0 {
		return 0
	}
	edges := slices.Sorted(maps.Keys(s.next))
	// Holes far behind the end would fit few rows, and searching them all takes minutes.
	const window = 4096
	base := max(len(p.cells)-window, 0)
	for p.bases[base] || slices.ContainsFunc(edges, func(b byte) bool { return p.taken(base + int(b)) }) {
		base++
	}
	p.bases[base] = true
	for len(p.cells) < base+256 {
		p.cells = append(p.cells, cell{})
	}
	for _, b := range edges {
		p.cells[base+int(b)].edge = b
	}
	for _, b := range edges {
		filled := cell{b, p.place(s.next[b]), p.intern(s.next[b].weights)}
		p.cells[base+int(b)] = filled
	}
	return base
}

func (p *packer) taken(i int) bool { return i < len(p.cells) && p.cells[i].edge != 0 }

func (p *packer) intern(weights []byte) int {
	if len(weights) == 0 {
		return 0
	}
	if _, ok := p.weightsAt[string(weights)]; !ok {
		p.weightsAt[string(weights)] = len(p.weights)
		p.weights = append(append(p.weights, byte(len(weights)/2)), weights...)
	}
	return p.weightsAt[string(weights)]
}

func (p *packer) bytes(left, right byte) []byte {
	table := 5 + 6*len(p.cells)
	out := []byte{left, right, byte(table), byte(table >> 8), byte(table >> 16)}
	for _, c := range p.cells {
		out = append(out, c.edge, byte(c.base), byte(c.base>>8), byte(c.base>>16), byte(c.weights), byte(c.weights>>8))
	}
	return append(out, p.weights...)
}
