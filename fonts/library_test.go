package fonts_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-fonts/dejavu/dejavusansmono"
	"github.com/go-fonts/dejavu/dejavuserif"
	"github.com/go-fonts/dejavu/dejavuserifbold"
	"github.com/go-fonts/dejavu/dejavuserifcondensed"
	"github.com/go-fonts/stix/stix2mathregular"
	"github.com/go-fonts/stix/stix2textmedium"
	"github.com/go-fonts/stix/stix2textregular"
	"github.com/go-fonts/stix/stix2textsemibold"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/internal/diag"
)

type files map[string][]byte

func folderOf(t testing.TB, contents files) string {
	dir := t.TempDir()
	for name, data := range contents {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, data, 0o600))
	}
	return dir
}

func libraryOf(t testing.TB, contents files) *fonts.Library {
	return fonts.NewLibrary(fonts.Options{Dirs: []string{folderOf(t, contents)}, NoSystemFonts: true})
}

func selectFont(t testing.TB, library *fonts.Library, query fonts.Query) *fonts.Font {
	font, err := library.Select(query)
	require.NoError(t, err)
	return font
}

// collectionOf joins font files, moving the offsets in their directories.
func collectionOf(faces ...[]byte) []byte {
	file := binary.BigEndian.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(faces)))
	file = append(file, make([]byte, 4*len(faces))...)
	for i, face := range faces {
		start := len(file)
		binary.BigEndian.PutUint32(file[12+4*i:], uint32(start))
		file = append(file, face...)
		for record := range slices.Chunk(file[start+12:][:16*sfnt.Table(face).U16(4)], 16) {
			binary.BigEndian.PutUint32(record[8:], binary.BigEndian.Uint32(record[8:])+uint32(start))
		}
	}
	return file
}

func TestSelectMatchesFamilyAndStyle(t *testing.T) {
	library := libraryOf(t, files{
		"a/Condensed.ttf": dejavuserifcondensed.TTF, "b/c/REGULAR.TTF": dejavuserif.TTF, "._Junk.ttf": []byte("junk"), "notes.txt": nil,
		"both.ttc": collectionOf(dejavusansmono.TTF, dejavuserifbold.TTF), "m.otf": stix2textmedium.TTF, "s.otf": stix2textsemibold.TTF,
	})
	for query, want := range map[fonts.Query]string{
		{}: "STIXTwoText-Regular",
		{Family: "Serif", Weight: 700, Italic: true}: "STIXTwoText-BoldItalic",
		{Family: "sans-serif", Weight: 600}:          "LiberationSans-Bold",
		{Family: "sans-serif", Weight: 500}:          "LiberationSans",
		{Family: "monospace", Italic: true}:          "LiberationMono-Italic",
		{Family: "stixtwo TEXT", Weight: 100}:        "STIXTwoText-Regular",
		{Family: "STIX Two Text", Weight: 450}:       "STIXTwoText-Medium",
		{Family: "STIX Two Text", Weight: 550}:       "STIXTwoText-SemiBold",
		{Family: "STIX Two Text", Weight: 900}:       "STIXTwoText-Bold",
		{Family: `"DejaVu Serif", serif`}:            "DejaVuSerif",
		{Family: "DejaVu Serif", Weight: 700}:        "DejaVuSerif-Bold",
		{Family: "DejaVu Serif Condensed"}:           "DejaVuSerifCondensed",
		{Family: "DejaVu Sans Mono"}:                 "DejaVuSansMono",
	} {
		font := selectFont(t, library, query)
		assert.Equal(t, want, font.Face.Name, "%+v", query)
		assert.Empty(t, font.Mismatch, "%+v", query)
	}
}

func TestAMissingStyleIsToldOf(t *testing.T) {
	library := libraryOf(t, files{"r.ttf": dejavuserif.TTF, "b.ttf": dejavuserifbold.TTF})
	assert.Equal(t, `the font family "DejaVu Serif" has no bold italic face, so one is imitated from its bold face`,
		selectFont(t, library, fonts.Query{Family: "DejaVu Serif", Weight: fonts.Bold, Italic: true}).Mismatch)
	assert.Equal(t, `the font family "DejaVu Sans" has no bold face, so one is imitated from its regular face`,
		selectFont(t, library, fonts.Query{Family: "DejaVu Sans", Weight: fonts.Bold}).Mismatch)
}

// renamed returns a copy of a font with one table under another tag.
func renamed(file []byte, from, to string) []byte {
	return bytes.Replace(file, []byte(from), []byte(to), 1)
}

func TestAFontOfBoxesIsNoFallback(t *testing.T) {
	lastResort := damaged(t, stix2mathregular.TTF, "head", func(head sfnt.Table) { head[16] |= 0x40 })
	library := libraryOf(t, files{"b.otf": lastResort})
	assert.Equal(t, "DejaVuSans[0]", outline(shape(t, selectFont(t, library, fonts.Query{}), fonts.Shaping{}, "⊕")))
}

func TestAnUnknownFamilyGetsASuggestion(t *testing.T) {
	library := libraryOf(t, files{"r.ttf": dejavuserif.TTF})
	for family, hint := range map[string]string{
		"DejaVu Sarif":     `did you mean "DejaVu Serif"?`,
		"serif, monospcae": `did you mean "monospace"?`,
		"Caslon":           "install it, or name its folder with --font-path",
	} {
		_, err := library.Select(fonts.Query{Family: family})
		var fault *diag.Diagnostic
		require.ErrorAs(t, err, &fault)
		assert.Contains(t, fault.Message, "no font family is named")
		assert.Equal(t, hint, fault.Hint)
	}
}

