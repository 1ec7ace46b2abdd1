//go:build external

package pdfout_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
)

// run returns the output of a program that succeeds without complaint.
func run(t *testing.T, program string, arguments ...string) string {
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Stderr = &complaints
	output, err := command.Output()
	require.NoError(t, err, "%s: %s%s", program, output, &complaints)
	require.Empty(t, complaints.String(), program)
	return string(output)
}

// save returns the path of a file that qpdf has found no fault in.
func save(t *testing.T, document *display.Document) string {
	path := filepath.Join(t.ArtifactDir(), "out.pdf")
	require.NoError(t, os.WriteFile(path, write(t, document), 0o600))
	run(t, "qpdf", "--check", path)
	return path
}

func assertExtracts(t *testing.T, path, want string) {
	for _, mode := range []string{"-raw", "-layout", "-q"} {
		got := strings.TrimSpace(run(t, "pdftotext", mode, path, "-"))
		assert.Equal(t, norm.NFC.String(want), norm.NFC.String(got), "pdftotext %s", mode)
	}
}

func TestExtractedTextEqualsTheSource(t *testing.T) {
	const marks = "cafe\u0301s q\u0323\u0307x Q\u0301 x\u0304\u0301, i\u0307\u0301y W\u030ao\u0328\u0304 end"
	library := fonts.NewLibrary(fonts.Options{})
	for name, c := range map[string]struct{ family, text string }{
		"CFF":                  {"serif", prose},
		"TrueType":             {"sans-serif", prose},
		"ligatures":            {"Noto Serif", prose},
		"ligatures in CFF":     {"Latin Modern Roman", prose},
		"one glyph, two texts": {"Noto Serif", "fine \ufb01ne a-b a\u2011b \u2126 \u03a9"},
		"marks":                {"serif", marks},
		"anchored marks":       {"Noto Serif", marks},
		"marks in monospace":   {"monospace", marks},
		"fallback":             {"serif", "snow☃man 𝔸 ✓ done"},
		"reordered glyphs":     {"Noto Serif Devanagari", "किताब हिन्दी कर्म स्थिति"},
		"split vowels":         {"Noto Serif Tamil", "கொடு போகிறேன்"},
		"CID-keyed":            {"Noto Serif CJK JP", "吾輩は猫である。名前はまだ無い。"},
	} {
		t.Run(name, func(t *testing.T) {
			shaper := shaperFor(t, library, fonts.Query{Family: c.family})
			assertExtracts(t, save(t, documentOf(pageOf(line(t, shaper, 60, 0.25, c.text)))), c.text)
		})
	}
}

func TestTightWordSpacesExtract(t *testing.T) {
	for _, space := range []fonts.Em{0.05, 0.12, 0.149, 0.16, 0.6} {
		assertExtracts(t, save(t, documentOf(pageOf(line(t, bundled(t, "serif"), 60, space, prose)))), prose)
	}
}

func TestPopplerRejoinsAHyphenatedWord(t *testing.T) {
	serif := bundled(t, "serif")
	path := save(t, documentOf(pageOf(line(t, serif, 60, 0.25, "a rather diffi-"), line(t, serif, 72, 0.25, "cult affair"))))
	assert.Contains(t, run(t, "pdftotext", path, "-"), "difficult")
}

func TestReadersFindTheNavigationAndMetadata(t *testing.T) {
	path := save(t, navigable(t))
	info := run(t, "pdfinfo", "-isodates", path)
	for _, want := range []string{awkward, "Ann, Bo", "Whales", "sea, oil", "1951-10-18T09:30:00-03:30"} {
		assert.Contains(t, info, want)
	}
	assert.Regexp(t, `Pages: +70\n`, info)
	assert.Regexp(t, `70 \[ XYZ +50 +800 null +\] "end\)"`, run(t, "pdfinfo", "-dests", path))
	assert.Contains(t, run(t, "pdfinfo", "-url", path), "https://example.org/a%20b/%C3%A9?(%41")

	type bookmark struct {
		Title string
		Page  int `json:"destpageposfrom1"`
		Kids  []bookmark
	}
	var found struct{ Outlines []bookmark }
	require.NoError(t, json.Unmarshal([]byte(run(t, "qpdf", "--json", "--json-key=outlines", path)), &found))
	assert.Equal(t, []bookmark{{"One", 1, []bookmark{{awkward, 70, []bookmark{}}}}, {"Two (2", 70, []bookmark{}}}, found.Outlines)

	xmp := filepath.Join(t.TempDir(), "metadata.xmp")
	require.NoError(t, os.WriteFile(xmp, []byte(run(t, "pdfinfo", "-meta", path)), 0o600))
	assert.Equal(t, awkward, strings.TrimSpace(run(t, "xmllint", "--xpath", "string(//*[local-name()='title'])", xmp)))
}

func TestEveryKindOfFontRenders(t *testing.T) {
	library := fonts.NewLibrary(fonts.Options{})
	var lines []painter
	for i, family := range []string{"serif", "sans-serif", "monospace", "Noto Serif", "Latin Modern Roman", "Noto Serif CJK JP"} {
		for j, query := range []fonts.Query{{Family: family}, {Family: family, Weight: fonts.Bold, Italic: true}} {
			text := "Affluent Ångström, naïve café Q\u0301 q\u0323\u0307 ½ ☃ 鯨くじら किताब שָׁלוֹם السلام"
			lines = append(lines, line(t, shaperFor(t, library, query), display.Pt(60+36*i+16*j), 0.3, text))
		}
	}
	path := save(t, documentOf(pageOf(lines...)))
	run(t, "pdftoppm", "-png", "-r", "150", "-H", "600", path, strings.TrimSuffix(path, ".pdf"))
	for row := range strings.Lines(strings.SplitN(run(t, "pdffonts", path), "\n", 3)[2]) {
		assert.Regexp(t, `^[A-Z]{6}\+\S+ +CID .* Identity-H +yes yes yes`, row)
	}
}
