package props

import (
	"errors"

	"github.com/kitty-typeset/kitty/script"
)

// nonsense is no property's word, so the refusal of it lists those that are.
const nonsense = "?"

// Words returns the words that a style or box property takes, if it has a list, and whether it takes numbers too.
func Words(name string) (words []string, isOpen bool) {
	try := func(text string) error {
		_, err := newLook([]Setting{{name, script.String(text)}})
		return err
	}
	if fault, ok := errors.AsType[*Error](try(nonsense)); ok {
		words = fault.Words
	}
	return words, try("1") == nil
}

// PaperNames returns the names of the papers.
func PaperNames() (names []string) {
	for _, paper := range papers {
		names = append(names, paper.name)
	}
	return names
}