func TestFoldersMayLinkToThemselves(t *testing.T) {
	dir := folderOf(t, files{"real/font.data": dejavuserif.TTF})
	if err := os.Symlink(dir, filepath.Join(dir, "loop")); err != nil {
		t.Skip("this system does not allow symbolic links")
	}
	require.NoError(t, os.Symlink(filepath.Join(dir, "real", "font.data"), filepath.Join(dir, "linked.ttf")))
	library := fonts.NewLibrary(fonts.Options{Dirs: []string{dir}, NoSystemFonts: true})
	assert.Equal(t, "DejaVuSerif", selectFont(t, library, fonts.Query{Family: "DejaVu Serif"}).Face.Name)
}

// damaged returns a copy of a font with one table overwritten.
func damaged(t testing.TB, file []byte, tag string, damage func(sfnt.Table)) []byte {
	file = bytes.Clone(file)
	font, err := sfnt.Open(file, 0)
	require.NoError(t, err)
	damage(font.Table(tag))
	return file
}

func TestABrokenFontIsAnErrorThatNamesIt(t *testing.T) {
	whole := dejavuserifbold.TTF
	scribble := func(table sfnt.Table) { copy(table, bytes.Repeat([]byte{0xFF}, len(table))) }
	for name, data := range (files{
		"empty": nil, "header": whole[:40], "half": whole[:len(whole)/2], "text": []byte(strings.Repeat("<html>", 9)),
		"collection": []byte("ttcf\x00\x01\x00\x00\xff\xff\xff\xff"),
		"cmap":       damaged(t, whole, "cmap", scribble), "head": damaged(t, whole, "head", scribble),
		"GPOS": damaged(t, whole, "GPOS", scribble), "name": damaged(t, whole, "name", scribble),
	}) {
		library := libraryOf(t, files{name + ".ttf": data, "regular.ttf": dejavuserif.TTF})
		_, err := library.Select(fonts.Query{Family: "DejaVu Serif", Weight: fonts.Bold})
		require.ErrorContains(t, err, name+".ttf: ")
		assert.Equal(t, "DejaVuSerif", selectFont(t, library, fonts.Query{Family: "DejaVu Serif"}).Face.Name)
	}
}

func TestAnAbsentFolderIsNamed(t *testing.T) {
	library := fonts.NewLibrary(fonts.Options{Dirs: []string{filepath.Join(t.TempDir(), "typo")}})
	_, err := library.Select(fonts.Query{Family: "Caslon"})
	require.ErrorContains(t, err, "typo")
}

func TestAFileCutShortWhileInUseDoesNotCrash(t *testing.T) {
	dir := folderOf(t, files{"math.otf": stix2mathregular.TTF})
	face := selectFont(t, fonts.NewLibrary(fonts.Options{Dirs: []string{dir}}), fonts.Query{Family: "STIX Two Math"}).Face
	before, err := face.Subset([]fonts.GlyphID{0, 3000})
	require.NoError(t, err)
	require.NoError(t, os.Truncate(filepath.Join(dir, "math.otf"), 0))
	if after, err := face.Subset([]fonts.GlyphID{0, 3000}); err != nil {
		require.ErrorContains(t, err, "math.otf")
	} else {
		assert.Equal(t, before, after)
	}
}

// use takes a font file as far as it will go. Any error must name the file.
func use(t *testing.T, data []byte) {
	err := func() error {
		font, err := libraryOf(t, files{"given.ttf": data}).Select(fonts.Query{Family: "STIX Two Text"})
		if err != nil {
			return err
		}
		word, err := shaperOf(t, font, fonts.Shaping{}).Shape("office Tq\u0301é ƀ")
		if err != nil {
			return err
		}
		for _, run := range word.Runs {
			if _, err := run.Face.Subset([]fonts.GlyphID{0, run.Glyphs[0].ID}); err != nil {
				return err
			}
		}
		return nil
	}()
	if err != nil {
		assert.Contains(t, err.Error(), "given.ttf")
	}
}

func TestDamageInAnyTableIsSurvived(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tag := range []string{"CFF ", "GDEF", "GPOS", "GSUB", "OS/2", "cmap", "head", "hhea", "hmtx", "maxp", "post"} {
		for range 8 {
			data := damaged(t, stix2textregular.TTF, tag, func(table sfnt.Table) {
				for range 4 {
					table[random.IntN(min(len(table), 600))] = byte(random.Uint32())
				}
			})
			use(t, data)
		}
	}
}

func TestMetrics(t *testing.T) {
	library := libraryOf(t, nil)
	for family, want := range map[string]string{
		"serif":       "0.762 0.238 x 0.473 H 0.657 {-0.078 0.051} false",
		"monospace":   "0.833 0.300 x 0.528 H 0.659 {-0.192 0.041} true",
		"DejaVu Sans": "0.928 0.236 x 0.547 H 0.729 {-0.063 0.044} false",
	} {
		m := selectFont(t, library, fonts.Query{Family: family}).Face.Metrics
		assert.Equal(t, want, fmt.Sprintf("%.3f %.3f x %.3f H %.3f %.3f %t",
			m.Ascent, m.Descent, m.XHeight, m.CapHeight, m.Underline, m.FixedPitch), family)
	}
}

func BenchmarkOpenDefault(b *testing.B) {
	for b.Loop() {
		selectFont(b, fonts.NewLibrary(fonts.Options{}), fonts.Query{})
	}
}

func BenchmarkIndex70Files(b *testing.B) {
	contents := files{}
	for i := range 70 {
		contents[fmt.Sprint(i, ".otf")] = stix2textregular.TTF
	}
	options := fonts.Options{Dirs: []string{folderOf(b, contents)}}
	for b.Loop() {
		selectFont(b, fonts.NewLibrary(options), fonts.Query{Family: "STIX Two Text"})
	}
}
