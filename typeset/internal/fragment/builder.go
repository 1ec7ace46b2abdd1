package fragment

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

// Builder makes the fragments of one run, and charges them to its script.
type Builder struct {
	Script *script.Context
	// Pos returns where a text that the script gives now should be said to be.
	Pos func() diag.Pos
	// Illustrate loads the pictures of a box's decoration.
	Illustrate func(*content.Box) *content.Box
	// MemoryLimit is 0 for none. InputSize is the part of it that the DOM has taken.
	MemoryLimit, InputSize int64

	packer content.RowPacker
}

// Content returns a node as a script's value. The fragments inside it count toward its size and depth.
func (b *Builder) Content(node content.Node, inside ...*Fragment) (script.Value, error) {
	return b.Value(Wrap(node, inside...))
}

// Open returns a node with a look as a script's value, which a style may still change.
func (b *Builder) Open(node content.Node, look *cascade.Look, inside ...*Fragment) (script.Value, error) {
	if look != nil {
		if look.IsHidden() {
			return script.Value{}, nil
		}
		node = look.Illustrated(b.Illustrate).Apply(node)
	}
	f := Wrap(node, inside...)
	f.IsOpen = true
	f.Look = look
	return b.Value(f)
}

// Value gives null for no content, so that scripts can test for it.
func (b *Builder) Value(f *Fragment) (script.Value, error) {
	if len(f.Nodes) == 0 {
		return script.Value{}, nil
	}
	if f.Depth > deepestContent {
		return script.Value{}, report.Misuse("", "content is nested more deeply than the limit of %d", deepestContent)
	}
	// The nodes within it were charged when they were made, so only the list of them is new.
	const entrySize = 16
	b.Script.Charge(NodeSize + entrySize*len(f.Nodes))
	return b.Script.NewHost(class, f), b.CheckSize(f)
}

// Result is Value for the results of a function that may fail.
func (b *Builder) Result(f *Fragment, err error) (script.Value, error) {
	if err != nil {
		return script.Value{}, err
	}
	return b.Value(f)
}

// CheckSize ends the script if a fragment would not fit in memory beside the input.
func (b *Builder) CheckSize(f *Fragment) error {
	if b.MemoryLimit > 0 && f.Size+b.InputSize > b.MemoryLimit {
		const format = "%w of %d MB with its content"
		return script.Fatal(diag.Errorf(b.Script.Caller(), format, script.ErrMemoryLimit, b.MemoryLimit>>20))
	}
	return nil
}

// Gather reads values as content. The result may be a script's own, so it must not be changed.
func (b *Builder) Gather(values ...script.Value) (*Fragment, error) {
	if len(values) == 1 {
		if f, ok := script.HostData[*Fragment](values[0]); ok {
			return f, nil
		}
	}
	all := new(Fragment)
	for _, v := range values {
		if err := b.AppendValue(all, v, 0); err != nil {
			return nil, err
		}
	}
	all.Nodes = slices.Clip(all.Nodes)
	return all, nil
}

// Node reads a value as one node, which is nil for no content.
func (b *Builder) Node(v script.Value) (content.Node, error) {
	f, err := b.Gather(v)
	if err != nil {
		return nil, err
	}
	return f.Node(), nil
}

// Append adds one fragment to another.
func (b *Builder) Append(to, f *Fragment) error {
	if to.IsLong() && len(f.Nodes) == 1 {
		if row, isRow := f.Nodes[0].(*content.Row); isRow && b.packRow(to, row, f.Depth) {
			return b.CheckSize(to)
		}
	}
	return b.appendNodes(to, f.Size, f.Depth, f.Nodes...)
}

func (b *Builder) appendNodes(to *Fragment, size int64, depth int32, nodes ...content.Node) error {
	const usualChildren = 4
	if to.Nodes == nil {
		to.Nodes = to.first[:0]
	} else if len(to.Nodes) == 1 {
		to.Nodes = slices.Grow(to.Nodes, max(len(nodes), usualChildren-1))
	}
	to.isPacking = to.isPacking && len(nodes) == 1 && isBlankText(nodes[0]) && !isBlankText(to.last())
	to.Nodes = append(to.Nodes, nodes...)
	to.Size += size
	to.Depth = max(to.Depth, depth)
	return b.CheckSize(to)
}

// lineEnd serves for all those between blocks, which are half the texts of many documents and hardly ever show.
var lineEnd = &content.Text{Text: "\n"}

func endsLine(n content.Node) bool {
	switch n.(type) {
	case *content.Block, *content.Row, *content.PlainRows:
		return true
	default:
		return false
	}
}

// AppendText is the only way from a string to the page, and gives no character of it a meaning.
func (b *Builder) AppendText(to *Fragment, text string, pos diag.Pos) error {
	if text == "" {
		return nil
	}
	if text == lineEnd.Text && len(to.Nodes) > 0 && endsLine(to.last()) {
		return b.appendNodes(to, NodeSize, 1, lineEnd)
	}
	node := &content.Text{Meta: content.Meta{Pos: pos}, Text: text}
	return b.appendNodes(to, NodeSize+int64(len(text)), 1, node)
}

// EnterArray must be called for each array that is walked, with the number of those around it.
func (b *Builder) EnterArray(nesting int) error {
	if nesting > deepestContent {
		return report.Misuse("look for an array that holds itself",
			"arrays are nested more deeply than the limit of %d", deepestContent)
	}
	return b.Script.Poll()
}

// AppendValue adds any value that can be content: a fragment, a text, a number, nothing, or an array of those.
func (b *Builder) AppendValue(to *Fragment, v script.Value, nesting int) error {
	if f, ok := script.HostData[*Fragment](v); ok {
		return b.Append(to, f)
	}
	kind := v.Kind()
	switch {
	case kind == script.KindString:
		return b.AppendText(to, v.Str(), b.Pos())
	case kind == script.KindNull, kind == script.KindBool && !v.Truthy():
		return nil
	case v.IsArray():
		if err := b.EnterArray(nesting); err != nil {
			return err
		}
		// An iterator would be allocated on every call, since this function is recursive.
		for array, i := v.Object(), 0; i < array.Len(); i++ {
			if err := b.AppendValue(to, array.At(i), nesting+1); err != nil {
				return err
			}
		}
		return nil
	case script.AsNode(v) != nil:
		return report.Misuse("write apply(node) for what its rule makes, or node.text", "an XML node is not content")
	case v.IsNumber(), kind == script.KindHost && hasText(v.Host().Class()):
		if err := script.CheckFinite(v); err != nil {
			return err
		}
		text, err := b.Script.ToString(v)
		if err != nil {
			return err
		}
		return b.AppendText(to, text, b.Pos())
	case kind == script.KindObject:
		return report.Misuse("properties must be the first argument", "%s is not content", v.TypeName())
	default:
		return report.Misuse("", "%s is not content", v.TypeName())
	}
}

func hasText(class *script.HostClass) bool { return class.IsText || class.Methods["toString"] != nil }
