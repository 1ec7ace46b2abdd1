package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// enterManual goes to the top of the project, and returns the paths of the README and the pages in docs.
func enterManual(t *testing.T) []string {
	t.Helper()
	t.Chdir("../..")
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	return append([]string{"README.md"}, pages...)
}

// attributesIn joins some Markdown files, and returns the values of an attribute.
func attributesIn(t *testing.T, name string, paths ...string) (values []string) {
	t.Helper()
	var files []assemble.File
	for _, path := range paths {
		files = append(files, assemble.File{Path: path, Data: []byte(contentOf(t, path))})
	}
	doc, _, err := assemble.Read(files, assemble.Options{ReadFile: os.ReadFile})
	require.NoError(t, err)
	for n := range doc.Root().Descendants() {
		if n.Kind() == xmlsrc.ElementNode && n.Attribute(name) != nil {
			values = append(values, n.Attribute(name).Text())
		}
	}
	return values
}

func TestTheManualIsOneBook(t *testing.T) {
	pages := enterManual(t)
	line := regexp.MustCompile(`kitty (build --join .*) -o manual\.pdf`).FindStringSubmatch(contentOf(t, "README.md"))
	require.NotNil(t, line)
	built := kitty(t, strings.Replace(line[1], "docs/*.md", strings.Join(pages[1:], " "), 1)+" --strict --no-system-fonts --pdf ua-1 -o -", "")
	require.Empty(t, built.stderr)
	assert.True(t, strings.HasPrefix(built.stdout, "%PDF"))
	for _, target := range attributesIn(t, "href", pages...) {
		assert.NotRegexp(t, `^(docs/|\.\./README\.md|[a-z-]+\.md)`, target, "it should lead to a place in the book")
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	ids := map[string][]string{}
	pages := append(enterManual(t), "THIRD_PARTY.md")
	for _, page := range pages {
		ids[filepath.Clean(page)] = attributesIn(t, "id", page)
	}
	for _, page := range pages {
		for _, target := range attributesIn(t, "href", page) {
			if strings.Contains(target, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(target, "#")
			path := filepath.Join(filepath.Dir(page), file)
			if file == "" {
				path = filepath.Clean(page)
			}
			_, err := os.Stat(path)
			require.NoError(t, err, page)
			if anchor != "" {
				assert.Contains(t, ids[path], anchor, "%s links to %s", page, target)
			}
		}
	}
}

func TestTheManualHasEachCommandAndFlagAndNoOther(t *testing.T) {
	manual, help := "", "--version"
	for _, page := range enterManual(t) {
		manual += contentOf(t, page)
	}
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  `).FindAllStringSubmatch(kitty(t, "help", "").stdout, -1)
	require.NotEmpty(t, commands)
	for _, command := range commands {
		assert.Contains(t, contentOf(t, "docs/commands.md"), "`kitty "+command[1])
		help += " " + kitty(t, "help "+command[1], "").stdout
	}
	flagsIn := func(text string) []string { return regexp.MustCompile(`--[a-z][a-z-]*`).FindAllString(text, -1) }
	assert.Subset(t, flagsIn(manual), flagsIn(help))
	for _, use := range regexp.MustCompile("(?m)^ +(\\$ )?kitty .*|`(kitty |--)[^`]*`").FindAllString(manual, -1) {
		assert.Subset(t, flagsIn(help), flagsIn(use), use)
	}
}

func TestEachModuleIsCredited(t *testing.T) {
	t.Chdir("../..")
	modules := regexp.MustCompile(`(?m)^\t(\S+) v\S+\r?$`).FindAllStringSubmatch(contentOf(t, "go.mod"), -1)
	require.NotEmpty(t, modules)
	for _, module := range modules {
		assert.Contains(t, contentOf(t, "THIRD_PARTY.md"), "`"+module[1]+"`")
	}
}
