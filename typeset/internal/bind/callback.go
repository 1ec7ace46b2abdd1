package bind

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/dispatch"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// callback is a script's function that content holds for layout to call, such as a header's.
type callback struct {
	run      *Run
	function script.Value
	// place and node are where the rules were when the function was given.
	place dispatch.Place
	node  *xmlsrc.Node
}

func newCallback(r *Run, function script.Value) callback {
	r.memory.functions = append(r.memory.functions, function)
	return callback{run: r, function: function, place: r.cursor.Place(), node: r.cursor.Node()}
}

// content calls the function, and returns what it makes.
func (c callback) content(args ...script.Value) (content.Node, error) {
	r := c.run
	var made script.Value
	err := c.revisit(r.cursor.Inherited(), func() (err error) {
		made, err = r.script.Call(internals().collect.Value(), append([]script.Value{c.function}, args...)...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return r.build.Node(made)
}

// revisit does some work as if the rules were still at the callback's place, and describes its error.
func (c callback) revisit(inherited []*content.Style, work func() error) error {
	var err error
	c.run.cursor.Revisit(c.place, inherited, func() { err = work() })
	if err != nil {
		c.run.blame.Note(err, c.node)
		return c.run.blame.Diagnose(err)
	}
	return nil
}

// collect calls a function and reads its result as content, within the script's limits.
func collect(r *Run, args []script.Value) (script.Value, error) {
	v, err := r.script.Call(args[0], args[1:]...)
	if err != nil {
		return v, err
	}
	made, err := r.build.Gather(v)
	if err != nil {
		return v, report.InResult(args[0], err)
	}
	return r.build.Value(made)
}
