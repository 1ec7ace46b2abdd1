package bind

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Files is what a run may read. A path reaches the API as a plain string, whether the layout's author wrote it or
// the input's, so a path is taken for the input's unless it is known to be the operator's.
type Files struct {
	// Operator is for the paths that the layout spells out, those that asset gives, and those in parameters.
	Operator *confine.Files
	// Input is for all others.
	Input *confine.Files
}

// filesFor returns what may be read on behalf of whoever wrote a reference.
func (r *Run) filesFor(reference string) *confine.Files {
	if r.isOperators(reference) {
		return r.job.Files.Operator
	}
	return r.job.Files.Input
}

func (r *Run) isOperators(reference string) bool {
	if r.operatorPaths[reference] || r.program.literals()[reference] {
		return true
	}
	for name, value := range r.job.Params {
		if value == reference && !slices.Contains(r.job.InputParams, name) {
			return true
		}
	}
	// A file that the layout has loaded, such as its terms of business, can show pictures of its own.
	if !r.isInOperatorsFile(r.at.node) {
		return false
	}
	return r.isInOperatorsFile(r.attributeWith(reference))
}

func (r *Run) isInOperatorsFile(n *xmlsrc.Node) bool {
	return n != nil && n.Document() != r.job.Top.Document() && r.operatorPaths[n.Pos().File()]
}

// noteOperators records that a path is the operator's.
func (r *Run) noteOperators(path string) {
	if r.operatorPaths[path] {
		return
	}
	if r.operatorPaths == nil {
		r.operatorPaths = map[string]bool{}
	}
	r.operatorPaths[path] = true
	r.heldBytes += len(path)
}

// asset returns the absolute path of a file beside the script that calls it.
func (r *Run) asset(args []script.Value) (script.Value, error) {
	reference := args[0].Str()
	path, err := confine.Resolve(r.c.Caller().File(), reference)
	if err != nil {
		return script.Value{}, err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return script.Value{}, err
	}
	// In asset("flags/" + country), a field must not be able to lead out of the folder that the layout meant.
	if staysBelow(reference) || r.isOperators(reference) {
		r.noteOperators(path)
	}
	return r.c.NewString(path)
}

// staysBelow reports whether a reference only ever goes down from where it starts.
func staysBelow(reference string) bool {
	steps := strings.Split(strings.ReplaceAll(reference, `\`, "/"), "/")
	return filepath.IsLocal(reference) && !slices.Contains(steps, "..")
}

// readFile reads a file for a script, and returns it with its path.
func (r *Run) readFile(reference string) (path string, data []byte, err error) {
	path, err = r.resolve(reference)
	if err != nil {
		return "", nil, err
	}
	if r.isOperators(reference) {
		r.noteOperators(path)
	}
	r.Inputs = append(r.Inputs, path)
	data, err = r.filesFor(reference).ReadFile(path)
	return path, data, err
}

// filesForSVG returns what an svg element may refer to.
func (r *Run) filesForSVG(root *xmlsrc.Node) *confine.Files {
	if r.isInOperatorsFile(root) {
		return r.job.Files.Operator
	}
	return r.job.Files.Input
}
