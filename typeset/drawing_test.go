package typeset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// onPaper returns where the corners of each shape are, once the groups around it have acted.
func onPaper(list *display.List) (corners [][]display.Point) {
	transforms := []display.Matrix{display.Identity()}
	for _, op := range list.Ops {
		last := len(transforms) - 1
		switch op.Kind {
		case display.OpBegin:
			transforms = append(transforms, list.Groups[op.Index].Transform.Then(transforms[last]))
		case display.OpEnd:
			transforms = transforms[:last]
		case display.OpShape:
			corners = append(corners, list.Shapes[op.Index].Path.Transformed(transforms[last]).Points)
		}
	}
	return corners
}

func TestADrawingMayCoverThePaperOrTakeAShareOfTheMeasure(t *testing.T) {
	const diagonal = `{ &(c) => c.line(0, 0, c.width, c.height) }`
	whole := made(t, `fixed({ x: 0, y: 0 }, drawing({ width: 300, height: 300 }) `+diagonal+`)`)
	assert.Equal(t, [][]display.Point{{{X: 0, Y: 0}, {X: 300, Y: 300}}}, onPaper(whole.list(0)))
	half := made(t, `drawing({ width: "50%", aspect: 2, valign: "top" }) `+diagonal)
	assert.Equal(t, [][]display.Point{{{X: 50, Y: 50}, {X: 150, Y: 100}}}, onPaper(half.list(0)))
}

func TestShapesTakeTheirPaintAndTheirGroupsTransform(t *testing.T) {
	r := made(t, `fixed({ x: 0, y: 0 }, drawing({ width: 90, height: 90 }) { &(c)
		c.group({ scale: 2, translate: [10, 20] }) { => c.polygon([[0, 0], [5, 0], [0, 5]], { fill: "red", opacity: 0.5 }) };
		c.text(5, 80, "label");
	})`)
	list := r.list(0)
	assert.Equal(t, [][]display.Point{{{X: 10, Y: 20}, {X: 20, Y: 20}, {X: 10, Y: 30}}}, onPaper(list))
	assert.Equal(t, display.Paint{Color: display.Color{R: 255}, Opacity: 0.5}, list.Shapes[0].Fill)
	assert.Zero(t, list.Shapes[0].Stroke)
	assert.Equal(t, []string{"label"}, r.texts())
}

func TestFaultsOfDrawingsAndBarcodes(t *testing.T) {
	for expression, want := range map[string]string{
		`drawing({ width: 9 }) { => null }`:                                          "needs a width, and a height or an aspect",
		`drawing({ width: 9, height: 9 }) { &(c) => c.path("M 0 0 L 1") }`:           "write it as in SVG",
		`drawing({ width: 9, height: 9 }) { &(c) => c.circle(1, 1, 1, { fil: 1 }) }`: `did you mean "fill"`,
		`barcode({ type: "code128" }, "Möwe")`:                                       "only ASCII, and not 'ö'",
		`barcode("x" * 3000)`:                                                        "too many for a QR code",
		`barcode("")`:                                                                "nothing to encode",
		`barcode({ width: "2mm" }, "x")`:                                             "too narrow to be scanned",
	} {
		_, err := trySetting(t, `rule("a") { => `+expression+` };`, "<a/>", typeset.Job{Strict: true})
		var faults typeset.Diagnostics
		require.ErrorAs(t, err, &faults, expression)
		assert.Contains(t, faults[0].Render(), want)
	}
}
