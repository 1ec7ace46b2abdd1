package fonts

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// shapeSpan adds a span of one script to the word. The font's own face has the first try, since
// only shaping tells what it can make: it composes and decomposes accents, and stands in for odd spaces.
func (s *Shaper) shapeSpan(word *Word, whole span) error {
	if face := s.faceForForeign(word.Text, whole); face != nil {
		whole.entry = face
		return s.addRuns(word, whole)
	}
	run, err := s.shapeRun(word.Text, whole)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(run.Glyphs, isMissing) && s.stance == Sideways && !s.hasSmallCapitals() {
		s.addRun(word, run, whole.script)
		return nil
	}
	for _, part := range s.divideByFace(word, whole, run) {
		if err := s.addRuns(word, part); err != nil {
			return err
		}
	}
	return nil
}

// addRuns adds a span whose face is chosen.
func (s *Shaper) addRuns(word *Word, whole span) error {
	face, err := whole.entry.open()
	if err != nil {
		return err
	}
	for _, part := range s.divideByForm(word.Text, whole, face) {
		run, err := s.shapeRun(word.Text, part)
		if err != nil {
			return err
		}
		if s.font.lacksDeclaredFace {
			run.blankIcons(word.Text)
		}
		s.addRun(word, run, whole.script)
		word.noteMissing(run)
	}
	return nil
}

// addRun also notes the first way in which a face does not suit its text.
func (s *Shaper) addRun(word *Word, run Run, script language.Script) {
	word.add(run)
	if word.Mismatch() != "" {
		return
	}
	mismatch := cmp.Or(s.regionalMismatch(word.Text[run.Start:run.End], run.Face), run.Face.rulesMismatch(script))
	if mismatch != "" {
		word.flaws = &flaws{word.Missing(), mismatch}
	}
}

// blankIcons leaves gaps for the missing characters that are for private use. They were meant for a font that
// could not be read, which has been warned of.
func (r *Run) blankIcons(text string) {
	for i, glyph := range r.Glyphs {
		char, _ := utf8.DecodeRuneInString(text[glyph.Cluster:])
		if isMissing(glyph) && unicode.Is(unicode.Co, char) {
			r.Glyphs[i].ID = Blank
		}
	}
}

func isMissing(glyph Glyph) bool { return glyph.ID == 0 }

func (w *Word) add(run Run) {
	if len(run.Glyphs) > 0 {
		w.Runs = append(w.Runs, run)
		w.Advance += run.Advance
	}
}

// noteMissing lists the characters behind the glyphs that a run still lacks after fallback.
func (w *Word) noteMissing(run Run) {
	if !slices.ContainsFunc(run.Glyphs, isMissing) {
		return
	}
	for _, c := range run.clusters() {
		if !c.missing {
			continue
		}
		before := len(w.Missing())
		for i, char := range w.Text[c.start:c.end] {
			if !harfbuzz.IsDefaultIgnorable(char) && !run.Face.entry.has(char) {
				w.addMissing(c.start+i, char)
			}
		}
		if len(w.Missing()) == before { // The font maps the character, but to a glyph that it does not have.
			char, _ := utf8.DecodeRuneInString(w.Text[c.start:])
			w.addMissing(c.start, char)
		}
	}
}

// divideByFace gives each cluster that failed in the first try to a face that has it.
func (s *Shaper) divideByFace(word *Word, whole span, firstTry Run) []span {
	var parts []span
	add := func(start, end int, face *entry) {
		if last := len(parts) - 1; last >= 0 && (parts[last].entry == face || isInvisible(word.Text[start:end])) {
			parts[last].end = end
		} else {
			parts = append(parts, span{start: start, end: end, script: whole.script, entry: face})
		}
	}
	faceFor := func(start, end int) *entry {
		return s.font.fallback(need{text: word.Text[start:end], script: whole.script, region: s.region})
	}
	clusters := firstTry.clusters()
	common := s.faceForAll(word.Text, whole.script, clusters)
	for _, c := range clusters {
		face := whole.entry
		switch {
		case common != nil && isOfScript(word.Text[c.start:c.end], whole.script):
			face = common
		case c.missing:
			face = faceFor(c.start, c.end)
		}
		if face != nil {
			add(c.start, c.end, face)
			continue
		}
		// No face has all of it: a mark from another face than its letter is better than none.
		for start := c.start; start < c.end; {
			_, size := utf8.DecodeRuneInString(word.Text[start:])
			add(start, start+size, cmp.Or(faceFor(start, start+size), whole.entry))
			start += size
		}
	}
	return parts
}

