package bind

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

// settingsObject is one that a style lets layouts change, such as design. A member that is assigned under a wrong name
// would otherwise be ignored in silence.
type settingsObject struct {
	object *script.Object
	name   string
	// members are those that the style reads.
	members []string
}

func expectMembers(r *Run, args []script.Value) (script.Value, error) {
	// No layout of the user's is there to make a mistake.
	if r.program.isBuiltin() {
		return script.Value{}, nil
	}
	const most = 100
	if len(r.settings) == most {
		return script.Value{}, diag.Errorf(diag.Pos{}, "expectMembers has been called more than %d times", most)
	}
	settings := settingsObject{object: args[0].Object(), name: args[1].Str()}
	settings.members = settings.object.AppendKeys(nil)
	for _, later := range args[2:] {
		settings.members = append(settings.members, later.Str())
	}
	r.settings = append(r.settings, settings)
	return script.Value{}, nil
}

// checkMembers reports those that the layout has added, and that nothing reads. One whose name is close to a proper
// one is an error. Any other is a warning, since the layout could work out a name to read it by.
func (r *Run) checkMembers() {
	for _, settings := range r.settings {
		for _, member := range settings.object.Keys() {
			if slices.Contains(settings.members, member) {
				continue
			}
			pos := r.program.onlyAssignment(member)
			if !pos.IsValid() {
				continue
			}
			fault := diag.Warningf(pos, "nothing reads %s.%s, so this has no effect", settings.name, member)
			if hint := diag.Suggest(member, slices.Values(settings.members)); hint != "" {
				fault.Severity = diag.Error
				fault.Hint = hint
			}
			r.log.Add(fault)
		}
	}
}

// onlyAssignment returns where the user's scripts first assign to a member, if that is all that they do with its name.
// Otherwise the position is not valid.
func (p *Program) onlyAssignment(member string) (first diag.Pos) {
	for _, source := range p.sources {
		if report.IsBuiltin(source.At(0)) {
			continue
		}
		for offset := range offsetsOfName(source.Text, member) {
			isMember := strings.HasSuffix(source.Text[:offset], ".")
			after := source.Text[offset+len(member):]
			isKeyOfLiteral := !isMember && strings.HasPrefix(after, ":")
			switch {
			case isKeyOfLiteral:
			case !isMember || !beginsWithAssignment(after):
				return diag.Pos{}
			case !first.IsValid():
				first = source.At(offset)
			}
		}
	}
	return first
}

func beginsWithAssignment(text string) bool {
	text = strings.TrimPrefix(strings.TrimLeftFunc(text, unicode.IsSpace), "??")
	return strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==")
}

// offsetsOfName yields the places in a text where a name stands that is no part of a longer one.
func offsetsOfName(text, name string) iter.Seq[int] {
	isOfName := func(char rune) bool { return char == '_' || unicode.IsLetter(char) || unicode.IsDigit(char) }
	return func(yield func(int) bool) {
		for end := 0; name != ""; {
			skipped := strings.Index(text[end:], name)
			if skipped < 0 {
				return
			}
			start := end + skipped
			end = start + len(name)
			before, _ := utf8.DecodeLastRuneInString(text[:start])
			after, _ := utf8.DecodeRuneInString(text[end:])
			if !isOfName(before) && !isOfName(after) && !yield(start) {
				return
			}
		}
	}
}
