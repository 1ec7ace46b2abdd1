package fonts

import (
	"hash/maphash"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/kitty-typeset/kitty/internal/bidilevel"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/wordcache"
)

// Direction is the way that text runs along its line.
type Direction uint8

const (
	// Natural is the direction of the text's script. Ordering text of both directions is the caller's work.
	Natural Direction = iota
	LeftToRight
	RightToLeft
)

// Shaping is all that decides the glyphs for a text, besides the font.
type Shaping struct {
	// Language is a BCP 47 tag, which selects a font's local forms.
	Language string
	// Script is an ISO 15924 code such as Latn. If it is empty, text is divided by the scripts of its characters.
	Script    string
	Direction Direction
	Stance    Stance
	// Features turns OpenType features on and off, as in "smcp, -liga, salt=2".
	Features string
}

// Shaper turns text into glyphs of a font.
type Shaper struct {
	font      *Font
	language  language.Language
	script    language.Script
	direction Direction
	stance    Stance
	region    Region
	features  []harfbuzz.Feature
	seed      maphash.Seed
	quick     pairwise
}

// Shaper returns the font's shaper for some settings. Its error is a new [*diag.Diagnostic].
func (f *Font) Shaper(shaping Shaping) (*Shaper, error) {
	return f.shapers.get(shaping, func() (*Shaper, error) {
		s := &Shaper{
			font:      f,
			language:  language.NewLanguage(shaping.Language),
			direction: shaping.Direction,
			stance:    shaping.Stance,
			region:    RegionOf(shaping.Language),
			seed:      maphash.MakeSeed(),
		}
		if s.language == "" {
			s.language = "und" // Left empty, it would come from the process's locale.
		}
		if shaping.Script != "" {
			var err error
			if s.script, err = language.ParseScript(shaping.Script); err != nil || len(shaping.Script) != 4 {
				return nil, diag.Errorf(diag.Pos{}, "%q is not a script code", shaping.Script).
					WithHint("use four letters, such as Latn")
			}
		}
		isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
		for setting := range strings.FieldsFuncSeq(shaping.Features, isSeparator) {
			feature, ok := parseFeature(setting)
			if !ok {
				return nil, diag.Errorf(diag.Pos{}, "%q is not an OpenType feature", setting).
					WithHint(`write four-letter tags, as in "smcp, -liga, salt=2"`)
			}
			s.features = append(s.features, feature)
		}
		return s, nil
	})
}

// parseFeature reads tag, +tag, -tag or tag=number. HarfBuzz's own parser takes much that is a mistake.
func parseFeature(setting string) (harfbuzz.Feature, bool) {
	tag, value, numbered := strings.Cut(strings.TrimPrefix(setting, "+"), "=")
	if !numbered {
		value = "1"
		if name, off := strings.CutPrefix(tag, "-"); off {
			tag, value = name, "0"
		}
	}
	number, err := strconv.ParseUint(value, 10, 8)
	if err != nil || len(tag) != 4 {
		return harfbuzz.Feature{}, false
	}
	return harfbuzz.Feature{Tag: opentype.MustNewTag(tag), Value: uint32(number), End: harfbuzz.FeatureGlobalEnd}, true
}

// Shape returns the glyphs for a text of any length. Short texts are cached, so callers should pass words.
// The error is for a damaged font; characters without a glyph are listed in the word.
func (s *Shaper) Shape(text string) (*Word, error) {
	cache := &s.font.library.words
	if word := cache.Get(s.seed, text); word != nil {
		return word, nil
	}
	e := wordcache.NewEntry[Word](s.seed, text)
	if err := s.ShapeInto(&e.Value, e.Text); err != nil {
		return nil, err
	}
	cache.Put(e)
	return &e.Value, nil
}

// ShapeInto is Shape for a caller with a cache of its own. The word must stay where it is.
func (s *Shaper) ShapeInto(word *Word, text string) error {
	*word = Word{Text: text}
	word.Runs = word.onlyRun[:0]
	if s.region.OwnsPunctuation(text) {
		if face := s.font.fallback(need{text: "。" + text, region: s.region}); face != nil {
			return s.addRuns(word, span{end: len(text), entry: face})
		}
	}
	if s.shapePairwise(word, nil) {
		return nil
	}
	return s.shapeFully(word, 0, len(text))
}

// ShapeBetween is ShapeInto for part of a word whose letters join those of its other parts.
func (s *Shaper) ShapeBetween(word *Word, before, text, after string) error {
	*word = Word{Text: before + text + after}
	err := s.shapeFully(word, len(before), len(before)+len(text))
	word.Text = text
	for i := range word.Runs {
		run := &word.Runs[i]
		run.Start -= len(before)
		run.End -= len(before)
		for j := range run.Glyphs {
			run.Glyphs[j].Cluster -= uint32(len(before))
		}
	}
	for i := range word.Missing() {
		word.Missing()[i].Offset -= len(before)
	}
	return err
}

// Region returns that of the shaper's language.
func (s *Shaper) Region() Region { return s.region }

// Stance returns how the shaper stands characters.
func (s *Shaper) Stance() Stance { return s.stance }

// Seed tells the shaper's words from any other's in a hash table.
func (s *Shaper) Seed() maphash.Seed { return s.seed }

func (s *Shaper) shapeFully(word *Word, start, end int) error {
	if err := s.shapeWithEmoji(word, start, end); err != nil {
		return err
	}
	if len(word.Runs) > 1 {
		putInVisualOrder(word.Runs)
	}
	return nil
}

// shapeScripts adds a part of a word, one script at a time.
func (s *Shaper) shapeScripts(word *Word, start, end int) error {
	for start < end {
		whole := s.nextScript(word.Text, start, end)
		if err := s.shapeSpan(word, whole); err != nil {
			return err
		}
		start = whole.end
	}
	return nil
}

// span is a stretch of a word in one script and, once those are chosen, one face and form.
type span struct {
	start, end int
	script     language.Script
	entry      *entry
	// small letters are shaped as capitals.
	upright, small bool
}

// nextScript returns the longest span from start in one script. Punctuation and marks join the letters beside them.
func (s *Shaper) nextScript(text string, start, end int) span {
	next := span{start: start, end: end, script: s.script, entry: s.font.first}
	if s.script != 0 {
		return next
	}
	for i, char := range text[start:end] {
		script := scriptOf(char)
		if script == 0 || script == next.script {
			continue
		}
		if next.script != 0 {
			next.end = start + i
			break
		}
		next.script = script
	}
	return next
}

// scriptOf returns 0 for a character that several scripts use.
func scriptOf(char rune) language.Script {
	if 'a' <= char && char <= 'z' {
		return language.Latin
	}
	switch script := language.LookupScript(char); script {
	case language.Common, language.Inherited, language.Unknown:
		return 0
	case language.Hiragana: // OpenType has one tag for both kana, and they kern with each other.
		return language.Katakana
	default:
		return script
	}
}

func putInVisualOrder(runs []Run) {
	bidilevel.PutInVisualOrder(runs, func(run *Run) uint8 {
		if run.RightToLeft {
			return 1
		}
		return 0
	})
}
