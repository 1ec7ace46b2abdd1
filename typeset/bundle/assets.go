package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// A rule that never ran may still need a file, so the files are found in the script's text and not by running it.
const (
	commentPattern = `//[^\r\n]*|/\*(?s:.*?)\*/`
	stringPattern  = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`
	// assetPattern has the string that the argument begins with, if any, and the parenthesis if that is all.
	assetPattern = `\b(asset|stylesheet|template)\s*\(\s*(` + stringPattern + `)?\s*(\))?`
)

// addAssets adds the file of each asset("…"), and for a path that is computed the folder that it begins with.
func (g *gathering) addAssets(source *diag.Source) {
	// Comments and strings are matched too, so that what looks like a call inside one is passed over.
	pattern := regexp.MustCompile(commentPattern + "|" + assetPattern + "|" + stringPattern)
	for _, match := range pattern.FindAllStringSubmatchIndex(source.Text, -1) {
		callStart := match[2]
		if callStart < 0 {
			continue
		}
		var literal string
		start, end := match[4], match[5]
		if start >= 0 {
			literal = source.Text[start+1 : end-1] // without its quotes
		}
		isWholeArgument := match[6] >= 0
		reference, _, isInterpolated := strings.Cut(literal, "%{")
		g.addAssetAt(source.At(callStart), reference, isWholeArgument && !isInterpolated)
	}
}

// addAssetAt takes the path in a call, or else the part that it starts with.
func (g *gathering) addAssetAt(call diag.Pos, reference string, isWhole bool) {
	if !isWhole {
		reference = reference[:strings.LastIndex(reference, "/")+1]
	}
	if err := g.addAsset(call.File(), reference); err != nil {
		g.warnOfLeftOut(call, "asset", err)
	}
}

func (g *gathering) addAsset(from, reference string) error {
	if strings.Trim(reference, "./") == "" {
		if g.hasIncluded {
			return nil
		}
		return errors.New("its path is computed; name its file or folder with --include")
	}
	path, err := confine.Resolve(from, reference)
	if err != nil {
		return err
	}
	if filepath.IsAbs(filepath.FromSlash(reference)) {
		return fmt.Errorf("%s is an absolute path, which is read where the executable runs", reference)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		// A folder is not listed unless a file in it could be read.
		if _, err := g.allowed.Stat(path); errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return g.addAll(path, 0)
}

// addFile adds a file, and those that it names if it is an SVG, a style sheet or a template.
func (g *gathering) addFile(path string) error {
	data, err := g.allowed.ReadFile(path)
	if err != nil {
		return err
	}
	isNew := g.add(path)
	if isNew && htmltemplate.IsFile(path) {
		g.addNamedByTemplate(path, data)
	}
	if isNew && strings.EqualFold(filepath.Ext(path), ".css") {
		g.addNamedBySheet(diag.NewSource(path, css.Decode(data)))
	}
	if !isNew || !strings.EqualFold(filepath.Ext(path), ".svg") {
		return nil
	}
	picture, err := xmlsrc.Parse(path, data, xmlsrc.Options{})
	if err != nil {
		return err
	}
	for n := range picture.Root().Descendants() {
		for attribute := range n.Attributes() {
			reference, _, _ := strings.Cut(attribute.Text(), "#")
			if attribute.LocalName() != "href" || n.LocalName() == "a" || reference == "" {
				continue
			}
			if shown, err := confine.Resolve(path, confine.Unescape(reference)); err == nil {
				if err := g.addFile(shown); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// addNamedBySheet adds the files of a style sheet's @import and url().
func (g *gathering) addNamedBySheet(sheet *diag.Source) {
	g.noteFamilies(sheet.Text)
	for offset, address := range css.Addresses(sheet.Text) {
		g.addAddress(sheet.Name, address, sheet.At(offset))
	}
}

// fontsOf returns the fonts on the font path, and then those of the system's families that the sources, the
// style sheets or the flags name. Any string in a source may be such a name.
func fontsOf(sources []*diag.Source, families []string, options typeset.Options, flags []Flag) (members []Member) {
	var paths []string
	for _, folder := range options.FontDirs {
		paths = append(paths, fonts.FilesIn(folder)...)
	}
	names := slices.Clone(families)
	for _, flag := range flags {
		_, value, _ := strings.Cut(flag.Value, "=")
		names = append(names, value)
	}
	for _, source := range sources {
		for _, literal := range regexp.MustCompile(commentPattern+"|"+stringPattern).FindAllString(source.Text, -1) {
			if literal[0] != '/' {
				names = append(names, literal)
			}
		}
	}
	library := fonts.NewLibrary(fonts.Options{Dirs: options.FontDirs, NoSystemFonts: options.NoSystemFonts})
	for _, path := range append(paths, library.InstalledFiles(names)...) {
		if !slices.ContainsFunc(members, func(m Member) bool { return m.Path == path }) {
			// The order of the names decides between equal faces, as that of the originals does.
			name := fmt.Sprintf("fonts/%04d/%s", len(members), filepath.Base(path))
			members = append(members, Member{Name: name, Path: path})
		}
	}
	return members
}
