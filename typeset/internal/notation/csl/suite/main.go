// Command suite runs the cases of citation-style-language/test-suite, and counts those that pass:
//
//	go run ./typeset/internal/notation/csl/suite [-v] CHECKOUT/processor-tests/humans/*.txt
//
// It leaves out the cases that insert, replace or delete a citation after others have been made, as a word processor
// does. kitty has all of a document's citations at once.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	isVerbose := flag.Bool("v", false, "show the lines that differ")
	flag.Parse()
	var passed, failed, leftOut int
	for _, path := range flag.Args() {
		data, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		c := testCase(strings.ReplaceAll(string(data), "\r\n", "\n"))
		got, err := c.run()
		switch {
		case errors.Is(err, errEdits):
			leftOut++
			fmt.Println("LEFT OUT", filepath.Base(path))
		case err == nil && got == c.expected():
			passed++
		default:
			failed++
			fmt.Println("FAIL", filepath.Base(path))
			if *isVerbose {
				showDifference(c.expected(), got, err)
			}
		}
	}
	fmt.Printf("%d passed, %d failed, %d left out\n", passed, failed, leftOut)
}

func showDifference(expected, got string, err error) {
	if err != nil {
		fmt.Println("  error:", err)
		return
	}
	want := strings.Split(expected, "\n")
	have := strings.Split(got, "\n")
	for i := range max(len(want), len(have)) {
		if lineAt(want, i) != lineAt(have, i) {
			fmt.Printf("  want %s\n  have %s\n", lineAt(want, i), lineAt(have, i))
		}
	}
}

func lineAt(lines []string, index int) string {
	if index >= len(lines) {
		return ""
	}
	return lines[index]
}
