package fonts

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"
)

// namedFace is a face that a query asks for. Finding it may mean searching the system or unpacking a file,
// so that waits until a character needs it.
type namedFace struct {
	// ranges are those of a declared face.
	ranges []Range
	// find returns nil if there is no such face.
	find func() (*entry, error)
	// isRequired says that it is an ordinary family's, whose want of a style is worth a warning.
	isRequired bool
}

// name adds the best faces of a family.
func (f *Font) name(family string, declared *Declared) error {
	family, isOptional := strings.CutSuffix(family, "?")
	if faces := declared.closest(family, f.style); faces != nil {
		for _, face := range faces {
			find := func() (*entry, error) { return face.instance(f.style) }
			f.named = append(f.named, namedFace{ranges: face.Ranges, find: find})
		}
		return nil
	}
	if isOptional {
		find := func() (*entry, error) { return f.library.findOptional(foldName(family), f.style), nil }
		f.named = append(f.named, namedFace{find: sync.OnceValues(find)})
		return nil
	}
	best, err := f.library.find(family, f.style)
	f.named = append(f.named, namedFace{find: func() (*entry, error) { return best, nil }, isRequired: true})
	return err
}

// openFirst settles which face is tried first, and which gives the font its metrics: the first that may have a space.
func (f *Font) openFirst() (err error) {
	for i, named := range f.named {
		e, fault := named.find()
		if fault != nil {
			f.Mismatch = cmp.Or(f.Mismatch, fault.Error())
			f.lacksDeclaredFace = true
		}
		if e == nil {
			continue
		}
		f.first = cmp.Or(f.first, e)
		if !covers(named.ranges, ' ') {
			continue
		}
		if i == 0 && named.isRequired {
			f.Mismatch = e.mismatch(f.style)
		}
		f.Face, err = e.open()
		return err
	}
	last := closest(f.library.bundled, foldName(serifFamily), f.style)
	f.first = cmp.Or(f.first, last)
	f.Face, err = last.open()
	return err
}

// namedFor yields the named faces that may have some character of a text.
func (f *Font) namedFor(text string) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for _, named := range f.named {
			if !strings.ContainsFunc(text, func(char rune) bool { return covers(named.ranges, char) }) {
				continue
			}
			if e, _ := named.find(); e != nil && !yield(e) {
				return
			}
		}
	}
}

// isNamed reports whether a face that is used for a text is one that the query asked for.
func (f *Font) isNamed(face *entry, text string) bool {
	for e := range f.namedFor(text) {
		if e == face {
			return true
		}
	}
	return false
}

// findOptional returns the best face of a family or of the one that stands in for it, or nil.
func (l *Library) findOptional(key string, want style) *entry {
	if best := closest(slices.Concat(l.user().entries, l.bundled), key, want); best != nil {
		return best
	}
	if bundled := cmp.Or(genericFamily(key), metricTwin(key)); bundled != "" {
		return closest(l.bundled, foldName(bundled), want)
	}
	return closest(l.system().entries, key, want)
}

// metricTwin returns the bundled family whose letters are as wide as those of another, or "".
func metricTwin(key string) string {
	switch key {
	case "arial", "helvetica", "arimo":
		return sansFamily
	case "times", "timesnewroman", "tinos":
		return timesFamily
	case "courier", "couriernew", "cousine":
		return monoFamily
	}
	return ""
}
