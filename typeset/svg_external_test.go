//go:build external

package typeset_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

func pixelsFrom(t *testing.T, program string, args ...string) image.Image {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, args...).Output()
	require.NoError(t, err, "%s (from librsvg2-bin or poppler-utils)", program)
	pixels, err := png.Decode(bytes.NewReader(output))
	require.NoError(t, err)
	return pixels
}

// unlikeShare compares the mean colours of small squares, since no two programs smooth an edge alike.
func unlikeShare(a, b image.Image) float64 {
	const side, tolerance = 6, 56 << 8
	var unlike, all float64
	for y := 0; y+side <= a.Bounds().Dy(); y += side {
		for x := 0; x+side <= a.Bounds().Dx(); x += side {
			var r, g, bl int
			for i := range side * side {
				ar, ag, ab, _ := a.At(x+i%side, y+i/side).RGBA()
				br, bg, bb, _ := b.At(x+i%side, y+i/side).RGBA()
				r, g, bl = r+int(ar)-int(br), g+int(ag)-int(bg), bl+int(ab)-int(bb)
			}
			all++
			if max(r, -r, g, -g, bl, -bl) > tolerance*side*side {
				unlike++
			}
		}
	}
	return unlike / all
}

func TestSVGLooksAsLibrsvgDrawsIt(t *testing.T) {
	paths, err := filepath.Glob("testdata/svg/*.svg")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := pixelsFrom(t, "rsvg-convert", "--background-color=white", "--width=1200", "--keep-aspect-ratio", path)
			width, height := want.Bounds().Dx(), want.Bounds().Dy()
			template, err := typeset.CompileString("layout.klt", fmt.Sprintf(`page({ paper: "%dpt %dpt", margin: 0 });
				rule("a") { => fixed({ x: 0, y: 0 }, image({ src: %q, width: %[1]d, height: %[2]d })) };`, width, height, path), withTestdata)
			require.NoError(t, err)
			pdf := filepath.Join(t.TempDir(), "out.pdf")
			require.NoError(t, os.WriteFile(pdf, render(t, template, typeset.Job{Path: "doc.xml", XML: []byte("<a/>"), Strict: true}), 0o600))
			assert.Contains(t, outputOf(t, "qpdf", "--check", pdf), "No syntax or stream encoding errors")
			share := unlikeShare(want, pixelsFrom(t, "pdftocairo", "-png", "-singlefile", "-r", "72", pdf, "-"))
			t.Logf("%.3f%% differs", 100*share)
			assert.Less(t, share, 0.001)
		})
	}
}

func TestOtherReadersFindTheTextAndLinksOfSVG(t *testing.T) {
	template, err := typeset.ByDocument(withTestdata)
	require.NoError(t, err)
	pdf := filepath.Join(t.TempDir(), "out.pdf")
	_, err = template.RenderFile(t.Context(), pdf, typeset.Job{
		Path: "testdata/svg/doc.xml", XML: []byte(`<document><img src="graph.svg"/><img src="text.svg"/></document>`),
	})
	require.NoError(t, err)
	text := outputOf(t, "pdftotext", "-raw", pdf, "-")
	for _, words := range []string{"Front end", "At the end", "Outline"} {
		assert.Contains(t, text, words)
	}
	assert.Contains(t, outputOf(t, "pdfinfo", "-url", pdf), "https://example.org/read")
}
