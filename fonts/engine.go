package fonts

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// contextReach is how many characters on each side of a span HarfBuzz looks at to join letters.
const contextReach = 5

// engine is HarfBuzz's state for one face, which one goroutine uses at a time.
type engine struct {
	font   *harfbuzz.Font
	buffer *harfbuzz.Buffer
	chars  []rune
	// served has the shapers for which the buffer holds a plan.
	served []*Shaper
}

// serve readies the engine for a shaper. A buffer keeps a plan for every language and set of features that it has
// met, and searches them all each time, so it is replaced before a server's many documents can fill it.
func (e *engine) serve(s *Shaper) {
	const mostServed = 32
	if slices.Contains(e.served, s) {
		return
	}
	if len(e.served) == mostServed {
		e.buffer = harfbuzz.NewBuffer()
		e.served = nil
	}
	e.served = append(e.served, s)
}

func (s *Shaper) shapeRun(text string, part span) (Run, error) {
	face, err := part.entry.open()
	if err != nil {
		return Run{}, err
	}
	run := Run{Face: face, Start: part.start, End: part.end, Form: part.entry.imitation(s.font.style)}
	run.Joins = needsOf(part.script).joins
	if run.Slanted && part.entry != s.font.first {
		run.Slanted = part.script != 0 // A borrowed arrow or star stays as it is.
	}
	err = part.entry.guard(func() error {
		if err := s.findGlyphs(text, part, &run); err != nil {
			return err
		}
		return run.checkPictures(text)
	})
	if err != nil {
		return Run{}, fileError(part.entry.path, err)
	}
	if part.small {
		run.shrink()
	}
	if part.upright && s.stance == Together {
		run.gather()
	}
	return run, nil
}

// findGlyphs shapes a span with as little of the run's face as gives the result that all of it would.
func (s *Shaper) findGlyphs(text string, part span, run *Run) error {
	face := run.Face
	shapeWith := func(parsed *font.Font, idle *sync.Pool) {
		e, isIdle := idle.Get().(*engine)
		if !isIdle {
			e = &engine{font: harfbuzz.NewFont(part.entry.varied(parsed)), buffer: harfbuzz.NewBuffer()}
			repairDigests(e.font)
		}
		e.serve(s)
		e.fill(text, part)
		e.shape(s, part, run)
		idle.Put(e)
	}
	if face.placesMarksByOutline(text[part.start:part.end], part.script) {
		parsed, err := face.outlined()
		if err == nil {
			shapeWith(parsed, &face.measuringEngines)
		}
		return err
	}
	if !face.markLookups.areDecoded.Load() {
		shapeWith(face.layout, &face.engines)
		if !face.markLookups.coverAny(run.Glyphs) {
			return nil
		}
	}
	parsed, err := face.withMarks()
	if err == nil {
		shapeWith(parsed, &face.attachingEngines)
	}
	return err
}

// placesMarksByOutline reports whether HarfBuzz may have to measure glyphs, for want of anchors in the font.
// For Hebrew it trusts only anchors that are made for that script.
func (f *Face) placesMarksByOutline(text string, script language.Script) bool {
	if f.layout.GPOS.Lookups != nil && script != language.Hebrew {
		return false
	}
	// A letter that the face lacks may yet decompose into a mark.
	return strings.ContainsFunc(text, func(char rune) bool {
		return char >= utf8.RuneSelf && (unicode.IsMark(char) || unicode.IsLetter(char) && !f.entry.has(char))
	})
}

// fill puts a span in the buffer with byte offsets for clusters, and the text around it as context.
func (e *engine) fill(text string, part span) {
	from, before := part.start, 0
	for ; from > 0 && before < contextReach; before++ {
		_, size := utf8.DecodeLastRuneInString(text[:from])
		from -= size
	}
	e.chars = e.chars[:0]
	for _, char := range text[from:min(len(text), part.end+contextReach*utf8.UTFMax)] {
		switch {
		case isUnprintable(char):
			char = unicode.MaxRune // No font has this one.
		case part.small:
			char = unicode.ToUpper(char)
		}
		e.chars = append(e.chars, char)
	}
	e.buffer.Clear()
	e.buffer.AddRunes(e.chars, before, utf8.RuneCountInString(text[part.start:part.end]))
	i := 0
	for offset := range text[part.start:part.end] {
		e.buffer.Info[i].Cluster = part.start + offset
		i++
	}
}

func (e *engine) shape(s *Shaper, part span, run *Run) {
	buffer := e.buffer
	buffer.Flags = harfbuzz.RemoveDefaultIgnorables
	buffer.Props = harfbuzz.SegmentProperties{Language: s.language, Script: part.script}
	run.Upright = part.upright && s.stance != Together
	switch {
	case run.Upright:
		buffer.Props.Direction = harfbuzz.TopToBottom
	case s.direction == LeftToRight:
		buffer.Props.Direction = harfbuzz.LeftToRight
	case s.direction == RightToLeft:
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.GuessSegmentProperties()
	buffer.Shape(e.font, s.features)

	face, advance := run.Face, 0
	run.RightToLeft = buffer.Props.Direction == harfbuzz.RightToLeft
	run.Glyphs = make([]Glyph, len(buffer.Info))
	for i := range buffer.Info {
		info := &buffer.Info[i]
		position := &buffer.Pos[i]
		if run.Upright {
			e.turn(face, info.Glyph, position)
		}
		run.Glyphs[i] = Glyph{
			Cluster: uint32(info.Cluster),
			Advance: face.em(int(position.XAdvance)),
			XOffset: face.em(int(position.XOffset)),
			YOffset: face.em(int(position.YOffset)),
		}
		if int(info.Glyph) < face.glyphCount {
			run.Glyphs[i].ID = GlyphID(info.Glyph)
		}
		advance += int(position.XAdvance)
	}
	run.Advance = face.em(advance)
}

// turn restates a vertical position along and across the line.
func (e *engine) turn(face *Face, glyph font.GID, p *harfbuzz.GlyphPosition) {
	// Without the outlines, the library hangs each TrueType glyph from the ascender, not from its own origin.
	if raw, _ := face.entry.load(); raw.Has("glyf") && raw.Has("vmtx") && face.entry.variations == nil {
		if outline, err := raw.Outlines().Of(int(glyph)); err == nil {
			_, assumed := e.font.Face().GlyphVOrigin(glyph)
			p.YOffset += int32(assumed) - int32(outline.I16(8)+raw.Heights().Bearing(int(glyph)))
		}
	}
	p.XAdvance, p.XOffset, p.YOffset = -p.YAdvance, -p.YOffset, p.XOffset+int32(face.units(Centre))
}
