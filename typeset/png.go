package typeset

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pngout"
	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// DefaultDPI suits a screen: two pixels to the point.
const DefaultDPI = 144

// RenderPNG sets a document and draws its pages at dpi pixels to the inch. It calls deliver with each in turn,
// and with its place in the document, which counts from 1. A page that shows a page of another PDF is an error.
func (t *Template) RenderPNG(
	ctx context.Context, job Job, dpi float64, deliver func(page int, png []byte) error,
) (*Report, error) {
	return t.render(ctx, job, func(ctx context.Context, r *rendering, pages *display.Document) error {
		return r.draw(ctx, pages, dpi, deliver)
	})
}

// RenderPNGFiles is RenderPNG to files. In the pattern {n} stands for the page, and {0n} for the same with leading
// zeros; one page needs neither. No file is replaced until all are complete.
func (t *Template) RenderPNGFiles(ctx context.Context, pattern string, job Job, dpi float64) (*Report, error) {
	return t.render(ctx, job, func(ctx context.Context, r *rendering, pages *display.Document) error {
		pathOf := func(page int) string {
			padded := fmt.Sprintf("%0*d", len(strconv.Itoa(len(pages.Pages))), page)
			return strings.NewReplacer("{n}", strconv.Itoa(page), "{0n}", padded).Replace(pattern)
		}
		if len(r.picked) > 1 && pathOf(1) == pattern {
			return diag.Errorf(diag.Pos{}, "%s can hold one page, but there are %d", pattern, len(r.picked)).
				WithHint("put {n} in the name for the page's number, or pick one with --pages")
		}
		var files replace.Set
		var paths []string
		defer files.Discard()
		err := r.draw(ctx, pages, dpi, func(page int, png []byte) error {
			paths = append(paths, pathOf(page))
			return files.Add(pathOf(page), r.report.Inputs, func(w io.Writer) error {
				_, err := w.Write(png)
				return err
			})
		})
		if err != nil {
			return err
		}
		r.report.Outputs = paths
		return files.Commit()
	})
}

func (r *rendering) draw(
	ctx context.Context, pages *display.Document, dpi float64, deliver func(page int, png []byte) error,
) error {
	if p := pages.Metadata.Protection; p != nil && p.Password != "" {
		return diag.Errorf(diag.Pos{}, "the document is to be encrypted, which a PNG cannot be")
	}
	return pngout.Write(ctx, pages, r.picked, dpi, func(index int, png []byte) error { return deliver(index+1, png) })
}
