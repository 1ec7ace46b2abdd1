package fonts

import (
	"cmp"
	"slices"
	"strings"
)

// Where faces come from, in the order of fallback.
const (
	userSource = iota
	bundledSource
	systemSource
	sourceCount
)

func (l *Library) source(which int) []*entry {
	switch which {
	case userSource:
		return l.user().entries
	case bundledSource:
		return l.bundled
	default:
		return l.system().entries
	}
}

// Listed describes a face that a query can select.
type Listed struct {
	Family string
	// Lightest and Boldest differ in a variable font.
	Lightest, Boldest Weight
	Italic            bool
	// Path is empty for a bundled face.
	Path string
}

// List returns the faces that have all the characters of a text, by family and style. The errors are for what could
// not be read in the library's own folders.
func (l *Library) List(having string) (faces []Listed, faults []error) {
	for source := range sourceCount {
		for _, e := range l.source(source) {
			if _, err := e.load(); err != nil || !e.hasAll(having) {
				if err != nil && source == userSource {
					faults = append(faults, fileError(e.path, err))
				}
				continue
			}
			face := Listed{e.family, e.nearest(style{weight: 1}).weight, e.nearest(style{weight: 1000}).weight, e.italic, e.path}
			if source == bundledSource {
				face.Path = ""
			}
			faces = append(faces, face)
		}
	}
	slices.SortStableFunc(faces, func(a, b Listed) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Family), strings.ToLower(b.Family)), cmp.Compare(a.Lightest, b.Lightest))
	})
	return faces, slices.Concat(l.user().faults, faults)
}
