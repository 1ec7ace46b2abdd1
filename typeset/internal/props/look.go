package props

import (
	"encoding/binary"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
)

// Display is what a style makes of an element's content.
type Display uint8

// The values of the property display.
const (
	// Auto is a block if there are box properties, and otherwise leaves the content as it is.
	Auto Display = iota
	Block
	Paragraph
	InlineBox
	Hidden
)

// Look is a set of style and box properties. It is immutable, and nil sets nothing.
type Look struct {
	// Style and Box are nil if none of their properties is set.
	Style   *content.Style
	Box     *content.Box
	Display Display
	Role    content.Opt[display.Role]

	settings []Setting
}

// Parts returns the style and the box of a look that may be nil.
func (l *Look) Parts() (*content.Style, *content.Box) {
	if l == nil {
		return nil, nil
	}
	return l.Style, l.Box
}

// Settings returns the properties of a look that may be nil, as they were written.
func (l *Look) Settings() []Setting {
	if l == nil {
		return nil
	}
	return l.settings
}

// IsLook reports whether a name is that of a style or box property.
func IsLook(name string) bool {
	return IsInherited(name) || boxFields.find(name) != nil || natureFields.find(name) != nil
}

// IsInherited reports whether a name is that of a style property.
func IsInherited(name string) bool { return styleFields.find(name) != nil }

// LookNames yields the names of the style and box properties.
func LookNames() iter.Seq[string] {
	return slices.Values(slices.Concat(
		slices.Collect(styleFields.Names()), slices.Collect(boxFields.Names()), slices.Collect(natureFields.Names())))
}

// Looks makes each look once, for all documents and goroutines.
type Looks struct {
	// Fonts is where a family must exist.
	Fonts *fonts.Library

	written memo.Map[string, *Look]
	merged  memo.Map[[2]*Look, *Look]
}

// ReadLook applies an object's own properties to target, and returns the look that the rest of them make.
func ReadLook[T any](looks *Looks, own Fields[T], target *T, o *script.Object) (*Look, error) {
	if o == nil {
		return nil, nil
	}
	var room [usualSettings]Setting
	rest, err := own.Take(target, Settings(room[:0], o))
	if err != nil {
		return nil, err
	}
	look, err := looks.Of(rest)
	if fault, ok := errors.AsType[*Error](err); ok && !IsLook(fault.Name) {
		return nil, Unknown(fault.Name, own.Names(), LookNames())
	}
	return look, err
}

// Of returns the look that some settings make, the later winning.
func (c *Looks) Of(settings []Setting) (*Look, error) {
	if len(settings) == 0 {
		return nil, nil
	}
	var room [256]byte
	key := room[:0]
	for _, s := range settings {
		key = appendValue(appendText(key, s.Name), s.Value)
	}
	if look, ok := memo.LoadBytes(&c.written, key); ok {
		return look, nil
	}
	look, err := newLook(detached(settings))
	if err == nil {
		err = c.checkFont(look)
	}
	if err != nil {
		return nil, err
	}
	return c.written.Store(string(key), look), nil
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

func appendValue(key []byte, v script.Value) []byte {
	key = append(key, byte(v.Kind()))
	if v.Kind() == script.KindString {
		return appendText(key, v.Str())
	}
	return binary.LittleEndian.AppendUint64(key, math.Float64bits(v.Double()))
}

// detached copies settings, so that a look holds on to no document.
func detached(settings []Setting) []Setting {
	own := make([]Setting, len(settings))
	for i, s := range settings {
		if own[i] = (Setting{strings.Clone(s.Name), s.Value}); s.Value.Kind() == script.KindString {
			own[i].Value = script.String(strings.Clone(s.Value.Str()))
		}
	}
	return own
}

func newLook(settings []Setting) (*Look, error) {
	look := &Look{}
	for _, s := range settings {
		if !IsLook(s.Name) {
			return nil, Unknown(s.Name, LookNames())
		}
		if s.Value.IsNull() {
			continue
		}
		if err := look.set(s); err != nil {
			return nil, err
		}
		look.settings = append(look.settings, s)
	}
	return look, nil
}

func (l *Look) set(s Setting) error {
	v := Value{Name: s.Name, Raw: s.Value}
	if s.Value.Object() != nil {
		// A look outlives the script's run, so it can hold nothing that may change.
		v.expected("a string, a number or a boolean", "")
	} else if field := styleFields.find(s.Name); field != nil {
		if l.Style == nil {
			l.Style = new(content.Style)
		}
		field.Set(l.Style, &v)
	} else if field := boxFields.find(s.Name); field != nil {
		if l.Box == nil {
			l.Box = new(content.Box)
		}
		field.Set(l.Box, &v)
	} else {
		natureFields.find(s.Name).Set(l, &v)
	}
	return v.Err()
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
		_, err := c.Fonts.Select(fonts.Query{Family: family})
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
			return &Error{Name: "font", Text: family, Message: d.Message, Hint: d.Hint}
		}
		return err
	}
}

// Merge returns a look with the properties of both, over winning.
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
	settings := slices.DeleteFunc(slices.Clone(under.settings), func(s Setting) bool {
		return slices.ContainsFunc(over.settings, func(later Setting) bool { return later.Name == s.Name })
	})
	return c.merged.Store(key, valid(append(settings, over.settings...)))
}

// Uninherited returns a look without its style properties.
func (c *Looks) Uninherited(look *Look) *Look {
	if look == nil || look.Box == nil && look.Display == Auto {
		return nil
	}
	return valid(slices.DeleteFunc(slices.Clone(look.settings), func(s Setting) bool { return IsInherited(s.Name) }))
}

// valid makes a look of settings that have been read before.
func valid(settings []Setting) *Look {
	look, _ := newLook(settings)
	return look
}

// Literal returns the look of names and values written in Go, which are known to be right.
func Literal(pairs ...string) *Look {
	var settings []Setting
	for pair := range slices.Chunk(pairs, 2) {
		settings = append(settings, Setting{pair[0], script.String(pair[1])})
	}
	return valid(settings)
}
