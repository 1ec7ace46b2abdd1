package styled

import (
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/fontface"
)

// aspect is a set of groups of properties. A publisher's CSS is written for screens of any size, so only these groups
// of it reach the printed book, and only with values that suit a page.
type aspect uint16

const (
	faceAspect aspect = 1 << iota
	decorationAspect
	sizeAspect
	spacingAspect
	colorAspect
	alignAspect
	indentAspect
	boxAspect
	displayAspect
	listAspect
	contentAspect
	// hidingAspect is display: none alone.
	hidingAspect
)

// aspectNames are those that book.css uses.
var aspectNames = map[string]aspect{
	"face": faceAspect, "decoration": decorationAspect, "size": sizeAspect, "color": colorAspect,
	"align": alignAspect, "indent": indentAspect, "box": boxAspect, "display": displayAspect, "list": listAspect,
	"content": contentAspect, "spacing": spacingAspect,
}

// propertyAspects has the properties that a publisher may set. A name also stands for all that continue it after
// a hyphen.
var propertyAspects = map[string]aspect{
	"font-family": faceAspect, "font-style": faceAspect, "font-weight": faceAspect, "font-variant": faceAspect,
	"font-feature-settings": faceAspect, "text-transform": faceAspect, "letter-spacing": spacingAspect,
	"text-emphasis": faceAspect, "text-orientation": faceAspect, "text-combine": faceAspect,
	"text-decoration": decorationAspect,
	"font-size":       sizeAspect,
	"color":           colorAspect,
	"text-align":      alignAspect, "vertical-align": alignAspect, "white-space": alignAspect,
	"text-indent": indentAspect,
	"margin":      boxAspect, "padding": boxAspect, "border": boxAspect, "background": boxAspect,
	"width": boxAspect, "max-width": boxAspect, "float": boxAspect, "clear": boxAspect, "line-height": boxAspect,
	"display":    displayAspect,
	"list-style": listAspect,
	"content":    contentAspect, "quotes": contentAspect, "counter": contentAspect,
}

// aspectOf returns 0 for a property that is never the publisher's.
func aspectOf(name string) aspect {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "-epub-"), "-webkit-")
	for {
		end := strings.LastIndex(name, "-")
		if found := propertyAspects[name]; found != 0 || end < 0 {
			return found
		}
		name = name[:end]
	}
}

// forPrint returns those of a publisher's declarations that apply to the printed book.
func (b *book) forPrint(declarations []css.Declaration, kept aspect) (applied []css.Declaration) {
	floats := slices.ContainsFunc(declarations, func(d css.Declaration) bool { return d.Name == "float" })
	for _, d := range declarations {
		if css.IsCustomProperty(d.Name) {
			applied = append(applied, d)
			continue
		}
		if aspectOf(d.Name)&^kept == 0 {
			continue
		}
		word := css.Lower(d.Value)
		switch d.Name {
		case "font-family":
			d.Value = b.printedFamily(d.Value)
		case "font-size":
			d.Value = printedSize(word)
		case "display":
			isPlain := word == "block" || word == "inline" || word == "inline-block"
			if !isPlain && (word != "none" || kept&hidingAspect != 0) {
				continue
			}
		case "line-height":
			// Lines keep the book's spacing, but a drop capital needs its own.
			if !floats {
				continue
			}
		default:
			if !suitsPaper(d.Name, word) {
				continue
			}
		}
		if d.Value != "" {
			applied = append(applied, d)
		}
	}
	return applied
}

// printedFamily returns "" unless a list has a font of the book's own, or asks for a typewriter's.
func (b *book) printedFamily(list string) string {
	for _, part := range css.SplitAtCommas(css.Tokens(list)) {
		name, _ := fontface.FamilyName(part)
		if fault := b.fontFaults[css.Lower(name)]; fault != nil {
			b.log.AddOnce("book font "+css.Lower(name), fault)
		}
		if b.families[css.Lower(name)] {
			return list
		}
		if css.Lower(name) == "monospace" {
			return "monospace"
		}
	}
	return ""
}

// relativeSizes are what a screen's sizes mean beside the text of a book.
var relativeSizes = map[string]string{
	"xx-small": "0.7em", "x-small": "0.75em", "small": "0.85em", "smaller": "0.85em",
	"large": "1.15em", "larger": "1.15em", "x-large": "1.5em", "xx-large": "2em",
}

// printedSize returns "" for a size that is not relative to the text, or that is too small to read.
func printedSize(value string) string {
	const smallest, largest = 0.5, 5
	if share := shareOf(value); share < smallest || share > largest {
		return relativeSizes[value]
	}
	return value
}

// shareOf returns a size in em or per cent as a multiple of the text's, and 0 for any other.
func shareOf(size string) float64 {
	tokens := css.Solid(css.Tokens(size))
	switch {
	case len(tokens) != 1:
		return 0
	case tokens[0].Kind == css.Percentage:
		return tokens[0].Number / 100
	case tokens[0].Kind == css.Dimension && tokens[0].Text == "em":
		return tokens[0].Number
	default:
		return 0
	}
}

// shrinksText reports whether a declaration is like font-size: 62.5%, after which 1.6em means the usual size.
func shrinksText(d css.Declaration) bool {
	const smallestUsual = 0.8
	if d.Name != "font-size" {
		return false
	}
	share := shareOf(d.Value)
	return share > 0 && share < smallestUsual
}

// suitsPaper takes a value in lower case.
func suitsPaper(name, value string) bool {
	// Text is dark and its ground pale, so that no two rules can make it unreadable between them.
	const palestText, darkestGround = 0.6, 0.75
	tokens := css.Solid(css.Tokens(value))
	if css.Contains(tokens, func(t css.Token) bool { _, isURL := t.Address(); return isURL }) {
		return false
	}
	switch {
	case name == "color":
		light, ok := lightness(value)
		return ok && light <= palestText
	case strings.HasPrefix(name, "background"):
		light, ok := lightness(value)
		return ok && light >= darkestGround && light < 1
	case name == "white-space":
		return value == "pre-wrap" || value == "pre-line"
	case name == "width" || name == "max-width":
		return len(tokens) == 1 && tokens[0].Kind == css.Percentage && tokens[0].Number < 100
	}
	return !css.Contains(tokens, func(t css.Token) bool {
		isNegative := t.Number < 0 && strings.HasPrefix(name, "margin")
		return isNegative || isOutOfScale(t)
	})
}

// longestLengths are the most that leaves room for text on a book's page, by unit. Other units are a screen's.
var longestLengths = map[string]float64{
	"em": 12, "rem": 12, "ex": 24, "ch": 24, "lh": 10, "px": 160, "pt": 120, "pc": 10, "mm": 42, "cm": 4.2, "in": 1.7,
}

func isOutOfScale(t css.Token) bool {
	const largestPercentage = 50
	if t.Kind == css.Percentage {
		return math.Abs(t.Number) > largestPercentage
	}
	return t.Kind == css.Dimension && math.Abs(t.Number) > longestLengths[t.Text]
}

// lightness is 0 for black and 1 for white.
func lightness(value string) (float64, bool) {
	paint, ok := css.ParseColor(value)
	color := paint.Color
	// The weights are those of the eye, in thousandths.
	return float64(299*int(color.R)+587*int(color.G)+114*int(color.B)) / (1000 * math.MaxUint8), ok
}
