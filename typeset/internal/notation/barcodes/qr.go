package barcodes

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"rsc.io/qr/coding"

	"github.com/kitty-typeset/kitty/typeset/internal/memo"
)

// qrQuietZone is what ISO/IEC 18004 asks for, in modules.
const qrQuietZone = 4

// encodeQR takes any text. It marks text beyond ASCII as UTF-8, since a scanner would otherwise guess at the encoding.
func encodeQR(text string, level Level, eci Choice) (Symbol, error) {
	content := encodingOf(text, eci)
	for version := coding.Version(coding.MinVersion); version <= coding.MaxVersion; version++ {
		if content.Bits(version) > 8*version.DataBytes(coding.Level(level)) {
			continue
		}
		code, err := withBestMask(content, version, coding.Level(level))
		if err != nil {
			return Symbol{}, err
		}
		return matrix(code.Size, code.Size, code.Black, qrQuietZone, text), nil
	}
	// The message says how many bytes would have fitted.
	overhead := max(content.Bits(coding.MaxVersion)-8*len(text), byteModeOverhead)
	most := coding.Version(coding.MaxVersion).DataBytes(coding.Level(level)) - (overhead+7)/8
	return Symbol{}, fmt.Errorf("%d bytes are too many for a QR code, which holds %d at this level", len(text), most)
}

// byteModeOverhead is the bits of the mode and the length that precede bytes in the largest symbol.
const byteModeOverhead = 4 + 16

// encodingOf returns the densest mode that holds the whole text.
func encodingOf(text string, eci Choice) coding.Encoding {
	switch {
	case coding.Num(text).Check() == nil:
		return coding.Num(text)
	case coding.Alpha(text).Check() == nil:
		return coding.Alpha(text)
	case eci != No && strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }):
		return markedUTF8{coding.String(text)}
	}
	return coding.String(text)
}

// markedUTF8 is bytes after the Extended Channel Interpretation that names UTF-8.
type markedUTF8 struct{ coding.String }

const (
	eciMode, eciModeBits = 0b0111, 4
	eciUTF8, eciUTF8Bits = 26, 8
)

func (m markedUTF8) Bits(version coding.Version) int {
	return eciModeBits + eciUTF8Bits + m.String.Bits(version)
}

func (m markedUTF8) Encode(bits *coding.Bits, version coding.Version) {
	bits.Write(eciMode, eciModeBits)
	bits.Write(eciUTF8, eciUTF8Bits)
	m.String.Encode(bits, version)
}

// withBestMask tries the eight masks, which the library leaves to its caller, and keeps the easiest to scan.
func withBestMask(content coding.Encoding, version coding.Version, level coding.Level) (*coding.Code, error) {
	const masks = 8
	var best *coding.Code
	least := math.MaxInt
	for mask := range coding.Mask(masks) {
		plan, err := planFor(version, level, mask)
		if err != nil {
			return nil, err
		}
		code, err := plan.Encode(content)
		if err != nil {
			return nil, err
		}
		if score := penalty(code); score < least {
			best, least = code, score
		}
	}
	return best, nil
}

// planKey is all that decides where the bits of a symbol go.
type planKey struct {
	version coding.Version
	level   coding.Level
	mask    coding.Mask
}

// plans spares the codes of a batch from each working that out again, which takes longer than filling the bits in.
var plans memo.Map[planKey, *coding.Plan]

func planFor(version coding.Version, level coding.Level, mask coding.Mask) (*coding.Plan, error) {
	key := planKey{version, level, mask}
	if plan, isKnown := plans.Load(key); isKnown {
		return plan, nil
	}
	plan, err := coding.NewPlan(version, level, mask)
	if err != nil {
		return nil, err
	}
	const bytesPerModule = 4
	side := len(plan.Pixel)
	return plans.StoreSized(key, plan, bytesPerModule*side*side), nil
}

// The weights that ISO/IEC 18004 gives to what hinders a scanner.
const (
	longRunPenalty     = 3
	blockPenalty       = 3
	falseFinderPenalty = 40
	imbalancePenalty   = 10
)

func penalty(code *coding.Code) int {
	// These hold a row, the row above it, and a column, with 1 for a dark module.
	row := make([]int, code.Size)
	above := make([]int, code.Size)
	column := make([]int, code.Size)
	total, dark := 0, 0
	for y := range code.Size {
		for i := range code.Size {
			row[i] = moduleAt(code, i, y)
			column[i] = moduleAt(code, y, i)
			dark += row[i]
		}
		total += linePenalty(row) + linePenalty(column)
		for x := 1; x < code.Size && y > 0; x++ {
			darkInBlock := above[x-1] + above[x] + row[x-1] + row[x]
			if darkInBlock%4 == 0 {
				total += blockPenalty
			}
		}
		row, above = above, row
	}
	// Each 5% by which the dark modules differ from half of all counts once.
	all := code.Size * code.Size
	excess := max(2*dark-all, all-2*dark)
	return total + imbalancePenalty*(10*excess/all)
}

func moduleAt(code *coding.Code, x, y int) int {
	return int(code.Bitmap[y*code.Stride+x/8]>>(7-x%8)) & 1
}

// linePenalty scores a row or a column for runs of one colour, and for what looks like a finder pattern.
func linePenalty(modules []int) int {
	const (
		longRun = 5
		// These are the finder's proportions with four light modules before or after them.
		finderAfterLight  = 0b0000_1011101
		finderBeforeLight = 0b1011101_0000
		finderWindow      = 1<<11 - 1
	)
	total, run := 0, 0
	recent := 0 // a bit for each of the last modules, the latest lowest
	for _, module := range modules {
		if module != recent&1 {
			run = 0
		}
		run++
		if run == longRun {
			total += longRunPenalty
		} else if run > longRun {
			total++
		}
		recent = (recent<<1 | module) & finderWindow
		if recent == finderAfterLight || recent == finderBeforeLight {
			total += falseFinderPenalty
		}
	}
	return total
}
