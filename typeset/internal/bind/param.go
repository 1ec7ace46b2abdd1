package bind

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func (r *Run) param(args []script.Value) (script.Value, error) {
	if value, ok := r.readParam(args[0].Str()); ok {
		return script.String(value), nil
	}
	return args[1], nil
}

func (r *Run) readParam(name string) (string, bool) {
	// Names are only needed to check the parameters that were given.
	if len(r.job.Params) > 0 && len(r.readParams) < mostDiagnostics {
		if r.readParams == nil {
			r.readParams = map[string]bool{}
		}
		r.readParams[name] = true
	}
	value, ok := r.job.Params[name]
	return value, ok
}

func (r *Run) paramNames() []string { return slices.Sorted(maps.Keys(r.job.Params)) }

func (r *Run) paramWith(text string) string {
	for _, name := range r.paramNames() {
		if r.job.Params[name] == text && r.readParams[name] {
			return name
		}
	}
	return ""
}

// lookOfParams lets parameters stand for the style attributes of a vocabulary's outermost element.
func (r *Run) lookOfParams() (*props.Look, error) {
	if len(r.sheet.vocabularies) == 0 || len(r.job.Params) == 0 {
		return nil, nil
	}
	var settings []props.Setting
	for property := range props.LookNames() {
		if props.IsInherited(property) {
			if value, ok := r.readParam(kebabCase(property)); ok {
				settings = append(settings, props.Setting{Name: property, Value: script.String(value)})
			}
		}
	}
	look, err := r.program.looks.Of(settings)
	if fault, ok := errors.AsType[*props.Error](err); ok {
		err = diag.Errorf(diag.Pos{}, "--set %s: %s", kebabCase(fault.Name), strings.TrimPrefix(fault.Message, fault.Name+": ")).WithHint(fault.Hint)
	}
	return look, err
}

// CheckParams warns of each parameter that the layout never asked for.
func (r *Run) CheckParams() {
	for _, name := range r.paramNames() {
		if isChoice := name == "style" && isBuiltin(r.program.sources[len(r.program.sources)-1].At(0)); !isChoice && !r.readParams[name] {
			r.report(diag.Warningf(diag.Pos{}, "the layout has no parameter %q", name).WithHint(diag.Suggest(name, maps.Keys(r.readParams))))
		}
	}
}
