package preview

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/kitty-typeset/kitty/typeset"
)

// Editor is the user's command for opening a file at a line. No shell runs it, and a browser has no say in it but to
// pick two numbers and one of the document's files.
type Editor struct {
	program   string
	arguments []string
}

// ParseEditor divides a command into words as a shell would. In its arguments {file}, {line} and {column} stand for
// the place to open. Without {file}, the file comes last.
func ParseEditor(command string) (*Editor, error) {
	words, err := shlex.Split(command)
	if err != nil {
		return nil, fmt.Errorf("a quotation mark or a backslash is left open: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New("the command names no program")
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		return nil, err
	}
	arguments := words[1:]
	if !slices.ContainsFunc(arguments, func(word string) bool { return strings.Contains(word, "{file}") }) {
		arguments = append(arguments, "{file}")
	}
	return &Editor{program: program, arguments: arguments}, nil
}

// open starts the editor, and waits only long enough to see whether that fails at once.
func (e *Editor) open(at place) error {
	// A path that is absolute cannot be taken for a flag.
	path, err := filepath.Abs(at.File)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file on disk", at.File)
	}
	if e.isBatchFile() && strings.ContainsAny(path, `&|<>^%!"`) {
		return fmt.Errorf("%s would take a part of the name %s for a command", e.program, at.File)
	}
	fill := strings.NewReplacer("{file}", path, "{line}", strconv.Itoa(at.Line), "{column}", strconv.Itoa(at.Column))
	command := exec.Command(e.program)
	for _, argument := range e.arguments {
		command.Args = append(command.Args, fill.Replace(argument))
	}
	command.SysProcAttr = apartFromTerminal()
	ended := make(chan error, 1)
	go func() { ended <- command.Run() }()
	select {
	case err = <-ended:
	case <-time.After(time.Second):
	}
	if err != nil {
		return fmt.Errorf("%s failed: %w", filepath.Base(e.program), err)
	}
	return nil
}

// isBatchFile reports whether Windows would run the program with its shell, which reads the arguments anew.
func (e *Editor) isBatchFile() bool {
	extension := strings.ToLower(filepath.Ext(e.program))
	return extension == ".bat" || extension == ".cmd"
}

// edit takes a file, a line and a column.
func (v *Viewer) edit(w http.ResponseWriter, r *http.Request) {
	at := place{File: r.FormValue("file"), Line: max(number(r, "line"), 1), Column: max(number(r, "column"), 1)}
	if v.Editor == nil {
		http.Error(w, "to open an editor, start kitty watch with --editor", http.StatusNotFound)
		return
	}
	if !slices.Contains(v.current().files, at.File) {
		http.Error(w, "that is not one of the document's files", http.StatusForbidden)
		return
	}
	if err := v.Editor.open(at); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

// filesOf names the files that some pages show or some faults lie in. The map may be nil.
func filesOf(sources *typeset.SourceMap, faults typeset.Diagnostics) []string {
	files := map[string]bool{}
	if sources != nil {
		for _, file := range sources.Files() {
			files[file] = true
		}
	}
	for _, fault := range faults {
		for _, at := range fault.Places() {
			files[at.Pos.File()] = true
		}
		for _, note := range fault.Notes {
			files[note.Pos.File()] = true
		}
	}
	delete(files, "")
	return slices.Collect(maps.Keys(files))
}
