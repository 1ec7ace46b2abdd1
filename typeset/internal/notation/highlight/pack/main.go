// Command pack writes the grammars and themes of the pinned chroma module, and those in this folder, to one archive.
// Importing chroma's own registries would add some 20 ms to every start.
package main

import (
	"archive/zip"
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/alecthomas/chroma/v2/styles"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight/grammar"
)

//go:embed *.xml
var own embed.FS

func main() {
	archive, err := pack()
	if err == nil {
		err = os.WriteFile("chroma.zip", archive, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// packer gathers the members of the archive.
type packer struct {
	index   grammar.Index
	kinds   map[chroma.TokenType]grammar.Kind
	members map[string]any
}

func pack() ([]byte, error) {
	lexers.Register(chroma.MustNewXMLLexer(own, "kilite.xml"))
	p := &packer{members: map[string]any{}, index: grammar.Index{Languages: map[string]string{}}}
	p.addKinds()
	for _, name := range lexers.Names(false) {
		if err := p.addLanguage(lexers.Get(name)); err != nil {
			log.Printf("%s is left out: %v", name, err)
		}
	}
	for _, style := range styles.Registry {
		p.addTheme(style)
	}
	theme, err := own.Open("print.xml")
	if err != nil {
		return nil, err
	}
	p.addTheme(chroma.MustNewXMLStyle(theme))
	slices.Sort(p.index.Themes)
	p.members[grammar.IndexFile] = p.index

	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(p.members)) {
		w, err := archive.Create(name)
		if err == nil {
			err = json.NewEncoder(w).Encode(p.members[name])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	err = archive.Close()
	return out.Bytes(), err
}

// addKinds leaves out Error, since a printed excerpt is seldom a whole program.
func (p *packer) addKinds() {
	p.index.Kinds = []string{"text", "other"}
	p.kinds = map[chroma.TokenType]grammar.Kind{chroma.Other: grammar.Other}
	for _, t := range chroma.TokenTypeValues() {
		if t > 0 && !t.InCategory(chroma.Text) {
			p.kinds[t] = grammar.Kind(len(p.index.Kinds))
			p.index.Kinds = append(p.index.Kinds, kindName(t))
		}
	}
}

// kindName turns LiteralStringEscape into string.escape.
func kindName(t chroma.TokenType) string {
	name := t.String()
	if t.InSubCategory(chroma.LiteralString) || t.InSubCategory(chroma.LiteralNumber) {
		name = strings.TrimPrefix(name, "Literal")
	}
	return strings.ToLower(regexp.MustCompile(`\B[A-Z]`).ReplaceAllString(name, ".$0"))
}

func (p *packer) addLanguage(lexer chroma.Lexer) error {
	language, err := p.convert(lexer)
	if err != nil {
		return err
	}
	config := lexer.Config()
	p.members[grammar.LanguageFolder+memberName(lexer)] = language
	names := append([]string{config.Name}, config.Aliases...)
	for _, glob := range config.Filenames {
		if name := strings.TrimPrefix(glob, "*."); !strings.ContainsAny(name, "*?[") {
			names = append(names, name)
		}
	}
	for _, name := range names {
		// Where languages share a name, chroma knows which has it.
		if owner := lexers.Get(name); owner != nil && memberName(owner) == memberName(lexer) {
			name = strings.ToLower(name)
			if p.index.Languages[name] == "" || lexers.Get(name) == owner {
				p.index.Languages[name] = memberName(lexer)
			}
		}
	}
	return nil
}

func memberName(lexer chroma.Lexer) string { return strings.ToLower(lexer.Config().Name) }

func (p *packer) addTheme(style *chroma.Style) {
	ground := style.Get(chroma.Background)
	theme := grammar.Theme{
		grammar.Listing: colors(map[string]chroma.Colour{
			"color": style.Get(chroma.Text).Colour, "fill": ground.Background,
		}),
		grammar.LineNumbers: colors(map[string]chroma.Colour{"color": style.Get(chroma.LineNumbers).Colour}),
		grammar.MarkedLines: colors(map[string]chroma.Colour{"fill": style.Get(chroma.LineHighlight).Background}),
	}
	for t, kind := range p.kinds {
		entry := style.Get(t)
		look := map[string]string{}
		if entry.Colour.IsSet() && entry.Colour != style.Get(chroma.Text).Colour {
			look["color"] = entry.Colour.String()
		}
		if entry.Background.IsSet() && entry.Background != ground.Background {
			look["highlight"] = entry.Background.String()
		}
		if entry.Bold == chroma.Yes {
			look["weight"] = "bold"
		}
		if entry.Italic == chroma.Yes {
			look["slant"] = "italic"
		}
		if entry.Underline == chroma.Yes {
			look["underline"] = "yes"
		}
		theme[p.index.Kinds[kind]] = look
	}
	// What only repeats a broader kind is left to it, so that a layout can change both at once.
	for name, look := range maps.Clone(theme) {
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 && maps.Equal(look, theme.Of(name[:dot])) {
			delete(theme, name)
		}
	}
	name := strings.ToLower(style.Name)
	p.members[grammar.ThemeFolder+name] = theme
	p.index.Themes = append(p.index.Themes, name)
}

func colors(all map[string]chroma.Colour) map[string]string {
	look := map[string]string{}
	for name, color := range all {
		if color.IsSet() {
			look[name] = color.String()
		}
	}
	return look
}
