package farm

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/kitty-typeset/kitty/pdfout/portable"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// For a merged run the workers send pages in place of PDFs, and the batch writes them with each font and picture once.

// setPages answers a parcel that wants pages.
func (j *job) setPages(ctx context.Context, setter *batch.Setter, p *parcel, records []*xmlsrc.Node) (*reply, error) {
	var held bytes.Buffer
	if err := j.download(ctx, j.id, question{About: aboutStock}, &held); err != nil {
		return nil, err
	}
	packer := portable.NewPacker(&j.digests, held.Bytes())
	packer.KeepsSources = setter.Options.PDF.Standards != 0
	made := &reply{Pages: &packer.Bundle}
	for i, record := range records {
		pages, result := setter.SetPages(ctx, record, p.Records[i].Place)
		if trouble := j.trouble.Load(); trouble != nil {
			return nil, *trouble
		}
		if err := packer.Add(pages); err != nil {
			result.Errors = setter.ProblemsInReading(ctx, record, err)
		}
		made.Results = append(made.Results, result)
	}
	return made, ctx.Err()
}

// finishPages hands the tasks of a parcel their pages.
func (d *dispatch) finishPages(tasks []*batch.Task, r *reply) error {
	if r.Pages == nil || len(r.Pages.Documents) != len(tasks) {
		return errors.New("a worker's results lack their pages")
	}
	documents, err := d.stock.Unpack(r.Pages)
	if err != nil {
		return fmt.Errorf("a worker's results are damaged: %w", err)
	}
	for i, t := range tasks {
		t.FinishPages(documents[i], r.Results[i])
	}
	return nil
}
