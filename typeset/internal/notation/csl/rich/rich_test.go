package rich

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var american = Quotes{Open: "“", Close: "”", InnerOpen: "‘", InnerClose: "’", TakePunctuation: true}

func TestQuotationMarksPairUp(t *testing.T) {
	for field, expected := range map[string]string{
		`It's "a 'good' one"`: "It’s “a ‘good’ one”",
		`the '90s`:            "the ’90s",
		`a 5" disk`:           `a 5" disk`,
		`1 <i> 2`:             `1 <i> 2`,
		`<b>"a</b> b"`:        `"a b"`,
	} {
		assert.Equal(t, expected, Parse(field).Finish(american).String())
	}
}

func TestItalicsWithinItalicsAreUpright(t *testing.T) {
	var marks []Mark
	for _, piece := range Parse("On <i>Moby-Dick</i>").Marked(Italic).Finish(american) {
		if piece.Kind == Open {
			marks = append(marks, piece.Mark)
		}
	}
	assert.Equal(t, []Mark{Italic, Upright}, marks)
}

func TestPunctuationIsMendedWherePiecesMeet(t *testing.T) {
	assert.Equal(t, "Trans. Next", Join(". ", Of("Trans.").Marked(Italic), Of("Next")).Finish(american).String())
	assert.Equal(t, "“Why?” Next", Join(". ", Of("Why?").Marked(Quoted), Of("Next")).Finish(american).String())
	quoted := Join(", ", Of("Tides").Marked(Quoted), Of("next"))
	assert.Equal(t, "“Tides,” next", quoted.Finish(american).String())
	assert.Equal(t, "‘Tides’, next", quoted.Finish(Quotes{Open: "‘", Close: "’"}).String())
}

func TestCase(t *testing.T) {
	for _, c := range []struct {
		to              Case
		field, expected string
	}{
		{Title, "the out-of-date iPad: a tale of β-rays", "The Out-of-Date iPad: A Tale of β-Rays"},
		{Title, `on <span class="nocase">grep</span> and what it is for`, "On grep and What It Is For"},
		{Untitle, "A Study of DNA in McKay: the 3-D View of Part I", "A study of DNA in McKay: The 3-D view of part I"},
		{Sentence, "ALL IN CAPITALS", "All in capitals"},
		{CapitalizeAll, "a tale of eBay", "A Tale Of eBay"},
	} {
		assert.Equal(t, c.expected, Parse(c.field).InCase(c.to, "en").String())
	}
	assert.Equal(t, "İZMİR", Of("izmir").InCase(Upper, "tr-TR").String())
}

func FuzzParse(f *testing.F) {
	f.Add(`"<i>a 'b</i>'", <span class="nodecor">v.</span> « c »`)
	f.Fuzz(func(t *testing.T, field string) {
		depth := 0
		for _, piece := range Parse(field).InCase(Title, "").Between("", ".").Finish(american) {
			switch piece.Kind {
			case Open:
				depth++
			case Close:
				depth--
			}
			require.GreaterOrEqual(t, depth, 0)
		}
		assert.Zero(t, depth)
	})
}
