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
			face := Listed{
				Family: e.family, Italic: e.italic, Path: e.path,
				Lightest: e.nearest(style{weight: 1}).weight,
				Boldest:  e.nearest(style{weight: 1000}).weight,
			}
			if source == bundledSource {
				face.Path = ""
			}
			faces = append(faces, face)
		}
	}
	slices.SortStableFunc(faces, func(a, b Listed) int {
		byFamily := strings.Compare(strings.ToLower(a.Family), strings.ToLower(b.Family))
		return cmp.Or(byFamily, cmp.Compare(a.Lightest, b.Lightest))
	})
	return faces, slices.Concat(l.user().faults, faults)
}
