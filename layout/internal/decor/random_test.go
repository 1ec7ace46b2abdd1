package decor

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// generator makes boxes whose lengths are often nothing, tiny or huge.
type generator struct{ *rand.Rand }

func (g generator) size() Pt { return [...]Pt{0, 0, 1e-6, 0.5, 3, 10, 40, 1e6}[g.IntN(8)] }

func (g generator) sizes() content.Sides[Pt] {
	return content.Sides[Pt]{Top: g.size(), Right: g.size(), Bottom: g.size(), Left: g.size()}
}

func (g generator) length() content.Length {
	return content.Length{Pt: g.size(), Percent: [...]float32{0, 0, 50, 100}[g.IntN(4)]}
}

func (g generator) signed() content.Length { return content.Length{Pt: g.size() - g.size()} }
func (g generator) offset() content.Offset { return content.Offset{X: g.length(), Y: g.length()} }
func (g generator) chance() bool           { return g.IntN(2) == 0 }

func (g generator) color() display.Color {
	return display.Color{R: uint8(255 * g.IntN(2))}.Faded(float64(g.IntN(4)) / 2)
}

func (g generator) stroke() content.Stroke {
	style := content.LineStyle(g.IntN(int(content.NoLine) + 1))
	return content.Stroke{Width: content.Length{Pt: g.size()}, Color: g.color(), Style: style}
}

func (g generator) repeats() content.Repeats {
	return content.Repeats{X: content.Repeat(g.IntN(4)), Y: content.Repeat(g.IntN(4))}
}

func (g generator) backdrop() *content.Backdrop {
	gradient := &content.Gradient{
		Shape: content.GradientShape(g.IntN(4)), Angle: 45 * float64(g.IntN(8)), IsRepeating: g.chance(),
		Centre: g.offset(), Reach: content.Reach(g.IntN(5)), Radii: g.offset(),
	}
	for i := range 1 + 2*g.IntN(3) {
		at := content.Opt[content.Length]{Value: g.signed(), IsSet: g.chance()}
		gradient.Stops = append(gradient.Stops, content.ColorStop{Color: g.color(), At: at, IsHint: i == 1 && at.IsSet})
	}
	return &content.Backdrop{Gradient: gradient}
}

func (g generator) surface() Surface {
	d := &content.Decoration{Outline: g.stroke(), OutlineOffset: g.signed()}
	if g.chance() {
		d.Radii = [4]content.Offset{g.offset(), g.offset(), g.offset(), g.offset()}
	}
	d.Shadows = []content.Shadow{
		{Offset: g.offset(), Blur: g.length(), Spread: g.signed(), Color: g.color(), IsInset: g.chance()},
	}
	d.Background = content.Background{
		Images:  []*content.Backdrop{g.backdrop()},
		X:       []content.Length{g.signed()},
		Sizes:   []content.BackdropSize{{Width: content.Opt[content.Length]{Value: g.length(), IsSet: g.chance()}}},
		Repeats: []content.Repeats{g.repeats()},
	}
	if g.IntN(8) == 0 {
		d.BorderImage = &content.BorderImage{
			Source: g.backdrop(), Slices: content.All(g.length()), Repeats: g.repeats(), ShowsMiddle: true,
			Widths: content.All(content.BorderMeasure{Times: 1}),
		}
	}
	cutout := &content.Cutout{
		Shape: content.CutoutShape(g.IntN(4)), Insets: content.All(g.length()), Points: []content.Offset{g.offset()},
	}
	scale := content.TransformStep{Axes: [3][3]float64{{0: 1}, {1: [...]float64{1, 1, 0, 1e30}[g.IntN(4)]}, {2: 1}}}
	return Surface{
		Box: &content.Box{
			Border:     content.Sides[content.Stroke]{Top: g.stroke(), Right: g.stroke(), Bottom: g.stroke()},
			Decoration: d,
			Effects:    &content.Effects{Scale: content.Set(scale), Cutout: cutout, OverflowX: content.Overflow(g.IntN(3))},
		},
		Rect:   display.Rect{Width: g.size(), Height: g.size()},
		Border: g.sizes(), Padding: g.sizes(),
		Open: content.Sides[bool]{Top: g.IntN(4) == 0, Right: g.IntN(4) == 0},
	}
}

func isFinite(numbers ...Pt) bool {
	var sum float64
	for _, number := range numbers {
		sum += float64(number)
	}
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

func isFinitePath(path display.Path) bool {
	bounds := path.Bounds()
	return isFinite(bounds.X, bounds.Y, bounds.Width, bounds.Height)
}

func TestAnyBoxPaintsWhatAnOutputCanTake(t *testing.T) {
	for seed := range uint64(1500) {
		var list display.List
		generator{rand.New(rand.NewPCG(seed, 0))}.surface().Enclose(new(frame.Frame)).Paint(&list)
		isSound := true
		for _, fill := range list.Fills {
			r := fill.Rect
			isSound = isSound && isFinite(r.X, r.Y, r.Width, r.Height) && r.Width > 0 && r.Height > 0
		}
		for _, group := range list.Groups {
			isSound = isSound && isFinitePath(group.Clip)
		}
		for _, shape := range list.Shapes {
			isSound = isSound && isFinitePath(shape.Path) && isFinite(shape.Pen.Dash...)
			if gradient := shape.Fill.Gradient; gradient != nil {
				reached := 0.0
				for _, stop := range gradient.Stops {
					isSound = isSound && stop.Offset >= reached && stop.Offset <= 1 && stop.Opacity >= 0 && stop.Opacity <= 1
					reached = stop.Offset
				}
			}
		}
		require.True(t, isSound, "seed %d", seed)
	}
}
