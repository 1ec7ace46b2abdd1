package assets

import (
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
)

// importPage returns a page of another PDF, and counts it toward the run's memory the first time.
func (l *Loader) importPage(file *imported.File, number int, at diag.Pos) (display.Image, error) {
	page, err := file.Page(number, l.config.Memory.Room())
	if err != nil {
		return nil, err
	}
	_, err = l.imageOnce(imageKey{page: page}, func() (*imageFile, error) { return &imageFile{bytes: page.Bytes}, nil })
	if err != nil {
		return nil, err
	}
	return withFieldValues(page, content.Meta{Pos: at}), nil
}

// withFieldValues returns a page of another PDF with the texts that it leaves to a viewer set over it.
func withFieldValues(page *imported.Page, meta content.Meta) display.Image {
	if len(page.Texts) == 0 {
		return page
	}
	width, height := page.Size()
	whole := display.Picture{Rect: display.Rect{Width: width, Height: height}, Image: page}
	drawing := &content.Drawing{Width: width, Height: height, IsImported: true}
	drawing.Marks = append(drawing.Marks, &content.Picture{Picture: whole})
	for _, text := range page.Texts {
		box := &content.Layer{
			Group: display.Group{Transform: text.Place},
			Marks: []content.Mark{fieldInset(text, meta)},
		}
		box.Clip.Rect(display.Rect{Width: text.Width, Height: text.Height})
		drawing.Marks = append(drawing.Marks, box)
	}
	return drawing
}

// fieldPadding is the room that viewers leave between a field's edge and its text.
const fieldPadding = 2

func fieldInset(text imported.Text, meta content.Meta) *content.Inset {
	block := &content.Block{Meta: meta, Style: fieldStyle(text)}
	for i, line := range text.Lines {
		if i > 0 {
			block.Children = append(block.Children, &content.LineBreak{Meta: meta})
		}
		block.Children = append(block.Children, &content.Text{Meta: meta, Text: line})
	}
	room := max(text.Width-2*fieldPadding, 1)
	inset := &content.Inset{
		At:      display.Point{X: fieldPadding + room*display.Pt(text.Align), Y: text.Height / 2},
		Align:   content.Left + content.Align(2*text.Align),
		VAlign:  content.Middle,
		Content: block,
	}
	if text.Wraps {
		inset.At.Y = fieldPadding
		inset.VAlign = content.Top
		inset.Width = room
	}
	return inset
}

// fieldStyle sets all that the text would otherwise inherit from the document around the picture.
func fieldStyle(text imported.Text) *content.Style {
	const regular, bold, lineSpacing = 400, 700, 1.15
	size := text.Size
	if size == 0 {
		size = fittingSize(text)
	}
	style := &content.Style{
		Font:          content.Set(text.Family),
		Weight:        content.Set(regular),
		Slant:         content.Set(content.Upright),
		Size:          content.Set(content.Length{Pt: size}),
		Leading:       content.Set(content.Length{Pt: lineSpacing * size}),
		Color:         content.Set(text.Color),
		Features:      content.Set(""),
		LetterSpacing: content.Set(content.Length{}),
		WhiteSpace:    content.Set(content.Collapse),
		Underline:     content.Set(false),
		Strike:        content.Set(false),
	}
	if text.IsBold {
		style.Weight.Value = bold
	}
	if text.IsItalic {
		style.Slant.Value = content.Italic
	}
	return style
}

// fittingSize is for a field that leaves the size to the viewer. The text is not shaped yet, so its width is
// overestimated: no value may be cut off.
func fittingSize(text imported.Text) display.Pt {
	const smallest, usualForLines, shareOfHeight = 1, 12, 0.7
	width := max(text.Width-2*fieldPadding, 1)
	height := max(text.Height-fieldPadding, 1)
	if !text.Wraps {
		return max(min(shareOfHeight*text.Height, width/roughEms(text.Lines[0])), smallest)
	}
	const step, lineSpacing, raggedness = 0.9, 1.15, 1.2
	size := display.Pt(usualForLines)
	for ; size > smallest; size *= step {
		lines := 0
		for _, line := range text.Lines {
			lines += 1 + int(raggedness*roughEms(line)*size/width)
		}
		if display.Pt(lines)*lineSpacing*size <= height {
			break
		}
	}
	return size
}

// roughEms returns a little more than the usual width of a line.
func roughEms(line string) (ems display.Pt) {
	const firstSymbol = 0x2000 // From here on come signs and East Asian scripts, which are square.
	for _, char := range line {
		switch {
		case char >= firstSymbol || char == 'M' || char == 'W' || char == 'm' || char == 'w' || char == '@':
			ems++
		case unicode.IsUpper(char):
			ems += 0.75
		default:
			ems += 0.6
		}
	}
	return ems
}
