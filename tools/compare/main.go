// Compare times kitty beside whichever of Typst, pdfLaTeX, Chromium, WeasyPrint and LuaJIT are on the PATH.
// It generates the documents, runs each program as a whole process, and prints a table in Markdown.
//
// Run it from the root of the repository:
//
//	go run ./tools/compare [flags] [WORKLOAD...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

type options struct {
	// repository, kitty and folder are absolute paths.
	repository, kitty, folder string
	seed                      uint64
	scale                     float64
	rounds                    int
	isAlone                   bool
}

func main() {
	var o options
	flag.StringVar(&o.kitty, "kitty", "", "the `program` to time (default: build this repository's)")
	flag.StringVar(&o.folder, "keep", "", "leave the documents and the PDFs in this `folder`")
	flag.Uint64Var(&o.seed, "seed", rand.Uint64N(1e6), "the same `number` gives the same text; without one it is new")
	flag.Float64Var(&o.scale, "scale", 1, "multiply the length of the long documents by this `factor`")
	flag.IntVar(&o.rounds, "rounds", 5, "how many `times` each program is timed")
	flag.BoolVar(&o.isAlone, "alone", false, "time only kitty")
	flag.Parse()
	if err := o.run(os.Stdout, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func (o options) run(out io.Writer, names []string) error {
	if o.rounds < 1 || o.scale <= 0 {
		return errors.New("-rounds and -scale must be above zero")
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if o.folder == "" {
		if o.folder, err = os.MkdirTemp("", "kitty-compare-"); err != nil {
			return err
		}
		defer os.RemoveAll(o.folder)
	}
	if err := o.findPaths(); err != nil {
		return err
	}
	results := newTable(out, o.seed)
	for _, w := range chosen {
		timings, err := o.measure(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		results.add(w, timings)
	}
	results.finish()
	return nil
}

// choose returns the workloads that have one of some names, or are of such a kind. With no names it returns all.
func choose(names []string) ([]workload, error) {
	all := slices.Concat(documentWorkloads, pageWorkloads, scriptWorkloads())
	var known []string
	for _, w := range all {
		known = append(known, w.kind, w.name)
	}
	slices.Sort(known)
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no workload %q; there are %s", name, strings.Join(slices.Compact(known), ", "))
		}
	}
	return slices.DeleteFunc(all, func(w workload) bool {
		return len(names) > 0 && !slices.Contains(names, w.name) && !slices.Contains(names, w.kind)
	}), nil
}

// findPaths makes the paths absolute, since each program runs in its workload's folder, and builds kitty if need be.
func (o *options) findPaths() (err error) {
	if o.repository, err = filepath.Abs(o.repository); err != nil {
		return err
	}
	if o.folder, err = filepath.Abs(o.folder); err != nil {
		return err
	}
	if o.kitty != "" {
		o.kitty, err = filepath.Abs(o.kitty)
		return err
	}
	o.kitty = filepath.Join(o.folder, "kitty.exe") // Windows needs the extension, and other systems do not mind it.
	build := exec.Command("go", "build", "-o", o.kitty, "./cmd/kitty")
	build.Dir = o.repository
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building kitty: %w\n%s", err, output)
	}
	return nil
}
