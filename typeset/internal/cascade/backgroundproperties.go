package cascade

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// decoration gives a box a decoration of its own, to be changed.
func decoration(b *content.Box) *content.Decoration {
	own := new(content.Decoration)
	if b.Decoration != nil {
		*own = *b.Decoration
	}
	b.Decoration = own
	return own
}

// eachLayer reads a value that has an entry for each layer of a background, or for each shadow.
func eachLayer[T any](v *Value, read func(*terms) T) []T {
	const mostLayers = 64
	layers := commaList(v, v.withUnit("pt"), read)
	if len(layers) > mostLayers {
		v.Fail("", "a box may have at most %d layers or shadows", mostLayers)
	}
	return layers
}

// backgroundProperties are those of what lies behind a box's content, and of the picture that is its content.
var backgroundProperties = []Property{
	{
		Name:        "background",
		Description: "[Layers of pictures and gradients](decoration.md#backgrounds) between commas, and a colour, as in CSS.",
		setBox:      setBackground,
	},
	{
		Name:        "backgroundImage",
		Initial:     "none",
		Shorthand:   "background",
		Description: "The `url()` or gradient of each layer, the top one first, or `none`.",
		setBox: func(b *content.Box, v *Value) {
			decoration(b).Background.Images = withoutBlankLayer(eachLayer(v, (*terms).backdrop))
		},
	},
	{
		Name:        "backgroundPosition",
		Initial:     "0% 0%",
		Shorthand:   "background",
		Description: "Where each layer's picture goes, such as `center` or `right 5mm top 5mm`.",
		setBox: func(b *content.Box, v *Value) {
			layers := &decoration(b).Background
			layers.X, layers.Y = nil, nil
			for _, at := range eachLayer(v, (*terms).position) {
				layers.X = append(layers.X, at.X)
				layers.Y = append(layers.Y, at.Y)
			}
		},
	},
	{
		Name:        "backgroundPositionX",
		Initial:     "0%",
		Shorthand:   "backgroundPosition",
		Description: "The position across alone.",
		setBox: func(b *content.Box, v *Value) {
			across := func(t *terms) content.Length { return t.coordinate(acrossWords, true) }
			decoration(b).Background.X = eachLayer(v, across)
		},
	},
	{
		Name:        "backgroundPositionY",
		Initial:     "0%",
		Shorthand:   "backgroundPosition",
		Description: "The position down alone.",
		setBox: func(b *content.Box, v *Value) {
			down := func(t *terms) content.Length { return t.coordinate(downWords, true) }
			decoration(b).Background.Y = eachLayer(v, down)
		},
	},
	{
		Name:        "backgroundSize",
		CSSNames:    []string{"background-size", "-webkit-background-size"},
		Initial:     "auto",
		Shorthand:   "background",
		Description: "`cover`, `contain`, or a width and a height, either of which may be `auto`.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Background.Sizes = eachLayer(v, backdropSize) },
	},
	{
		Name:        "backgroundRepeat",
		Initial:     "repeat",
		Shorthand:   "background",
		Description: "`repeat`, `space`, `round` or `no-repeat`, for both ways or for each; or `repeat-x` or `repeat-y`.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Background.Repeats = eachLayer(v, backdropRepeats) },
	},
	{
		Name:        "backgroundOrigin",
		Initial:     "padding-box",
		Shorthand:   "background",
		Description: "What a picture is placed in: `padding-box`, `border-box` or `content-box`.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Background.Origins = eachLayer(v, boxArea) },
	},
	{
		Name:        "backgroundClip",
		Initial:     "border-box",
		Shorthand:   "background",
		Description: "What the background covers: `border-box`, `padding-box` or `content-box`.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Background.Clips = eachLayer(v, boxArea) },
	},
	{
		Name:        "backgroundAttachment",
		Initial:     "scroll",
		Shorthand:   "background",
		Description: "On a styled page, `fixed` places a picture in each page's text area, and `scroll` in its box.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Background.AreFixed = eachLayer(v, isFixed) },
	},
	{
		Name:        "boxShadow",
		CSSNames:    []string{"box-shadow", "-webkit-box-shadow"},
		Description: "Shadows between commas: two shifts, a blur, a spread, a colour and perhaps `inset`. Or `none`.",
		setBox: func(b *content.Box, v *Value) {
			var shadows []content.Shadow
			if !v.isKeyword("none") {
				shadows = eachLayer(v, boxShadow)
			}
			decoration(b).Shadows = shadows
		},
	},
	{
		Name:        "objectFit",
		Description: "How a picture fills its box: `fill`, `contain`, `cover`, `none` or `scale-down`.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Fitting.Fit = v.Fit() },
	},
	{
		Name:        "objectPosition",
		Description: "Where such a picture goes, such as `top` or `30% 50%`.",
		setBox:      func(b *content.Box, v *Value) { decoration(b).Fitting.Position = content.Set(v.Position()) },
	},
}

// Fit returns a way of scaling a picture.
func (v *Value) Fit() content.Fit {
	return Choice[content.Fit](v, "fill", "contain", "cover", "none", "scale-down")
}

// Position returns a place in a rectangle.
func (v *Value) Position() content.Offset { return readAll(v.terms(), (*terms).position) }

