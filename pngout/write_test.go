package pngout_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pngout"
)

type painter func(*display.List)

func (p painter) Paint(list *display.List) { p(list) }

var (
	black            = display.Solid(display.Color{})
	red, blue, white = display.Color{R: 255}, display.Color{B: 255}, display.Color{R: 255, G: 255, B: 255}
	page             = display.Rect{Width: 100, Height: 100}
)

func write(ctx context.Context, dpi float64, painters ...painter) (files [][]byte, err error) {
	var document display.Document
	var indexes []int
	for i, paint := range painters {
		document.Pages, indexes = append(document.Pages, display.Page{Width: page.Width, Height: page.Height, Content: paint}), append(indexes, i)
	}
	err = pngout.Write(ctx, &document, indexes, dpi, func(_ int, file []byte) error {
		files = append(files, file)
		return nil
	})
	return files, err
}

// drawn has a pixel for each point.
func drawn(t *testing.T, paint painter) image.Image {
	t.Helper()
	files, err := write(t.Context(), 72, paint)
	require.NoError(t, err)
	pixels, err := png.Decode(bytes.NewReader(files[0]))
	require.NoError(t, err)
	return pixels
}

// inked is the area that black would cover.
func inked(pixels image.Image) (area float64) {
	for i := range 100 * 100 {
		area += 1 - float64(color.GrayModel.Convert(pixels.At(i%100, i/100)).(color.Gray).Y)/255
	}
	return area
}

func assertColor(t *testing.T, want [3]int, pixels image.Image, x, y int, about string) {
	t.Helper()
	r, g, b, _ := pixels.At(x, y).RGBA()
	got := []int{int(r >> 8), int(g >> 8), int(b >> 8)}
	assert.InDeltaSlice(t, want[:], got, 2, "%s at %d, %d", about, x, y)
}

func through(coordinates ...display.Pt) (path display.Path) {
	for ; len(coordinates) > 0; coordinates = coordinates[2:] {
		path.LineTo(display.Point{X: coordinates[0], Y: coordinates[1]})
	}
	return path
}

func rects(all ...display.Rect) (path display.Path) {
	for _, r := range all {
		path.Rect(r)
	}
	return path
}

func square(corner, side display.Pt) display.Rect {
	return display.Rect{X: corner, Y: corner, Width: side, Height: side}
}

func TestShapesCoverTheirArea(t *testing.T) {
	var circle display.Path
	circle.RoundedRect(square(10, 80), 40, 40)
	line, corner, box := through(20, 50.3, 80, 50.3), through(20, 20, 60, 20, 60, 60), rects(square(20, 40))
	stroked := func(path display.Path, pen display.Pen) display.Shape {
		pen.Width = 10
		return display.Shape{Path: path, Stroke: black, Pen: pen}
	}
	for name, c := range map[string]struct {
		shape display.Shape
		area  float64
	}{
		"circle":              {display.Shape{Path: circle, Fill: black}, 1600 * math.Pi},
		"overlap":             {display.Shape{Path: rects(square(10, 40), square(30, 40)), Fill: black}, 2800},
		"even-odd":            {display.Shape{Path: rects(square(10, 40), square(30, 40)), Fill: black, EvenOdd: true}, 2400},
		"twice, off the grid": {display.Shape{Path: rects(square(10.5, 10), square(10.5, 10)), Fill: black}, 100},
		"a crowd of edges":    {display.Shape{Path: rects(append(slices.Repeat([]display.Rect{square(10.5, 10)}, 40), square(15.5, 10))...), Fill: black, EvenOdd: true}, 100},
		"far beyond the page": {display.Shape{Path: through(-1e9, -1e9, 1e9, 1e9, -1e9, 1e9), Fill: black}, 5000},
		"half opaque":         {display.Shape{Path: box, Fill: display.Paint{Opacity: 0.5}}, 803},
		"butt":                {stroked(line, display.Pen{}), 600},
		"square":              {stroked(line, display.Pen{Cap: display.SquareCap}), 700},
		"round":               {stroked(line, display.Pen{Cap: display.RoundCap}), 600 + 25*math.Pi},
		"miter":               {stroked(corner, display.Pen{MiterLimit: 1.5}), 800},
		"miter past a limit":  {stroked(corner, display.Pen{MiterLimit: 1.4}), 787.5},
		"round join":          {stroked(corner, display.Pen{Join: display.RoundJoin}), 775 + 25*math.Pi/4},
		"ring":                {stroked(circle, display.Pen{}), 800 * math.Pi},
		"dashes":              {stroked(line, display.Pen{Dash: []display.Pt{15, 10}}), 400},
		"dashes begun late":   {stroked(line, display.Pen{Dash: []display.Pt{15, 10}, DashOffset: -10}), 300},
		"dots":                {stroked(line, display.Pen{Dash: []display.Pt{0, 25}, Cap: display.RoundCap}), 75 * math.Pi},
		"dashes that meet":    {stroked(box, display.Pen{Dash: []display.Pt{20, 20}, DashOffset: 10, MiterLimit: 2}), 800},
		"dashes too fine":     {stroked(line, display.Pen{Dash: []display.Pt{1e-9, 3e-9}}), 150},
	} {
		assert.InDelta(t, c.area, inked(drawn(t, func(l *display.List) { l.AddShape(&c.shape) })), 1+c.area/500, name)
	}
}

