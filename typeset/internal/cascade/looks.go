package cascade

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
)

// Looks makes each look once, for all documents and goroutines.
type Looks struct {
	// Fonts is where a family must exist.
	Fonts *fonts.Library

	written  memo.Map[string, *Look]
	merged   memo.Map[[2]*Look, *Look]
	readings memo.Map[readingKey, *reading]
	trials   memo.Map[trial, bool]
	styles   memo.Map[styleKey, *sharedStyle]
}

// Of returns the look that some declarations make, the later winning. It does not keep the slice.
func (c *Looks) Of(declarations []Declaration) (*Look, error) {
	if len(declarations) == 0 {
		return nil, nil
	}
	var room [256]byte // The usual key then needs no allocation.
	key := room[:0]
	for i := range declarations {
		key = appendKey(key, &declarations[i])
	}
	if look, ok := memo.LoadBytes(&c.written, key); ok {
		return look, nil
	}
	look, err := newLook(detached(declarations))
	if err != nil {
		return nil, err
	}
	if err := c.checkFont(look); err != nil {
		return nil, err
	}
	return c.written.Store(string(key), look), nil
}

// longestKey is that of the largest look from a style sheet that is kept for other documents.
const longestKey = 8 << 10

// ofComputed is Of for declarations from style sheets, which have been checked one by one.
func (c *Looks) ofComputed(declarations []Declaration) *Look {
	if len(declarations) == 0 {
		return nil
	}
	var key []byte
	for i := range declarations {
		key = appendKey(key, &declarations[i])
	}
	if len(key) > longestKey {
		look := mustLook(declarations)
		look.isLarge = true
		return look
	}
	if look, ok := memo.LoadBytes(&c.written, key); ok {
		return look
	}
	return c.written.Store(string(key), mustLook(detached(declarations)))
}

// appendKey appends bytes that no other declaration has.
func appendKey(key []byte, d *Declaration) []byte {
	key = appendText(key, d.Name)
	key = appendText(key, d.Value.text)
	key = appendText(key, d.CSS.Color)
	if d.IsImportant {
		key = append(key, '!')
	}
	key = append(key, byte(d.Value.kind))
	if d.Value.kind == textKind {
		return key
	}
	return binary.LittleEndian.AppendUint64(key, math.Float64bits(d.Value.number))
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

// detached copies the texts of declarations, which may be parts of a document that the look will outlive.
func detached(declarations []Declaration) []Declaration {
	own := make([]Declaration, len(declarations))
	for i, d := range declarations {
		own[i] = Declaration{
			Name:        strings.Clone(d.Name),
			Value:       Literal{kind: d.Value.kind, text: strings.Clone(d.Value.text), number: d.Value.number},
			IsImportant: d.IsImportant,
			CSS:         CSSContext{Color: strings.Clone(d.CSS.Color)},
		}
	}
	return own
}

// checkFont finds a missing family here, where it was named, rather than at the first text that uses it.
func (c *Looks) checkFont(look *Look) error {
	if look.Style == nil {
		return nil
	}
	switch family := look.Style.Font.Value; family {
	case "", "serif", "sans-serif", "monospace":
		return nil
	default:
		err := c.Fonts.Check(family)
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
			return &Error{Name: "font", Text: family, Message: d.Message, Hint: d.Hint}
		}
		return err
	}
}

// Merge returns the look of under's declarations followed by over's. Either may be nil.
func (c *Looks) Merge(under, over *Look) *Look {
	if under == nil {
		return over
	}
	if over == nil {
		return under
	}
	key := [2]*Look{under, over}
	if look, ok := c.merged.Load(key); ok {
		return look
	}
	// Dropping what is declared again keeps the list short, however many looks are merged.
	isReplaced := func(earlier Declaration) bool {
		return slices.ContainsFunc(over.declarations, func(later Declaration) bool {
			return later.Name == earlier.Name && (later.IsImportant || !earlier.IsImportant)
		})
	}
	kept := slices.DeleteFunc(slices.Clone(under.declarations), isReplaced)
	look := mustLook(append(kept, over.declarations...))
	look.isLarge = under.isLarge || over.isLarge
	if look.isLarge {
		return look
	}
	return c.merged.Store(key, look)
}
