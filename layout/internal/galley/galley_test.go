package galley_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

type Pt = galley.Pt

var (
	library = fonts.NewLibrary(fonts.Options{NoSystemFonts: true})
	caches  inline.Caches
	page    = frame.Room{Width: 300, Full: 500}
)

// builder adds shorthands to a galley.Builder.
type builder struct {
	galley.Builder
	job   *flow.Job
	style *style.Computed
}

func newBuilder(t *testing.T) *builder {
	t.Helper()
	b := &builder{}
	require.NoError(t, flow.Run(t.Context(), nil, func(job *flow.Job) { b.job = job }))
	var err error
	b.style, err = style.NewCache(library).NewSheet().Derive(nil, &content.Style{}, diag.Pos{})
	require.NoError(t, err)
	return b
}

func (b *builder) paragraph(spans ...inline.Span) {
	b.Add(&galley.Paragraph{Text: caches.For(b.job).NewParagraph(b.style, spans)})
}

func (b *builder) span(text string) inline.Span {
	return inline.Span{Kind: inline.Text, Style: b.style, Text: text, Node: &content.Text{Text: text}}
}

// lines adds a paragraph of so many short lines.
func (b *builder) lines(count int) {
	spans := []inline.Span{b.span("word")}
	for range count - 1 {
		lineBreak := inline.Span{Kind: inline.Control, Style: b.style, Node: &content.LineBreak{}}
		spans = append(spans, lineBreak, b.span("word"))
	}
	b.paragraph(spans...)
}

// prose adds a paragraph of so many words, which wraps.
func (b *builder) prose(words int) { b.paragraph(b.span(strings.Repeat("word ", words))) }

// boxed adds a paragraph of some lines in a box.
func (b *builder) boxed(box content.Box, lines int) {
	b.Open(&box, b.style, nil, diag.Pos{})
	b.lines(lines)
	b.Close()
}

func (b *builder) items() []pagebreak.Item { return b.Flow(b.job).Galley(page).Items }

func (b *builder) penalties() []int32 {
	var penalties []int32
	for _, item := range b.items() {
		penalties = append(penalties, item.Penalty)
	}
	return penalties
}

func margins(top, bottom float64) content.Box {
	return content.Box{Margin: content.Sides[content.Length]{Top: content.Pt(top), Bottom: content.Pt(bottom)}}
}

func TestPenalties(t *testing.T) {
	const (
		widow       = pagebreak.WidowPenalty
		keep        = pagebreak.KeepPenalty
		inseparable = pagebreak.InseparablePenalty
	)
	tests := []struct {
		name string
		add  func(*builder)
		want []int32
	}{
		{"orphans and widows", func(b *builder) { b.lines(5) }, []int32{0, widow, 0, 0, widow}},
		{"keep together", func(b *builder) { b.boxed(content.Box{KeepTogether: true}, 3) }, []int32{0, keep, keep}},
		{"keep with next", func(b *builder) {
			b.boxed(content.Box{KeepWithNext: true}, 1)
			b.lines(1)
			b.lines(1)
		}, []int32{0, keep, 0}},
		{"padding stays with the text", func(b *builder) {
			b.boxed(content.Box{Padding: content.All(content.Pt(5))}, 1)
		}, []int32{0, inseparable, inseparable}},
		{"a forced break overrules a keep", func(b *builder) {
			b.boxed(content.Box{KeepWithNext: true}, 1)
			b.Add(&galley.Break{})
			b.lines(1)
		}, []int32{0, pagebreak.ForcedPenalty}},
		{"a break before everything is dropped", func(b *builder) {
			b.Add(&galley.Break{})
			b.lines(1)
		}, []int32{0}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			b := newBuilder(t)
			test.add(b)
			assert.Equal(t, test.want, b.penalties())
		})
	}
}

func TestBoxTallerThanAPageIsNotKeptTogether(t *testing.T) {
	b := newBuilder(t)
	b.boxed(content.Box{KeepTogether: true}, 100)
	assert.NotContains(t, b.penalties(), int32(pagebreak.KeepPenalty))
}

func TestMarginsCollapseAndAreLeftOutAtTheEnds(t *testing.T) {
	b := newBuilder(t)
	b.boxed(margins(3, 8), 1)
	b.boxed(margins(5, 4), 1)
	items := b.items()
	above, below := b.Flow(b.job).Margins(page)
	assert.Equal(t, []Pt{3, 0, 8, 4}, []Pt{above, items[0].Gap, items[1].Gap, below})
}

