package pdfout

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// pagesPerBranch lets a viewer reach a page of a long document without reading all those before it.
const pagesPerBranch = 64

// pageTree has every page's number from the start, so that a link can lead forward.
type pageTree struct{ pages, branches []pdf.Ref }

func (t *pageTree) grow(file *pdf.File, count int) {
	for range count {
		if len(t.pages)%pagesPerBranch == 0 {
			t.branches = append(t.branches, file.Reserve())
		}
		t.pages = append(t.pages, file.Reserve())
	}
}

func (t pageTree) parent(page int) pdf.Ref { return t.branches[page/pagesPerBranch] }

// write returns the root, which is the only branch if there is just one.
func (t pageTree) write(file *pdf.File) pdf.Ref {
	var node pdf.Buffer
	root := t.branches[0]
	if len(t.branches) > 1 {
		root = file.Reserve()
		node.Raw("<</Type/Pages/Count").Int(len(t.pages)).Raw("/Kids").Refs(t.branches).Raw(">>")
		file.Object(root, &node)
	}
	for i, kids := range slices.Collect(slices.Chunk(t.pages, pagesPerBranch)) {
		node.Reset().Raw("<</Type/Pages/Count").Int(len(kids)).Raw("/Kids").Refs(kids)
		if t.branches[i] != root {
			node.Raw("/Parent").Ref(root)
		}
		file.Object(t.branches[i], node.Raw(">>"))
	}
	return root
}

// appendPageLabels starts a range wherever a page does not count on from the one before.
// Pages that go by 1, 2, 3, or by nothing, need none.
func (w *writer) appendPageLabels(catalog *pdf.Buffer) {
	ranges := w.scratch.Reset()
	var expected display.PageLabel
	usual := true
	for i, page := range w.document.Pages {
		label := page.Label
		if label == (display.PageLabel{}) {
			label.Number = i + 1
		}
		usual = usual && label == display.PageLabel{Number: i + 1}
		if style := labelStyle(label); style == "" {
			ranges.Int(i).Raw("<</P").Text(label.String()).Raw(">>")
			expected = display.PageLabel{}
		} else {
			if label != expected {
				ranges.Int(i).Raw("<</S").Name(style).Raw("/St").Int(label.Number).Raw(">>")
			}
			expected = display.PageLabel{Numerals: label.Numerals, Number: label.Number + 1}
		}
	}
	if !usual {
		catalog.Raw("/PageLabels<</Nums[").Append(ranges.Bytes).Raw("]>>")
	}
}

// labelStyle returns "" for a label that PDF cannot count, which is then spelt out.
func labelStyle(label display.PageLabel) string {
	if label.Number < 1 {
		return ""
	}
	switch label.Numerals {
	case display.Arabic:
		return "D"
	case display.LowerRoman:
		return "r"
	case display.UpperRoman:
		return "R"
	case display.LowerAlpha:
		return "a"
	case display.UpperAlpha:
		return "A"
	default:
		return ""
	}
}
