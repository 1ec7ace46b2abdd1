package csl

import (
	"archive/zip"
	"embed"
	"encoding/json"
	"io/fs"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// packed has the CSL project's styles and locales, unchanged. The command in the folder pack makes it.
//
//go:embed csl.zip
var packed string

// ownStyles are kitty's.
//
//go:embed own/*.csl
var ownStyles embed.FS

var archive = sync.OnceValues(func() (*zip.Reader, error) {
	return zip.NewReader(strings.NewReader(packed), int64(len(packed)))
})

func unpack(name string) ([]byte, error) {
	files, err := archive()
	if err != nil {
		return nil, err
	}
	return fs.ReadFile(files, name)
}

// namedStyles has each name with the style's own, which is that of its file and ends its address.
var namedStyles = [...]struct {
	name, file string
	isOwn      bool
}{
	{"apa", "apa", false},
	{"ieee", "ieee", false},
	{"chicago-author-date", "chicago-author-date", false},
	{"chicago-notes", "chicago-notes-bibliography", false},
	{"mla", "modern-language-association", false},
	{"vancouver", "nlm-citation-sequence", false},
	{"nature", "nature", false},
	{"numbered", "numbered", true},
	{"author-year", "author-year", true},
}

// StyleNames returns the names that NamedStyle knows.
func StyleNames() []string {
	var names []string
	for _, style := range namedStyles {
		names = append(names, style.name)
	}
	return names
}

var (
	loadedStyles  memo.Map[string, *Style]
	loadedLocales memo.Map[string, *localeLayer]
)

// NamedStyle returns a style that comes with kitty, or nil if none has that name.
func NamedStyle(name string) (*Style, error) {
	for _, named := range namedStyles {
		if name == named.name || name == named.file {
			read := func() (*Style, error) { return readStyle(named.file+".csl", named.isOwn) }
			return loadedStyles.Get(named.file, read)
		}
	}
	return nil, nil
}

func readStyle(file string, isOwn bool) (*Style, error) {
	read := unpack
	if isOwn {
		read = func(name string) ([]byte, error) { return ownStyles.ReadFile("own/" + name) }
	}
	data, err := read(file)
	if err != nil {
		return nil, err
	}
	style, err := ParseStyle("kitty:"+file, data, budget.Room{})
	if err != nil {
		return nil, err
	}
	style.printsAsWritten = isOwn
	return style, nil
}

// localeIndex is the file locales.json.
type localeIndex struct {
	Primary  map[string]string   `json:"primary-dialects"`
	Dialects map[string][]string `json:"language-names"`
}

var readLocaleIndex = sync.OnceValues(func() (index localeIndex, err error) {
	data, err := unpack("locales.json")
	if err == nil {
		err = json.Unmarshal(data, &index)
	}
	return index, err
})

func loadLocale(dialect string) (*localeLayer, error) {
	return loadedLocales.Get(dialect, func() (*localeLayer, error) { return readLocale(dialect) })
}

func readLocale(dialect string) (*localeLayer, error) {
	file := "locales-" + dialect + ".xml"
	data, err := unpack(file)
	if err != nil {
		return nil, err
	}
	doc, err := xmlsrc.Parse("kitty:"+file, data, xmlsrc.Options{})
	if err != nil {
		return nil, err
	}
	var r styleReader
	layer := r.locale(doc.Element())
	return layer, r.err
}
