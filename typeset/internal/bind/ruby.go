package bind

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

func rubyAPI() []*script.Function {
	return []*script.Function{function("ruby(...pairs)", makeRuby)}
}

// makeRuby takes a word and its reading, and as many more pairs as the compound has parts.
func makeRuby(r *Run, args []script.Value) (script.Value, error) {
	if len(args) == 0 || len(args)%2 != 0 {
		return script.Value{}, report.Misuse(`write ruby("漢", "かん", "字", "じ")`,
			"ruby needs a reading for each word")
	}
	node := &content.Ruby{Meta: r.cursor.Meta(display.RoleNone)}
	inside := make([]*fragment.Fragment, len(args))
	for i, arg := range args {
		var err error
		if inside[i], err = r.build.Gather(arg); err != nil {
			return script.Value{}, err
		}
		if i%2 == 1 {
			node.Pairs = append(node.Pairs, content.RubyPair{Base: inside[i-1].Node(), Reading: inside[i].Node()})
		}
	}
	return r.build.Content(node, inside...)
}
