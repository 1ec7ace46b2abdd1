package inline

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Write paints a word that is in no paragraph, from a point on its baseline.
func Write(list *display.List, s *style.Computed, shaped *fonts.Word, at display.Point) {
	p := pen{list: list, style: s, y: at.Y}
	p.write(shaped, at.X)
	p.endRun()
}
