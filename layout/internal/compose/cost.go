package compose

import "github.com/kitty-typeset/kitty/layout/content"

// bytesPerNode is a round figure for what a node of content becomes: its span or its entry in a flow, its
// paragraph or its cell, and its element in the structure.
const bytesPerNode = 400

// nodesPerPayment spares most nodes a look at the job.
const nodesPerPayment = 256

// CountNode counts only the nodes beyond those of the longest walk, since each walk replaces the one before.
func (c *Composer) CountNode(node content.Node) {
	c.nodeCount++
	if c.nodeCount%nodesPerPayment != 0 {
		return
	}
	c.job.Check()
	// A style that differs from all the others has its own properties, and perhaps its own shaper.
	const nodesPerStyle = 8
	due := c.nodeCount + nodesPerStyle*c.sheet.Count()
	if due > c.paidNodes {
		c.job.Spend(bytesPerNode*(due-c.paidNodes), node.Info().Pos)
		c.paidNodes = due
	}
}
