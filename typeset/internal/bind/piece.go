package bind

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// piece is a sequence of content as scripts hold it. It does not change once a script has it.
type piece struct {
	nodes []content.Node
	// size is in bytes with every repetition counted, since layout visits each.
	size  int64
	depth int32
	// isOpen marks the one node that a constructor has just made with look, which a style may still change.
	isOpen bool
	look   *props.Look
	first  [1]content.Node
}

const (
	nodeSize = 96
	// deepestContent leaves room for several boxes at each level of the deepest document.
	deepestContent = 5 * xmlsrc.MaxDepth
)

// Measure counts the content toward the script's memory.
func (p *piece) Measure(m *script.Meter) { m.Add(int(p.size)) }

// wrap returns a piece of one node, which holds other pieces.
func wrap(node content.Node, inside ...*piece) *piece {
	p := &piece{size: nodeSize, depth: 1, first: [1]content.Node{node}}
	p.nodes = p.first[:]
	for _, part := range inside {
		p.size += part.size
		p.depth = max(p.depth, part.depth+1)
	}
	return p
}

// content returns a node as a script's value.
func (r *Run) content(node content.Node, inside ...*piece) (script.Value, error) {
	return r.value(wrap(node, inside...))
}

// open returns a node with a look as a script's value, which a style may still change.
func (r *Run) open(node content.Node, look *props.Look, inside ...*piece) (script.Value, error) {
	if look != nil {
		if look.Display == props.Hidden {
			return script.Value{}, nil
		}
		node = withLook(node, look)
	}
	p := wrap(node, inside...)
	p.isOpen, p.look = true, look
	return r.value(p)
}

// value gives null for no content, so that scripts can test for it.
func (r *Run) value(p *piece) (script.Value, error) {
	if len(p.nodes) == 0 {
		return script.Value{}, nil
	}
	if p.depth > deepestContent {
		return script.Value{}, misuse("", "content is nested more deeply than the limit of %d", deepestContent)
	}
	r.c.Charge(nodeSize + 16*len(p.nodes))
	return r.c.NewHost(internals().content, p), r.checkSize(p)
}

func (r *Run) checkSize(p *piece) error {
	if limit := r.job.Limits.Memory; limit > 0 && p.size+r.job.InputSize > limit {
		return script.Fatal(diag.Errorf(r.c.Caller(), "%w of %d MB with its content", script.ErrMemoryLimit, limit>>20))
	}
	return nil
}

// gather reads values as content. The result may be a script's own, so it must not be changed.
func (r *Run) gather(values ...script.Value) (*piece, error) {
	if len(values) == 1 {
		if p, ok := script.HostData[*piece](values[0]); ok {
			return p, nil
		}
	}
	all := new(piece)
	for _, v := range values {
		if err := r.appendValue(all, v, 0); err != nil {
			return nil, err
		}
	}
	all.nodes = slices.Clip(all.nodes)
	return all, nil
}

// node reads a value as one node, which is nil for no content.
func (r *Run) node(v script.Value) (content.Node, error) {
	p, err := r.gather(v)
	if err != nil {
		return nil, err
	}
	return p.node(), nil
}

func (p *piece) node() content.Node {
	switch len(p.nodes) {
	case 0:
		return nil
	case 1:
		return p.nodes[0]
	default:
		return &content.Group{Meta: content.Meta{Pos: p.nodes[0].Info().Pos}, Children: p.nodes}
	}
}

func (r *Run) append(to, p *piece) error { return r.appendNodes(to, p.size, p.depth, p.nodes...) }

func (r *Run) appendNodes(to *piece, size int64, depth int32, nodes ...content.Node) error {
	const usualChildren = 4
	if to.nodes == nil {
		to.nodes = to.first[:0]
	} else if len(to.nodes) == 1 {
		to.nodes = slices.Grow(to.nodes, max(len(nodes), usualChildren-1))
	}
	to.nodes = append(to.nodes, nodes...)
	to.size += size
	to.depth = max(to.depth, depth)
	return r.checkSize(to)
}

// appendText is the only way from a string to the page, and gives no character of it a meaning.
func (r *Run) appendText(to *piece, text string, pos diag.Pos) error {
	if text == "" {
		return nil
	}
	return r.appendNodes(to, nodeSize+int64(len(text)), 1, &content.Text{Meta: content.Meta{Pos: pos}, Text: text})
}

func (r *Run) enterArray(nesting int) error {
	if nesting > deepestContent {
		return misuse("look for an array that holds itself", "arrays are nested more deeply than the limit of %d", deepestContent)
	}
	return r.c.Poll()
}

func (r *Run) appendValue(to *piece, v script.Value, nesting int) error {
	if p, ok := script.HostData[*piece](v); ok {
		return r.append(to, p)
	}
	switch kind := v.Kind(); {
	case kind == script.KindString:
		return r.appendText(to, v.Str(), r.pos())
	case kind == script.KindNull, kind == script.KindBool && !v.Truthy():
		return nil
	case v.IsArray():
		if err := r.enterArray(nesting); err != nil {
			return err
		}
		// An iterator would be allocated on every call, since this function is recursive.
		for array, i := v.Object(), 0; i < array.Len(); i++ {
			if err := r.appendValue(to, array.At(i), nesting+1); err != nil {
				return err
			}
		}
		return nil
	case script.AsNode(v) != nil:
		return misuse("write apply(node) for what its rule makes, or node.text", "an XML node is not content")
	case v.IsNumber(), kind == script.KindHost && (v.Host().Class().IsText || v.Host().Class().Methods["toString"] != nil):
		if err := script.CheckFinite(v); err != nil {
			return err
		}
		text, err := r.c.ToString(v)
		if err != nil {
			return err
		}
		return r.appendText(to, text, r.pos())
	case kind == script.KindObject:
		return misuse("properties must be the first argument", "%s is not content", v.TypeName())
	default:
		return misuse("", "%s is not content", v.TypeName())
	}
}

// properties splits off a constructor's first argument, if that is an object of properties.
func properties(args []script.Value) (*script.Object, []script.Value) {
	if len(args) > 0 {
		if o := args[0].Object(); o != nil && !o.IsArray() {
			return o, args[1:]
		}
	}
	return nil, args
}

// construct reads the arguments of a constructor that takes its own properties, a look and content.
func construct[T any](r *Run, own props.Fields[T], target *T, args []script.Value) (*props.Look, *piece, error) {
	object, rest := properties(args)
	look, err := props.ReadLook(&r.program.looks, own, target, object)
	if err != nil {
		return nil, nil, err
	}
	children, err := r.gather(rest...)
	return look, children, err
}

// enclose reads the arguments of a constructor whose node has no look of its own, and gives that to the content.
func enclose[T any](r *Run, own props.Fields[T], target *T, args []script.Value) (*piece, error) {
	look, children, err := construct(r, own, target, args)
	if err != nil || look == nil {
		return children, err
	}
	return wrap(withLook(&content.Group{Meta: r.meta(display.RoleNone), Children: children.nodes}, look), children), nil
}

// convert reads an argument as a property's value would be read.
func convert[T any](name string, raw script.Value, as func(*props.Value) T) (T, error) {
	v := props.Value{Name: name, Raw: raw}
	result := as(&v)
	return result, v.Err()
}
