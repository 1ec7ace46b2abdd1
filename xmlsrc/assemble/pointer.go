package assemble

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// pointerTime bounds one XPath, which a few nested predicates can make endless.
const pointerTime = 10 * time.Second

// pointedAt evaluates an XPointer: an id, or parts in the schemes element, xpointer and xmlns,
// of which the first that finds something counts.
func pointedAt(doc *xmlsrc.Document, pointer string) ([]*xmlsrc.Node, error) {
	rest := strings.TrimSpace(pointer)
	namespaces := map[string]string{}
	if !strings.Contains(rest, "(") {
		rest = "element(" + rest + ")"
	}
	for rest != "" {
		scheme, data, after, ok := pointerPart(rest)
		if !ok {
			return nil, fmt.Errorf("the xpointer %.80q is malformed; it is an id, element(/1/2) or xpointer(XPATH)",
				pointer)
		}
		rest = strings.TrimSpace(after)
		switch scheme {
		case "xmlns":
			prefix, uri, _ := strings.Cut(data, "=")
			namespaces[strings.TrimSpace(prefix)] = strings.TrimSpace(uri)
		case "element":
			if n := childSequence(doc, data); n != nil {
				return []*xmlsrc.Node{n}, nil
			}
		case "xpointer", "xpath", "xpath1":
			if nodes, err := selected(doc, data, namespaces); err != nil || len(nodes) > 0 {
				return nodes, err
			}
		}
	}
	return nil, unreadable{fmt.Errorf("the xpointer %.80q finds nothing in %s", pointer, doc.Name())}
}

func selected(doc *xmlsrc.Document, expression string, namespaces map[string]string) ([]*xmlsrc.Node, error) {
	compiled, err := xpath.Compile(expression, xpath.Options{Namespaces: namespaces})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), pointerTime)
	defer cancel()
	return compiled.Select(doc.Root(), &xpath.Env{Context: ctx})
}

// pointerPart reads scheme(data), in which ^ escapes a parenthesis that has no partner.
func pointerPart(text string) (scheme, data, rest string, ok bool) {
	scheme, text, _ = strings.Cut(text, "(")
	var plain []byte
	depth := 1
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '^':
			i++
			if i == len(text) {
				return "", "", "", false
			}
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return scheme, string(plain), text[i+1:], scheme != ""
			}
		}
		plain = append(plain, text[i])
	}
	return "", "", "", false
}

// childSequence follows id/2/1 or /1/3.
func childSequence(doc *xmlsrc.Document, sequence string) *xmlsrc.Node {
	steps := strings.Split(sequence, "/")
	n := doc.Root()
	if steps[0] != "" || len(steps) == 1 {
		n = doc.ElementByID(steps[0])
	}
	for _, step := range steps[1:] {
		count, err := strconv.Atoi(step)
		if n == nil || err != nil || count < 1 {
			return nil
		}
		n = nthElement(n, count)
	}
	return n
}

// nthElement returns a child element, counting from 1, or nil.
func nthElement(parent *xmlsrc.Node, number int) *xmlsrc.Node {
	for child := range parent.Children() {
		if child.Kind() != xmlsrc.ElementNode {
			continue
		}
		number--
		if number == 0 {
			return child
		}
	}
	return nil
}

// textRange reads line=10,20 or char=,80 as RFC 5147 does: the numbers count the gaps, from 0.
func textRange(text, fragment string) (start, end int, err error) {
	if fragment == "" {
		return 0, len(text), nil
	}
	fragment, _, _ = strings.Cut(fragment, ";")
	unit, numbers, _ := strings.Cut(fragment, "=")
	offset := func(number string, absent int) int {
		if number == "" {
			return absent
		}
		count, fault := strconv.ParseUint(number, 10, 63)
		if fault != nil {
			err = fault
		}
		at := 0
		for ; count > 0 && at < len(text); count-- {
			_, size := utf8.DecodeRuneInString(text[at:])
			if unit == "line" {
				line, _, _ := strings.Cut(text[at:], "\n")
				size = len(line) + 1
			}
			at = min(at+size, len(text))
		}
		return at
	}
	from, to, isRange := strings.Cut(numbers, ",")
	start = offset(from, 0)
	end = offset(to, len(text))
	if err != nil || !isRange || start > end || unit != "line" && unit != "char" {
		return 0, 0, fmt.Errorf(`the fragid %.80q is not a range such as "line=10,20" or "char=,80"`, fragment)
	}
	return start, end, nil
}
