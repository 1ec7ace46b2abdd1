package cascade

import (
	"flag"
	"fmt"
	"go/build"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

var update = flag.Bool("update", false, "rewrite the tables of properties in the manual")

func TestEachPropertyIsDeclaredWhole(t *testing.T) {
	for p := range Properties() {
		assert.Same(t, p, Find(p.Name), "%s is declared twice", p.Name)
		assert.True(t, strings.HasSuffix(p.Description, "."), "%s needs a description", p.Name)
		parsers := []bool{p.setText != nil, p.setBox != nil, p.setLook != nil}
		parsers = slices.DeleteFunc(parsers, func(isSet bool) bool { return !isSet })
		assert.Len(t, parsers, 1, "%s needs one parser", p.Name)
		assert.Equal(t, p.Name, CamelCase(KebabCase(p.Name)))
		isLonghand := longhandsOf(p)[0] == p
		if _, isSplit := shorthandNamed(p.CSSName()); isLonghand && !isSplit && !p.IsOwn {
			assert.Same(t, p, findCSS(p.CSSName()), "%s has another property's name in CSS", p.Name)
			needsInitial := p.IsInherited() || p.Shorthand != ""
			assert.True(t, p.Initial != "" || !needsInitial, "%s needs an initial value", p.Name)
			assert.True(t, p.Initial == "" || accepts(p.CSSName(), css.Tokens(p.Initial)...), "%s refuses it", p.Name)
		}
		if p.Shorthand != "" {
			assert.NotNil(t, Find(p.Shorthand), p.Name)
			assert.Negative(t, CompareNames(p.Shorthand, p.Name), "among attributes a shorthand must come first")
		}
	}
}

func TestWordsComeFromTheParser(t *testing.T) {
	words, isOpen := Find("place").Words()
	assert.Equal(t, []string{"left", "center", "right"}, words)
	assert.False(t, isOpen)
	words, isOpen = Find("weight").Words()
	assert.Contains(t, words, "bold")
	assert.True(t, isOpen)
}

func TestTheManualListsTheProperties(t *testing.T) {
	const path = "../../../docs/properties.md"
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	for heading, isInherited := range map[string]bool{"Of text, inherited": true, "Of a box": false} {
		want := "| " + heading + " | Value |\n|---|---|\n"
		for p := range Properties() {
			if p.IsInherited() == isInherited {
				want += fmt.Sprintf("| `%s` | %s |\n", p.Name, p.Description)
			}
		}
		got := regexp.MustCompile(`\| ` + heading + ` \|.*\n(\|.*\n)+`).FindString(page)
		require.NotEmpty(t, got, heading)
		if !*update {
			assert.Equal(t, want, got, "run: go test ./typeset/internal/cascade -update")
		}
		page = strings.Replace(page, got, want, 1)
	}
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(page), 0o644))
	}
}

func TestTheCascadeKnowsNoScript(t *testing.T) {
	const module = "github.com/kitty-typeset/kitty/"
	folders := []string{"typeset/internal/cascade"}
	for i := 0; i < len(folders); i++ {
		found, err := build.ImportDir("../../../"+folders[i], 0)
		require.NoError(t, err)
		for _, path := range found.Imports {
			folder, isOwn := strings.CutPrefix(path, module)
			if isOwn && !slices.Contains(folders, folder) {
				assert.False(t, strings.HasPrefix(folder, "script"), "%s imports %s", folders[i], folder)
				folders = append(folders, folder)
			}
		}
	}
	assert.Contains(t, folders, "typeset/internal/css")
}
