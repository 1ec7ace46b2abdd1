package fonts

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/language"

	"github.com/kitty-typeset/kitty/fonts/internal/reach"
)

// pairwise shapes plain Latin words many times faster than HarfBuzz, to the same result, from what
// HarfBuzz has made of their letters and pairs of letters.
type pairwise struct {
	// misses counts the words that HarfBuzz has shaped, until it is worth surveying the font.
	misses  atomic.Int32
	survey  sync.Once
	face    *Face
	tangles *reach.Tangles
	// scripts has one for words with a letter in them, and one for numbers and signs.
	scripts *[2]pairTable
}

// pairTable fills as text needs it. A race only works an entry out twice.
type pairTable struct {
	letters [reach.Size]atomic.Pointer[Glyph]
	pairs   [reach.Size][reach.Size]atomic.Int32
}

// An entry of pairs is some of these flags, below the first glyph's advance in the font's units.
const (
	pairKnown = 1 << iota
	pairPlain
	pairFlagBits = iota
)

// wordsBeforeSurvey is about as many as HarfBuzz shapes in the time that the survey takes.
const wordsBeforeSurvey = 256

// extraLetters take the places of ASCII's control characters in the alphabet, from 1.
const extraLetters = "‘’“”—–…€£"

func letterOf(char rune) int {
	if ' ' <= char && char <= '~' {
		return int(char)
	}
	letter := 1
	for _, extra := range extraLetters {
		if extra == char {
			return letter
		}
		letter++
	}
	return 0
}

func (s *Shaper) surveyFont() {
	face, err := s.font.first.open()
	if err != nil || s.script != 0 || s.direction == RightToLeft || s.stance != Sideways {
		return
	}
	if s.hasSmallCapitals() && !face.hasFeature("smcp") {
		return // They are imitated, in runs of their own.
	}
	var alphabet [reach.Size]rune
	for _, char := range extraLetters {
		alphabet[letterOf(char)] = char
	}
	for char := ' '; char <= '~'; char++ {
		alphabet[char] = char
	}
	var features []opentype.Tag
	for _, feature := range s.features {
		features = append(features, feature.Tag)
	}
	// HarfBuzz reports a damaged font, if the text comes to the damage.
	_ = face.entry.guard(func() error {
		s.quick.face = face
		s.quick.scripts = new([2]pairTable)
		isMark := func(glyph tables.GlyphID) bool { return face.markLookups.cover(GlyphID(glyph)) }
		s.quick.tangles = reach.Find(face.layout, isMark, &alphabet, features)
		return nil
	})
}

// ShapeQuickly is ShapeInto for a text that is not worth keeping, such as a number in a long table. It writes over
// the word's last glyphs. It reports false if the text would take longer to shape than to find in a cache.
func (s *Shaper) ShapeQuickly(word *Word, text string) bool {
	spare := word.onlyRun[0].Glyphs
	*word = Word{Text: text}
	word.Runs = word.onlyRun[:0]
	return s.quick.misses.Load() >= wordsBeforeSurvey && !s.region.OwnsPunctuation(text) && s.shapePairwise(word, spare)
}

// shapePairwise completes a word and reports true, unless the word needs HarfBuzz. It may write over spare glyphs.
func (s *Shaper) shapePairwise(word *Word, spare []Glyph) bool {
	q := &s.quick
	if q.misses.Load() < wordsBeforeSurvey {
		q.misses.Add(1)
		return false
	}
	q.survey.Do(s.surveyFont)
	if q.tangles == nil || word.Text == "" {
		return false
	}
	text := word.Text
	table := &q.scripts[0]
	script := language.Script(0)
	count, previous := 0, 0
	for _, char := range text {
		letter := letterOf(char)
		if q.tangles.Letter[letter] || q.tangles.Pair[previous][letter] {
			return false
		}
		if lower := char | 0x20; 'a' <= lower && lower <= 'z' {
			table = &q.scripts[1]
			script = language.Latin
		}
		count++
		previous = letter
	}

	glyphs := slices.Grow(spare[:0], count)[:count]
	i, advance := 0, 0
	var before rune
	for offset, char := range text {
		letter := letterOf(char)
		alone := s.letter(table, script, char)
		if alone.ID == 0 {
			return false
		}
		glyphs[i] = *alone
		glyphs[i].Cluster = uint32(offset)
		if i > 0 {
			pair := table.pairs[previous][letter].Load()
			if pair == 0 {
				pair = s.probePair(table, script, before, char)
				table.pairs[previous][letter].Store(pair)
			}
			if pair&pairPlain == 0 {
				return false
			}
			units := int(pair >> pairFlagBits)
			glyphs[i-1].Advance = q.face.em(units)
			advance += units
		}
		i++
		previous = letter
		before = char
	}
	advance += q.face.units(glyphs[count-1].Advance)
	form := q.face.entry.imitation(s.font.style)
	word.add(Run{Face: q.face, Glyphs: glyphs, End: len(text), Advance: q.face.em(advance), Form: form})
	return true
}

// letter returns the glyph of a character by itself, whose ID is 0 if it has not just one.
func (s *Shaper) letter(table *pairTable, script language.Script, char rune) *Glyph {
	slot := &table.letters[letterOf(char)]
	glyph := slot.Load()
	if glyph == nil {
		glyph = &Glyph{}
		if glyphs := s.probe(script, string(char)); len(glyphs) == 1 {
			glyph = &glyphs[0]
		}
		slot.Store(glyph)
	}
	return glyph
}

func (s *Shaper) probePair(table *pairTable, script language.Script, first, second rune) int32 {
	glyphs := s.probe(script, string([]rune{first, second}))
	if len(glyphs) != 2 {
		return pairKnown
	}
	plain := []Glyph{*s.letter(table, script, first), *s.letter(table, script, second)}
	plain[0].Advance = glyphs[0].Advance
	plain[1].Cluster = uint32(len(string(first)))
	if !slices.Equal(glyphs, plain) {
		return pairKnown
	}
	return int32(s.quick.face.units(glyphs[0].Advance))<<pairFlagBits | pairKnown | pairPlain
}

// probe returns no glyphs if the font is damaged, which leaves the word to HarfBuzz to report.
func (s *Shaper) probe(script language.Script, text string) []Glyph {
	run, _ := s.shapeRun(text, span{end: len(text), script: script, entry: s.font.first})
	return run.Glyphs
}

func (f *Face) units(length Em) int { return int(math.Round(float64(length) * float64(f.unitsPerEm))) }
