package barcodes

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/boombuler/barcode/aztec"
	"github.com/boombuler/barcode/datamatrix"
	"github.com/boombuler/barcode/pdf417"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/barcodes/gs1"
)

// matrix makes a symbol of many rows, with the same quiet zone all round.
func matrix(columns, rows int, isDark func(x, y int) bool, quietZone int, text string) Symbol {
	return Symbol{
		Columns: columns, Rows: rows, QuietZone: Margins{quietZone, quietZone, quietZone}, Text: text,
		Module: 0.6 * millimetre, LeastModule: finestModule, dark: trace(columns, rows, isDark),
	}
}

// latin1 returns the bytes that a scanner reads as the text. The library cannot mark any other encoding.
func latin1(text, name string) ([]byte, error) {
	var data []byte
	for _, c := range text {
		if c > unicode.MaxLatin1 {
			return nil, fmt.Errorf("%s holds only Latin-1, and not %q; a QR code holds any text", name, c)
		}
		data = append(data, byte(c))
	}
	return data, nil
}

func tooLong(data []byte, name string) error {
	return fmt.Errorf("%d characters are too many for %s", len(data), name)
}

func encodeDataMatrix(text string, isGS1 Choice) (Symbol, error) {
	if isGS1 == Yes || isGS1 == Auto && gs1.StartsWithIdentifier(text) {
		s, err := encodeGS1DataMatrix(text)
		if err != nil && isGS1 == Auto {
			err = fmt.Errorf("%w (if this is not GS1 data, set gs1 to no)", err)
		}
		return s, err
	}
	data, err := latin1(text, "a Data Matrix")
	if err != nil {
		return Symbol{}, err
	}
	if data[0] == datamatrix.FNC1 {
		return Symbol{}, errors.New("a Data Matrix cannot start with è, which the encoder takes for the mark of GS1")
	}
	return dataMatrixOf(data, text)
}

func encodeGS1DataMatrix(text string) (Symbol, error) {
	elements, err := gs1.Parse(text)
	if err != nil {
		return Symbol{}, err
	}
	lines := linesOf(elements)
	s, err := dataMatrixOf([]byte(gs1.Join(elements, string([]byte{datamatrix.FNC1}))), strings.Join(lines, ""))
	s.Lines = lines
	s.Warning = doubtAbout(elements)
	return s, err
}

func dataMatrixOf(data []byte, text string) (Symbol, error) {
	code, err := datamatrix.Encode(string(data))
	if err != nil {
		return Symbol{}, tooLong(data, "a Data Matrix")
	}
	// ISO/IEC 16022 asks for one module, and recommends more where there is print nearby.
	const quietZone = 2
	return matrix(code.Bounds().Dx(), code.Bounds().Dy(), darkIn(code), quietZone, text), nil
}

func encodePDF417(text string, level Level) (Symbol, error) {
	data, err := latin1(text, "a PDF417 symbol")
	if err != nil {
		return Symbol{}, err
	}
	const longest = 2710 // digits, which pack the best
	if len(data) > longest {
		return Symbol{}, tooLong(data, "a PDF417 symbol")
	}
	// M is the security level that ISO/IEC 15438 recommends, if each character takes a codeword.
	security := byte(1 + level)
	for _, limit := range []int{40, 160, 320} {
		if len(data) > limit {
			security++
		}
	}
	code, err := pdf417.Encode(string(data), security)
	if err != nil {
		return Symbol{}, tooLong(data, "a PDF417 symbol at this level")
	}
	// The library's rows are two modules high, and the standard's at least three.
	const givenHeight, rowHeight, quietZone = 2, 3, 2
	isDark := darkIn(code)
	isDarkInRow := func(x, row int) bool { return isDark(x, row*givenHeight) }
	s := matrix(code.Bounds().Dx(), code.Bounds().Dy()/givenHeight, isDarkInRow, quietZone, text)
	// Stretching the rows keeps each bar one rectangle.
	s.Rows *= rowHeight
	s.dark = s.dark.Transformed(display.Scale(1, rowHeight))
	s.Module = 0.33 * millimetre
	return s, nil
}

func encodeAztec(text string, level Level) (Symbol, error) {
	data, err := latin1(text, "an Aztec code")
	if err != nil {
		return Symbol{}, err
	}
	// These are shares of the data. They come to 10%, 25%, 36% and 50% of the symbol.
	percent := [...]int{11, 33, 56, 100}[level]
	code, err := aztec.Encode(data, percent, aztec.DEFAULT_LAYERS)
	if err != nil {
		return Symbol{}, tooLong(data, "an Aztec code at this level")
	}
	// The standard needs no quiet zone, but print that touches a symbol would spoil its outer modules.
	const quietZone = 1
	return matrix(code.Bounds().Dx(), code.Bounds().Dy(), darkIn(code), quietZone, text), nil
}
