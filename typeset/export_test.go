package typeset

import (
	"context"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Pages is Render up to the finished pages, which tests can read without a PDF reader.
func (t *Template) Pages(ctx context.Context, job Job) (*display.Document, *Report, error) {
	r := &rendering{Template: t, job: job}
	pages, err := r.settle(ctx)
	return pages, &r.report, err
}
