package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The size of a sheet.
const (
	mostColumns = 1 << 14
	mostRows    = 1 << 20
)

// address is a cell's place. Both count from 1.
type address struct{ row, column int }

// parseAddress reads one such as C12.
func parseAddress(text string) (address, error) {
	var a address
	digits := text
	for digits != "" && digits[0] >= 'A' && digits[0] <= 'Z' && a.column <= mostColumns {
		a.column = 26*a.column + int(digits[0]-'A') + 1
		digits = digits[1:]
	}
	row, err := strconv.Atoi(digits)
	if err != nil || row < 1 || row > mostRows || a.column < 1 || a.column > mostColumns {
		return a, fmt.Errorf("the workbook is damaged: %.20q is not the address of a cell", text)
	}
	a.row = row
	return a, nil
}

func (a address) String() string {
	letters := ""
	for column := a.column; column > 0; column = (column - 1) / 26 {
		letters = string(rune('A'+(column-1)%26)) + letters
	}
	return letters + strconv.Itoa(a.row)
}

// rowNumber returns that of a <row>, which need not say it.
func rowNumber(row element, previous int) (int, error) {
	written := row.attribute("r")
	if written == "" {
		return previous + 1, nil
	}
	number, err := strconv.Atoi(written)
	if err != nil || number <= previous {
		return 0, fmt.Errorf("the workbook is damaged: row %.20s follows row %d", written, previous)
	}
	return number, nil
}

// merge is a range of cells that show as one.
type merge struct {
	first, last address
	// shown is the first cell, once it has been read.
	shown cell
}

// outline is what a first pass finds. It is needed because the merged ranges come after the rows.
// That pass also finds a damaged sheet before any of its rows is used.
type outline struct {
	// merges are in the order of their first rows.
	merges []merge
	// hiddenRows counts only those that have a value.
	hiddenRows, firstHidden int
}

func readOutline(a *archive, part string, skip int) (*outline, error) {
	o := &outline{}
	row, isHidden := 0, false
	err := a.walk(part, visitor{start: func(e element) (err error) {
		switch {
		case e.name == "row" && e.parent == "sheetData":
			row, err = rowNumber(e, row)
			isHidden = row > skip && e.isSet("hidden")
		case isHidden && isValue(e):
			o.firstHidden = cmp.Or(o.firstHidden, row)
			o.hiddenRows++
			isHidden = false
		case e.name == "mergeCell":
			err = cmp.Or(a.memory.Spend(bytesPerEntry), o.addMerge(e.attribute("ref")))
		}
		return err
	}})
	slices.SortStableFunc(o.merges, func(a, b merge) int { return cmp.Compare(a.first.row, b.first.row) })
	return o, err
}

func (o *outline) addMerge(reference string) error {
	from, to, isRange := strings.Cut(strings.ReplaceAll(reference, "$", ""), ":")
	if !isRange {
		return nil
	}
	first, err := parseAddress(from)
	if err != nil {
		return err
	}
	last, err := parseAddress(to)
	o.merges = append(o.merges, merge{first: first, last: last})
	return err
}
