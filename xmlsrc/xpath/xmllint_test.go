//go:build external

package xpath_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// fingerprint is an expression whose text tells how many nodes a path selects, and which some of them are.
func fingerprint(path string) string {
	text := fmt.Sprintf("count(%s)", path)
	for _, which := range []string{"1", "3", "last()"} {
		n := fmt.Sprintf("(%s)[%s]", path, which)
		text += fmt.Sprintf(", ' ', name(%s), count(%[1]s/preceding::node()), '.', count(%[1]s/ancestor::*)", n)
	}
	return text
}

func TestAgreesWithXmllint(t *testing.T) {
	for seed := range 30 {
		g := newGenerator(seed)
		text := g.document()
		var paths, fingerprints []string
		for range 50 {
			path := g.path()
			if g.IntN(4) == 0 {
				path += " | " + g.path()
			}
			paths, fingerprints = append(paths, path), append(fingerprints, fingerprint(path))
		}
		source := "concat(" + strings.Join(fingerprints, ", ';', ") + ")"
		xmllint := exec.Command("xmllint", "--xpath", source, "-")
		xmllint.Stdin = strings.NewReader(text)
		out, err := xmllint.CombinedOutput()
		require.NoError(t, err, "%s", out)
		want := strings.Split(strings.TrimSpace(string(out)), ";")
		for _, root := range []*xmlsrc.Node{parse(t, text), edited(t, text)} {
			for i, got := range strings.Split(show(t, compile(t, source, options), root, nil), ";") {
				assert.Equal(t, want[i], got, "seed %d: %s", seed, paths[i])
			}
		}
	}
}
