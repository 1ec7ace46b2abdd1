package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
)

// table prints each workload's rows as soon as it has been timed.
type table struct {
	out io.Writer
	// scriptSpeeds are kitty's over LuaJIT's.
	scriptSpeeds []float64
}

func newTable(out io.Writer, seed uint64) *table {
	fmt.Fprintf(out, "The seed is %d. Each time is the median.\n\n", seed)
	fmt.Fprintln(out, "| Workload | Program | Seconds | Memory in MB | Pages | Size in KB | kitty's speed over it |")
	fmt.Fprintln(out, "|---|---|---|---|---|---|---|")
	return &table{out: out}
}

func (t *table) add(w workload, timings []*timing) {
	kitty := timings[0]
	for _, program := range timings {
		speed := ""
		if program != kitty {
			ratio := program.median().Seconds() / kitty.median().Seconds()
			speed = fmt.Sprintf("%.2fx", ratio)
			if w.kind == scriptKind {
				t.scriptSpeeds = append(t.scriptSpeeds, ratio)
			}
		}
		fmt.Fprintf(t.out, "| %s | %s | %.4f | %s | %s | %s | %s |\n", w.name, program.name, program.median().Seconds(),
			unlessZero(int(program.memory>>20)), unlessZero(program.pages), unlessZero(program.bytes>>10), speed)
	}
}

func (t *table) finish() {
	if len(t.scriptSpeeds) == 0 {
		return
	}
	var logarithms float64
	for _, speed := range t.scriptSpeeds {
		logarithms += math.Log(speed)
	}
	mean := math.Exp(logarithms / float64(len(t.scriptSpeeds)))
	fmt.Fprintf(t.out, "\nThe geometric mean of the %d scripts is %.2fx.\n", len(t.scriptSpeeds), mean)
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
