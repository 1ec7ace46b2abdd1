package asm

import "encoding/binary"

// Label is a place in the code, which may be used before it is bound.
type Label int32

// Buffer is the part of an Assembler that is the same for every processor.
type Buffer struct {
	Text []byte

	bound      []int
	references []reference
	later      []func()
	constants  []constant
	labelOf    map[int64]Label
}

type reference struct {
	at     int
	label  Label
	adjust int
}

type constant struct {
	label Label
	bits  int64
}

// NewLabel returns a label that is not bound yet.
func (b *Buffer) NewLabel() Label {
	b.bound = append(b.bound, -1)
	return Label(len(b.bound) - 1)
}

// Bind puts a label at the next instruction.
func (b *Buffer) Bind(l Label) { b.bound[l] = len(b.Text) }

// Len is the offset of the next instruction.
func (b *Buffer) Len() int { return len(b.Text) }

// Later has some code written after all that is not put off.
func (b *Buffer) Later(write func()) { b.later = append(b.later, write) }

// Refer notes that what is written next needs the distance from there to a label, plus an adjustment.
func (b *Buffer) Refer(l Label, adjust int) {
	b.references = append(b.references, reference{len(b.Text), l, adjust})
}

// Pooled returns the label of a word that follows the code.
func (b *Buffer) Pooled(bits int64) Label {
	l, ok := b.labelOf[bits]
	if !ok {
		if b.labelOf == nil {
			b.labelOf = map[int64]Label{}
		}
		l = b.NewLabel()
		b.labelOf[bits] = l
		b.constants = append(b.constants, constant{l, bits})
	}
	return l
}

// Link writes what was put off and the constants, and has each reference patched.
func (b *Buffer) Link(patch func(at []byte, distance int)) (text []byte, instructions int) {
	for i := 0; i < len(b.later); i++ { // what is written late may put off more
		b.later[i]()
	}
	instructions = len(b.Text)
	b.Text = append(b.Text, make([]byte, -len(b.Text)&7)...) // up to a multiple of 8, for the constants
	for _, c := range b.constants {
		b.Bind(c.label)
		b.Text = binary.LittleEndian.AppendUint64(b.Text, uint64(c.bits))
	}
	for _, r := range b.references {
		patch(b.Text[r.at:], b.bound[r.label]-r.at+r.adjust)
	}
	return b.Text, instructions
}
