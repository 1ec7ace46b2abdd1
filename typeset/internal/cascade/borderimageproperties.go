package cascade

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

var borderImageProperties = []Property{
	{
		Name:        "borderImage",
		Description: "A picture or a gradient that is cut into nine and drawn as the border, as in CSS.",
		setBox: func(b *content.Box, v *Value) {
			decoration(b).BorderImage = readAll(v.terms(), readBorderImage)
		},
	},
	{
		Name:        "borderImageSource",
		Initial:     "none",
		Shorthand:   "borderImage",
		Description: "Its `url()` or gradient, or `none`.",
		setBox:      func(b *content.Box, v *Value) { borderImage(b).Source = readAll(v.terms(), (*terms).backdrop) },
	},
	{
		Name:        "borderImageSlice",
		Initial:     "100%",
		Shorthand:   "borderImage",
		Description: "Where it is cut, in pixels or percentages from each edge. `fill` draws the middle too.",
		setBox: func(b *content.Box, v *Value) {
			read := func(t *terms) *content.BorderImage { return readSlices(t, borderImage(b)) }
			readAll(v.termsOf(v.withUnit("")), read)
		},
	},
	{
		Name:        "borderImageWidth",
		Initial:     "1",
		Shorthand:   "borderImage",
		Description: "How wide it is drawn: lengths, multiples of the border's width, or `auto`.",
		setBox: func(b *content.Box, v *Value) {
			borderImage(b).Widths = readAll(v.termsOf(v.withUnit("")), borderMeasures)
		},
	},
	{
		Name:        "borderImageOutset",
		Initial:     "0",
		Shorthand:   "borderImage",
		Description: "How far it lies outside the box.",
		setBox: func(b *content.Box, v *Value) {
			borderImage(b).Outsets = readAll(v.termsOf(v.withUnit("")), borderMeasures)
		},
	},
	{
		Name:        "borderImageRepeat",
		Initial:     "stretch",
		Shorthand:   "borderImage",
		Description: "`stretch`, `repeat`, `round` or `space`, for both ways or for each.",
		setBox:      func(b *content.Box, v *Value) { borderImage(b).Repeats = readAll(v.terms(), borderRepeats) },
	},
}

func newBorderImage() *content.BorderImage {
	return &content.BorderImage{
		Slices:  content.All(content.Percent(100)),
		Widths:  content.All(content.BorderMeasure{Times: 1}),
		Repeats: content.Repeats{X: content.Once, Y: content.Once},
	}
}

// borderImage gives a box a border image of its own, to be changed.
func borderImage(b *content.Box) *content.BorderImage {
	d, own := decoration(b), newBorderImage()
	if d.BorderImage != nil {
		*own = *d.BorderImage
	}
	d.BorderImage = own
	return own
}

// borderRepeatWords are in the order of content.Repeat.
var borderRepeatWords = []string{"repeat", "space", "round", "stretch"}

func borderRepeats(t *terms) content.Repeats { return repeatPair(t, borderRepeatWords) }

func readBorderImage(t *terms) *content.BorderImage {
	image := newBorderImage()
	for !t.isDone() {
		switch {
		case t.isAtBackdrop():
			image.Source = t.backdrop()
		case t.isAt(borderRepeatWords...):
			image.Repeats = borderRepeats(t)
		default:
			readSlices(t, image)
			if t.skip("/") && !t.isAt("/") {
				image.Widths = borderMeasures(t)
			}
			if t.skip("/") {
				image.Outsets = borderMeasures(t)
			}
		}
	}
	return image
}

// quantities splits off the terms that come next and are quantities or "auto".
func quantities(t *terms) *terms {
	run := &terms{whole: t.whole}
	for t.isAtQuantity() || t.isAt("auto") {
		run.rest = append(run.rest, t.take())
	}
	return run
}

func readSlices(t *terms, image *content.BorderImage) *content.BorderImage {
	slice := func(t *terms) content.Length {
		const pixel = 0.75
		number, unit := t.quantity("a number or a percentage")
		if number < 0 || unit != "" && unit != "%" {
			t.whole.Expected("numbers or percentages that are not negative", "")
		}
		if unit == "%" {
			return content.Percent(number)
		}
		return content.Pt(number * pixel)
	}
	image.ShowsMiddle = t.skip("fill")
	image.Slices = sidesOf(readAll(quantities(t), func(t *terms) [4]content.Length { return fourOf(t, slice) }))
	image.ShowsMiddle = image.ShowsMiddle || t.skip("fill")
	return image
}

func borderMeasures(t *terms) content.Sides[content.BorderMeasure] {
	measure := func(t *terms) content.BorderMeasure {
		if t.skip("auto") {
			return content.BorderMeasure{IsNatural: true}
		}
		if number, unit, ok := css.ParseDimension(t.peek()); ok && unit == "" && number >= 0 {
			return content.BorderMeasure{Times: t.factor()}
		}
		return content.BorderMeasure{Length: t.length()}
	}
	return sidesOf(readAll(quantities(t), func(t *terms) [4]content.BorderMeasure { return fourOf(t, measure) }))
}
