package pdfout

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

const restrictedFontHint = "use another font, or ask its maker for a copy that may be embedded"

// FontWarnings has one for the first use of each font whose licence forbids what a PDF does with it. It has none
// under a standard, since writing the file is then an error.
func (o *Options) FontWarnings(document *display.Document) (warnings diag.List) {
	if o.Standards != 0 || !fonts.AnyFaceIsRestricted() {
		return nil
	}
	isReported := map[*fonts.Face]bool{}
	var list display.List
	for _, page := range document.Pages {
		list.Reset()
		if page.Content != nil {
			page.Content.Paint(&list)
		}
		for _, op := range list.Ops {
			if op.Kind != display.OpRun {
				continue
			}
			face := list.Runs[op.Index].Face
			if face.Restriction == "" || isReported[face] {
				continue
			}
			isReported[face] = true
			warning := diag.Warningf(diag.Pos{}, "the licence of the font %s %s", face.Name, face.Restriction)
			if at := sourceOf(&list, op); at != nil {
				warning.Pos = *at
			}
			warnings = append(warnings, warning.WithHint(restrictedFontHint))
		}
	}
	return warnings
}
