package fonts

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/width"
)

// The characters that join and modify emoji, from Unicode's Technical Standard 51.
const (
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
	joiner        = '\u200d'
	keycap        = '\u20e3'
)

func isSkinTone(char rune) bool { return char >= 0x1f3fb && char <= 0x1f3ff }

// isEmojiByDefault reports whether a character is a picture even without a selector. Unicode gives just those symbols
// the width of an ideograph, apart from the letters of which flags are made.
func isEmojiByDefault(char rune) bool {
	switch {
	case char >= 0x1f1e6 && char <= 0x1f1ff:
		return true
	case char >= 0x231a && char <= 0x2b55, char >= 0x1f000 && char <= 0x1faff:
		return width.LookupRune(char).Kind() == width.EastAsianWide && !unicode.IsPunct(char)
	}
	return false
}

// mayBeInEmoji is true of some character of every emoji. It spares most words a division into clusters.
func mayBeInEmoji(char rune) bool { return char == joiner || signalsEmoji(char) }

func signalsEmoji(char rune) bool {
	return char == keycap || char == emojiSelector || isEmojiByDefault(char)
}

// asksForEmoji reports whether a grapheme cluster is meant as a picture rather than as text.
func asksForEmoji(cluster string) bool {
	if strings.ContainsRune(cluster, textSelector) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(cluster)
	joinsSymbols := unicode.Is(unicode.So, first) && strings.ContainsRune(cluster, joiner)
	return joinsSymbols || strings.ContainsFunc(cluster, signalsEmoji)
}

// shapeWithEmoji adds a part of a word, in which each emoji is a run of its own.
func (s *Shaper) shapeWithEmoji(word *Word, start, end int) error {
	text := word.Text[start:end]
	if !strings.ContainsFunc(text, mayBeInEmoji) {
		return s.shapeScripts(word, start, end)
	}
	shapedTo := start
	for clusters := graphemes.FromString(text); clusters.Next(); {
		if !asksForEmoji(clusters.Value()) {
			continue
		}
		run, err := s.shapeEmoji(clusters.Value())
		if err != nil {
			return err
		}
		if run.Face == nil {
			continue // No font has a picture for it, but one may have it as text.
		}
		run.standFor(clusters.Value(), start+clusters.Start())
		if err := s.shapeScripts(word, shapedTo, run.Start); err != nil {
			return err
		}
		word.add(run)
		shapedTo = run.End
	}
	return s.shapeScripts(word, shapedTo, end)
}

// standFor makes a run that of one cluster, at an offset in its word. Blanks give it a glyph for each character,
// since some readers of PDF cannot map one glyph to several characters beyond U+FFFF.
func (r *Run) standFor(cluster string, offset int) {
	r.Start = offset
	r.End = offset + len(cluster)
	for range utf8.RuneCountInString(cluster) - len(r.Glyphs) {
		r.Glyphs = append(r.Glyphs, Glyph{ID: Blank})
	}
	for i := range r.Glyphs {
		r.Glyphs[i].Cluster = uint32(offset)
	}
}

// shapeEmoji sets a cluster in the first face that makes one picture of it. A sequence that is too new for them all
// is set as the pictures of its parts, as Unicode intends. The run has no face if there are not even those.
func (s *Shaper) shapeEmoji(cluster string) (Run, error) {
	var inParts Run
	for candidate := range s.font.emojiFaces(cluster) {
		if !candidate.hasAll(cluster) {
			continue
		}
		for _, spelling := range emojiSpellings(cluster) {
			run, err := s.shapeRun(spelling, span{end: len(spelling), entry: candidate, upright: s.stance != Sideways})
			if err != nil {
				if s.font.isNamed(candidate, cluster) {
					return Run{}, err
				}
				break // Nobody asked for this font, so its damage is no reason to fail.
			}
			switch count := run.countEmoji(); {
			case count == 1:
				return run, nil
			case count > 1 && inParts.Face == nil:
				inParts = run
			}
		}
	}
	return inParts, nil
}

// countEmoji returns how many glyphs take up room, or 0 if one of them would print nothing.
func (r *Run) countEmoji() (count int) {
	for _, glyph := range r.Glyphs {
		switch {
		case isMissing(glyph):
			return 0
		case r.Face.Advance(glyph.ID) == 0:
		case r.Face.HasPictures() && r.Face.Picture(glyph.ID) == nil:
			return 0
		default:
			count++
		}
	}
	return count
}

// emojiSpellings returns a cluster as it is, with all the selectors that it should have, and with none.
// People type all three, and a font often knows only one.
func emojiSpellings(cluster string) []string {
	bare := strings.ReplaceAll(cluster, string(emojiSelector), "")
	var full strings.Builder
	for i, char := range bare {
		full.WriteRune(char)
		next, _ := utf8.DecodeRuneInString(bare[i+utf8.RuneLen(char):])
		isBase := !unicode.In(char, unicode.Cf, unicode.M)
		if isBase && !isEmojiByDefault(char) && !isSkinTone(next) {
			full.WriteRune(emojiSelector)
		}
	}
	return slices.Compact([]string{cluster, full.String(), bare})
}

// emojiFaces yields the faces to try for an emoji: first the emoji fonts that were named, and then all those in colour.
func (f *Font) emojiFaces(cluster string) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for e := range f.namedFor(cluster) {
			if e.isForEmoji() && !yield(e) {
				return
			}
		}
		for source := range sourceCount {
			for _, e := range f.library.source(source) {
				if e.hasPictures && !yield(e) {
					return
				}
			}
		}
	}
}

// isForEmoji is also true of a font of black outlines, such as Noto Emoji, which one names for printing without colour.
// Text fonts have some hearts and smiling faces, but no party popper.
func (e *entry) isForEmoji() bool { return e.hasPictures || e.has('🎉') }
