package xmlsrc

import (
	"errors"
	"iter"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// Records reads the input again, and yields each record as a document of its own or the fault that spoils it.
// A record sees its ancestors, and their children up to the first that holds a record. A fault after which
// nothing can be read comes last, and says so.
func (s *Survey) Records() iter.Seq2[*Node, error] {
	return func(yield func(*Node, error) bool) {
		c := cutter{pathWalk: pathWalk{path: s.path}, Survey: s, yield: yield, ancestors: make([]*Node, len(s.levels))}
		if s.Count > 0 {
			c.building = s.input.newBuilder(nil)
		}
		_, err := s.input.scan(c.take)
		if err == nil || errors.Is(err, errEnough) {
			return
		}
		if fault, ok := errors.AsType[*diag.Diagnostic](err); ok && s.Count > 0 {
			fault.Message += "; nothing after this could be read"
		}
		yield(nil, err)
	}
}

// cutter is the state of the second pass, which sorts tokens into parts.
type cutter struct {
	pathWalk
	*Survey
	yield func(*Node, error) bool
	// building is nil while tokens are passed over.
	building *partBuilder
	// ancestors has the open elements on the path, by depth.
	ancestors []*Node
	// fault spoils the open record.
	fault error
}

func (c *cutter) take(t *scan.Token) error {
	switch {
	case t.Kind == scan.Lost:
		return c.give(nil, t.Fault)
	case t.Kind == scan.StartTag && c.enter(t.Name):
		return c.begin(t)
	case t.Kind == scan.EndTag && c.leave():
		return c.end(t)
	}
	return c.add(t)
}

func (c *cutter) add(t *scan.Token) error {
	if c.building == nil {
		return nil
	}
	err := c.building.add(t)
	if err != nil && c.inRecord() {
		// A fault inside a record spoils that record alone. The rest of its tokens are passed over.
		c.building = nil
		c.fault = err
		return nil
	}
	return err
}

// begin takes the start tag of an element on the path.
func (c *cutter) begin(t *scan.Token) error {
	startsPart := c.levels[c.depth].startsPart
	switch {
	case c.Count == 0 && !c.inRecord():
		return nil
	case c.Count == 0, !startsPart && c.building == nil:
		// The first pass found no such element.
		return diag.Errorf(t.Pos, "the file changed while it was being read")
	case startsPart:
		if c.building != nil {
			c.building.seal(c.missingAt)
		}
		c.building = c.input.newBuilder(c.ancestors[c.depth-1])
	}
	err := c.add(t)
	if err == nil && c.building != nil {
		c.ancestors[c.depth] = c.building.innermost()
	}
	return err
}

func (c *cutter) missingAt(depth int) *missing { return &c.levels[depth].missing }

// end takes the end tag of an element on the path, and yields the element if it is a record.
func (c *cutter) end(t *scan.Token) error {
	depth := c.depth + 1
	if !c.levels[depth].startsPart {
		return c.add(t)
	}
	b := c.building
	fault := c.fault
	c.building = nil
	c.fault = nil
	switch {
	case depth < len(c.levels)-1:
		return nil
	case fault != nil:
		return c.give(nil, fault)
	}
	b.closeText()
	b.closeElement()
	return c.give(b.seal(c.missingAt).part.top, nil)
}

func (c *cutter) give(record *Node, fault error) error {
	if !c.yield(record, fault) {
		return errEnough
	}
	return nil
}
