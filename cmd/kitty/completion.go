package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/starter"
)

// prepareCompletion tells cobra what arguments and flags may be, if a shell is asking.
func prepareCompletion(root *cobra.Command, args []string) {
	if len(args) == 0 || !strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return
	}
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		if command.Runnable() && command.ValidArgsFunction == nil {
			command.ValidArgsFunction = argumentCompletion(command)
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			// This fails if the flag has a completion of its own, which then stays.
			_ = command.RegisterFlagCompletionFunc(flag.Name, flagCompletion(command, flag))
		})
	}
}

func filesOf(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

func oneOf(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func anyFile() cobra.CompletionFunc {
	return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
}
func anyFolder() cobra.CompletionFunc {
	return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
}

// inTurn completes the first argument in one way, and the others in another.
func inTurn(first, others cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return first(command, args, typed)
		}
		return others(command, args, typed)
	}
}

func argumentCompletion(command *cobra.Command) cobra.CompletionFunc {
	switch name := command.Name(); {
	case name == "init":
		var kinds []string
		for _, s := range starter.Projects() {
			kinds = append(kinds, cobra.CompletionWithDesc(s.Kind, s.About))
		}
		return inTurn(oneOf(kinds...), anyFolder())
	case name == "run":
		return inTurn(filesOf("klt", "kx"), anyFile())
	case name == "compile", name == "serve":
		return filesOf("klt", "kx")
	case name == "batch":
		return filesOf("xml", "csv", "tsv", "xlsx", "json", "jsonl", "ndjson")
	case name == "schema":
		return filesOf("xml")
	case strings.Contains(command.Use, "FILE"):
		return filesOf("xml", "md", "markdown", "xhtml", "xht", "html", "htm", "epub", "opf", "dbk", "nxml", "tei")
	}
	return oneOf()
}

func flagCompletion(command *cobra.Command, flag *pflag.Flag) cobra.CompletionFunc {
	switch flag.Name {
	case "layout":
		return filesOf("klt", "kx")
	case "set":
		return completeSetting
	case "format":
		if command.Name() == "batch" {
			return oneOf("xml", "csv", "tsv", "xlsx", "json", "jsonl")
		}
		return oneOf("pdf", "png")
	case "pdf":
		return oneOf(typeset.StandardNames()...)
	case "diagnostics":
		return oneOf("text", "json")
	case "output-profile":
		return filesOf("icc", "icm")
	case "dump":
		return oneOf("bytecode", "ir", "asm")
	case "encoding":
		return oneOf("utf-8", "utf-16le", "utf-16be", "windows-1252", "iso-8859-1",
			"shift_jis", "euc-jp", "gbk", "big5", "euc-kr")
	}
	// The word that the help has for a flag's value says what kind it is.
	switch kind, _ := pflag.UnquoteUsage(flag); {
	case kind == "folder":
		return anyFolder()
	case kind == "file", kind == "path", kind == "executable":
		return anyFile()
	case strings.Contains(kind, "|"):
		return oneOf(strings.Split(kind, "|")...)
	}
	return oneOf()
}

// completeSetting offers the attributes of <document>, and then their values.
func completeSetting(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	settings, _ := typeset.DocumentSettings() // without them there is nothing to offer
	key, _, hasValue := strings.Cut(typed, "=")
	if hasValue {
		for _, word := range settings[key] {
			offers = append(offers, key+"="+word)
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	for name := range settings {
		offers = append(offers, name+"=")
	}
	slices.Sort(offers)
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
