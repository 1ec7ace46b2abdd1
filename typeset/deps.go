package typeset

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// Dependencies lists, each once, the files on disk that a job read, and then the fonts in Options.FontDirs.
func (t *Template) Dependencies(report *Report) (paths []string) {
	all := slices.Clone(report.Inputs)
	for _, folder := range t.options.FontDirs {
		all = append(all, fonts.FilesIn(folder)...)
	}
	seen := map[string]bool{}
	for _, path := range all {
		path = filepath.Clean(path)
		if seen[path] {
			continue
		}
		seen[path] = true
		// A member of an EPUB is no file, and neither is what a layout only tried to read.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	}
	return paths
}

// WriteDependencies writes a makefile with a rule for each report, by which its Outputs depend on its Dependencies.
// Those get empty rules, so that make does not stop when one has been deleted.
func (t *Template) WriteDependencies(path string, reports ...*Report) error {
	var rules strings.Builder
	var inputs, outputs []string
	for _, report := range reports {
		read := t.Dependencies(report)
		inputs = append(inputs, read...)
		outputs = append(outputs, report.Outputs...)
		targets := namesForMake(report.Outputs, true, " ")
		prerequisites := namesForMake(read, false, " \\\n  ")
		fmt.Fprintf(&rules, "%s: %s\n", targets, prerequisites)
	}
	for _, name := range slices.Concat(inputs, outputs) {
		if !makeCanName(name) {
			return diag.AsList(fmt.Errorf("cannot write %s: make has no way to name the file %q", path, name))
		}
	}
	if old, err := os.Stat(path); err == nil && replace.IsAmong(old, outputs) {
		return diag.AsList(fmt.Errorf("cannot write %s: it is the output too", path))
	}
	slices.Sort(inputs)
	if len(inputs) > 0 {
		rules.WriteString("\n" + namesForMake(slices.Compact(inputs), true, ":\n") + ":\n")
	}
	err := replace.File(path, inputs, func(w io.Writer) error {
		_, err := io.WriteString(w, rules.String())
		return err
	})
	if err != nil {
		return diag.AsList(err)
	}
	return nil
}

// makeCanName reports whether a path can be escaped so that make takes it for one file.
func makeCanName(path string) bool {
	looksLikeArchiveMember := strings.Contains(path, "(") && strings.HasSuffix(path, ")")
	return !looksLikeArchiveMember && !strings.ContainsAny(path, "\r\n\t;") && !strings.HasSuffix(path, `\`)
}

// namesForMake writes paths as GNU make reads them before the colon of a rule, or after it.
func namesForMake(paths []string, areTargets bool, separator string) string {
	special := " #:*?[|"
	if areTargets {
		special = " #:*?[%"
	}
	var text strings.Builder
	for i, path := range paths {
		if i > 0 {
			text.WriteString(separator)
		}
		backslashes := 0
		for _, char := range []byte(filepath.ToSlash(path)) {
			switch {
			case char == '$':
				text.WriteString("$$")
			case char == '=': // No backslash keeps it from making the line an assignment.
				text.WriteString("$(strip =)")
			case strings.IndexByte(special, char) >= 0:
				// The backslashes before an escaped character must be doubled.
				text.WriteString(strings.Repeat(`\`, backslashes+1) + string(char))
			default:
				text.WriteByte(char)
			}
			if char == '\\' {
				backslashes++
			} else {
				backslashes = 0
			}
		}
	}
	return text.String()
}