func TestRulesAreSharpAndFillsMeet(t *testing.T) {
	pixels := drawn(t, func(l *display.List) {
		l.AddFill(display.Fill{Rect: display.Rect{Width: 10.5, Height: 10}})
		l.AddFill(display.Fill{Rect: display.Rect{X: 10.5, Width: 10, Height: 10}})
		l.AddFill(display.Fill{Rect: display.Rect{Y: 19.9, Width: 10, Height: 0.4}})
	})
	assertColor(t, [3]int{}, pixels, 10, 5, "the seam")
	assertColor(t, [3]int{153, 153, 153}, pixels, 5, 20, "the rule")
	assertColor(t, [3]int{255, 255, 255}, pixels, 5, 19, "above it")
}

func TestPaintsAndGroups(t *testing.T) {
	fill := func(l *display.List, r display.Rect, c display.Color) { l.AddFill(display.Fill{Rect: r, Color: c}) }
	group := func(l *display.List, g display.Group, paint func()) {
		g.Transform = display.Identity()
		l.AddGroup(g, paint)
	}
	gradient := func(g display.Gradient) painter {
		g.Transform, g.Stops = display.Identity(), []display.Stop{{Color: red, Opacity: 1}, {Offset: 1, Color: blue, Opacity: 1}}
		return func(l *display.List) {
			l.AddShape(&display.Shape{Path: rects(page), Fill: display.Paint{Gradient: &g, Opacity: 1}})
		}
	}
	masked := func(purpose display.Purpose) painter {
		return func(l *display.List) {
			group(l, display.Group{Serves: purpose, Clip: rects(page)}, func() { fill(l, square(0, 50), red) })
			fill(l, page, blue)
		}
	}
	blended := func(name string) painter {
		return func(l *display.List) {
			fill(l, square(0, 50), display.Color{R: 204, G: 102, B: 51})
			group(l, display.Group{Blend: name}, func() { fill(l, page, display.Color{R: 51, G: 153, B: 204}) })
		}
	}
	centre, blank := display.Point{X: 25.5, Y: 45.5}, [3]int{255, 255, 255}
	for name, c := range map[string]struct {
		paint painter
		// near is the colour at 25, 25 and far that at 75, 75.
		near, far [3]int
	}{
		"linear":     {gradient(display.Gradient{To: display.Point{X: 51}}), [3]int{128, 0, 128}, [3]int{0, 0, 255}},
		"radial":     {gradient(display.Gradient{From: centre, To: centre, FocusRadius: 10, Radius: 50}), [3]int{191, 0, 64}, [3]int{0, 0, 255}},
		"light mask": {masked(display.LightMask), [3]int{178, 178, 255}, blank},
		"cover mask": {masked(display.CoverMask), [3]int{0, 0, 255}, blank},
		"Multiply":   {blended("Multiply"), [3]int{41, 61, 41}, [3]int{51, 153, 204}},
		"Difference": {blended("Difference"), [3]int{153, 51, 153}, [3]int{204, 102, 51}},
		"Luminosity": {blended("Luminosity"), [3]int{205, 103, 52}, [3]int{128, 128, 128}},
		"fade": {func(l *display.List) {
			group(l, display.Group{Transparency: 0.5}, func() { fill(l, square(70, 10), red); fill(l, square(0, 30), red); fill(l, square(20, 10), blue) })
		}, [3]int{127, 127, 255}, [3]int{255, 127, 127}},
		"clips": {func(l *display.List) {
			group(l, display.Group{Clip: rects(page, square(70, 10)), ClipEvenOdd: true}, func() {
				group(l, display.Group{Clip: through(0, 0, 200, 0, 0, 200)}, func() { fill(l, page, red) })
			})
		}, [3]int{255, 0, 0}, blank},
		"tile": {func(l *display.List) {
			group(l, display.Group{Serves: display.Tile, Clip: rects(square(0, 20))}, func() { fill(l, square(0, 10), red); fill(l, square(10, 10), blue) })
			l.AddShape(&display.Shape{Path: rects(page), Fill: display.Paint{IsTiled: true, Color: white, Opacity: 1}})
		}, [3]int{255, 0, 0}, [3]int{0, 0, 255}},
	} {
		pixels := drawn(t, c.paint)
		assertColor(t, c.near, pixels, 25, 25, name)
		assertColor(t, c.far, pixels, 75, 75, name)
	}
}

