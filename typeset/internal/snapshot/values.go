package snapshot

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/layout/display"
)

// nudge moves the point at which a number is rounded up away from the exact half. Designs are full of exact halves,
// such as 12.25, and processors that fuse a multiplication with an addition land on the other side of them.
const nudge = 0.00371

func rounded(value float64, decimals int) string {
	scale := math.Pow10(decimals)
	steps := math.Floor(value*scale + 0.5 + nudge)
	if steps == 0 {
		return "0" // never "-0"
	}
	return strconv.FormatFloat(steps/scale, 'f', -1, 64)
}

// lengths are to a tenth of a point, which is finer than the eye.
func lengths(values ...display.Pt) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = rounded(float64(value), 1)
	}
	return strings.Join(texts, " ")
}

func rectangle(r display.Rect) string { return lengths(r.X, r.Y, r.Width, r.Height) }

// visible spells out the characters that would not show in a diff, such as a no-break space.
func visible(text string) string {
	var out strings.Builder
	for _, c := range text {
		if unicode.IsPrint(c) {
			out.WriteRune(c)
		} else {
			fmt.Fprintf(&out, "<%04X>", c)
		}
	}
	return out.String()
}

func color(c display.Color) string {
	if c.Opacity() < 1 {
		return color(c.Faded(1)) + "/" + rounded(c.Opacity(), 2)
	}
	if spot, ok := c.Spot(); ok {
		return fmt.Sprintf("spot(%s,%d)", spot.Name, spot.Tint)
	}
	if c.IsCMYK {
		return fmt.Sprintf("cmyk(%d,%d,%d,%d)", c.Inks[0], c.Inks[1], c.Inks[2], c.Inks[3])
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// look is all that tells how a run's glyphs are drawn. Black goes without saying.
func look(run *display.Run) string {
	parts := []string{run.Face.Name, rounded(float64(run.Size), 2)}
	if run.Color != (display.Color{}) {
		parts = append(parts, color(run.Color))
	}
	if run.Thickened {
		parts = append(parts, "thickened")
	}
	if run.Slanted {
		parts = append(parts, "slanted")
	}
	if run.Upright {
		parts = append(parts, "upright")
	}
	if run.Widening != 0 {
		parts = append(parts, "widened", rounded(float64(run.Widening), 3))
	}
	if run.RightToLeft {
		parts = append(parts, "leftward")
	}
	return strings.Join(parts, " ")
}

func paint(p display.Paint) string {
	text := color(p.Color)
	switch {
	case p.IsTiled:
		text = "tiled"
	case p.Gradient != nil:
		g := p.Gradient
		text = "gradient " + lengths(g.From.X, g.From.Y, g.To.X, g.To.Y, g.Radius)
		for _, stop := range g.Stops {
			text += " " + color(stop.Color) + "@" + rounded(stop.Offset, 2)
		}
	}
	if p.Opacity < 1 {
		text += " opacity " + rounded(p.Opacity, 2)
	}
	return text
}

// outline sums a path up. The mean of its points shows a change that leaves its bounds alone.
func outline(path display.Path) string {
	var mean display.Point
	for _, point := range path.Points {
		mean.X += point.X / display.Pt(len(path.Points))
		mean.Y += point.Y / display.Pt(len(path.Points))
	}
	return fmt.Sprintf("%s %d steps about %s", rectangle(path.Bounds()), len(path.Verbs), lengths(mean.X, mean.Y))
}

func shape(s *display.Shape) string {
	parts := []string{outline(s.Path)}
	if s.Fill.Opacity > 0 {
		parts = append(parts, "fill", paint(s.Fill))
	}
	if s.Stroke.Opacity > 0 {
		parts = append(parts, "stroke", paint(s.Stroke), rounded(float64(s.Pen.Width), 2))
		if len(s.Pen.Dash) > 0 {
			parts = append(parts, "dashed", lengths(s.Pen.Dash...))
		}
	}
	return strings.Join(parts, " ")
}

func group(g *display.Group) string {
	parts := []string{"group"}
	m := g.Transform
	turn := strings.Join([]string{rounded(m[0], 3), rounded(m[1], 3), rounded(m[2], 3), rounded(m[3], 3)}, " ")
	if turn != "1 0 0 1" {
		parts = append(parts, "matrix", turn)
	}
	parts = append(parts, "at", lengths(display.Pt(m[4]), display.Pt(m[5])))
	if len(g.Clip.Verbs) > 0 {
		parts = append(parts, "clip", rectangle(g.Clip.Bounds()))
	}
	if g.Transparency > 0 {
		parts = append(parts, "opacity", rounded(1-g.Transparency, 2))
	}
	if g.Blend != "" {
		parts = append(parts, "blend", g.Blend)
	}
	switch g.Serves {
	case display.LightMask, display.CoverMask:
		parts = append(parts, "mask")
	case display.Tile:
		parts = append(parts, "tile")
	}
	return strings.Join(parts, " ")
}
