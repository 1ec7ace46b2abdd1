package markdown

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

const quoteHint = `put text that has ": " or " #" in it, or begins with a sign such as [ { * or @, in quotes`

// readYAML returns the fields of front matter. In Markdown a line of --- is also a rule, or the line below a heading,
// so ok is false if what lies between two of them is not meant as YAML.
func (r *reader) readYAML(content string) (fields []field, ok bool) {
	if strings.TrimSpace(content) == "" {
		return nil, true
	}
	// The library cannot be stopped, and counts no memory, so both are settled beforehand.
	const longest = 1 << 20
	if len(content) > longest {
		if !startsWithKey(content) {
			return nil, false
		}
		r.out.Fail(diag.Errorf(r.at(0), "the front matter is longer than the limit of %d MiB", longest>>20))
		return nil, true
	}
	r.reserve(sizeOfYAML(content), r.at(0))

	// As a node, a scalar keeps its spelling, so that 1.10 is not 1.1, and an alias is not expanded.
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(content), &document); err != nil {
		if !startsWithKey(content) {
			return nil, false
		}
		r.out.Fail(r.yamlFault(err))
		return nil, true
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, false
	}
	top := document.Content[0]
	// After a rule and an empty line, "Note: this is a draft" is a paragraph.
	if strings.HasPrefix(content, "\n\n") && !hasKnownKey(top) {
		return nil, false
	}
	r.warnOfSwallowedText(top)
	converter := yamlConverter{reader: r}
	return converter.convert(top).fields, true
}

// sizeOfYAML returns about how many bytes the nodes and values of a text will take. Each comes of a sign or a line.
func sizeOfYAML(content string) int64 {
	const bytesPerValue = 500
	values := 0
	for _, sign := range []string{"\n", ",", ":", "- ", "? ", "[", "{"} {
		values += strings.Count(content, sign)
	}
	return bytesPerValue * int64(values)
}

// startsWithKey tells faulty YAML from text, by its first line that is not a comment.
func startsWithKey(content string) bool {
	isAfterEmptyLine := false
	for line := range strings.Lines(strings.TrimPrefix(content, "\n")) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
			isAfterEmptyLine = true
		case !strings.HasPrefix(line, "#"):
			key, _, hasColon := strings.Cut(line, ":")
			key = strings.ToLower(strings.Trim(key, `"' `))
			return hasColon && (isKnownKey(key) || scan.IsName(key) && !isAfterEmptyLine)
		}
	}
	return false
}

func hasKnownKey(top *yaml.Node) bool {
	for pair := range slices.Chunk(top.Content, 2) {
		if isKnownKey(strings.ToLower(pair[0].Value)) {
			return true
		}
	}
	return false
}

// yamlFault takes the line out of the library's message, which is the only place that has it.
func (r *reader) yamlFault(err error) *diag.Diagnostic {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	line := 1
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
		// The library's scanner counts lines from 1, but its parser, whose messages these are, from 0.
		if strings.HasPrefix(message, "did not find expected") && !strings.Contains(message, "character") {
			line++
		}
	}
	return diag.Errorf(r.atColumn(line, 0), "the front matter is not YAML: %s", message).WithHint(quoteHint)
}

// warnOfSwallowedText finds a value such as `Report #3` or `#336699`, whose end YAML takes for a comment.
func (r *reader) warnOfSwallowedText(top *yaml.Node) {
	for pair := range slices.Chunk(top.Content, 2) {
		key, content := pair[0], pair[1]
		if !isKnownKey(strings.ToLower(key.Value)) || content.Kind != yaml.ScalarNode || content.Style != 0 {
			continue
		}
		comment := key.LineComment + content.LineComment
		if len(comment) > 1 && !startsWithAny(comment[1:], " \t#") {
			pos := r.atColumn(key.Line, key.Column)
			warning := diag.Warningf(pos,
				"YAML takes %.40q for a comment, and not for a part of the %s", comment, key.Value)
			r.out.Warn(warning.WithHint("put the value in quotes"))
		}
	}
}

// yamlConverter turns the library's nodes into values.
type yamlConverter struct {
	*reader
	depth int
	// alias is the outermost one that is being expanded, or nil.
	alias *yaml.Node
}

func (c *yamlConverter) posOf(n *yaml.Node) diag.Pos { return c.atColumn(n.Line, n.Column) }

func (c *yamlConverter) convert(n *yaml.Node) value {
	// This also ends an alias that stands inside its own anchor.
	const deepest = 100
	if c.depth > deepest {
		c.out.Fail(diag.Errorf(c.posOf(n), "the front matter is nested deeper than the limit of %d", deepest))
	}
	if c.alias != nil {
		const bytesPerValue = 100
		c.repeat(bytesPerValue+len(n.Value), c.posOf(c.alias))
	}
	if c.out.Failed() {
		return value{}
	}
	c.depth++
	defer func() { c.depth-- }()

	switch n.Kind {
	case yaml.AliasNode:
		return c.expand(n)
	case yaml.MappingNode:
		return value{kind: mapping, pos: c.posOf(n), fields: c.fieldsOf(n)}
	case yaml.SequenceNode:
		all := value{kind: list, pos: c.posOf(n)}
		for _, item := range n.Content {
			all.items = append(all.items, c.convert(item))
		}
		return all
	}
	if n.ShortTag() == "!!null" {
		return value{}
	}
	pos := c.posOf(n)
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		// The text begins on the line below the | or the >.
		pos = c.atColumn(n.Line+1, 0)
	}
	return value{kind: scalar, pos: pos, text: n.Value}
}

func (c *yamlConverter) expand(alias *yaml.Node) value {
	if c.alias == nil {
		c.alias = alias
		defer func() { c.alias = nil }()
	}
	return c.convert(alias.Alias)
}

// fieldsOf returns the entries of a mapping, and after them those that the key << merges into it.
func (c *yamlConverter) fieldsOf(n *yaml.Node) (fields []field) {
	var merged []field
	seen := map[string]diag.Pos{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, content := pair[0], c.convert(pair[1])
		if key.ShortTag() == "!!merge" {
			for _, other := range content.asList() {
				merged = append(merged, other.fields...)
			}
			continue
		}
		name, pos := c.convert(key).text, c.posOf(key)
		if first, isTwice := seen[name]; isTwice && name != "" {
			fault := diag.Errorf(pos, "the front matter has the key %.60q twice", name)
			c.out.Fail(fault.WithNote(first, "the first is here"))
		}
		seen[name] = pos
		fields = append(fields, field{spelling: name, key: strings.ToLower(name), pos: pos, value: content})
	}
	for _, f := range merged {
		if _, isOverridden := seen[f.key]; !isOverridden {
			seen[f.key] = f.pos
			fields = append(fields, f)
		}
	}
	return fields
}
