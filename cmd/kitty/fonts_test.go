package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFontsListsWhatHasACharacter(t *testing.T) {
	workIn(t, map[string]string{"fonts/broken.ttf": "\x00\x01\x00\x00"})
	all := kitty(t, "fonts --no-system-fonts --font-path fonts", "")
	assert.Regexp(t, `STIX Two Text +700 italic +\(built in\)`, all.stdout)
	assert.Contains(t, all.stderr, "broken.ttf: it is cut short")
	assert.Equal(t, outcome{0, "IPAexMincho  400  (built in)\n", ""}, kitty(t, "fonts --no-system-fonts U+9BE8", ""))
	assert.Equal(t, 1, kitty(t, "fonts --no-system-fonts U+10FFFD", "").code)
	assert.Equal(t, 2, kitty(t, "fonts U+whale", "").code)
}
