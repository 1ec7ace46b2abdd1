package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// setupFlags are those of every command that sets documents.
type setupFlags struct {
	batch.Setup
	settings []string
	memoryMB int64
	pdf      pdfFlags
	sign     signFlags
	// diagnostics is empty in a command without that flag.
	diagnostics string
}

// register adds the flags. The limits that f has by now become their defaults.
func (f *setupFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.settings, "set", nil, "give the layout a parameter, as `key=value` (repeatable)")
	registerFontFlags(command, &f.Options)
	f.pdf.register(command, &f.Options.PDF)
	f.sign.register(command)
	flags.BoolVar(&f.Strict, "strict", false, "make warnings errors")
	flags.BoolVar(&f.Draft, "draft", false, "print placeholders for missing images and glyphs, and warn")
	flags.Var(&f.Options.Engine, "engine", "how scripts run")
	defaults := f.Options.Limits.OrDefault()
	flags.DurationVar(&f.Options.Limits.Time, "time-limit", defaults.Time, "the most time for each document")
	flags.Int64Var(&f.memoryMB, "memory-limit", defaults.Memory>>20, "the most memory for each document, in `MB`")
	flags.IntVar(&f.Options.Limits.Pages, "page-limit", defaults.Pages, "the most pages in a document")
	flags.StringArrayVar(&f.Options.CSS, "css", nil, "apply the style sheet in this `file` last (repeatable)")
	command.MarkFlagsMutuallyExclusive("strict", "draft")
}

func registerFontFlags(command *cobra.Command, options *typeset.Options) {
	flags := command.Flags()
	flags.StringArrayVar(&options.FontDirs, "font-path", nil, "look for fonts in this `folder` first (repeatable)")
	flags.BoolVar(&options.NoSystemFonts, "no-system-fonts", false, "use only the bundled fonts and those on the font path")
}

// registerFiles adds the flags of commands that read their documents from files.
func (f *setupFlags) registerFiles(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.Layout, "layout", "", "the `file` of a layout script or an HTML template, in place of the document's own")
	flags.StringVar(&f.Options.Root, "root", "", "the `folder` below which every input may read")
	flags.StringVar(&f.diagnostics, "diagnostics", "text", "the `form` of stderr: text, or json with an object on each line")
}

func registerEncoding(command *cobra.Command, encoding *string) {
	command.Flags().StringVar(encoding, "encoding", "", "the `encoding` of Markdown, HTML or CSV, such as windows-1252")
}

func registerSheet(command *cobra.Command, sheet *string) {
	command.Flags().StringVar(sheet, "sheet", "", "the `name` or number of a workbook's sheet (default: the first)")
}

var errLimit = errors.New("a limit must be above zero")

// complete checks what the flags cannot, and fills in the rest of the setup.
func (f *setupFlags) complete(command *cobra.Command) error {
	const mostMB = 1 << 40
	limits := &f.Options.Limits
	if limits.Time <= 0 || limits.Pages <= 0 || f.memoryMB <= 0 || f.memoryMB > mostMB || f.Workers < 0 {
		return errLimit
	}
	limits.Memory = f.memoryMB << 20
	f.Params = map[string]string{}
	for _, setting := range f.settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok || key == "" {
			return fmt.Errorf("--set needs key=value, not %q", setting)
		}
		f.Params[key] = value
	}
	switch f.diagnostics {
	case "json":
		command.SetErr(newJSONLines(command.ErrOrStderr()))
	case "text", "":
	default:
		return fmt.Errorf("--diagnostics is text or json, not %q", f.diagnostics)
	}
	f.Log = command.ErrOrStderr()
	warnOfInterpreter(f.Log, f.Options.Engine)
	if err := f.pdf.complete(&f.Options.PDF); err != nil {
		return err
	}
	return f.sign.complete(command, &f.Options)
}
