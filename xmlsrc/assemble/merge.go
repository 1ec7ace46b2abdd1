package assemble

import (
	"math"
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/markdown"
)

// merge makes one <document> of several. The first gives the title and the design,
// and each later one is a section if it has a title.
func (j *joiner) merge() {
	first := j.links.files[0]
	m := &merger{joiner: j, first: first}
	j.out.OpenCopy(first.top, j.links.attributes(first.top, first))
	m.content(first)
	for _, f := range j.links.files[1:] {
		m.laterFile(f)
	}
	m.closeFrom(topLevel)
	for _, part := range m.frontParts {
		j.copy(part.node, part.file)
	}
	j.out.Close()
}

const (
	topLevel = 1
	// noHeading is the level of a file without one, which any heading ends.
	noHeading = math.MaxInt
)

// merger keeps the last sections of a Markdown file open, since the headings of the next go on from them,
// as they would if the files were one.
type merger struct {
	*joiner
	first *file
	// levels has that of each element that is open, outermost first.
	levels []int
	// held is how many of them hold the whole of the present file, and so cannot be ended by its headings.
	held int
	// frontParts are the authors and the like of later files. They belong to the document, and not to a section.
	frontParts []frontPart
}

type frontPart struct {
	node *xmlsrc.Node
	file *file
}

func (m *merger) laterFile(f *file) {
	attributes := slices.DeleteFunc(m.links.attributes(f.top, f), func(a xmlsrc.Attribute) bool {
		return !isID(f.top, a) && a.Name != "lang" && a.Name != "xml:lang"
	})
	hasOwnAttributes := slices.ContainsFunc(attributes, func(a xmlsrc.Attribute) bool {
		return a.Value != attr(m.first.top, a.Name)
	})
	if !IsMarkdown(f.top) {
		m.closeFrom(topLevel)
	}
	switch {
	case f.top.FirstChild().SeekElement("title", false) != nil:
		m.hold("section", topLevel, f, attributes)
	case hasOwnAttributes:
		m.hold("div", highestLevel(f.top), f, attributes)
	}
	m.content(f)
	m.held = 0
	if !IsMarkdown(f.top) {
		m.closeFrom(topLevel)
	}
}

// hold opens an element for the whole of a file.
func (m *merger) hold(name string, level int, f *file, attributes []xmlsrc.Attribute) {
	m.closeFrom(level)
	m.out.Open(name, f.top.Pos(), attributes...)
	m.levels = append(m.levels, level)
	m.held = len(m.levels)
}

// closeFrom ends the open elements of a level and of those below it.
func (m *merger) closeFrom(level int) {
	for len(m.levels) > m.held && m.levels[len(m.levels)-1] >= level {
		m.out.Close()
		m.levels = m.levels[:len(m.levels)-1]
	}
}

func (m *merger) content(f *file) {
	if !IsMarkdown(f.top) {
		m.children(f.top, f)
		return
	}
	for n := range f.top.Children() {
		isFrontPart := n.Kind() == xmlsrc.ElementNode && markdown.IsFrontPart(n.Name())
		if isFrontPart && f != m.first && m.held == 0 {
			m.frontParts = append(m.frontParts, frontPart{node: n, file: f})
			continue
		}
		// These stand only at the top.
		if isFrontPart || isNamed(n, "appendix") || isNamed(n, "columns") || isNamed(n, "bibliography") {
			m.closeFrom(topLevel)
		}
		m.block(n, f)
	}
}

// block copies a node. If that is a section, it goes where its level puts it, and is left open.
func (m *merger) block(n *xmlsrc.Node, f *file) {
	level := levelOf(n)
	if level == noHeading {
		m.copy(n, f)
		return
	}
	m.closeFrom(level)
	m.out.OpenCopy(n, m.links.attributes(n, f))
	m.levels = append(m.levels, level)
	for child := range n.Children() {
		m.block(child, f)
	}
}

func levelOf(n *xmlsrc.Node) int {
	if !isNamed(n, "section") && !isNamed(n, "appendix") {
		return noHeading
	}
	level, err := strconv.Atoi(attr(n, markdown.LevelAttribute))
	if err != nil || level < topLevel {
		return noHeading
	}
	return level
}

// highestLevel returns the level of the greatest heading in a file.
func highestLevel(top *xmlsrc.Node) int {
	highest := noHeading
	for n := range top.Children() {
		highest = min(highest, levelOf(n))
	}
	return highest
}
