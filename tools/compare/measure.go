package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/pdfout/imported"
)

// timing is what one program took for one workload.
type timing struct {
	contender
	times []time.Duration
	// memory is the most bytes that its largest process held, or 0 if the system does not tell.
	memory  int64
	printed string
	// pages and bytes are those of all its PDFs.
	pages, bytes int
}

func (t *timing) median() time.Duration { return slices.Sorted(slices.Values(t.times))[len(t.times)/2] }

// measure runs the programs in turn, so that a machine whose speed drifts treats them alike.
func (o options) measure(w workload) ([]*timing, error) {
	folder := filepath.Join(o.folder, w.name)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	if err := o.writeSources(w, folder); err != nil {
		return nil, err
	}
	timings := []*timing{{contender: w.contenders[0]}}
	for _, peer := range w.contenders[1:] {
		_, err := exec.LookPath(strings.Fields(peer.command)[0])
		if err == nil && !o.isAlone {
			timings = append(timings, &timing{contender: peer})
		}
	}
	// The first round fills the system's caches and LaTeX's references, and does not count.
	for range 1 + o.rounds {
		for _, t := range timings {
			if err := o.runOnce(t, folder); err != nil {
				return nil, err
			}
		}
	}
	for _, t := range timings {
		t.times = t.times[1:]
		if w.kind == scriptKind && t.printed != timings[0].printed {
			return nil, fmt.Errorf("%s printed %q, but kitty %q", t.name, t.printed, timings[0].printed)
		}
		if err := t.countOutput(folder); err != nil {
			return nil, err
		}
	}
	return timings, nil
}

func (o options) runOnce(t *timing, folder string) error {
	words := strings.Fields(t.command)
	if words[0] == "kitty" {
		words[0] = o.kitty
	}
	var printed, complaints bytes.Buffer
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	command.Stdout = &printed
	command.Stderr = &complaints
	// Typst overflows its usual stack on a bundle of many files.
	command.Env = append(os.Environ(), "RUST_MIN_STACK=268435456")
	began := time.Now()
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", t.command, err, &complaints)
	}
	t.times = append(t.times, time.Since(began))
	t.memory = max(t.memory, peakMemory(command.ProcessState))
	t.printed = strings.TrimSpace(printed.String())
	return nil
}

// countOutput opens each PDF, so that a program cannot win by writing none.
func (t *timing) countOutput(folder string) error {
	if t.output == "" {
		return nil
	}
	files, _ := filepath.Glob(filepath.Join(folder, t.output)) // A folder that spoils the pattern gives no files.
	if len(files) == 0 {
		return fmt.Errorf("%s wrote no PDF", t.name)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		pdf, err := imported.Open(data, budget.Room{})
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		t.pages += pdf.Count()
		t.bytes += len(data)
	}
	return nil
}
