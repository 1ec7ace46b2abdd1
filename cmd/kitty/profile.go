package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/kitty-typeset/kitty/script"
)

const profiledLines = 15

func printProfile(w io.Writer, lines []script.LineTime) {
	var total time.Duration
	for _, line := range lines {
		total += line.Time
	}
	fmt.Fprintf(w, "profile: %d ms, by line\n", total.Milliseconds())
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, line := range lines[:min(len(lines), profiledLines)] {
		number, _ := line.Pos.LineColumn()
		fmt.Fprintf(table, "%6.1f%%\t%5d ms\t%s:%d\t%s\n", 100*line.Time.Seconds()/total.Seconds(), line.Time.Milliseconds(),
			line.Pos.File(), number, strings.TrimSpace(line.Pos.Line()))
	}
	table.Flush()
}
