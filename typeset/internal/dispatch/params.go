package dispatch

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

// Params are what a job was given with --set. They remember which of them the layout has asked for.
type Params struct {
	given map[string]string
	asked map[string]bool
}

// mostAsked keeps a script that asks in a loop from filling the memory.
const mostAsked = 10_000

// Get returns a parameter, if it was given.
func (p *Params) Get(name string) (string, bool) {
	// Names are only needed to check the parameters that were given.
	if len(p.given) > 0 && len(p.asked) < mostAsked {
		if p.asked == nil {
			p.asked = map[string]bool{}
		}
		p.asked[name] = true
	}
	value, ok := p.given[name]
	return value, ok
}

func (p *Params) names() []string { return slices.Sorted(maps.Keys(p.given)) }

// Blame returns the refusal of a value as that of the parameter that it came from, or nil if there is none.
func (p *Params) Blame(fault *cascade.Error) *diag.Diagnostic {
	for _, name := range p.names() {
		if p.given[name] == fault.Text && p.asked[name] {
			return refusalOfParam(name, fault)
		}
	}
	return nil
}

func refusalOfParam(name string, fault *cascade.Error) *diag.Diagnostic {
	reason := strings.TrimPrefix(fault.Message, fault.Name+": ")
	return diag.Errorf(diag.Pos{}, "--set %s: %s", name, reason).WithHint(fault.Hint)
}

// look returns that of the parameters that are named as inherited properties.
func (p *Params) look(looks *cascade.Looks) (*cascade.Look, error) {
	if len(p.given) == 0 {
		return nil, nil
	}
	var declarations []cascade.Declaration
	for property := range cascade.Properties() {
		if !property.IsInherited() {
			continue
		}
		if value, ok := p.Get(cascade.KebabCase(property.Name)); ok {
			declarations = append(declarations, cascade.Declaration{Name: property.Name, Value: cascade.Text(value)})
		}
	}
	look, err := looks.Of(declarations)
	if fault, ok := errors.AsType[*cascade.Error](err); ok {
		return nil, refusalOfParam(cascade.KebabCase(fault.Name), fault)
	}
	return look, err
}

// Check warns of each parameter that the layout never asked for.
func (p *Params) Check(log *report.Log) {
	for _, name := range p.names() {
		if !p.asked[name] {
			warning := diag.Warningf(diag.Pos{}, "the layout has no parameter %q", name)
			log.Add(warning.WithHint(diag.Suggest(name, maps.Keys(p.asked))))
		}
	}
}
