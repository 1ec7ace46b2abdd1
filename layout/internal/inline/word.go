package inline

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/internal/style"
	"github.com/kitty-typeset/kitty/layout/internal/syllable"
)

const softHyphen = "\u00ad"

// word is text between spaces, shaped as a whole so that it kerns across its own hyphens and slashes.
// Layout mostly waits for words to come from memory, so the fields that are read together stand together,
// and with its cache entry a word fills just four lines of the processor's cache.
type word struct {
	extent
	// closes and opens mark punctuation that stays with the word before or after, across a space.
	closes, opens bool
	faulty        bool
	isNumber      bool
	first, last   edge
	// mayRunLeftward says that its paragraph needs the bidirectional algorithm.
	mayRunLeftward bool
	// pause multiplies the stretch of a space after it.
	pause float32
	// The protrusions may stand in the margins. blank is the empty part of its square that the word leaves behind it.
	leftProtrusion, rightProtrusion, blank fonts.Em

	findCuts sync.Once
	cuts     []cut
	fonts.Word

	shaper *fonts.Shaper
	// source is the text with its soft hyphens.
	source string
}

// extent is the width of some glyphs, in a form that suits any size and letter spacing.
type extent struct {
	advance fonts.Em
	letters int32
}

func (e extent) width(s *style.Computed) Pt { return s.Scale(e.advance) + Pt(e.letters)*s.Tracking }

// cut is a place where a line may end inside a word.
type cut struct {
	// before is measured in the whole word, so it misses the small change in kerning that the cut
	// brings. That is close enough to choose by; the parts are shaped anew once it is chosen.
	before extent
	offset int32
	cost   int16
	kind   cutKind
}

type cutKind uint8

const (
	plainCut cutKind = iota
	// syllableCut is in a Korean word, which is split without a hyphen, and only to justify a line.
	syllableCut
	// dashCut follows a hyphen that the text has already.
	dashCut
	softCut
	patternCut
)

// Costs on TeX's scale.
const (
	hyphenCost = 50
	// awkwardCost is for a second hyphen in a compound, a line that starts with a dash, and the like.
	awkwardCost = 200
	addressCost = 100
	// stubCost is for leaving part of a word as the last line. It equals a line with a badness of 400.
	stubCost = 400
)

// longestHyphenated is in letters. More than that is a key or a sequence, which a hyphen would falsify.
const longestHyphenated = 40

func (w *word) shape(shaper *fonts.Shaper, source string) error {
	w.shaper = shaper
	w.source = composeAccents(source)
	if err := shaper.ShapeInto(&w.Word, strings.ReplaceAll(w.source, softHyphen, "")); err != nil {
		return err
	}
	w.describe()
	return nil
}

// composeAccents joins letters and their accents, as hyphenation patterns expect, and the parts of Korean syllables.
// Text that has neither is left alone, since NFC also changes some ideographs.
func composeAccents(text string) string {
	isPart := func(r rune) bool { return r >= 0x300 && (r <= 0x36f || r >= 0x1100 && r <= 0x11ff) }
	if strings.ContainsFunc(text, isPart) {
		return norm.NFC.String(text)
	}
	return text
}

func (w *word) hasSoftHyphens() bool { return len(w.source) != len(w.Text) }

func isHyphen(r rune) bool { return r == '-' || r == '‐' }

