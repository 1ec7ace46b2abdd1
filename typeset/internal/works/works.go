// Package works keeps the works that a bibliography can cite, by their keys, whatever file or script they came from.
// It reads no files itself, and knows nothing of styles or documents.
package works

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/bibtex"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
)

// Library makes an item of a work only when that is asked for. The zero Library is empty.
type Library struct {
	all      []*Work
	byKey    map[string]*Work
	database bibtex.Database
}

// Work is an entry of a .bib file, or else an item of CSL-JSON.
type Work struct {
	Key string
	Pos diag.Pos
	// Repeat is where another work has the same key, if one does.
	Repeat diag.Pos
	// IsOwn says that the work came from no file. It is then listed even if it is not cited.
	IsOwn bool
	entry *bibtex.Entry
	data  csl.Value
}

// AddFile reads BibTeX, BibLaTeX or CSL-JSON, and returns about how many bytes the library now holds for it.
func (l *Library) AddFile(path string, data []byte, encoding string, room budget.Room) (int64, error) {
	source, err := textstream.Whole(path, data, encoding)
	if err != nil {
		return 0, err
	}
	size := int64(len(source.Text))
	if strings.EqualFold(filepath.Ext(path), ".json") {
		const bytesPerByteOfJSON = 6
		values, err := csl.ReadJSON(source, room.Less(size))
		for _, value := range values {
			if csl.KeyOf(value) == "" {
				return 0, diag.Errorf(value.Pos, "the work has no id to be cited by")
			}
			l.add(&Work{Key: csl.KeyOf(value), Pos: value.Pos, data: value})
		}
		return size * bytesPerByteOfJSON, err
	}
	file, err := l.database.Parse(source, room.Less(size))
	if err != nil {
		return 0, err
	}
	if !strings.Contains(source.Text, "@") && !strings.EqualFold(filepath.Ext(path), ".bib") {
		return 0, diag.Errorf(source.At(0), "the file has no entries of BibTeX").
			WithHint("export it as BibTeX or BibLaTeX, or as CSL-JSON with a name that ends in .json")
	}
	for _, entry := range file.Entries {
		if entry.IsWork() {
			l.add(&Work{Key: entry.Key, Pos: entry.Pos, entry: entry})
		}
	}
	return size + file.Bytes, nil
}

// AddOwn adds a work that a script describes. It needs no key.
func (l *Library) AddOwn(data csl.Value) {
	l.add(&Work{Key: csl.KeyOf(data), Pos: data.Pos, IsOwn: true, data: data})
}

// add keeps the first work of each key. A script's works are all listed, since their text is the document's.
func (l *Library) add(w *Work) {
	if l.byKey == nil {
		l.byKey = map[string]*Work{}
	}
	earlier := l.byKey[w.Key]
	if earlier != nil && !w.IsOwn {
		earlier.Repeat = w.Pos
		return
	}
	if earlier == nil && w.Key != "" {
		l.byKey[w.Key] = w
	}
	l.all = append(l.all, w)
}

// Find returns nil for a key that no work has.
func (l *Library) Find(key string) *Work { return l.byKey[key] }

// All returns the works in the order in which they were added.
func (l *Library) All() iter.Seq[*Work] { return slices.Values(l.all) }

// Suggest returns a hint that names the key nearest to a wrong one, or "".
func (l *Library) Suggest(key string) string {
	return diag.Suggest(key, func(yield func(string) bool) {
		for _, w := range l.all {
			if w.Key != "" && !yield(w.Key) {
				return
			}
		}
	})
}

// Item reads a work. The language is that of a work which names none.
func (l *Library) Item(w *Work, language string) (*csl.Item, error) {
	if w.entry != nil {
		return l.database.Item(w.entry, language)
	}
	return csl.ItemOf(w.data)
}
