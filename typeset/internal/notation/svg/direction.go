package svg

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/bidilevel"
)

// unicodeBidi is how the text of an element stands apart from that around it.
type unicodeBidi uint8

const (
	bidiNormal unicodeBidi = iota
	bidiEmbed
	bidiIsolate
	bidiOverride
	bidiIsolateOverride
	bidiPlaintext
)

// bidiControls are characters that stand before one of a passage for the sake of direction alone.
type bidiControls struct {
	before int
	chars  []rune
}

// directionControls returns what CSS Writing Modes puts around an element's text.
func (s *style) directionControls() (opening, closing []rune) {
	embedding := bidilevel.LeftToRightEmbedding
	isolate := bidilevel.LeftToRightIsolate
	override := bidilevel.LeftToRightOverride
	if s.isRightToLeft {
		embedding = bidilevel.RightToLeftEmbedding
		isolate = bidilevel.RightToLeftIsolate
		override = bidilevel.RightToLeftOverride
	}
	switch s.unicodeBidi {
	case bidiEmbed:
		return []rune{embedding}, []rune{bidilevel.EndEmbedding}
	case bidiIsolate:
		return []rune{isolate}, []rune{bidilevel.EndIsolate}
	case bidiOverride:
		return []rune{override}, []rune{bidilevel.EndEmbedding}
	case bidiIsolateOverride:
		return []rune{bidilevel.FirstStrongIsolate, override}, []rune{bidilevel.EndEmbedding, bidilevel.EndIsolate}
	case bidiPlaintext:
		return []rune{bidilevel.FirstStrongIsolate}, []rune{bidilevel.EndIsolate}
	}
	return nil, nil
}

func (t *passage) addControls(chars []rune) {
	if chars != nil {
		t.controls = append(t.controls, bidiControls{len(t.characters), chars})
	}
}

func (t *passage) resolveDirections(isRightToLeft bool) {
	isMixed := slices.ContainsFunc(t.characters, func(c character) bool {
		return bidilevel.MayRunLeftward(c.char) || c.span.style.isRightToLeft
	})
	if !isRightToLeft && !isMixed {
		return
	}
	var text []rune
	places, controls := make([]int, len(t.characters)), t.controls
	for i, c := range t.characters {
		for ; len(controls) > 0 && controls[0].before == i; controls = controls[1:] {
			text = append(text, controls[0].chars...)
		}
		places[i] = len(text)
		text = append(text, c.char)
	}
	levels := new(bidilevel.Resolver).Levels(text, isRightToLeft)
	for i, place := range places {
		t.characters[i].level = levels[place]
	}
}
