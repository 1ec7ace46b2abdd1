package main

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/typeset"
)

func newFontsCommand() *cobra.Command {
	var options typeset.Options
	command := &cobra.Command{
		Use:     "fonts [CHARACTERS]",
		Short:   "List the fonts that documents can use, or those that have some characters",
		Example: "  kitty fonts\n  kitty fonts 鯨\n  kitty fonts U+1D11E --font-path fonts",
		RunE: func(command *cobra.Command, args []string) error {
			text, err := characters(args)
			if err != nil {
				return err
			}
			return listFonts(command, options, text)
		},
	}
	registerFontFlags(command, &options)
	return command
}

// characters joins the arguments, each of which is text or a code such as U+9BE8.
func characters(args []string) (text string, err error) {
	for _, arg := range args {
		if digits, isCode := strings.CutPrefix(strings.ToUpper(arg), "U+"); isCode {
			code, err := strconv.ParseUint(digits, 16, 32)
			if err != nil || code > unicode.MaxRune {
				return "", fmt.Errorf("%q is not a character's code, such as U+9BE8", arg)
			}
			arg = string(rune(code))
		}
		text += arg
	}
	return text, nil
}

func listFonts(command *cobra.Command, options typeset.Options, text string) error {
	faces, faults, err := typeset.Fonts(options, text)
	if err != nil {
		return failure(command.ErrOrStderr(), err)
	}
	printDiagnostics(command.ErrOrStderr(), faults)
	if len(faces) == 0 {
		return failure(command.ErrOrStderr(), fmt.Errorf("no font has all of %+q", text))
	}
	table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, face := range faces {
		style := fmt.Sprint(face.Lightest)
		if face.Boldest != face.Lightest {
			style += fmt.Sprint("-", face.Boldest)
		}
		if face.Italic {
			style += " italic"
		}
		if face.Path == "" {
			face.Path = "(built in)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", face.Family, style, face.Path)
	}
	return table.Flush()
}
