package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

// mergeFlags say how a batch's records are merged.
type mergeFlags struct {
	merge                bool
	merged               batch.Run
	labels               batch.Labels
	bookmark, labelOrder string
}

func (f *mergeFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&f.merge, "merge", false, "write one PDF with all the records")
	flags.StringVar(&f.bookmark, "bookmark", "",
		"with --merge, the `text` of each record's bookmark, with XPath in braces")
	flags.BoolVar(&f.merged.Duplex, "duplex", false, "with --merge, start each record on a new two-sided sheet")
	flags.IntVar(&f.merged.Split, "split", 0, "with --merge, start another PDF after so many `records`")
	flags.StringVar(&f.labels.Paper, "labels", "", "with --merge, put the pages several to a sheet of this `paper`")
	flags.StringVar(&f.labels.Grid, "label-grid", "", "the labels' columns and rows, as in `3x7` (default: all that fit)")
	flags.StringVar(&f.labels.Margin, "label-margin", "",
		"the `lengths` above the first label and to its left (default: centred)")
	flags.StringVar(&f.labels.Gap, "label-gap", "", "the `lengths` between the labels' rows and between their columns")
	flags.IntVar(&f.labels.Start, "label-start", 1, "the first free `place` on the first sheet of labels")
	flags.StringVar(&f.labelOrder, "label-order", "rows", "fill a sheet of labels by `rows` or by columns")
}

// check refuses a flag that would have no effect without another.
func (f *mergeFlags) check(command *cobra.Command) error {
	isGiven := command.Flags().Changed
	for _, name := range []string{"bookmark", "duplex", "split", "labels"} {
		if isGiven(name) && !f.merge {
			return fmt.Errorf("--%s needs --merge", name)
		}
	}
	for _, name := range []string{"label-grid", "label-margin", "label-gap", "label-start", "label-order"} {
		if isGiven(name) && f.labels.Paper == "" {
			return fmt.Errorf("--%s needs the sheet's paper, as in --labels A4", name)
		}
	}
	switch {
	case isGiven("split") && f.merged.Split < 1:
		return errors.New("--split needs at least one record for each PDF")
	case f.labels.Start < 1:
		return errors.New("--label-start counts from 1")
	case f.labelOrder != "rows" && f.labelOrder != "columns":
		return fmt.Errorf("--label-order is rows or columns, not %q", f.labelOrder)
	}
	return nil
}

// describeRun returns a run that lacks only where it goes.
func (f *mergeFlags) describeRun() (run batch.Run, err error) {
	run = f.merged
	if f.labels.Paper != "" {
		f.labels.ByColumns = f.labelOrder == "columns"
		run.Labels = &f.labels
	}
	if f.bookmark != "" {
		run.Bookmark, err = batch.ParsePattern(f.bookmark)
	}
	return run, err
}
