package workbook

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/numfmt"
)

// style is the number format of some cells. It is parsed when it is first needed, since most are never used.
type style struct {
	id int
	// code is "" for a format that is built in.
	code   string
	parsed *numfmt.Format
}

func (b *book) readStyles(part string) error {
	byID := map[int]*style{}
	return b.walk(part, visitor{start: func(e element) error {
		isFormat := e.name == "numFmt" && e.parent == "numFmts"
		isStyle := e.name == "xf" && e.parent == "cellXfs"
		if !isFormat && !isStyle {
			return nil
		}
		id, _ := strconv.Atoi(e.attribute("numFmtId")) // Without one it is 0, which is General.
		if byID[id] == nil {
			byID[id] = &style{id: id}
		}
		code := e.attribute("formatCode")
		if isFormat {
			byID[id].code = strings.Clone(code)
		} else {
			b.styles = append(b.styles, byID[id])
		}
		const bytesPerToken = 48
		return b.memory.Spend(int64(bytesPerEntry + bytesPerToken*len(code)))
	}})
}

// styleAt takes a cell's attribute s.
func (b *book) styleAt(index int) *style {
	if index < 0 || index >= len(b.styles) {
		return &style{parsed: &numfmt.Format{}}
	}
	return b.styles[index]
}

func (s *style) format() (*numfmt.Format, error) {
	if s.parsed != nil {
		return s.parsed, nil
	}
	// Numbers from here on are the file's own. Excel shows one that the file does not define as General.
	const firstCustom = 82
	if s.code == "" && s.id < firstCustom {
		code, ok := numfmt.Builtin(s.id)
		if !ok {
			return nil, fmt.Errorf("its format, number %d, depends on the region in which Excel runs", s.id)
		}
		s.code = code
	}
	parsed, err := numfmt.Parse(unescape(s.code))
	if err != nil {
		return nil, fmt.Errorf("its format %.60q cannot be used: %w", s.code, err)
	}
	s.parsed = parsed
	return parsed, nil
}
