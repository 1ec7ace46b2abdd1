package bind

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
)

func rubyAPI() []*script.Function {
	return []*script.Function{function("ruby(...pairs)", (*Run).ruby)}
}

// ruby takes a word and its reading, and as many more pairs as the compound has parts.
func (r *Run) ruby(args []script.Value) (script.Value, error) {
	if len(args) == 0 || len(args)%2 != 0 {
		return script.Value{}, misuse(`write ruby("漢", "かん", "字", "じ")`, "ruby needs a reading for each word")
	}
	node := &content.Ruby{Meta: r.meta(display.RoleNone)}
	inside := make([]*piece, len(args))
	for i, arg := range args {
		var err error
		if inside[i], err = r.gather(arg); err != nil {
			return script.Value{}, err
		}
		if i%2 == 1 {
			node.Pairs = append(node.Pairs, content.RubyPair{Base: inside[i-1].node(), Reading: inside[i].node()})
		}
	}
	return r.content(node, inside...)
}
