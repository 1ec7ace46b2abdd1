package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExplain(t *testing.T) {
	workIn(t, map[string]string{
		"a.klt": `vocabulary("log", { entry: "urgent" });
style("log", { size: "9pt", color: "gray", margin: 4 });
style("entry", { color: "navy", padding: 2 });
style("entry[@urgent]", { color: "red", underline: true });
rule("entry[@urgent]") { &(n, next) => next() };
rule("entry") { => paragraph({ padding: 1, align: "right" }, apply()) };
rule("*") { => apply() };
rule("stamp") { &(n) => n.text };
style("secret", { display: "none" });
style("/", { size: "12pt", font: "sans-serif" });`,
		"a.xml": `<log xmlns:xi="http://www.w3.org/2001/XInclude">
  <entry urgent="1" underline="no">Sighted <stamp><hour>6</hour></stamp>
    at dawn</entry>
  <xi:include href="part.xml"/>
</log>`,
		"part.xml": `<secret/>`,
	})
	explain := func(place string) outcome { return kitty(t, "explain --layout a.klt "+place, "") }
	const entry = `a.xml:2:3: <entry>
  on page 1
  rule "entry[@urgent]" at a.klt:5:1
  rule "entry" at a.klt:6:1 (overridden, but called with next())
      padding: 1 (overridden)
      align: "right"
  rule "*" at a.klt:7:1 (overridden)
  attribute "urgent" at a.xml:2:10 (not a style property)
  attribute "underline" at a.xml:2:21
      underline: "no"
  style "entry[@urgent]" at a.klt:4:1
      color: "red"
      underline: true (overridden)
  style "entry" at a.klt:3:1
      color: "navy" (overridden)
      padding: 2
inherited from <log> at a.xml:1:1:
  style "log" at a.klt:2:1
      size: "9pt"
inherited from the document at a.xml:1:1:
  style "/" at a.klt:10:1
      font: "sans-serif"
`
	assert.Equal(t, outcome{0, entry + "also on this line: <stamp> at column 44, <hour> at column 51\n", ""}, explain("a.xml:2"))
	for _, place := range []string{"a.xml:2:3:", "a.xml:2:40", "a.xml:3", "a.xml ./a.xml:3"} {
		assert.Equal(t, outcome{0, entry, ""}, explain(place), place)
	}
	for place, want := range map[string]string{
		"a.xml:2:57":                  "a.xml:2:51: <hour>\n  on page 1\n  no rule or style is applied to it: it is read or left out with <stamp>\na.xml:2:44: <stamp>\n  rule \"stamp\" at a.klt:8:1\n",
		"a.xml part.xml:1":            "part.xml:1:1: <secret>\n  display: \"none\" leaves it out\n",
		"a.xml:5 --set size=12pt":     "  parameter \"size\"\n      size: \"12pt\"\n",
		"a.xml:6":                     "a.xml has no line 6",
		"a.xml a.klt:1":               "the document has nothing from a.klt",
		"a.xml":                       "names no line",
		"a.xml:2 --set size=enormous": "--set size",
	} {
		got := explain(place)
		assert.Contains(t, got.stdout+got.stderr, want, place)
		assert.Equal(t, strings.HasSuffix(want, "\n"), got.code == 0, place)
	}
}

func TestExplainKnowsShorthands(t *testing.T) {
	workIn(t, map[string]string{
		"a.klt": `style("p", { marginTop: 1, margin: 2, marginLeft: 3 });`,
		"a.xml": `<p>word</p>`,
	})
	const want = `a.xml:1:1: <p>
  on page 1
  no rule matches, so its children are set as they come
  style "p" at a.klt:1:1
      marginTop: 1 (overridden)
      margin: 2
      marginLeft: 3
`
	assert.Equal(t, outcome{0, want, ""}, kitty(t, "explain --layout a.klt a.xml:1", ""))
}
