package inline

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/pen"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// drawRules paints a rule and those outside it along some items: the lines through the text, or else those under and
// over it, which the text covers. CSS leaves their places and thickness open, and the figures are those of browsers.
func (p linePainter) drawRules(rule *style.Rule, items []item, isThrough bool) {
	if rule == nil {
		return
	}
	p.drawRules(rule.Owner.Rule, items, isThrough)
	owner := rule.Owner
	usual := max(owner.Size/10/style.Pixel, 1)
	thickness := Pt(math.Floor(float64(usual))) * style.Pixel
	if rule.Thickness.IsSet {
		thickness = rule.Thickness.Value.Resolve(owner.Size, owner.Size)
	}
	baseline := p.baselineOfRule(rule, items[0].span)
	ascent := owner.ContentArea(owner.Font.Face).Above
	last := &items[len(items)-1]
	// draw paints a line whose top is at y. A second one goes down or up from it.
	draw := func(y, outward Pt) {
		r := display.Rect{X: items[0].x, Y: y, Width: last.x + last.Width - items[0].x, Height: thickness}
		drawPattern(p.list, r, rule.Color.Or(owner.Color), rule.Pattern, outward)
	}
	if rule.Through && isThrough {
		draw(baseline-ascent/3-thickness/2, 1)
	}
	if rule.Under && !isThrough {
		gap := Pt(math.Ceil(float64(thickness/2/style.Pixel))) * style.Pixel
		if offset := owner.UnderlineOffset; offset.IsSet {
			gap = offset.Value.Resolve(owner.Size, owner.Size)
		}
		draw(baseline+gap, 1)
	}
	if rule.Over && !isThrough {
		draw(baseline-ascent-thickness, -1)
	}
}

// baselineOfRule returns that of the outermost box around a span that has the rule, which keeps it straight under
// raised text.
func (p linePainter) baselineOfRule(rule *style.Rule, span int32) Pt {
	s := p.setting
	baseline := p.baseline - rule.Owner.Raise
	if s.tree == nil {
		return baseline
	}
	hasRule := func(box int32) bool {
		other := s.tree.boxes[box].style.Rule
		for other != nil && other != rule {
			other = other.Owner.Rule
		}
		return other != nil
	}
	box := s.tree.around[span]
	for box != 0 && hasRule(s.tree.boxes[box].parent) {
		box = s.tree.boxes[box].parent
	}
	return baseline - p.raiseOf(s.alignments[box])
}

func drawPattern(list *display.List, r display.Rect, color display.Color, pattern content.RulePattern, outward Pt) {
	if r.Width <= 0 || r.Height <= 0 {
		return
	}
	switch pattern {
	case content.SolidRule:
		list.AddFill(display.Fill{Rect: r, Color: color})
	case content.DoubleRule:
		list.AddFill(display.Fill{Rect: r, Color: color})
		r.Y += outward * (r.Height + style.Pixel)
		list.AddFill(display.Fill{Rect: r, Color: color})
	case content.DottedRule:
		decor.Rule(list, r, color, content.DottedLine)
	case content.DashedRule:
		decor.Rule(list, r, color, content.DashedLine)
	case content.WavyRule:
		r.Y += outward * r.Height
		wave := &display.Shape{Path: waveAlong(r), Stroke: display.Solid(color), Pen: display.Pen{Width: r.Height}}
		list.Decorate(func() { list.AddShape(wave) })
	}
}

// waveAlong returns a whole number of waves about the middle of a rule.
func waveAlong(r display.Rect) (path display.Path) {
	const mostWaves = 2000
	swing := 3 * max(r.Height, style.Pixel)
	count := min(max(int(r.Width/(2*swing)), 1), mostWaves)
	length, y := r.Width/Pt(count), r.Y+r.Height/2
	path.MoveTo(display.Point{X: r.X, Y: y})
	for i := range count {
		middle := r.X + (Pt(i)+0.5)*length
		end := display.Point{X: middle + length/2, Y: y}
		path.CurveTo(display.Point{X: middle, Y: y + swing}, display.Point{X: middle, Y: y - swing}, end)
	}
	return path
}

// drawShadows paints those of some items in one style. They are outlines, so that their words are not found twice.
func (p linePainter) drawShadows(own *style.Computed, items []item, y Pt) {
	var letters display.List
	tracer := pen.Pen{List: &letters, Style: own, Y: y}
	for i := range items {
		if it := &items[i]; it.kind == wordToken {
			tracer.Widening = it.widening
			tracer.Write(it.shaped, it.x-own.Scale(it.word.blank))
		}
	}
	tracer.EndRun()
	outlines := letters.Outlines()
	if len(outlines.Verbs) == 0 {
		return
	}
	for i := len(own.Shadows.List) - 1; i >= 0; i-- {
		shadow := &own.Shadows.List[i]
		shift := display.Translate(shadow.X.Resolve(own.Size, 0), shadow.Y.Resolve(own.Size, 0))
		shapes := blurred(outlines.Transformed(shift), shadow.Color.Or(own.Color), shadow.Blur.Resolve(own.Size, 0))
		p.list.Decorate(func() {
			for _, shape := range shapes {
				p.list.AddShape(shape)
			}
		})
	}
}

// blurred imitates a blur with faint strokes of several widths round a paler fill.
func blurred(path display.Path, color display.Color, blur Pt) []*display.Shape {
	const steps, strokeOpacity, fillOpacity = 4, 0.08, 0.4
	if blur <= 0 {
		return []*display.Shape{{Path: path, Fill: display.Solid(color)}}
	}
	shapes := []*display.Shape{{Path: path, Fill: display.Solid(color.Faded(color.Opacity() * fillOpacity))}}
	faint := display.Solid(color.Faded(color.Opacity() * strokeOpacity))
	for step := range steps {
		stroke := display.Pen{Width: 1.5 * blur * Pt(step+1) / steps, Join: display.RoundJoin}
		shapes = append(shapes, &display.Shape{Path: path, Stroke: faint, Pen: stroke})
	}
	return shapes
}
