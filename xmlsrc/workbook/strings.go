package workbook

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
)

// longestText is the most bytes in a cell. Excel allows 32,767 characters, and an escaped one takes 7 bytes.
const longestText = 256 << 10

var errLongText = errors.New("the workbook is damaged: a cell has more text than Excel allows")

// stringTable has the texts that cells refer to by their number.
type stringTable []string

func (b *book) readStrings(part string) error {
	const bytesPerString = 40
	var item []byte
	return b.walk(part, visitor{
		text: func(within element, text string) error {
			if isShownText(within) {
				item = append(item, text...)
			}
			if len(item) > longestText {
				return errLongText
			}
			return nil
		},
		end: func(e element) error {
			if e.name != "si" {
				return nil
			}
			size := bytesPerString + len(item)
			b.strings = append(b.strings, unescape(string(item)))
			item = item[:0]
			return b.memory.Spend(int64(size))
		},
	})
}

// isShownText takes plain text and the runs of rich text.
func isShownText(e element) bool { return e.name == "t" && !e.isReading }

// unescape turns _x000D_ and its like into the characters that XML could not hold, and makes every line end LF.
func unescape(text string) string {
	if !strings.Contains(text, "_x") && !strings.Contains(text, "\r") {
		return text
	}
	const escapeLength = len("_x000D_")
	var units []uint16
	letters := []rune(text)
	for i := 0; i < len(letters); i++ {
		if letters[i] == '_' && i+escapeLength <= len(letters) && letters[i+1] == 'x' && letters[i+6] == '_' {
			if unit, err := strconv.ParseUint(string(letters[i+2:i+6]), 16, 16); err == nil {
				units = append(units, uint16(unit))
				i += escapeLength - 1
				continue
			}
		}
		units = utf16.AppendRune(units, letters[i])
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(utf16.Decode(units)), "\r\n", "\n"), "\r", "\n")
}