// describe works out what the paragraph needs to know of a shaped word.
func (w *word) describe() {
	source := w.source
	first, _ := utf8.DecodeRuneInString(source)
	last, _ := utf8.DecodeLastRuneInString(source)
	w.extent = extentOf(&w.Word)
	w.mayRunLeftward = mayRunLeftward(source)
	w.closes = !isPlain(first) && strings.TrimLeft(source, ")]}!?,.:;»›") == ""
	w.opens = !isPlain(last) && strings.ContainsRune("([{¿¡", last) || source == "«" || source == "‹"
	w.isNumber = isNumber(source)
	w.faulty = len(w.Missing()) > 0 || w.Mismatch() != ""

	w.first.class = classOf(first)
	w.last.class = classOf(last)
	w.pause = 1
	if !isPlain(last) {
		w.pause = pauseAfter(source)
	}
	switch region := w.shaper.Region(); {
	case w.shaper.Stance() == fonts.Together, w.shaper.Stance() == fonts.Upright && !w.first.class.isWide():
		w.first.class = ideograph
		w.last.class = ideograph
	case w.first.class.isWide() || region.OwnsPunctuation(source):
		w.first.class = classIn(region, first)
		w.last.class = w.first.class
		// A font may have made the mark narrow already.
		before, after := w.first.class.blanks()
		if w.letters == 1 && w.advance > 0.95 {
			w.blank = before
			w.advance = w.advance - before - after
			w.first.hasBlank = before > 0
			w.last.hasBlank = after > 0
		}
	case len(w.Runs) > 0:
		left, _ := protrusions(first)
		_, right := protrusions(last)
		glyphs := w.Runs[len(w.Runs)-1].Glyphs
		w.leftProtrusion = left * w.Runs[0].Glyphs[0].Advance
		w.rightProtrusion = right * glyphs[len(glyphs)-1].Advance
	}
}

// pauseAfter follows TeX, but takes a short word with a full stop for an abbreviation.
func pauseAfter(text string) float32 {
	const longestAbbreviation = len("Mrs.")
	text = strings.TrimRight(text, `"')]’”»`)
	switch last, _ := utf8.DecodeLastRuneInString(text); {
	case last == ',':
		return 1.5
	case last == ';', last == ':':
		return 2
	case last == '?', last == '!', last == '.' && (len(text) > longestAbbreviation || text[0] >= 'a'):
		return 3
	}
	return 1
}

// withExceptions writes soft hyphens into a word that is among the exceptions. One at its end turns the patterns off.
func withExceptions(text string, exceptions map[string][]int) string {
	core := strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	points := exceptions[strings.ToLower(core)]
	if points == nil {
		return text
	}
	var out strings.Builder
	for i, r := range []rune(core) {
		out.WriteRune(r)
		if slices.Contains(points, i+1) {
			out.WriteString(softHyphen)
		}
	}
	return strings.Replace(text, core, out.String(), 1)
}

func extentOf(shaped *fonts.Word) extent {
	before, _ := extentBefore(shaped, len(shaped.Text))
	return before
}

// extentBefore sums the clusters that start before a byte offset, and reports whether one starts at it.
func extentBefore(shaped *fonts.Word, offset int) (before extent, atCluster bool) {
	for i := range shaped.Runs {
		run := &shaped.Runs[i]
		for j := range run.Glyphs {
			g := &run.Glyphs[j]
			if int(g.Cluster) >= offset {
				atCluster = atCluster || int(g.Cluster) == offset
			} else if g.Advance != 0 {
				before.advance += g.Advance
				if !run.Joins {
					before.letters++
				}
			}
		}
	}
	return before, atCluster
}

// cutsIn returns the word's cuts in order. Most words never need them, being in a one-line paragraph.
func (w *word) cutsIn(s *style.Computed, b *buffers) []cut {
	w.findCuts.Do(func() {
		text := w.Text
		if syllable.HasOnlyLetters(w.source) {
			return // It has been divided already wherever it may be.
		}
		core := strings.TrimRightFunc(strings.TrimLeftFunc(text, leadsWord), trailsWord)
		plain := !strings.ContainsFunc(core, func(r rune) bool { return !unicode.IsLetter(r) || r >= '가' && r <= '힣' })
		address := !plain && isAddress(core)
		if !plain {
			w.cutAtOpportunities(b, address)
		}
		if w.hasSoftHyphens() {
			w.cutAtSoftHyphens()
		} else if !address {
			w.cutByPatterns(s)
		}
		slices.SortStableFunc(w.cuts, func(a, b cut) int { return cmp.Compare(a.offset, b.offset) })
		w.cuts = slices.CompactFunc(w.cuts, func(a, b cut) bool { return a.offset == b.offset })
		for i := range w.cuts {
			c := &w.cuts[i]
			var atCluster bool
			c.before, atCluster = extentBefore(&w.Word, int(c.offset))
			if !atCluster {
				// The cut opens a ligature. A damaged font is reported if the cut is taken.
				if head, err := w.shaper.Shape(text[:c.offset]); err == nil {
					c.before = extentOf(head)
				}
			}
		}
	})
	return w.cuts
}

