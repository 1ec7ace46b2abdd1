package typeset

import (
	"cmp"
	"context"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
	"github.com/kitty-typeset/kitty/typeset/internal/schema"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// TryTopLevel runs the layout's top level for a job, and none of its rules. That finds faults which compiling does
// not, such as a misspelt property or a font that is missing.
func (t *Template) TryTopLevel(ctx context.Context, job Job) (err error) {
	defer containPanic(&err)
	r := t.newRendering(job)
	ctx, cancel := r.limits.StartClock(ctx)
	defer cancel()
	top, err := r.parse(ctx)
	if err != nil {
		return diag.AsList(err)
	}
	program, err := r.chooseProgram(top, false)
	if err == nil {
		err = r.survey(ctx, program, top, schema.New())
	}
	if err != nil {
		return diag.AsList(err)
	}
	return nil
}

// survey runs a layout's top level, and adds what it declares to a vocabulary.
func (r *rendering) survey(ctx context.Context, program *bind.Program, top *xmlsrc.Node, v *schema.Vocabulary) error {
	run := program.Start(ctx, bind.Job{
		Top: top, Params: r.job.Params, Files: r.files, Limits: r.limits.ofScript(), Prefetch: &r.prefetching,
	})
	err := run.Survey(v)
	_ = run.End() // a layout opens nothing that could fail to close
	return cmp.Or(r.prefetching.Wait(), err)
}
