package pdfout

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// typingFont is one that a viewer sets the reader's text in. Unlike the fonts of the pages, it must have characters
// that the document does not use.
type typingFont struct {
	face *fonts.Face
	// isWestern says that it has the characters of Windows-1252 and a byte for each, which is all that many programs
	// for filling in forms can use. Otherwise it has the alphabets, and what is in extra.
	isWestern bool
	extra     map[rune]bool
}

// typingFontLetter begins the names of such fonts.
const typingFontLetter = 'T'

// westernLanguages are those that Windows-1252 is enough for.
var westernLanguages = []string{
	"af", "ca", "da", "de", "en", "es", "et", "eu", "fi", "fo", "fr", "ga", "gd", "gl", "id", "is", "it", "lb", "ms",
	"nb", "nl", "nn", "no", "pt", "sq", "sv", "sw",
}

// alphabets are the ranges of characters that a font which is not Western gets, as far as its face has them.
var alphabets = [...]struct{ first, last rune }{
	{0x20, 0x7e},     // ASCII
	{0xa0, 0x17f},    // Latin-1 and Latin Extended-A
	{0x18f, 0x192},   // Azerbaijani's schwa, and the florin
	{0x1a0, 0x1b0},   // Vietnamese horns
	{0x218, 0x21b},   // Romanian
	{0x259, 0x259},   // the small schwa
	{0x384, 0x3ce},   // Greek
	{0x400, 0x4ff},   // Cyrillic
	{0x5d0, 0x5ea},   // Hebrew
	{0x1ea0, 0x1ef9}, // Vietnamese
	{0x2010, 0x203a}, // dashes and quotation marks
	{0x20a0, 0x20bf}, // currencies
	{0x2116, 0x2122}, // the signs for number and trade mark
}

// typingOf returns the entries that say how text is to look when it is entered in a widget.
func (w *writer) typingOf(widget placedWidget) []byte {
	if widget.Kind != display.TextField && widget.Kind != display.ChoiceField {
		return nil
	}
	typing := widget.Typing
	var operators pdf.Buffer
	operators.Resource(typingFontLetter, w.typingFontFor(widget.Widget))
	operators.Numbers(float64(typing.Size) * widget.toPage.Magnification()).Raw("Tf")
	if isGrey(typing.Color) {
		appendGrey(&operators, typing.Color).Raw("g")
	} else {
		appendRGB(&operators, typing.Color).Raw("rg")
	}
	var entries pdf.Buffer
	entries.Raw("/DA").String(string(operators.Bytes)).Raw("/Q").Int(int(typing.Side))
	if widget.FirstOption > 0 {
		entries.Raw("/TI").Int(widget.FirstOption)
	}
	return entries.Bytes
}

// typingFontFor returns the number of a font that suits a widget's language, and has what its field holds and offers.
func (w *writer) typingFontFor(widget *display.Widget) int {
	var unusual []rune
	gather := func(text string) {
		for _, char := range text {
			if _, isWestern := charmap.Windows1252.EncodeRune(char); !isWestern {
				unusual = append(unusual, char)
			}
		}
	}
	gather(widget.Value)
	for _, option := range widget.Options {
		gather(option.Label)
	}
	face := widget.Typing.Face
	language, _, _ := strings.Cut(strings.ToLower(widget.Typing.Language), "-")
	isWestern := len(unusual) == 0 && slices.Contains(westernLanguages, language) && face.IsPlainTrueType()

	number := slices.IndexFunc(w.form.fonts, func(f *typingFont) bool {
		return f.face == face && f.isWestern == isWestern
	})
	if number < 0 {
		number = len(w.form.fonts)
		w.form.fonts = append(w.form.fonts, &typingFont{face, isWestern, map[rune]bool{}})
	}
	for _, char := range unusual {
		w.form.fonts[number].extra[char] = true
	}
	return number
}

func (w *writer) writeTypingFont(t *typingFont) (pdf.Ref, error) {
	if t.isWestern {
		return w.writeWesternFont(t.face)
	}
	for _, alphabet := range alphabets {
		for char := alphabet.first; char <= alphabet.last; char++ {
			t.extra[char] = true
		}
	}
	// A viewer finds the code of a character by reading the font's map to Unicode backwards.
	f := newFont(writing{face: t.face}, 0)
	defer f.release()
	for _, char := range slices.Sorted(maps.Keys(t.extra)) {
		if glyph := t.face.GlyphOf(char); glyph != 0 && len(f.glyphs) < codesPerFont {
			f.code(uint16(glyph), []byte(string(char)))
		}
	}
	embedded, err := f.embed(w.effort)
	if err != nil {
		return 0, err
	}
	f.ref = w.file.Reserve()
	w.writeFont(f, embedded)
	return f.ref, nil
}

func (w *writer) writeWesternFont(face *fonts.Face) (pdf.Ref, error) {
	const firstCode, lastCode = 32, 255
	var chars []rune
	for code := firstCode; code <= lastCode; code++ {
		chars = append(chars, charmap.Windows1252.DecodeByte(byte(code)))
	}
	program, err := face.SubsetOfCharacters(chars)
	if err != nil {
		return 0, err
	}
	file := w.file.Reserve()
	w.file.Deflated(file, w.scratch.Reset().Raw("/Length1").Int(len(program)), w.effort.Deflate(nil, program))

	// Its name lacks the tag of a subset, since it has all that its encoding can ask for.
	name := strings.ReplaceAll(face.Name, "\x00", "")
	b := w.scratch.Reset().Raw("<</Type/FontDescriptor/FontName").Name(name).Raw("/FontFile2").Ref(file)
	appendMetrics(b, &face.Metrics, nonsymbolic)
	descriptor := w.add(b.Raw(">>"))

	b.Reset().Raw("<</Type/Font/Subtype/TrueType/Encoding/WinAnsiEncoding/BaseFont").Name(name)
	b.Raw("/FontDescriptor").Ref(descriptor).Raw("/FirstChar").Int(firstCode).Raw("/LastChar").Int(lastCode)
	b.Raw("/Widths[")
	for _, char := range chars {
		b.Numbers(thousandths(face.Advance(face.GlyphOf(char))))
	}
	return w.add(b.Raw("]>>")), nil
}
