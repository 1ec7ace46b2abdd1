//go:build ignore

// This program writes entities.txt from the W3C's combined entity set, in Debian's package w3c-sgml-lib.
package main

import (
	"bytes"
	"fmt"
	"html"
	"log"
	"os"
	"regexp"
	"strings"
)

const set = "/usr/share/xml/w3c-sgml-lib/schema/dtd/REC-xml-entity-names-20100401/w3centities-f.ent"

func main() {
	declarations, err := os.ReadFile(set)
	if err != nil {
		log.Fatal(err)
	}
	var list bytes.Buffer
	declaration := regexp.MustCompile(`(?m)^<!ENTITY (\S+) +"(.*?)" *>`)
	for _, m := range declaration.FindAllStringSubmatch(string(declarations), -1) {
		// The characters of markup are escaped twice.
		text := html.UnescapeString(strings.ReplaceAll(m[2], "&#38;#", "&#"))
		fmt.Fprintf(&list, "%s %+q\n", m[1], text)
	}
	if err := os.WriteFile("entities.txt", list.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