func leadsWord(r rune) bool  { return !isPlain(r) && strings.ContainsRune(`"'(‘“`, r) }
func trailsWord(r rune) bool { return !isPlain(r) && strings.ContainsRune(`"'),.:;!?’”`, r) }

// isAddress reports whether text is a URL, a path, an identifier or the like, where an added
// hyphen would be taken for part of it.
func isAddress(text string) bool {
	if strings.ContainsAny(text, `@_\=#0123456789`) || strings.Count(text, "/") > 1 {
		return true
	}
	_, afterDot, _ := strings.Cut(text, ".")
	next, _ := utf8.DecodeRuneInString(afterDot)
	return unicode.IsLetter(next)
}

func (w *word) addCut(offset int, cost int16, kind cutKind) {
	if 0 < offset && offset < len(w.Text) {
		w.cuts = append(w.cuts, cut{offset: int32(offset), cost: cost, kind: kind})
	}
}

func (w *word) cutAtOpportunities(b *buffers, address bool) {
	text := w.Text
	b.segments(text, func(end int) {
		before, _ := utf8.DecodeLastRuneInString(text[:end])
		after, _ := utf8.DecodeRuneInString(text[end:])
		switch {
		case strings.Trim(text[:end], "-") == "":
			// An option such as --help stays whole.
		case w.splitsNumber(end):
			// Unicode allows a break after a thin space, and between a minus and a currency symbol.
		case unicode.Is(unicode.Hangul, before) && unicode.Is(unicode.Hangul, after):
			w.addCut(end, hyphenCost, syllableCut)
		case after == '—', address && before == '-':
			w.addCut(end, awkwardCost, plainCut)
		case isHyphen(before):
			w.addCut(end, hyphenCost, dashCut)
		case before == '\u200b', before == '—':
			w.addCut(end, 0, plainCut)
		default:
			w.addCut(end, hyphenCost, plainCut)
		}
	})
	const shortestSplitAddress = 16
	if !address || len(text) < shortestSplitAddress {
		return
	}
	// The sign goes to the next line, so that the first does not seem to end a sentence.
	for i := 2; i < len(text)-3; i++ {
		if strings.IndexByte(`.@_&=#\`, text[i]) >= 0 && unicode.IsLetter(rune(text[i+1])) {
			w.addCut(i, addressCost, plainCut)
		}
	}
}

func (w *word) cutAtSoftHyphens() {
	offset := 0
	for part := range strings.SplitSeq(w.source, softHyphen) {
		offset += len(part)
		if next, _ := utf8.DecodeRuneInString(w.Text[offset:]); !unicode.IsPunct(next) {
			w.addCut(offset, hyphenCost, softCut)
		}
	}
}

func (w *word) cutByPatterns(s *style.Computed) {
	cost := int16(hyphenCost)
	if strings.ContainsFunc(w.Text, func(r rune) bool { return isHyphen(r) || r == '/' }) {
		cost = awkwardCost
	}
	var buffer [16]int
	isBoundary := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }
	start := 0
	for letters := range strings.FieldsFuncSeq(w.Text, isBoundary) {
		start += strings.Index(w.Text[start:], letters)
		_, initial := utf8.DecodeRuneInString(letters)
		// Acronyms and camel case are left whole.
		hasInnerCapital := strings.ContainsFunc(letters[initial:], unicode.IsUpper)
		if utf8.RuneCountInString(letters) <= longestHyphenated && !hasInnerCapital {
			for _, point := range s.Patterns.Points(buffer[:0], letters) {
				if next, _ := utf8.DecodeRuneInString(letters[point:]); !unicode.IsMark(next) {
					w.addCut(start+point, cost, patternCut)
				}
			}
		}
		start += len(letters)
	}
}
