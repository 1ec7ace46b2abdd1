// Package barcodes draws QR codes and Code 128 symbols with their quiet zones. It knows nothing of scripts or pages.
package barcodes

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boombuler/barcode/code128"
	"github.com/boombuler/barcode/qr"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Symbol is a code in units of its narrowest element, the module.
type Symbol struct {
	// Columns and Rows include the quiet zones. A linear code has one row.
	Columns, Rows int
	dark          display.Path
}

// Level is how much of a QR code can be lost: L, M, Q and H in rising order.
type Level uint8

// The quiet zones that ISO/IEC 18004 and 15417 ask for, in modules.
const (
	qrQuietZone      = 4
	code128QuietZone = 10
)

var errEmpty = errors.New("there is nothing to encode")

// QR encodes any text, in UTF-8.
func QR(text string, level Level) (Symbol, error) {
	if text == "" {
		return Symbol{}, errEmpty
	}
	const mostDigits = 7089
	if len(text) <= mostDigits {
		if code, err := qr.Encode(text, [...]qr.ErrorCorrectionLevel{qr.L, qr.M, qr.Q, qr.H}[level], qr.Auto); err == nil {
			return trace(code, qrQuietZone, qrQuietZone), nil
		}
	}
	return Symbol{}, fmt.Errorf("%d bytes are too many for a QR code, which holds %d at this level", len(text), [...]int{2953, 2331, 1663, 1273}[level])
}

// Code128 encodes ASCII.
func Code128(text string) (Symbol, error) {
	const longest = 80
	// The encoder would take some accented letters for function codes.
	if i := strings.IndexFunc(text, func(c rune) bool { return c > unicode.MaxASCII }); i >= 0 {
		c, _ := utf8.DecodeRuneInString(text[i:])
		return Symbol{}, fmt.Errorf("a Code 128 symbol holds only ASCII, and not %q", c)
	}
	if text == "" {
		return Symbol{}, errEmpty
	}
	if len(text) > longest {
		return Symbol{}, fmt.Errorf("%d characters are too many for Code 128, where the limit is %d", len(text), longest)
	}
	code, err := code128.Encode(text)
	if err != nil {
		return Symbol{}, err
	}
	return trace(code, code128QuietZone, 0), nil
}

// trace makes one path of all the dark modules, since a viewer would leave seams between separate shapes.
func trace(code image.Image, left, top int) Symbol {
	size := code.Bounds().Size()
	s := Symbol{Columns: size.X + 2*left, Rows: size.Y + 2*top}
	isDark := func(x, y int) bool {
		red, _, _, _ := code.At(x, y).RGBA()
		return red == 0
	}
	for y := range size.Y {
		for x := 0; x < size.X; x++ {
			start := x
			for x < size.X && isDark(x, y) {
				x++
			}
			if x > start {
				s.dark.Rect(display.Rect{X: display.Pt(left + start), Y: display.Pt(top + y), Width: display.Pt(x - start), Height: 1})
			}
		}
	}
	return s
}

// Path returns the dark modules of the symbol when it fills a rectangle.
func (s Symbol) Path(r display.Rect) display.Path {
	return s.dark.Transformed(display.Scale(1/float64(s.Columns), 1/float64(s.Rows)).Then(r.Matrix()))
}
