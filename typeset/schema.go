package typeset

import (
	"context"
	"io"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
	"github.com/kitty-typeset/kitty/typeset/internal/schema"
)

// WriteSchema writes a RELAX NG schema of <document>, as the built-in styles declare it. If the job has a document,
// the schema also has that document's own attributes, and the elements that its layout adds.
func (t *Template) WriteSchema(ctx context.Context, w io.Writer, job Job) error {
	vocabulary, err := t.vocabulary(ctx, job)
	if err == nil {
		err = vocabulary.Write(w)
	}
	if err != nil {
		return diag.AsList(err)
	}
	return nil
}

func (t *Template) vocabulary(ctx context.Context, job Job) (*schema.Vocabulary, error) {
	if job.Path == "" && job.XML == nil && job.Node == nil && job.Document == nil && job.Element == nil {
		job.XML = []byte("<document/>")
	}
	r := t.newRendering(job)
	ctx, cancel := r.limits.StartClock(ctx)
	defer cancel()
	top, err := r.parse(ctx)
	if err != nil {
		return nil, err
	}
	if element := top.Document().Element(); element.LocalName() != "document" {
		return nil, diag.Errorf(element.Pos(), "there is a schema only of <document>, not of <%s>", element.Name())
	}
	own, err := r.chooseProgram(top, false)
	if err != nil {
		return nil, err
	}
	programs := []*bind.Program{own}
	for _, style := range styleNames {
		program, err := t.compileChoice(choice{style: style})
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	vocabulary := schema.New()
	for _, program := range programs {
		if err := r.survey(ctx, program, top, vocabulary); err != nil {
			return nil, err
		}
	}
	return vocabulary, nil
}

// DocumentSettings returns the parameters that the built-in styles take, each with the words that it may be
// if there is a list.
func DocumentSettings() (map[string][]string, error) {
	t, err := ByDocument(Options{})
	if err != nil {
		return nil, err
	}
	vocabulary, err := t.vocabulary(context.Background(), Job{})
	if err != nil {
		return nil, diag.AsList(err)
	}
	settings := map[string][]string{}
	for name, values := range vocabulary.Properties {
		if values.IsInherited {
			settings[name] = values.Words
		}
	}
	for name, values := range vocabulary.Attributes("document") {
		settings[name] = values.Words
	}
	return settings, nil
}
