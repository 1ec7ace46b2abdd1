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

// stringTable has the texts that cells refer to by their number. It is most of what a large workbook takes,
// so the texts are joined into pages, which spares each its own header and allocation.
type stringTable struct {
	pages []string
	// ends has the offset in its page at which each text ends.
	ends []uint32
	// open is the last page while it is being filled.
	open []byte
}

const textsPerPage = 256

func (t *stringTable) add(text string) {
	t.open = append(t.open, text...)
	t.ends = append(t.ends, uint32(len(t.open)))
	if len(t.ends)%textsPerPage == 0 {
		t.closePage()
	}
}

func (t *stringTable) closePage() {
	t.pages = append(t.pages, string(t.open))
	t.open = t.open[:0]
}

func (t *stringTable) at(index int) (text string, ok bool) {
	if index < 0 || index >= len(t.ends) {
		return "", false
	}
	var start uint32
	if index%textsPerPage > 0 {
		start = t.ends[index-1]
	}
	return t.pages[index/textsPerPage][start:t.ends[index]], true
}

func (b *book) readStrings(part string) error {
	defer b.strings.closePage()
	const bytesPerString = 24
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
			b.strings.add(unescape(string(item)))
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
