package tex

import (
	"maps"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// Early is a formula that has been read ahead of its turn, before it is known to be a display or not.
type Early struct {
	// asDisplay is the reading as one. It serves in text too, unless isOnlyDisplay.
	asDisplay     formula.Reading
	isOnlyDisplay bool
	// revision is that of the macros that it was read with.
	revision int
}

// Copy returns the present definitions, for another goroutine to call ParseEarly with.
func (m *Macros) Copy() *Macros {
	return &Macros{byName: maps.Clone(m.byName), colors: maps.Clone(m.colors), revision: m.revision}
}

// ParseEarly reads a formula with a copy of some macros. It returns nil if the formula has a fault or defines
// something for later ones, and the copy is then of no more use.
func ParseEarly(text string, copied *Macros) *Early {
	revision := copied.revision
	read, err := Parse(text, true, copied)
	if err != nil || copied.revision != revision {
		return nil
	}
	return &Early{asDisplay: read, isOnlyDisplay: copied.scratch.hasAsked, revision: revision}
}

// Size is that of the reading.
func (e *Early) Size() int { return e.asDisplay.Size }

// Reading returns what Parse would with the macros that were copied, or false if that may be something else.
func (e *Early) Reading(isDisplay bool, macros *Macros) (formula.Reading, bool) {
	if macros.revision != e.revision || e.isOnlyDisplay && !isDisplay {
		return formula.Reading{}, false
	}
	read := e.asDisplay
	if !isDisplay {
		read.Lines = nil
	}
	return read, true
}

// asksIfDisplay reports whether the formula is one, and notes that its reading depends on that.
func (p *parser) asksIfDisplay() bool {
	p.hasAsked = true
	return p.isDisplay
}
