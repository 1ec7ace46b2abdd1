package subset

import (
	"encoding/binary"
	"errors"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// Operators of Type 2 charstrings, Adobe Technical Note 5177.
const (
	opHStem     = 1
	opVStem     = 3
	opRLineTo   = 5
	opRRCurveTo = 8
	opCallSubr  = 10
	opReturn    = 11
	opEndChar   = 14
	opHStemHM   = 18
	opHintMask  = 19
	opCntrMask  = 20
	opRMoveTo   = 21
	opVStemHM   = 23
	opCallGSubr = 29
	fixedNumber = 255

	// After escape.
	opDotSection = 0
	opHFlex      = 34
	opFlex1      = 37
)

const (
	// maxNesting and maxCharstring are the format's own limits.
	maxNesting    = 10
	maxCharstring = 65535
)

var errDamagedCharstring = errors.New("its outline is damaged")

// flattener copies charstrings with their subroutines written out in place.
type flattener struct {
	font *cffFont
	out  []byte

	// The rest is the state of the glyph in hand.
	subrs index
	// operands holds where each number on the stack begins in out.
	operands     []int
	stems, steps int
	ended        bool
}

// glyph returns a charstring that is good until the next call.
func (f *flattener) glyph(glyph int, sub subfont) ([]byte, error) {
	f.out = f.out[:0]
	if glyph == Blank {
		width := -sub.private.operand(keyNominalWidth, 0)
		f.out = append(sfnt.AppendU16(append(f.out, shortInteger), width), opEndChar)
		return f.out, nil
	}
	code, err := f.font.charstrings.item(glyph)
	if err != nil {
		return nil, err
	}
	f.subrs = sub.subrs
	f.operands = f.operands[:0]
	f.stems = 0
	f.steps = 0
	f.ended = false
	if err := f.run(code, 0); err != nil {
		return nil, err
	}
	f.out = append(f.out, opEndChar)
	return f.out, nil
}

func (f *flattener) run(code sfnt.Table, depth int) error {
	for len(code) > 0 && !f.ended {
		f.steps++
		if f.steps > maxCharstring {
			return errDamagedCharstring
		}
		op := code[0]
		size := 1
		if op >= 32 || op == shortInteger {
			_, size = readNumber(code)
			if size > len(code) {
				return errDamagedCharstring
			}
			f.operands = append(f.operands, len(f.out))
			f.out = append(f.out, code[:size]...)
			code = code[size:]
			continue
		}
		switch op {
		case opReturn:
			return nil
		case opCallSubr, opCallGSubr:
			if err := f.call(op, depth); err != nil {
				return err
			}
			code = code[1:]
			continue
		case opEndChar:
			f.ended = true
			if len(f.operands) >= 4 {
				return f.compose()
			}
			return nil
		case opHStem, opVStem, opHStemHM, opVStemHM:
			f.stems += len(f.operands) / 2
		case opHintMask, opCntrMask: // Operands here are further stems; the mask has a bit for each.
			f.stems += len(f.operands) / 2
			size += (f.stems + 7) / 8
		case escape:
			if second := code.U8(1); second != opDotSection && (second < opHFlex || second > opFlex1) {
				return errors.New("its outline uses arithmetic, which is not supported")
			}
			size = 2
		}
		if size > len(code) {
			return errDamagedCharstring
		}
		f.out = append(f.out, code[:size]...)
		code = code[size:]
		f.operands = f.operands[:0]
	}
	return nil
}

func (f *flattener) call(op byte, depth int) error {
	if len(f.operands) == 0 || depth == maxNesting {
		return errDamagedCharstring
	}
	subrs := f.subrs
	if op == opCallGSubr {
		subrs = f.font.globalSubrs
	}
	bias := 32768
	if subrs.count < 1240 {
		bias = 107
	} else if subrs.count < 33900 {
		bias = 1131
	}
	code, err := subrs.item(int(f.pop()) + bias)
	if err != nil {
		return err
	}
	return f.run(code, depth+1)
}

// pop takes the last number off the stack, and back out of the output.
func (f *flattener) pop() float32 {
	last := len(f.operands) - 1
	value, _ := readNumber(f.out[f.operands[last]:])
	f.out = f.out[:f.operands[last]]
	f.operands = f.operands[:last]
	return value
}

func readNumber(code sfnt.Table) (value float32, size int) {
	if code[0] == fixedNumber {
		return float32(int32(code.U32(1))) / (1 << 16), 5
	}
	integer, size := readInteger(code)
	return float32(integer), size
}

func appendNumber(out []byte, value float32) []byte {
	return binary.BigEndian.AppendUint32(append(out, fixedNumber), uint32(int32(value*(1<<16))))
}
