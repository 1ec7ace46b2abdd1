// Package barcodes draws QR codes and Code 128 symbols. It knows nothing of scripts or pages.
package barcodes

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boombuler/barcode/code128"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Symbol is a code in units of its narrowest element, the module.
type Symbol struct {
	// A linear code has one row.
	Columns, Rows int
	// QuietZone is how many light modules a scanner needs on each side: all round a QR code, and at the ends of a
	// linear one.
	QuietZone int
	dark      display.Path
}

// The quiet zones that ISO/IEC 18004 and 15417 ask for, in modules.
const (
	qrQuietZone      = 4
	code128QuietZone = 10
)

var errEmpty = errors.New("there is nothing to encode")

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
	isDark := func(x, y int) bool {
		red, _, _, _ := code.At(x, y).RGBA()
		return red == 0
	}
	return trace(code.Bounds().Dx(), 1, isDark, code128QuietZone), nil
}

// trace makes one path of all the dark modules, since a viewer would leave seams between separate shapes.
func trace(columns, rows int, isDark func(x, y int) bool, quietZone int) Symbol {
	s := Symbol{Columns: columns, Rows: rows, QuietZone: quietZone}
	for y := range rows {
		for x := 0; x < columns; x++ {
			start := x
			for x < columns && isDark(x, y) {
				x++
			}
			if x > start {
				s.dark.Rect(display.Rect{X: display.Pt(start), Y: display.Pt(y), Width: display.Pt(x - start), Height: 1})
			}
		}
	}
	return s
}

// Path returns the dark modules of the symbol when it fills a rectangle, which leaves no room for the quiet zone.
func (s Symbol) Path(r display.Rect) display.Path {
	return s.dark.Transformed(display.Scale(1/float64(s.Columns), 1/float64(s.Rows)).Then(r.Matrix()))
}
