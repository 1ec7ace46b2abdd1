//go:build external

package pdfout_test

import (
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
