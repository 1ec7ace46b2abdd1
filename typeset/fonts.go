package typeset

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// Fonts lists the faces that templates with some options can use, and that have all the characters of a text.
// The warnings are for files in Options.FontDirs that cannot be used.
func Fonts(options Options, having string) (faces []fonts.Listed, warnings Diagnostics, err error) {
	t, err := ByDocument(options)
	if err != nil {
		return nil, nil, err
	}
	faces, faults := t.shared.Fonts.List(having)
	for _, fault := range faults {
		warnings = append(warnings, diag.Warningf(diag.Pos{}, "%v", fault))
	}
	return faces, warnings, nil
}
