package layout_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func TestFaultsPointAtTheirContent(t *testing.T) {
	at := content.Meta{Pos: diag.Pos{Offset: 7, Source: &diag.Source{Text: "0123456789"}}}
	text, withID := &content.Text{Meta: at, Text: "text"}, at
	withID.ID = "twice"
	tall := &content.Block{Meta: at, Box: &content.Box{Height: Rows(9)}}
	moved := func(margin content.Sides[content.Length]) content.Node {
		return Group(P("a"), Box(content.Box{Margin: margin}, text))
	}
	rightAligned := Styled(content.Style{Align: content.Set(content.Right)},
		moved(content.Sides[content.Length]{Right: Columns(-2)}))
	for name, c := range map[string]struct {
		body     content.Node
		severity diag.Severity
		message  string
	}{
		"a tall box":    {tall, diag.Error, "cannot be split"},
		"a tall float":  {&content.Float{Children: Nodes(tall)}, diag.Error, "cannot be split"},
		"a tall column": {&content.Columns{Count: 2, Children: Nodes(tall)}, diag.Error, "cannot be split"},
		"text off the left": {
			moved(content.Sides[content.Length]{Left: Columns(-2)}), diag.Error, "runs off the paper",
		},
		"text off the top":    {moved(content.Sides[content.Length]{Top: Rows(-3)}), diag.Error, "runs off the paper"},
		"text off the right":  {rightAligned, diag.Error, "runs off the paper"},
		"a fixed box":         {&content.Fixed{Y: Rows(9), Children: Nodes(text)}, diag.Error, "runs off the paper"},
		"a missing character": {&content.Text{Meta: at, Text: "\U0010fffd"}, diag.Error, "U+10FFFD"},
		"a duplicate id": {
			Group(&content.Text{Meta: content.Meta{ID: "twice"}, Text: "a"}, &content.Text{Meta: withID, Text: "b"}),
			diag.Warning,
			"used twice",
		},
		"a dangling page": {&content.PageRef{Meta: at, To: "nowhere"}, diag.Warning, `the id "nowhere"`},
		"a dangling link": {
			&content.Link{Meta: at, To: "nowhere", Children: Nodes("a")}, diag.Warning, `the id "nowhere"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			faults := SetWithFaults(t, Document(Paper(20, 5), c.body)).Faults
			require.Len(t, faults, 1)
			assert.Contains(t, faults[0].Message, c.message)
			assert.Equal(t, c.severity, faults[0].Severity)
			assert.Equal(t, at.Pos, faults[0].Pos)
		})
	}
}

func TestTextMayHangInTheMargin(t *testing.T) {
	master := Paper(8, 1)
	master.Margin.Left = Columns(3)
	Set(t, Document(master, Box(content.Box{
		Margin: content.Sides[content.Length]{Left: Columns(-2), Right: Columns(-9)},
	}, "text"))).Expect(t, `| text   |`)
}

// On page viii the number needs a second line, which moves its target to page ix, where it does not.
func TestAPageNumberThatMovesItsOwnTargetSettles(t *testing.T) {
	master := Paper(8, 2)
	master.Numerals = display.LowerRoman
	target := P(&content.Text{Meta: content.Meta{ID: "target"}, Text: "target"})
	r := Set(t, Document(master, P("page ", &content.PageRef{To: "target"}), Filler(14), target))
	assert.Equal(t, r.Pages[r.Find(t, "target").Page].Label.String(), r.Words[1].Text)
}

func TestAPageListJoinsConsecutivePages(t *testing.T) {
	var body []content.Node
	for _, id := range strings.Fields("a b c d e f") {
		body = append(body, P(&content.Text{Meta: content.Meta{ID: id}, Text: id}))
	}
	r := Set(t, Document(Paper(12, 1), body, &content.PageList{
		To: []string{"f", "b", "a", "b"}, Ranges: [][2]string{{"b", "d"}},
	}))
	assert.Equal(t, []string{"1–4,", "6"}, textOf(r, 6))
}

func TestLayoutAlwaysEnds(t *testing.T) {
	loop := Group()
	loop.Children = Nodes(loop)
	growing := &content.Contextual{Build: func(c content.Context) (content.Node, error) {
		more := Group()
		for range len(c.Entries("kind")) + 1 {
			more.Children = append(more.Children, &content.Label{Kind: "kind"})
		}
		return more, nil
	}}
	for message, body := range map[string]content.Node{
		"nested more than": loop, "never settle": growing, "more than 3 pages": Group(Filler(9)),
	} {
		_, _, err := Engine().Layout(t.Context(), Document(Paper(8, 2), body), layout.Options{MaxPages: 3})
		require.ErrorContains(t, err, message)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := Engine().Layout(ctx, Document(Paper(8, 2), "text"), layout.Options{})
	assert.ErrorIs(t, err, context.Canceled)
}
