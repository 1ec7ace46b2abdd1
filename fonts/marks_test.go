package fonts

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// marksOf returns the glyphs that the whole of a face's GPOS table attaches, as the OpenType library reads it.
func marksOf(t *testing.T, face *Face) map[GlyphID]bool {
	t.Helper()
	whole, err := face.entry.parse(layoutTables()...)
	require.NoError(t, err)
	marks := map[GlyphID]bool{}
	for _, lookup := range whole.GPOS.Lookups {
		for _, subtable := range lookup.Subtables {
			switch subtable.(type) {
			case tables.MarkBasePos, tables.MarkLigPos, tables.MarkMarkPos:
				for glyph := range face.glyphCount {
					if _, isCovered := subtable.Cov().Index(tables.GlyphID(glyph)); isCovered {
						marks[GlyphID(glyph)] = true
					}
				}
			}
		}
	}
	return marks
}

var familiesWithMarks = []string{"serif", "sans-serif", "monospace", "DejaVu Sans"}

func TestTheMarksOfAFaceAreFoundWithoutItsAnchors(t *testing.T) {
	library := NewLibrary(Options{NoSystemFonts: true})
	for _, family := range familiesWithMarks {
		font, err := library.Select(Query{Family: family})
		require.NoError(t, err)
		want := marksOf(t, font.Face)
		require.NotEmpty(t, want, family)
		for glyph := range GlyphID(font.Face.glyphCount) {
			require.Equal(t, want[glyph], font.Face.markLookups.cover(glyph), "%s %d", family, glyph)
		}
	}
}

func TestAnchorsAreDecodedOnlyForMarks(t *testing.T) {
	font, err := NewLibrary(Options{NoSystemFonts: true}).Select(Query{})
	require.NoError(t, err)
	shaper, err := font.Shaper(Shaping{})
	require.NoError(t, err)
	_, err = shaper.Shape("Äffchen")
	require.NoError(t, err)
	assert.False(t, font.Face.markLookups.areDecoded.Load())

	word, err := shaper.Shape("q\u0301")
	require.NoError(t, err)
	assert.True(t, font.Face.markLookups.areDecoded.Load())
	assert.NotZero(t, word.Runs[0].Glyphs[1].XOffset)
}

func TestTextShapesAlikeBeforeAndAfterTheAnchorsAreDecoded(t *testing.T) {
	alphabet := []rune("AVTfiqjéệЖйαΐبلا\u064e\u0301\u0323\u0308\u034f\u200d.1")
	random := rand.New(rand.NewPCG(1, 2))
	for _, family := range familiesWithMarks {
		font, err := NewLibrary(Options{NoSystemFonts: true}).Select(Query{Family: family})
		require.NoError(t, err)
		shaper, err := font.Shaper(Shaping{})
		require.NoError(t, err)
		for range 500 {
			text := make([]rune, 1+random.IntN(5))
			for i := range text {
				text[i] = alphabet[random.IntN(len(alphabet))]
			}
			shape := func(areDecoded bool) *Word {
				font.Face.markLookups.areDecoded.Store(areDecoded)
				word := &Word{Text: string(text)}
				require.NoError(t, shaper.shapeFully(word, 0, len(word.Text)))
				return word
			}
			require.Equal(t, shape(true).Runs, shape(false).Runs, "%s %q", family, text)
		}
	}
}

func TestGoroutinesMayMeetTheFirstMarkTogether(t *testing.T) {
	font, err := NewLibrary(Options{NoSystemFonts: true}).Select(Query{})
	require.NoError(t, err)
	shaper, err := font.Shaper(Shaping{})
	require.NoError(t, err)
	var words [8]Word
	var group sync.WaitGroup
	for i := range words {
		group.Go(func() {
			assert.NoError(t, shaper.ShapeInto(new(Word), "plain"))
			assert.NoError(t, shaper.ShapeInto(&words[i], "q\u0301"))
		})
	}
	group.Wait()
	for i := range words {
		assert.Equal(t, words[0].Runs, words[i].Runs)
	}
}
