package styled

import "math"

// counter lasts until the walk leaves the parent of the element that made it.
type counter struct {
	value int
	// depth is that of the element that made it.
	depth      int
	isReversed bool
}

// add keeps the value within 32 bits, as browsers do.
func (c *counter) add(step int) {
	c.value = int(min(max(int64(c.value)+int64(step), math.MinInt32), math.MaxInt32))
}

// counters are those that are in scope at one place in a document.
type counters struct {
	// byName has the outermost first.
	byName map[string][]counter
	// made has, for each depth, the names of those that were made there.
	made [][]string
}

// reset makes a counter. It takes the place of one that the same element or a sibling has made.
func (c *counters) reset(name string, made counter) {
	nest := c.byName[name]
	if last := len(nest) - 1; last >= 0 && nest[last].depth >= made.depth {
		made.depth = nest[last].depth
		nest[last] = made
		return
	}
	if c.byName == nil {
		c.byName = map[string][]counter{}
	}
	c.byName[name] = append(nest, made)
	for len(c.made) <= made.depth {
		c.made = append(c.made, nil)
	}
	c.made[made.depth] = append(c.made[made.depth], name)
}

// innermost returns the counter of a name. If there is none, the element at some depth makes it.
func (c *counters) innermost(name string, depth int) *counter {
	if len(c.byName[name]) == 0 {
		c.reset(name, counter{depth: depth})
	}
	nest := c.byName[name]
	return &nest[len(nest)-1]
}

// values returns those of the counters of a name, from the outermost in.
func (c *counters) values(name string) []int {
	values := make([]int, len(c.byName[name]))
	for i, level := range c.byName[name] {
		values[i] = level.value
	}
	return values
}

// leave ends those that the children of an element at some depth have made.
func (c *counters) leave(depth int) {
	if depth+1 >= len(c.made) {
		return
	}
	for _, name := range c.made[depth+1] {
		c.byName[name] = c.byName[name][:len(c.byName[name])-1]
	}
	c.made[depth+1] = c.made[depth+1][:0]
}
