package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
)

func pageCount(pages int) string { return counted(pages, "page") }

func printTimes(w io.Writer, input, format string, report *typeset.Report) {
	fmt.Fprintf(w, "%s: %s\n", input, pageCount(report.Pages))
	t := report.Times
	for _, stage := range []struct {
		name string
		time time.Duration
	}{
		{"parse", t.Parse}, {"compile", t.Compile}, {"rules", t.Rules}, {"layout", t.Layout}, {format, t.PDF},
		{"total", t.Parse + t.Compile + t.Rules + t.Layout + t.PDF},
	} {
		fmt.Fprintf(w, "  %-8s %9.1f ms\n", stage.name, stage.time.Seconds()*1000)
	}
}

func printCompiled(w io.Writer, engine script.Engine, compiled []typeset.Compiled) {
	fmt.Fprintf(w, "engine: %s; functions compiled to native code: %d\n", describeEngine(engine), len(compiled))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range compiled {
		what := "function " + c.Name
		if c.Rule != "" {
			what = fmt.Sprintf("rule %q", c.Rule)
		}
		fmt.Fprintf(table, "  native\t%s\t%s\t%d bytes\n", what, c.Pos, c.Bytes)
	}
	table.Flush()
}
