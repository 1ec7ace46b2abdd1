package imported

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// Text is the value of a field, or a comment, that a file leaves to the viewer to set. The fonts that the file
// names for it may lack its characters, or not be there at all, so it is handed to the caller to set in its own.
type Text struct {
	Lines []string
	// The text is clipped to a box of some size, whose y grows downward. Place leads from that to the page as it
	// is shown.
	Width, Height display.Pt
	Place         display.Matrix
	// Wraps says that the text starts at the top and breaks into lines. Otherwise it is centred in the height.
	Wraps bool
	// Align is the share of the room left over that lies to the left: 0, 0.5 or 1.
	Align float64

	// Family is serif, sans-serif or monospace.
	Family           string
	IsBold, IsItalic bool
	// Size is 0 if the text is to fit its box.
	Size  display.Pt
	Color display.Color
}

type fieldKind uint8

const (
	otherField fieldKind = iota
	textField
	choiceField
	checkBox
	radioButton
	pushButton
)

// inherited returns an entry of a field, of the nearest above it that has one, or else of the whole form.
func (r *reader) inherited(field dictionary, key name) value {
	for range deepest {
		if field == nil {
			break
		}
		if field[key] != nil {
			return field[key]
		}
		field = r.dictionary(field["Parent"])
	}
	return r.dictionary(r.catalog["AcroForm"])[key]
}

func (r *reader) kindOfField(field dictionary) fieldKind {
	flags := r.integer(r.inherited(field, "Ff"), 0)
	switch kind := r.name(r.inherited(field, "FT")); {
	case kind == "Tx":
		return textField
	case kind == "Ch":
		return choiceField
	case kind != "Btn":
		return otherField
	case flags&pdf.FieldPushButton != 0:
		return pushButton
	case flags&pdf.FieldRadio != 0:
		return radioButton
	}
	return checkBox
}

// needsDrawing reports whether a field has no appearance, or one that the form says is out of date. Programs that
// fill in forms often set only the values, and say so.
func (o *overlay) needsDrawing(field dictionary) bool {
	if o.dictionary(field["AP"])["N"] == nil {
		return true
	}
	kind := o.kindOfField(field)
	isStale, _ := o.resolve(o.dictionary(o.catalog["AcroForm"])["NeedAppearances"]).(atom)
	return isStale == "true" && (kind == textField || kind == choiceField)
}

func (o *overlay) drawField(field dictionary) {
	box, look := o.rectangle(field["Rect"]), o.dictionary(field["MK"])
	o.drawFrame(field, box, look)

	text := o.styledText(o.bytes(o.inherited(field, "DA")), o.integer(o.inherited(field, "Q"), 0))
	flags := o.integer(o.inherited(field, "Ff"), 0)
	cells := 0
	switch kind := o.kindOfField(field); kind {
	case textField:
		content := o.text(o.inherited(field, "V"))
		if flags&pdf.FieldPassword != 0 {
			content = strings.Repeat("*", utf8.RuneCountInString(content))
		}
		text.Lines = linesOf(content)
		text.Wraps = flags&pdf.FieldMultiline != 0
		if !text.Wraps {
			text.Lines = []string{strings.Join(text.Lines, " ")}
		}
		if flags&pdf.FieldComb != 0 && !text.Wraps {
			cells = o.integer(o.inherited(field, "MaxLen"), 0)
		}
	case choiceField:
		text.Lines = o.chosenOptions(field)
		text.Wraps = flags&pdf.FieldCombo == 0
	case checkBox, radioButton:
		text = Text{Lines: o.tickOf(field, kind), Align: 0.5, Family: "sans-serif", Color: text.Color}
	case pushButton:
		text.Lines, text.Align = []string{o.text(look["CA"])}, 0.5
	case otherField:
	}
	first := len(o.texts)
	o.addText(text, box, o.integer(look["R"], 0))
	if cells > 0 && len(o.texts) > first {
		o.texts = append(o.texts[:first], o.combed(o.texts[first], cells)...)
	}
}

// drawFrame draws the background and the border of a field.
func (o *overlay) drawFrame(field dictionary, box display.Rect, look dictionary) {
	background := figure{fill: o.numbers(look["BG"])}
	background.path.Rect(box)
	o.draw(background)

	border := o.outlined(field)
	border.stroke = o.numbers(look["BC"])
	line := inset(box, display.Pt(border.width/2))
	if o.name(o.dictionary(field["BS"])["S"]) == "U" {
		addLine(&border.path, []display.Point{{X: box.X, Y: line.Y}, {X: box.X + box.Width, Y: line.Y}})
	} else {
		border.path.Rect(line)
	}
	o.draw(border)
}

func linesOf(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ", "\x00", "").Replace(text), "\n")
}

