package layout

import (
	"context"
	"errors"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

type Engine struct{}
type Options struct{ MaxPages int }

func NewEngine(library *fonts.Library) *Engine { return &Engine{} }
func (e *Engine) Layout(ctx context.Context, doc *content.Document, options Options) (*display.Document, diag.List, error) {
	return nil, nil, errors.New("not committed yet")
}
func (e *Engine) Measure(ctx context.Context, node content.Node, width display.Pt, styles ...*content.Style) (content.Size, error) {
	return content.Size{}, errors.New("not committed yet")
}
