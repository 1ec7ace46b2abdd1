package corelib

import (
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// builder makes a string that cannot outgrow the script's limits. After an error it takes no more.
type builder struct {
	context *vm.Context
	// Most strings are short, and lie here until they are finished. One that outgrows this moves to long.
	short [vm.MaxArenaString]byte
	used  int
	long  strings.Builder
	err   error
}

func (b *builder) isShortWith(more int) bool { return b.long.Cap() == 0 && b.used+more <= len(b.short) }

func (b *builder) makeRoom(more int) {
	needed := b.used + b.long.Len() + more
	if b.err != nil || b.isShortWith(more) || needed <= b.long.Cap() {
		return
	}
	room := max(needed, min(2*max(b.long.Cap(), b.used), vm.MaxLength))
	if b.err = b.context.ReserveBytes(room); b.err == nil {
		b.long.Grow(room - b.long.Len())
		b.long.Write(b.short[:b.used])
		b.used = 0
	}
}

func (b *builder) add(s string) {
	switch {
	case len(s) == 1: // as separators and characters are, for which a call to copy costs the most
		b.addByte(s[0])
	case b.isShortWith(len(s)):
		b.used += copy(b.short[b.used:], s)
	default:
		b.makeRoom(len(s))
		if b.err == nil {
			b.long.WriteString(s)
		}
	}
}

func (b *builder) addByte(character byte) {
	if b.isShortWith(1) {
		b.short[b.used] = character
		b.used++
		return
	}
	b.makeRoom(1)
	if b.err == nil {
		b.long.WriteByte(character)
	}
}

func (b *builder) addBytes(text []byte) {
	if b.isShortWith(len(text)) {
		b.used += copy(b.short[b.used:], text)
	} else {
		b.add(string(text))
	}
}

// repeat adds a byte some times.
func (b *builder) repeat(character byte, count int) {
	if count > 0 && b.isShortWith(count) {
		filled := b.short[b.used : b.used+count]
		for i := range filled {
			filled[i] = character
		}
		b.used += count
		return
	}
	for range count {
		b.addByte(character)
	}
}

// addValue adds the text that printing a value gives.
func (b *builder) addValue(v vm.Value) {
	switch {
	case b.err != nil:
	case v.Kind() == vm.KindString:
		b.add(v.Str())
	case v.Kind() == vm.KindInt:
		b.addBytes(vm.AppendNumber(make([]byte, 0, vm.NumberRoom), v))
	default:
		var text string
		if text, b.err = b.context.ToString(v); b.err == nil {
			b.add(text)
		}
	}
}

func (b *builder) value() (vm.Value, error) {
	switch {
	case b.err != nil:
		return vm.Value{}, b.err
	case b.long.Cap() == 0:
		return b.context.CopyBytes(b.short[:b.used])
	}
	return vm.String(b.long.String()), nil
}
