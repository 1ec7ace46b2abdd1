package cascade

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
)

func paintLook(name, text string) (*Look, error) {
	return newLook([]Declaration{{Name: name, Value: Text(text)}})
}

func TestPositionsAreReadInEveryForm(t *testing.T) {
	share, points := content.Percent, content.Pt
	for text, want := range map[string]content.Offset{
		"center":               content.Centre,
		"bottom":               {X: share(50), Y: share(100)},
		"3pt":                  {X: points(3), Y: share(50)},
		"TOP right":            {X: share(100)},
		"center left":          {Y: share(50)},
		"left 3pt":             {Y: points(3)},
		"right 3pt top":        {X: share(100).Plus(points(-3))},
		"bottom 10% left 2pt":  {X: points(2), Y: share(90)},
		"center bottom -20%  ": {X: share(50), Y: share(120)},
	} {
		look, err := paintLook("objectPosition", text)
		require.NoError(t, err, text)
		assert.Equal(t, want, look.Box.Decoration.Fitting.Position.Value, text)
	}
}

func TestWrongPaintIsRefused(t *testing.T) {
	for name, texts := range map[string][]string{
		"backgroundPosition": {"", "left right", "top 3pt", "3pt left", "1pt 2pt 3pt", "left,"},
		"background":         {"red blue", "red, url(a)", "url(a) url(b)", "0 0 /", "/ cover"},
		"backgroundImage": {
			"linear-gradient()", "linear-gradient(to left right, red, blue)", "linear-gradient(45, red, blue)",
			"linear-gradient(red, 10%)", "linear-gradient(red, 1%, 2%, blue)", "radial-gradient(10%, red, blue)", "red",
		},
		"borderRadius": {"-1pt", "1pt 2pt 3pt 4pt 5pt", "1pt /"},
		"borderStyle":  {"wavy"},
		"boxShadow":    {"red", "1pt", "1pt 1pt -1pt", "1pt 1pt red blue", "none, none"},
		"clip":         {"rect(1pt, 2pt, 3pt)", "rect(1pt, 2pt 3pt 4pt)", "circle()"},
		"clipPath":     {"circle(-1pt)", "polygon(0 0, 1pt)", "path('M0 0')"},
		"transform":    {"spin(3deg)", "rotate(3)", "scale(1, 2, 3)", "translate(1pt 2pt)", "matrix(1, 0)", "rotate"},
		"opacity":      {"half", "1pt"},
	} {
		for _, text := range texts {
			_, err := paintLook(name, text)
			require.Error(t, err, "%s: %s", name, text)
		}
	}
}

func FuzzPaintProperties(f *testing.F) {
	for _, seed := range []string{
		"url(a.png) right 1pt top / 50% auto round content-box, radial-gradient(circle at top, red 1pt 2pt, 9%, blue) red",
		"rotate(1rad)matrix(1, 0, 0, 1, 2, 3)", "inset 1pt 2pt 3pt #0004", "inset(1% round 2pt / 3pt)", "none 3 fill / 1 / 2",
	} {
		f.Add(seed)
	}
	properties := slices.Concat(borderProperties(), backgroundProperties, effectProperties)
	f.Fuzz(func(t *testing.T, text string) {
		for _, property := range properties {
			look, err := paintLook(property.Name, text)
			if err != nil || look.Box == nil || look.Box.Decoration == nil {
				continue
			}
			for _, image := range look.Box.Decoration.Background.Images {
				if image != nil && image.Gradient != nil {
					require.NotEmpty(t, image.Gradient.Stops)
				}
			}
		}
	})
}