// scribble has numbers of every size, and some that are none.
func scribble(seed uint64) painter {
	return func(l *display.List) {
		random := rand.New(rand.NewPCG(seed, 1))
		number := func() display.Pt {
			odd := []float64{0, 1e-300, -1e18, 1e300, math.Inf(1), math.NaN()}
			if i := random.IntN(12 * len(odd)); i < len(odd) {
				return display.Pt(odd[i])
			}
			return display.Pt(random.Float64()*120 - 10)
		}
		point := func() display.Point { return display.Point{X: number(), Y: number()} }
		path := func() display.Path {
			p := through(number(), number(), number(), number())
			p.CurveTo(point(), point(), point())
			return p
		}
		for range 6 {
			transform := display.Rotate(float64(number())).Then(display.Scale(float64(number())/50, 1))
			l.AddGroup(display.Group{Transform: transform, Clip: path(), Serves: display.Purpose(max(random.IntN(12)-8, 0)), IsIsolated: random.IntN(2) == 0}, func() {
				pen := display.Pen{Width: number(), Cap: display.Cap(random.IntN(3)), Join: display.Join(random.IntN(3)), MiterLimit: 4, DashOffset: number()}
				pen.Dash = []display.Pt{display.Pt(math.Abs(float64(number()))), 1}[:2*random.IntN(2)]
				l.AddShape(&display.Shape{Path: path(), Fill: display.Solid(red), Stroke: black, Pen: pen})
			})
			l.AddShape(&display.Shape{Path: path(), Fill: display.Paint{IsTiled: true, Opacity: 0.5}})
			l.AddFill(display.Fill{Rect: display.Rect{X: number(), Y: number(), Width: number(), Height: number() / 50}})
		}
	}
}

func TestPagesComeInOrderAndAsTheyWouldAlone(t *testing.T) {
	var pages []painter
	for seed := range uint64(100) {
		pages = append(pages, scribble(seed))
	}
	together, err := write(t.Context(), 72, pages...)
	require.NoError(t, err)
	for i, paint := range pages {
		alone, err := write(t.Context(), 72, paint)
		require.NoError(t, err)
		require.Equal(t, alone[0], together[i], "page %d", i+1)
	}
}

func TestFaults(t *testing.T) {
	never := painter(func(*display.List) { t.Error("the page was painted") })
	for _, dpi := range []float64{7201, 1e300, math.Inf(1)} {
		_, err := write(t.Context(), dpi, never)
		require.ErrorContains(t, err, "the limit is 100 million")
	}
	_, err := write(t.Context(), math.NaN(), never)
	require.ErrorContains(t, err, "above zero")

	files, err := write(t.Context(), 72, scribble(1), func(*display.List) { panic("lost") }, scribble(2))
	require.ErrorContains(t, err, "page 2: internal error: lost")
	assert.Len(t, files, 1)

	ctx, cancel := context.WithCancelCause(t.Context())
	reason := errors.New("enough")
	cancel(reason)
	_, err = write(ctx, 72, never)
	require.ErrorIs(t, err, reason)
}
