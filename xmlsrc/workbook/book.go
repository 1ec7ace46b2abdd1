package workbook

import (
	"errors"
	"path"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/numfmt"
)

// book is what the sheets of a workbook share.
type book struct {
	*archive
	sheets  []sheet
	epoch   numfmt.Epoch
	styles  []*style
	strings stringTable
}

type sheet struct {
	name string
	// part is "" for a sheet without cells, such as a chart.
	part     string
	isHidden bool
}

// relation leads from one part to another. Its kind is the last word of its type, such as worksheet.
type relation struct{ kind, part string }

// relations returns those of a part by their ids, or with "" those of the file.
func (a *archive) relations(of string) (map[string]relation, error) {
	folder, file := path.Split(of)
	found := map[string]relation{}
	err := a.walk(folder+"_rels/"+file+".rels", visitor{start: func(e element) error {
		target := e.attribute("Target")
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		r := relation{kind: strings.Clone(path.Base(e.attribute("Type"))), part: strings.Clone(partKey(target))}
		id := strings.Clone(e.attribute("Id"))
		found[id] = r
		return a.memory.Spend(int64(bytesPerEntry + len(id) + len(r.kind) + len(r.part)))
	}})
	return found, err
}

// partOfKind returns "" if there is none.
func partOfKind(relations map[string]relation, kind string) (part string) {
	for _, r := range relations {
		if r.kind == kind {
			part = max(part, r.part) // Even a faulty file with two is read the same each time.
		}
	}
	return part
}

func readBook(a *archive) (*book, error) {
	top, err := a.relations("")
	if err != nil {
		return nil, err
	}
	main := partOfKind(top, "officeDocument")
	if main == "" || strings.HasPrefix(main, "word/") || strings.HasPrefix(main, "ppt/") {
		return nil, errors.New("it is not an Excel workbook")
	}
	related, err := a.relations(main)
	if err != nil {
		return nil, err
	}
	b := &book{archive: a}
	if err := b.readSheets(main, related); err != nil {
		return nil, err
	}
	if part := partOfKind(related, "styles"); part != "" {
		if err := b.readStyles(part); err != nil {
			return nil, err
		}
	}
	// Some programs name a table of strings and do not write it. A cell that needs it then fails.
	if part := partOfKind(related, "sharedStrings"); a.parts[part] != nil {
		return b, b.readStrings(part)
	}
	return b, nil
}

func (b *book) readSheets(main string, related map[string]relation) error {
	isTaken := map[string]bool{}
	return b.walk(main, visitor{start: func(e element) error {
		if e.name == "workbookPr" && e.parent == "workbook" && e.isSet("date1904") {
			b.epoch = numfmt.From1904
		}
		if e.name != "sheet" || e.parent != "sheets" {
			return nil
		}
		state := e.attribute("state")
		s := sheet{name: strings.Clone(unescape(e.attribute("name"))), isHidden: state != "" && state != "visible"}
		for _, a := range e.attributes {
			if localName(a.Name) == "id" && related[a.Value].kind == "worksheet" {
				s.part = related[a.Value].part
			}
		}
		if s.part != "" && isTaken[s.part] {
			return errors.New("the workbook is damaged: two sheets have the same cells")
		}
		isTaken[s.part] = true
		b.sheets = append(b.sheets, s)
		return b.memory.Spend(int64(bytesPerEntry + len(s.name)))
	}})
}

// hasValues reads a sheet only as far as its first value.
func (b *book) hasValues(part string) (found bool, err error) {
	err = b.walk(part, visitor{start: func(e element) error {
		found = isValue(e)
		if found {
			return errEnough
		}
		return nil
	}})
	return found, err
}

// isValue reports whether an element gives its cell a value or a formula.
func isValue(e element) bool {
	return e.parent == "c" && (e.name == "v" || e.name == "is" || e.name == "f")
}