// chosenOptions returns the words that are shown for the values of a list.
func (o *overlay) chosenOptions(field dictionary) (lines []string) {
	wordsFor := map[string]string{}
	for _, option := range o.list(o.inherited(field, "Opt")) {
		if pair := o.list(option); len(pair) == 2 {
			wordsFor[o.text(pair[0])] = o.text(pair[1])
		}
	}
	for _, v := range o.list(o.inherited(field, "V")) {
		chosen := o.text(v)
		words := cmp.Or(wordsFor[chosen], chosen)
		o.spend(len(words))
		lines = append(lines, linesOf(words)...)
	}
	return lines
}

// ticks has the marks of buttons by their codes in the font ZapfDingbats.
var ticks = map[string]string{"4": "✔", "8": "✘", "l": "●", "n": "■", "u": "◆", "H": "★"}

// tickOf returns the mark of a button that is on.
func (o *overlay) tickOf(field dictionary, kind fieldKind) []string {
	state, usual := o.name(field["AS"]), ticks["l"]
	if kind == checkBox {
		// The value of a radio button is that of its whole group, and cannot say which one is on.
		state = cmp.Or(state, o.name(o.inherited(field, "V")))
		usual = ticks["4"]
	}
	if state == "" || state == "Off" {
		return nil
	}
	return []string{cmp.Or(ticks[o.text(o.dictionary(field["MK"])["CA"])], usual)}
}

// styledText reads the operators that give a field its font and colour.
func (o *overlay) styledText(operators []byte, alignment int) Text {
	const largestSize = 1000
	text := Text{Align: float64(min(max(alignment, 0), 2)) / 2}
	var font name
	for op := range operations(operators) {
		operands := o.operands(operators, op)
		share := func(i int, whole float64) uint8 {
			return uint8(math.Round(whole * min(max(o.number(operands[i], 0), 0), 1)))
		}
		switch {
		case op.operator == "Tf" && len(operands) == 2:
			font = o.name(operands[0])
			text.Size = display.Pt(min(math.Abs(o.number(operands[1], 0)), largestSize))
		case op.operator == "g" && len(operands) == 1:
			text.Color = display.Color{R: share(0, 255), G: share(0, 255), B: share(0, 255)}
		case op.operator == "rg" && len(operands) == 3:
			text.Color = display.Color{R: share(0, 255), G: share(1, 255), B: share(2, 255)}
		case op.operator == "k" && len(operands) == 4:
			text.Color = display.CMYK(share(0, 100), share(1, 100), share(2, 100), share(3, 100))
		}
	}
	fonts := o.dictionary(o.dictionary(o.dictionary(o.catalog["AcroForm"])["DR"])["Font"])
	fontName := string(cmp.Or(o.name(o.dictionary(fonts[font])["BaseFont"]), font))
	o.spend(len(fontName))
	text.imitate(strings.ToLower(fontName))
	return text
}

// imitate chooses the nearest style to that of a font, by its name or by the abbreviation that Acrobat gives it.
func (t *Text) imitate(font string) {
	has := func(part string) bool { return strings.Contains(font, part) }
	switch {
	case has("cour") || has("mono"):
		t.Family = "monospace"
	case has("times") || font == "tiro" || has("serif") && !has("sans"):
		t.Family = "serif"
	default:
		t.Family = "sans-serif"
	}
	t.IsBold = has("bold") || font == "hebo"
	t.IsItalic = has("italic") || has("oblique")
}

// addText puts text into a rectangle of the page, turned anticlockwise by some degrees.
func (o *overlay) addText(text Text, box display.Rect, degrees int) {
	size := 0
	for _, line := range text.Lines {
		size += len(line)
	}
	if size == 0 || box.Width <= 0 || box.Height <= 0 {
		return
	}
	// Text costs far more once it is set.
	o.spend(valueCost * (size + len(text.Lines) + 20))
	turn := quarterTurns(-degrees)
	text.Width, text.Height = box.Width, box.Height
	if turn%2 == 1 {
		text.Width, text.Height = box.Height, box.Width
	}
	toSquare := display.Scale(float64(1/text.Width), float64(1/text.Height)).Then(flipSquare)
	text.Place = toSquare.Then(clockwise[turn]).Then(box.Matrix())
	o.texts = append(o.texts, text)
}

// combed gives each character of a line a cell of its own.
func (o *overlay) combed(whole Text, cells int) (texts []Text) {
	characters := []rune(whole.Lines[0])
	characters = characters[:min(len(characters), cells)]
	o.spend(valueCost * 20 * len(characters))
	first := int(whole.Align * float64(cells-len(characters)))
	for i, character := range characters {
		cell := whole
		cell.Lines = []string{string(character)}
		cell.Align = 0.5
		cell.Width = whole.Width / display.Pt(cells)
		cell.Place = display.Translate(cell.Width*display.Pt(first+i), 0).Then(whole.Place)
		texts = append(texts, cell)
	}
	return texts
}
