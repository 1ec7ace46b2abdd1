package assemble

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func isXInclude(n *xmlsrc.Node, local string) bool {
	return isNamed(n, local) &&
		(n.NamespaceURI() == "http://www.w3.org/2001/XInclude" || n.NamespaceURI() == "http://www.w3.org/2003/XInclude")
}

func hasInclusions(doc *xmlsrc.Document) bool {
	elements, _ := doc.ElementsNamed("include")
	return slices.ContainsFunc(elements, func(n *xmlsrc.Node) bool { return isXInclude(n, "include") })
}

// copier copies a tree, and applies XInclude and xml:base on the way.
type copier struct {
	*assembly
	out *xmlsrc.Builder
}

func (c *copier) children(n *xmlsrc.Node, base string) {
	for child := range n.Children() {
		c.node(child, base, nil)
	}
}

// node copies a node. Unless it is nil, language is the xml:lang that held where the node stood, which it keeps.
func (c *copier) node(n *xmlsrc.Node, base string, language *xmlsrc.Node) {
	switch {
	case c.out.Failed():
	case n.Kind() == xmlsrc.RootNode:
		// The instructions around an included document, such as its choice of layout, are its own.
		c.node(n.Document().Element(), "", nil)
	case n.Kind() != xmlsrc.ElementNode:
		c.out.CopyLeaf(n)
	case isXInclude(n, "include"):
		if err := c.include(n, baseOf(n, base)); err != nil {
			c.failInclusion(n, located(err, n.Pos(), "<"+n.Name()+">"))
		}
	case isXInclude(n, "fallback"):
		c.out.Fail(diag.Errorf(n.Pos(), "<%s> belongs directly inside an inclusion", n.Name()))
	default:
		base = baseOf(n, base)
		attributes := withoutBase(n, base)
		if language != nil && language.Parent() != n {
			inherited := xmlsrc.Attribute{Name: "xml:lang", Value: language.Text(), Pos: language.Pos()}
			attributes = append(attributes, inherited)
		}
		c.out.OpenCopy(n, attributes)
		c.children(n, base)
		c.out.Close()
	}
}

func languageOf(n *xmlsrc.Node) *xmlsrc.Node {
	for ; n != nil; n = n.Parent() {
		if language := n.Attribute("xml:lang"); language != nil {
			return language
		}
	}
	return nil
}

// charge counts bytes of work, so that a few files cannot include each other without end.
func (c *copier) charge(bytes int64) error {
	c.copied += bytes
	if c.copied+c.out.Size() > freeCopying+copyingRatio*c.size {
		return fmt.Errorf("inclusions expand past the limit of %d MiB plus %d times the size of the files",
			freeCopying>>20, copyingRatio)
	}
	return nil
}

func (c *copier) include(n *xmlsrc.Node, base string) error {
	switch {
	case slices.Contains(c.including, n):
		return errors.New("it includes itself")
	case len(c.including) == maxNesting:
		return fmt.Errorf("inclusions are nested deeper than the limit of %d", maxNesting)
	}
	c.including = append(c.including, n)
	defer func() { c.including = c.including[:len(c.including)-1] }()
	fallback, err := fallbackOf(n)
	if err != nil {
		return err
	}
	switch parse := cmp.Or(attr(n, "parse"), "xml"); parse {
	case "xml", "application/xml", "text/xml":
		err = c.includeNodes(n, base)
	case "text", "text/plain":
		err = c.includeText(n, base)
	default:
		return fmt.Errorf(`parse is "xml" or "text", not %.40q`, parse)
	}
	if _, isUnreadable := errors.AsType[unreadable](err); !isUnreadable || fallback == nil {
		return err
	}
	if errors.Is(err, fs.ErrPermission) {
		c.warnings = append(c.warnings, diag.Warningf(n.Pos(), "the fallback is used: %v", err))
	}
	c.children(fallback, baseOf(fallback, base))
	return nil
}

func fallbackOf(n *xmlsrc.Node) (fallback *xmlsrc.Node, err error) {
	for child := range n.Children() {
		if isXInclude(child, "include") || isXInclude(child, "fallback") && fallback != nil {
			return nil, diag.Errorf(child.Pos(), "<%s> may hold one fallback, and no inclusion outside it", n.Name())
		} else if isXInclude(child, "fallback") {
			fallback = child
		}
	}
	return fallback, nil
}

// target returns the file that an inclusion names, which is its own if it has no href.
func target(n *xmlsrc.Node, base string) (string, error) {
	href := attr(n, "href")
	if href == "" {
		return filepath.Clean(n.Document().Name()), nil
	}
	if _, fragment := splitFragment(href); fragment != "" {
		return "", errors.New(`href cannot have a "#"; name the part in xpointer`)
	}
	path, err := resolve(n, rebased(base, href))
	if err != nil {
		return "", unreadable{err}
	}
	return path, nil
}

func (c *copier) includeNodes(n *xmlsrc.Node, base string) error {
	path, err := target(n, base)
	if err != nil {
		return err
	}
	pointer := cmp.Or(attr(n, "xpointer"), attr(n, "fragid"))
	if pointer == "" && attr(n, "href") == "" {
		return errors.New("it needs an href or an xpointer")
	}
	from := n.Document()
	if pointer == "" || path != filepath.Clean(from.Name()) {
		if from, err = c.load(path); err != nil {
			return err
		}
	}
	nodes := []*xmlsrc.Node{from.Root()}
	if pointer != "" {
		if nodes, err = pointedAt(from, pointer); err != nil {
			return err
		}
	}
	for _, node := range nodes {
		if node.Kind() == xmlsrc.AttributeNode || node.Kind() == xmlsrc.NamespaceNode {
			return fmt.Errorf("the xpointer selects the %s %s, which cannot be included", node.Kind(), node.Name())
		}
		const leastWork = 200
		if err := c.charge(leastWork); err != nil {
			return err
		}
		outer := ""
		if node.Parent() != nil {
			outer = inheritedBase(node.Parent())
		}
		c.node(node, outer, languageOf(node))
	}
	return nil
}

func (c *copier) includeText(n *xmlsrc.Node, base string) error {
	if n.Attribute("xpointer") != nil {
		return errors.New(`text has no xpointer; write fragid="line=10,20" for some of its lines`)
	}
	path, err := target(n, base)
	if err != nil {
		return err
	}
	data, err := c.ReadFile(path)
	if err != nil {
		return unreadable{err}
	}
	if !c.counted[path] {
		c.counted[path] = true
		c.size += int64(len(data))
	}
	if err := c.charge(int64(len(data))); err != nil {
		return err
	}
	source, err := textstream.Whole(path, data, attr(n, "encoding"))
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return fault.WithNote(n.Pos(), "included from here").
			WithHint(`name its encoding, as in encoding="windows-1252"`)
	}
	if err != nil {
		return err
	}
	start, end, err := textRange(source.Text, attr(n, "fragid"))
	if err == nil {
		c.out.Text(source.Text[start:end], source.At(start))
	}
	return err
}
