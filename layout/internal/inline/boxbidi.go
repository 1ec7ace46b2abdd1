package inline

import (
	"github.com/kitty-typeset/kitty/internal/bidilevel"
	"github.com/kitty-typeset/kitty/layout/content"
)

// writeBoxes writes the tokens under the CSS model, where nothing is guessed: each box that asks for it is put between
// the controls that CSS Writing Modes gives it.
func (t *tokenizer) writeBoxes(text *bidiText) {
	if t.tree != nil {
		text.openBox(&t.tree.boxes[0])
	}
	var next int32
	for _, tok := range t.tokens {
		for ; t.tree != nil && next <= tok.span; next++ {
			box := &t.tree.boxes[t.tree.around[next]]
			switch t.spans[next].Kind {
			case Open, Reopen:
				text.openBox(box)
			case Close, Suspend:
				text.closeBox(box)
			default:
			}
		}
		switch {
		case tok.kind == newlineToken:
			text.addRune('\t')
		case tok.kind.isEdge():
			text.addRune('\u200b') // The algorithm passes over it.
		case tok.kind == hardSpaceToken:
			text.addRune('\u00a0')
		default:
			text.addToken(tok)
		}
	}
}

// addRune adds a token that counts as one character.
func (t *bidiText) addRune(r rune) {
	t.starts = append(t.starts, len(t.runes))
	t.runes = append(t.runes, r)
}

func (t *bidiText) openBox(box *inlineBox) {
	embedding, override := bidilevel.LeftToRightEmbedding, bidilevel.LeftToRightOverride
	if box.style.RightToLeft {
		embedding, override = bidilevel.RightToLeftEmbedding, bidilevel.RightToLeftOverride
	}
	switch box.Bidi {
	case content.Embedded:
		t.runes = append(t.runes, embedding)
	case content.Overridden:
		t.runes = append(t.runes, override)
	case content.Isolated:
		t.isolate(box.style.RightToLeft)
	case content.IsolatedAndOverridden:
		t.runes = append(t.runes, bidilevel.FirstStrongIsolate, override)
	case content.PlainText:
		t.runes = append(t.runes, bidilevel.FirstStrongIsolate)
	case content.UsualBidi:
	}
}

func (t *bidiText) closeBox(box *inlineBox) {
	switch box.Bidi {
	case content.Embedded, content.Overridden:
		t.runes = append(t.runes, bidilevel.EndEmbedding)
	case content.Isolated, content.IsolatedAndOverridden, content.PlainText:
		t.endIsolate() // It ends an override within it too.
	case content.UsualBidi:
	}
}
