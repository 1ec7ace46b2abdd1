// Package xpathtext finds where an XPath expression ends, when it is written within other text, as {@id} is.
// It does not parse the expression.
package xpathtext

import "strings"

// IndexOutsideStrings returns where the first of some characters stands that is not within quotation marks, or -1.
func IndexOutsideStrings(text, characters string) int {
	var quote rune
	for i, char := range text {
		switch {
		case char == quote:
			quote = 0
		case quote != 0:
		case char == '"', char == '\'':
			quote = char
		case strings.ContainsRune(characters, char):
			return i
		}
	}
	return -1
}
