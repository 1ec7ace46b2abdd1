package layout_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// A side float keeps a chapter's galley from having a window, even when it is on a last page of its own.
func TestALongChapterHasThePagesOfAGalleyThatIsStackedAtOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var body []content.Node
	for i := range 1500 {
		lines := Lines(fmt.Sprint("p", i, "."), 1+random.IntN(6))
		switch random.IntN(12) {
		case 0:
			body = append(body, Box(content.Box{KeepTogether: true}, lines))
		case 1:
			body = append(body, Box(content.Box{KeepWithNext: true}, lines))
		case 2:
			body = append(body, P(lines, Footnote(Lines("note", 1+random.IntN(5)))))
		case 3:
			body = append(body, &content.Float{Children: Nodes(lines)})
		default:
			body = append(body, P(lines))
		}
	}
	section := Box(content.Box{Padding: content.All(Rows(1))}, body, P(&content.PageNumber{Total: true}))
	set := func(last content.Node) *Result {
		return Set(t, Document(Paper(30, 40), section, &content.PageBreak{}, last))
	}
	windowed := set(P("end"))
	whole := set(&content.Float{Side: content.LeftSide, Children: Nodes("end")})
	require.Greater(t, len(windowed.Pages), 100)
	require.Equal(t, whole.String(), windowed.String())
}

func TestEveryWordOfALongParagraphWithFloatsIsSetOnce(t *testing.T) {
	floating := content.Box{Width: Columns(2), Height: Rows(1), Position: &content.Position{Float: content.LeftFlank}}
	var items []any
	var want []string
	for i := range 2000 {
		want = append(want, fmt.Sprint("w", i))
		items = append(items, want[i]+" ")
		if i%50 == 0 {
			items = append(items, Box(floating))
		}
	}
	css := content.Style{CSSModel: content.Set(true)}
	var got []string
	for _, word := range Set(t, Document(Paper(60, 40), Styled(css, items...))).Words {
		got = append(got, word.Text)
	}
	require.Equal(t, want, got)
}