func TestLinesBesideAFloatStayOnItsPage(t *testing.T) {
	picture := newBuilder(t)
	picture.lines(3)
	b := newBuilder(t)
	node := &content.Float{Width: content.Pt(100)}
	b.Add(&galley.SideFloat{Node: node, Flow: picture.Flow(b.job), Em: b.style.Size, OnLeft: true})
	b.lines(6)
	const inseparable = pagebreak.InseparablePenalty
	assert.Equal(t, []int32{0, inseparable, inseparable, inseparable, 0, 0, pagebreak.WidowPenalty}, b.penalties())
}

func TestChaptersAreDividedOnlyWhereSomethingShows(t *testing.T) {
	opening := &galley.Break{PageBreak: content.PageBreak{Opens: true}}
	b := newBuilder(t)
	b.Add(opening)
	b.lines(1)
	b.Add(&galley.Break{})
	b.lines(1)
	b.Add(opening)
	b.Add(opening)
	b.lines(3)
	b.Add(opening)
	chapters := b.Flow(b.job).Chapters()
	require.Len(t, chapters, 2)
	assert.Equal(t, 2, chapters[0].Flow.Whole(page).Lines)
	assert.Equal(t, 3, chapters[1].Flow.Whole(page).Lines)
	assert.Len(t, chapters[1].Breaks, 2)
}

func TestRestOfAParagraphIsBrokenAgainForAnotherWidth(t *testing.T) {
	b := newBuilder(t)
	b.prose(200)
	f := b.Flow(b.job)
	first, rest := f.Next(flow.Region{Room: page, Height: 4 * b.style.Leading()})
	require.Equal(t, 4, first.Lines)
	same, _ := rest.Next(flow.Region{Room: page, Height: frame.Unlimited})
	narrow, _ := rest.Next(flow.Region{Room: frame.Room{Width: 150, Full: page.Full}, Height: frame.Unlimited})
	assert.Equal(t, f.Whole(page).Lines, first.Lines+same.Lines)
	assert.InDelta(t, 2*same.Lines, narrow.Lines, 3)
}

func TestFlowsKeepTheContractOfABlock(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		b := newBuilder(t)
		b.addRandom(random, 3)
		f := b.Flow(b.job)
		lines := 0
		var block flow.Block = f
		for count := 0; block != nil; count++ {
			require.Less(t, count, 10_000, "seed %d: forcing makes progress", seed)
			r := flow.Region{Room: page, Height: Pt(random.IntN(150)), Force: random.IntN(2) == 0}
			fragment, rest := block.Next(r)
			block.Next(flow.Region{Room: page, Height: Pt(random.IntN(150))})
			again, _ := block.Next(r)
			require.Equal(t, fragment, again, "seed %d: Next is pure", seed)
			if fragment == nil {
				require.False(t, r.Force, "seed %d: a forced region gets a fragment", seed)
				continue
			}
			if !r.Force {
				require.LessOrEqual(t, fragment.Height, r.Height+frame.Slack, "seed %d: a fragment fits", seed)
			}
			lines += fragment.Lines
			block = rest
		}
		require.Equal(t, f.Whole(page).Lines, lines, "seed %d: no line is lost or repeated", seed)
	}
}

// addRandom adds paragraphs, and boxes and columns that are nested up to a depth.
func (b *builder) addRandom(random *rand.Rand, depth int) {
	for range 1 + random.IntN(3) {
		switch kind := random.IntN(4); {
		case depth == 0 || kind == 0:
			b.prose(1 + random.IntN(60))
		case kind == 1 && !b.InColumns():
			b.Columns(b.job, &content.Columns{Count: 2}, b.style, func() { b.addRandom(random, depth-1) })
		default:
			box := margins(float64(random.IntN(10)), float64(random.IntN(10)))
			box.Padding = content.All(content.Pt(float64(random.IntN(3))))
			box.KeepTogether = random.IntN(4) == 0
			box.KeepWithNext = random.IntN(4) == 0
			b.Open(&box, b.style, nil, diag.Pos{})
			b.addRandom(random, depth-1)
			b.Close()
		}
	}
}
