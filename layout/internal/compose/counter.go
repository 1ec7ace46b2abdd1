package compose

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
)

// counters is copied when it is first changed after a snapshot. Documents have few counters.
type counters struct {
	all    []counter
	shared bool
}

type counter struct {
	name  string
	value int
}

func (c *counters) snapshot() counters {
	c.shared = true
	return *c
}

func (c *counters) find(name string) int {
	return slices.IndexFunc(c.all, func(one counter) bool { return one.name == name })
}

func (c *counters) value(name string) int {
	if i := c.find(name); i >= 0 {
		return c.all[i].value
	}
	return 0
}

func (c *counters) step(n *content.Step) {
	if c.shared {
		c.all = slices.Clone(c.all)
		c.shared = false
	}
	value := n.To.Or(c.value(n.Counter) + 1)
	if i := c.find(n.Counter); i >= 0 {
		c.all[i].value = value
	} else {
		c.all = append(c.all, counter{n.Counter, value})
	}
	for _, name := range n.Resets {
		if i := c.find(name); i >= 0 {
			c.all[i].value = 0
		}
	}
}
