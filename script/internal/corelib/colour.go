package corelib

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// The escape sequences that style text in a terminal.
const (
	styleStart, styleReset           = "\x1b[", "\x1b[0m"
	firstForeground, firstBackground = 30, 40
)

var colours = [...]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

func colourMethods() []*vm.Function {
	functions := []*vm.Function{
		vm.NewFunction("bold(text: string)", rewritten(func(text string) string { return styled(text, "1") })),
		vm.NewFunction("underline(text: string)", rewritten(func(text string) string { return styled(text, "4") })),
	}
	for i, name := range colours {
		functions = append(functions, vm.NewFunction(name+"(text: string, background?: string)",
			func(c *vm.Context, args []vm.Value) (vm.Value, error) {
				codes := strconv.Itoa(firstForeground + i)
				if !args[1].IsNull() {
					background := slices.Index(colours[:], args[1].Str())
					if background < 0 {
						return vm.Value{}, vm.Errorf(vm.ArgumentException,
							"the background must be one of %s", strings.Join(colours[:], ", "))
					}
					codes += ";" + strconv.Itoa(firstBackground+background)
				}
				return c.NewString(styled(args[0].Str(), codes))
			}))
	}
	return functions
}

// styled adds to the sequence that the text begins with, if it is styled as a whole already.
func styled(text, codes string) string {
	if earlier, rest, _ := strings.Cut(text, "m"); strings.HasPrefix(earlier, styleStart) &&
		strings.HasSuffix(rest, styleReset) && strings.Count(rest, styleStart) == 1 {
		return earlier + ";" + codes + "m" + rest
	}
	return styleStart + codes + "m" + text + styleReset
}
