//go:build external

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// schemaFrom returns a file with the schema that a command line prints.
func schemaFrom(t *testing.T, line string) string {
	t.Helper()
	printed, path := kitty(t, line, ""), filepath.Join(t.TempDir(), "kitty.rng")
	require.Empty(t, printed.stderr, line)
	require.NoError(t, os.WriteFile(path, []byte(printed.stdout), 0o666))
	return path
}

// validate returns xmllint's complaint about a document.
func validate(t *testing.T, schema, document string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "xmllint", "--noout", "--nonet", "--relaxng", schema, "-")
	command.Stdin = strings.NewReader(document)
	if output, err := command.CombinedOutput(); err != nil {
		return string(output) + err.Error()
	}
	return ""
}

func globAll(t *testing.T, patterns ...string) (paths []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, _ := filepath.Glob(pattern)
		require.NotEmpty(t, found, pattern)
		paths = append(paths, found...)
	}
	return paths
}

func TestEveryExampleAndStarterIsValid(t *testing.T) {
	builtin := schemaFrom(t, "schema")
	for _, path := range globAll(t, "../../examples/*/*.xml", "../../typeset/starter/files/*/*.xml", "../../typeset/starter/files/*/*/*.xml") {
		text, schema := contentOf(t, path), builtin
		if !strings.Contains(text, "<document") && !strings.Contains(text, "kitty.rng") {
			continue
		}
		if strings.Contains(text, "<?kitty-layout") {
			schema = schemaFrom(t, "schema "+path)
		}
		assert.Empty(t, validate(t, schema, text), path)
	}
}

func TestTheManualsDocumentsAreValid(t *testing.T) {
	builtin := schemaFrom(t, "schema")
	example := regexp.MustCompile("(?ms)^(```javascript\n[^`]*^```\n\\s*)?^```xml\n([^`]*)^```")
	for _, page := range []string{"vocabulary", "tables", "drawing", "charts", "code", "math", "citations", "languages"} {
		for _, parts := range example.FindAllStringSubmatch(contentOf(t, "../../docs/"+page+".md"), -1) {
			text := parts[2]
			if parts[1] == "" {
				if !strings.Contains(text, "<document") {
					text = "<document>" + text + "</document>"
				}
				assert.Empty(t, validate(t, builtin, text), text)
			}
		}
	}
}

func TestTheSchemaFindsMistakes(t *testing.T) {
	builtin := schemaFrom(t, "schema")
	for body, want := range map[string]string{
		`<p><emm/></p>`:               "emm",
		`<p colour="red"/>`:           "colour",
		`<p align="middle"/>`:         "align",
		`<ref to="a" show="numbr"/>`:  "show",
		`<li/>`:                       "li",
		`<table><td>a</td></table>`:   "td",
		`<p data-mine="undeclared"/>`: "data-mine",
	} {
		assert.Contains(t, validate(t, builtin, "<document>"+body+"</document>"), want, body)
	}
	const own = `<document><p data-mine="declared" weight="650" xml:lang="de"/></document>`
	workIn(t, map[string]string{"own.xml": own})
	assert.Empty(t, validate(t, schemaFrom(t, "schema own.xml"), own))
}