// withoutBlankLayer returns no layers for "none", so that a box with that counts as having no background.
func withoutBlankLayer(images []*content.Backdrop) []*content.Backdrop {
	if len(images) == 1 && images[0] == nil {
		return nil
	}
	return images
}

// The words are in the order of content.BoxArea and content.Repeat.
var (
	areaWords   = []string{"border-box", "padding-box", "content-box"}
	repeatWords = []string{"repeat", "space", "round", "no-repeat"}
)

func boxArea(t *terms) content.BoxArea { return chooseTerm[content.BoxArea](t, areaWords...) }

var attachmentWords = []string{"fixed", "scroll", "local"}

func isFixed(t *terms) bool { return chooseTerm[int](t, attachmentWords...) == 0 }

func backdropRepeats(t *terms) content.Repeats {
	switch {
	case t.skip("repeat-x"):
		return content.Repeats{Y: content.Once}
	case t.skip("repeat-y"):
		return content.Repeats{X: content.Once}
	default:
		return repeatPair(t, repeatWords)
	}
}

func repeatPair(t *terms, words []string) content.Repeats {
	across := chooseTerm[content.Repeat](t, words...)
	if !t.isAt(words...) {
		return content.Repeats{X: across, Y: across}
	}
	return content.Repeats{X: across, Y: chooseTerm[content.Repeat](t, words...)}
}

func backdropSize(t *terms) (size content.BackdropSize) {
	switch {
	case t.skip("cover"):
		return content.BackdropSize{Fit: content.Cover}
	case t.skip("contain"):
		return content.BackdropSize{Fit: content.Contain}
	case !t.skip("auto"):
		size.Width = content.Set(t.length())
	}
	if !t.skip("auto") && t.isAtQuantity() {
		size.Height = content.Set(t.length())
	}
	return size
}

// layer is one entry of the shorthand.
type layer struct {
	image        content.Opt[*content.Backdrop]
	position     content.Opt[content.Offset]
	size         content.BackdropSize
	repeats      content.Opt[content.Repeats]
	origin, clip content.Opt[content.BoxArea]
	isFixed      content.Opt[bool]
	color        content.Opt[display.Color]
}

func readLayer(t *terms) (l layer) {
	for !t.isDone() {
		switch {
		case t.isAtBackdrop() && !l.image.IsSet:
			l.image = content.Set(t.backdrop())
		case t.isAtPosition() && !l.position.IsSet:
			l.position = content.Set(t.position())
			if t.skip("/") {
				l.size = backdropSize(t)
			}
		case (t.isAt(repeatWords...) || t.isAt("repeat-x", "repeat-y")) && !l.repeats.IsSet:
			l.repeats = content.Set(backdropRepeats(t))
		case t.isAt(areaWords...) && !l.origin.IsSet:
			l.origin = content.Set(boxArea(t))
		case t.isAt(areaWords...) && !l.clip.IsSet:
			l.clip = content.Set(boxArea(t))
		case t.isAt(attachmentWords...) && !l.isFixed.IsSet:
			l.isFixed = content.Set(isFixed(t))
		case !l.color.IsSet:
			l.color = content.Set(t.color())
		default:
			return l
		}
	}
	return l
}

func setBackground(b *content.Box, v *Value) {
	layers := eachLayer(v, readLayer)
	last := len(layers) - 1
	b.Fill = content.Opt[display.Color]{}
	if color := layers[last].color; color.IsSet {
		b.Fill = unlessTransparent(color.Value)
	}
	if last == 0 && layers[0] == (layer{color: layers[0].color}) && b.Decoration == nil {
		return // Most backgrounds are a colour alone.
	}
	var all content.Background
	for i, l := range layers {
		if l.color.IsSet && i < last {
			v.Fail("", "only the last layer may have a colour")
		}
		all.Images = append(all.Images, l.image.Value)
		all.X = append(all.X, l.position.Value.X)
		all.Y = append(all.Y, l.position.Value.Y)
		all.AreFixed = append(all.AreFixed, l.isFixed.Value)
		all.Sizes = append(all.Sizes, l.size)
		all.Repeats = append(all.Repeats, l.repeats.Value)
		all.Origins = append(all.Origins, l.origin.Or(content.PaddingArea))
		all.Clips = append(all.Clips, l.clip.Or(l.origin.Or(content.BorderArea)))
	}
	all.Images = withoutBlankLayer(all.Images)
	decoration(b).Background = all
}

func boxShadow(t *terms) content.Shadow {
	shadow := content.Shadow{Color: t.whole.currentColor()}
	var hasLengths, hasColor bool
	for !t.isDone() {
		switch {
		case !shadow.IsInset && t.skip("inset"):
			shadow.IsInset = true
		case t.isAtQuantity() && !hasLengths:
			hasLengths = true
			shadow.X = t.offset()
			shadow.Y = t.offset()
			if t.isAtQuantity() {
				shadow.Blur = t.length()
			}
			if t.isAtQuantity() {
				shadow.Spread = t.offset()
			}
		case !hasColor:
			hasColor = true
			shadow.Color = t.color()
		default:
			return shadow
		}
	}
	if !hasLengths {
		t.whole.Expected(`a shadow such as "0 1pt 4pt #0004"`, "")
	}
	return shadow
}
