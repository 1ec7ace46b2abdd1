package fonts

import (
	"strings"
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
}

func (s *Shaper) shapeRun(text string, part span) (Run, error) {
	face, err := part.entry.open()
	if err != nil {
		return Run{}, err
	}
	run := Run{Face: face, Start: part.start, End: part.end}
	err = part.entry.guard(func() (err error) {
		pool, parsed := &face.engines, face.layout
		if face.placesMarksByOutline(text[part.start:part.end], part.script) {
			pool = &face.measuringEngines
			parsed, err = face.withOutlines.get(part.entry, func() (*font.Font, error) {
				return part.entry.parse(append(layoutTables(), "glyf", "loca", "CFF ")...)
			})
			if err != nil {
				return err
			}
		}
		e, idle := pool.Get().(*engine)
		if !idle {
			e = &engine{font: harfbuzz.NewFont(font.NewFace(parsed)), buffer: harfbuzz.NewBuffer()}
			repairDigests(e.font)
		}
		e.fill(text, part)
		e.shape(s, part.script, &run)
		pool.Put(e)
		return nil
	})
	if err != nil {
		return Run{}, fileError(part.entry.path, err)
	}
	return run, nil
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

func (e *engine) shape(s *Shaper, script language.Script, run *Run) {
	buffer := e.buffer
	buffer.Flags = harfbuzz.RemoveDefaultIgnorables
	buffer.Props = harfbuzz.SegmentProperties{Language: s.language, Script: script}
	switch s.direction {
	case LeftToRight:
		buffer.Props.Direction = harfbuzz.LeftToRight
	case RightToLeft:
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.GuessSegmentProperties()
	buffer.Shape(e.font, s.features)

	face, advance := run.Face, 0
	run.RightToLeft = buffer.Props.Direction == harfbuzz.RightToLeft
	run.Glyphs = make([]Glyph, len(buffer.Info))
	for i := range buffer.Info {
		info, position := &buffer.Info[i], &buffer.Pos[i]
		run.Glyphs[i] = Glyph{
			UnsafeToBreak: info.Mask&harfbuzz.GlyphUnsafeToBreak != 0,
			Cluster:       uint32(info.Cluster),
			Advance:       face.em(int(position.XAdvance)),
			XOffset:       face.em(int(position.XOffset)),
			YOffset:       face.em(int(position.YOffset)),
		}
		if int(info.Glyph) < face.glyphCount {
			run.Glyphs[i].ID = GlyphID(info.Glyph)
		}
		advance += int(position.XAdvance)
	}
	run.Advance = face.em(advance)
}
