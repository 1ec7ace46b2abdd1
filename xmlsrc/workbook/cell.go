package workbook

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// storedCell is a <c> as the file has it.
type storedCell struct {
	address
	style int
	// kind is the attribute t.
	kind                 string
	content              []byte
	hasFormula, hasValue bool
}

// cell is what a cell shows, or the reason why it cannot be used.
type cell struct {
	text, value string
	fault       error
}

func (b *book) show(c *storedCell) cell {
	shown, err := b.convert(c)
	if err != nil {
		return cell{fault: fmt.Errorf("cell %s: %w", c.address, err)}
	}
	return shown
}

func (b *book) convert(c *storedCell) (cell, error) {
	content := string(c.content)
	isText := c.kind == "str" || c.kind == "inlineStr"
	switch {
	case c.hasFormula && content == "" && (!isText || !c.hasValue):
		return cell{}, errors.New("its formula has no saved result; open the workbook in a spreadsheet, and save it")
	case content == "":
		return cell{}, nil
	case isText:
		return b.showText(unescape(content), c.style)
	}
	content = strings.TrimSpace(content)
	switch c.kind {
	case "s":
		index, err := strconv.Atoi(content)
		text, exists := b.strings.at(index)
		if err != nil || !exists {
			return cell{}, errors.New("its text is missing from the workbook")
		}
		return b.showText(text, c.style)
	case "e":
		return cell{}, fmt.Errorf("it shows the error %.20s", content)
	case "b":
		if content == "0" || content == "false" {
			return cell{text: "FALSE", value: "false"}, nil
		}
		return cell{text: "TRUE", value: "true"}, nil
	case "d":
		days, err := b.daysOf(content)
		if err != nil {
			return cell{}, err
		}
		return b.showNumber(days, c.style)
	}
	number, err := strconv.ParseFloat(content, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return cell{}, fmt.Errorf("%.40q is saved as a number, and is none", content)
	}
	return b.showNumber(number, c.style)
}

func (b *book) showText(text string, style int) (cell, error) {
	format, err := b.styleAt(style).format()
	switch {
	case err != nil:
		return cell{text: text}, nil //nolint:nilerr // What the format lacks is a way to write numbers.
	case format.Copies()*len(text) > longestText:
		return cell{}, errLongText
	}
	return cell{text: format.Text(text)}, nil
}

func (b *book) showNumber(number float64, style int) (cell, error) {
	s := b.styleAt(style)
	format, err := s.format()
	if err != nil {
		return cell{}, err
	}
	text, value, err := format.Number(number, b.epoch)
	if err != nil {
		return cell{}, fmt.Errorf("%v cannot be shown as %.60q: %w", number, s.code, err)
	}
	return cell{text: text, value: value}, nil
}

// daysOf reads a date or a time in ISO 8601, as strict workbooks have them.
func (b *book) daysOf(text string) (float64, error) {
	text = strings.TrimPrefix(strings.TrimSuffix(text, "Z"), "T")
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return b.epoch.Days(t), nil
		}
	}
	t, err := time.Parse(time.TimeOnly, text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is saved as a date, and is none", text)
	}
	midnight := time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)
	return t.Sub(midnight).Hours() / 24, nil
}
