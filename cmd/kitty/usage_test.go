package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCommonMistakesAreAnswered(t *testing.T) {
	workIn(t, map[string]string{"a.xml": plainDocument, "a.klt": `rule("a") { => apply() };`})
	for line, want := range map[string]string{
		"a.xml":                      "fix: begin with a command",
		"build":                      "name a document, as in: kitty build FILE...",
		"build a.xml a.klt":          "pass --layout a.klt",
		"watch a.xml a.klt":          "pass --layout a.klt",
		"build rows.CSV":             "the command batch",
		"build a.xml --layuot a.klt": `fix: did you mean "--layout"?`,
		"build a.xml -layout a.klt":  `fix: did you mean "--layout"?`,
		"run a.klt":                  "kitty build DOCUMENT --layout a.klt",
	} {
		got := kitty(t, line, "")
		assert.NotZero(t, got.code, line)
		assert.Contains(t, got.stderr, want, line)
	}
	assert.Equal(t, kitty(t, "version", ""), kitty(t, "--version", ""))
}
