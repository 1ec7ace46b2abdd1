// Package barcodes checks what a barcode is to hold, and draws its symbol. It knows nothing of scripts or pages.
//
// Libraries give the patterns. retail.go, linear.go, matrix.go and qr.go add what the standards say of each kind:
// its check digits, its quiet zone, its usual size, and its text for people. picture.go draws it.
package barcodes

import (
	"errors"
	"fmt"
	"image"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Type is a symbology.
type Type uint8

// The types, in the order of TypeNames.
const (
	QR Type = iota
	Code128
	EAN13
	EAN8
	UPCA
	GS1128
	Code39
	ITF
	DataMatrix
	PDF417
	Aztec
)

// TypeNames returns the name that users write for each Type.
func TypeNames() []string {
	return []string{
		"qr", "code128", "ean13", "ean8", "upca", "gs1-128", "code39", "itf", "datamatrix", "pdf417", "aztec",
	}
}

// Level is how much of a symbol can be lost: L, M, Q and H in rising order.
type Level uint8

// Choice is yes, no, or whatever suits the text.
type Choice uint8

// The choices.
const (
	Auto Choice = iota
	Yes
	No
)

// Options are the choices for one symbol.
type Options struct {
	Type Type
	// Level is for QR, PDF417 and Aztec.
	Level Level
	// Check says whether Code 39 and ITF have a check character.
	Check Choice
	// GS1 says whether a Data Matrix holds element strings.
	GS1 Choice
	// ECI, if it is No, leaves out a QR code's mark of UTF-8.
	ECI Choice
}

// Symbol is a code in units of its narrowest element, the module.
type Symbol struct {
	// A linear code has one row.
	Columns, Rows int
	// QuietZone is the light margin that a scanner needs.
	QuietZone Margins
	// Module is the usual size of one, and LeastModule the smallest that can be scanned.
	Module, LeastModule display.Pt
	// BarHeight is the usual height of a linear code.
	BarHeight display.Pt
	// Text is what the symbol holds, as it is written for people, with its check digits.
	Text string
	// NeedsCaption is set if it is the custom to print that text.
	NeedsCaption bool
	// Digits takes the place of the text below a retail code, and Lines beside a GS1 DataMatrix.
	Digits []DigitGroup
	Lines  []string
	// HasBearers is set if a bar runs along the top and the bottom, so that a slanted scan cannot read a part.
	HasBearers bool
	// Warning, unless it is "", says why the symbol may not be what was meant.
	Warning string

	// dark has the modules, and guards those among them that reach down between the digits of a retail code.
	dark, guards display.Path
}

// Margins are in modules. A linear code has none above and below.
type Margins struct{ Left, Right, Vertical int }

const (
	millimetre display.Pt = 72 / 25.4
	// finestModule is the narrowest that common printers and scanners manage.
	finestModule = 0.16 * millimetre
	// longestText is the most bytes in any symbol, and keeps a library from labouring at more.
	longestText = 7089
)

// Encode makes the symbol for a text, or says what is wrong with the text.
func Encode(text string, o Options) (Symbol, error) {
	switch {
	case text == "":
		return Symbol{}, errors.New("there is nothing to encode")
	case !utf8.ValidString(text):
		return Symbol{}, errors.New("the text is not UTF-8")
	case len(text) > longestText && o.Type != QR:
		return Symbol{}, fmt.Errorf("%d bytes are too many for any barcode", len(text))
	}
	switch o.Type {
	case Code128:
		return encodeCode128(text)
	case EAN13:
		return encodeEAN13(text)
	case EAN8:
		return encodeEAN8(text)
	case UPCA:
		return encodeUPCA(text)
	case GS1128:
		return encodeGS1128(text)
	case Code39:
		return encodeCode39(text, o.Check)
	case ITF:
		return encodeITF(text, o.Check)
	case DataMatrix:
		return encodeDataMatrix(text, o.GS1)
	case PDF417:
		return encodePDF417(text, o.Level)
	case Aztec:
		return encodeAztec(text, o.Level)
	}
	return encodeQR(text, o.Level, o.ECI)
}

// IsLinear reports whether the symbol is one row of bars, whose height is free.
func (s Symbol) IsLinear() bool { return s.Rows == 1 }

// darkIn reads the modules of a library's picture.
func darkIn(code image.Image) func(x, y int) bool {
	return func(x, y int) bool {
		red, _, _, _ := code.At(x, y).RGBA()
		return red == 0
	}
}

// trace makes one path of all the dark modules, since a viewer would leave seams between separate shapes.
func trace(columns, rows int, isDark func(x, y int) bool) (dark display.Path) {
	for y := range rows {
		for x := 0; x < columns; x++ {
			start := x
			for x < columns && isDark(x, y) {
				x++
			}
			if x > start {
				dark.Rect(display.Rect{X: display.Pt(start), Y: display.Pt(y), Width: display.Pt(x - start), Height: 1})
			}
		}
	}
	return dark
}