// faceForAll returns one face for all the letters of a script that joins or combines them, which they cannot do
// across fonts. It is nil for other scripts, if no letter is missing, and if no face has them all.
func (s *Shaper) faceForAll(text string, script language.Script, clusters []cluster) *entry {
	if !needsOf(script).hasRules() {
		return nil
	}
	var letters []rune
	isLacking := false
	for _, c := range clusters {
		if isOfScript(text[c.start:c.end], script) {
			letters = append(letters, []rune(text[c.start:c.end])...)
			isLacking = isLacking || c.missing
		}
	}
	if !isLacking {
		return nil
	}
	return s.faceWithAll(letters, script)
}

// faceForForeign returns what faceForAll would, for a span that the font's own face need not try: it has only letters
// of such a script, and the face lacks the first. For any other span it returns nil.
func (s *Shaper) faceForForeign(text string, whole span) *entry {
	if !needsOf(whole.script).hasRules() {
		return nil
	}
	text = text[whole.start:whole.end]
	// Shaping could make the letter of its parts, so the face must lack its base too.
	first, size := utf8.DecodeRuneInString(text)
	base, _ := utf8.DecodeRuneInString(norm.NFD.String(text[:size]))
	if !unicode.IsLetter(first) || whole.entry.has(first) || whole.entry.has(base) {
		return nil
	}
	if strings.ContainsFunc(text, func(char rune) bool { return scriptOf(char) != whole.script }) {
		return nil
	}
	return s.faceWithAll([]rune(text), whole.script)
}

// faceWithAll returns the best face that has some letters of a script, or nil. It reorders them.
func (s *Shaper) faceWithAll(letters []rune, script language.Script) *entry {
	// Hardly two phrases have the same letters, but the best face for one of them mostly has the rest too.
	if script != language.Arabic && unicode.IsLetter(letters[0]) {
		face := s.font.fallback(need{text: string(letters[0]), script: script})
		if face != nil && face.has(letters...) {
			return face
		}
	}
	slices.Sort(letters)
	wanted := string(slices.Compact(letters))
	if script == language.Arabic {
		if face := s.font.fallback(need{text: wanted + extraLettersOf(s.language), script: script}); face != nil {
			return face
		}
	}
	return s.font.fallback(need{text: wanted, script: script})
}

func isOfScript(cluster string, script language.Script) bool {
	const tatweel = '\u0640' // It lengthens a join in several scripts, and so belongs to none.
	return strings.ContainsFunc(cluster, func(char rune) bool { return scriptOf(char) == script || char == tatweel })
}

func isInvisible(text string) bool { return strings.TrimFunc(text, harfbuzz.IsDefaultIgnorable) == "" }

// cluster is characters that shape as a unit.
type cluster struct {
	start, end int
	missing    bool
}

// clusters returns those of a run in the order of the text.
func (r Run) clusters() []cluster {
	glyphs := slices.All(r.Glyphs)
	if r.RightToLeft {
		glyphs = slices.Backward(r.Glyphs)
	}
	clusters := []cluster{{start: r.Start, end: r.End}}
	for _, glyph := range glyphs {
		if last := &clusters[len(clusters)-1]; int(glyph.Cluster) > last.start {
			last.end = int(glyph.Cluster)
			clusters = append(clusters, cluster{start: last.end, end: r.End})
		}
		if isMissing(glyph) {
			clusters[len(clusters)-1].missing = true
		}
	}
	return clusters
}
