package fonts

import "slices"

// InstalledFiles returns the files that the system would supply for some lists of families, each as in a [Query].
// It passes over names that are no family's.
func (l *Library) InstalledFiles(lists []string) (paths []string) {
	wanted := map[string]bool{}
	for _, list := range lists {
		for _, family := range splitFamilies(list) {
			wanted[foldName(family)] = true
		}
	}
	for _, e := range slices.Concat(l.user().entries, l.bundled) {
		for _, key := range e.keys {
			delete(wanted, key)
		}
	}
	for _, e := range l.system().entries {
		if slices.ContainsFunc(e.keys, func(key string) bool { return key != "" && wanted[key] }) {
			paths = append(paths, e.path)
		}
	}
	return slices.Compact(paths)
}
