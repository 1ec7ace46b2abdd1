package bind

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// place is where the rules are at work.
type place struct {
	node *xmlsrc.Node
	mode string
	// finish goes on the node's content once: in next or styled if the rule calls them, and otherwise after it.
	finish     finish
	isFinished bool
	// depth counts the rules that are waiting for this one.
	depth int
}

// overridden is what a rule's next continues with.
type overridden struct {
	node    *xmlsrc.Node
	mode    string
	finish  finish
	matches rules.Matches
}

// deepestRules leaves room for several rules at each level of the deepest document.
const deepestRules = 4 * xmlsrc.MaxDepth

type applyOptions struct {
	mode   string
	isCopy bool
}

var applyFields = props.Fields[applyOptions]{
	{Name: "mode", Set: func(o *applyOptions, v *props.Value) { o.mode = v.Text() }},
	{Name: "copy", Set: func(o *applyOptions, v *props.Value) { o.isCopy = v.Bool() }},
}

func (r *Run) apply(args []script.Value) (script.Value, error) {
	err := r.ready()
	if err != nil {
		return script.Value{}, err
	}
	mode := r.at.mode
	if len(args) > 1 {
		defer func(was bool) { r.isCopying = was }(r.isCopying)
		options := args[1].Object()
		if len(args) > 2 || options == nil || options.IsArray() {
			return script.Value{}, misuse(`write apply([a, b]) or apply(nodes, { mode: "toc" })`, "apply takes nodes and then, if need be, options")
		}
		given := applyOptions{mode: mode}
		if err = applyFields.Read(&given, options); err != nil {
			return script.Value{}, err
		}
		mode, r.isCopying = given.mode, r.isCopying || given.isCopy
	}
	made := new(piece)
	switch {
	case len(args) > 0:
		err = r.applyToAll(made, args[0], mode, 0)
	case r.at.node != nil:
		err = r.applyToChildren(made, r.at.node, mode)
	default:
		err = misuse("pass it the nodes", "apply() without arguments can only be used in a rule")
	}
	if err != nil {
		return script.Value{}, err
	}
	return r.value(made)
}

func (r *Run) applyToAll(to *piece, v script.Value, mode string, nesting int) error {
	if n := script.AsNode(v); n != nil {
		return r.applyTo(to, n, mode)
	}
	if v.IsNull() {
		return nil
	}
	if !v.IsArray() {
		return misuse(`select them with n.xpath("...")`, "apply needs XML nodes, not %s", v.TypeName())
	}
	if err := r.enterArray(nesting); err != nil {
		return err
	}
	for array, i := v.Object(), 0; i < array.Len(); i++ {
		if err := r.applyToAll(to, array.At(i), mode, nesting+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) applyToChildren(to *piece, parent *xmlsrc.Node, mode string) error {
	if parent.WithholdsChild("") {
		return misuse("", "%v", xmlsrc.ErrWithheld)
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if err := r.applyTo(to, n, mode); err != nil {
			return err
		}
	}
	return nil
}

// applyTo appends what the best rule and all the styles make of a node.
func (r *Run) applyTo(to *piece, n *xmlsrc.Node, mode string) error {
	err := r.process(to, n, mode)
	if err != nil {
		r.blame(err, n)
	}
	return err
}

func (r *Run) process(to *piece, n *xmlsrc.Node, mode string) error {
	if r.at.depth >= deepestRules {
		return misuse("a rule that applies its own node never ends; use apply() for its children, or next()",
			"rules are nested more deeply than the limit of %d", deepestRules)
	}
	matches := r.sheet.rules.Match(n, mode)
	index, err := r.nextRule(&matches)
	if err != nil {
		return err
	}
	finish, err := r.finishOf(n, mode, index < 0 || r.sheet.declaredRules.Selectors[index].Mode == "")
	if err != nil {
		return err
	}
	r.sheet.coverage.note(n, index >= 0)
	if r.job.Trace != nil {
		r.trace(n, mode, finish, true)
	}
	if n == r.outermost || n.Kind() == xmlsrc.RootNode {
		finish.look = r.program.looks.Uninherited(finish.look)
	}
	if finish.look != nil && finish.look.Display == props.Hidden {
		return nil
	}
	if index < 0 && n.Kind() == xmlsrc.ElementNode && len(r.sheet.vocabularies) > 0 {
		r.checkElement(n, mode)
	}
	outer, inherited := r.at, len(r.inherited)
	r.at = place{node: n, mode: mode, finish: finish, depth: outer.depth + 1}
	if style, _ := finish.look.Parts(); style != nil {
		r.inherited = append(r.inherited, style)
	}
	err = r.make(to, index, &matches)
	r.at, r.inherited = outer, r.inherited[:inherited]
	return err
}

func (r *Run) nextRule(matches *rules.Matches) (int, error) {
	index, err := matches.Next(&r.env)
	if err != nil {
		return 0, diag.Errorf(r.sheet.declaredRules.Selectors[index].Pos, "%w", err)
	}
	return index, nil
}

// make appends the finished content of the current node, by the rule with some index or else by none.
func (r *Run) make(to *piece, index int, rest *rules.Matches) error {
	if index < 0 && r.at.finish == (finish{}) {
		return r.makeWithoutRule(to)
	}
	var made *piece
	var err error
	if index < 0 {
		made = new(piece)
		err = r.makeWithoutRule(made)
	} else {
		if made, err = r.makeByRule(&r.sheet.makers[index], rest); r.job.Trace != nil {
			r.traceRule(index, made)
		}
	}
	if err != nil {
		return err
	}
	if !r.at.isFinished && (index < 0 || len(made.nodes) > 0) {
		made = r.finished(made, r.at.finish)
	}
	return r.append(to, made)
}

func (r *Run) makeWithoutRule(to *piece) error {
	switch n := r.at.node; n.Kind() {
	case xmlsrc.RootNode, xmlsrc.ElementNode:
		if err := r.c.Poll(); err != nil {
			return err
		}
		return r.applyToChildren(to, n, r.at.mode)
	case xmlsrc.TextNode, xmlsrc.AttributeNode:
		r.foresee(n.Text())
		return r.appendText(to, n.Text(), r.pos())
	default:
		return nil
	}
}

func (r *Run) makeByRule(rule *maker, rest *rules.Matches) (*piece, error) {
	var next script.Value
	if rule.takesNext {
		state := &overridden{r.at.node, r.at.mode, r.at.finish, *rest}
		next = r.c.Bind(internals().next, r.c.NewHost(internals().overridden, state))
	}
	v, err := r.c.Call(rule.function, script.Node(r.c, r.at.node), next)
	if err != nil {
		return nil, err
	}
	made, err := r.gather(v)
	if err != nil {
		return nil, resultError(rule.function, err)
	}
	return made, nil
}

func (r *Run) next(args []script.Value) (script.Value, error) {
	state, _ := script.HostData[*overridden](args[0])
	matches := state.matches
	index, err := r.nextRule(&matches)
	if err != nil {
		return script.Value{}, err
	}
	outer := r.at
	r.at = place{node: state.node, mode: state.mode, finish: state.finish, depth: outer.depth + 1}
	made := new(piece)
	err = r.make(made, index, &matches)
	r.at = outer
	r.at.isFinished = outer.isFinished || outer.node == state.node
	if err != nil {
		return script.Value{}, err
	}
	return r.value(made)
}
