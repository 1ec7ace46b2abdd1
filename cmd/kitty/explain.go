package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/typeset"
)

func newExplainCommand() *cobra.Command {
	var f setupFlags
	var encoding string
	command := &cobra.Command{
		Use:   "explain [DOCUMENT] FILE:LINE[:COLUMN]",
		Short: "Show the rules and styles that produce an element",
		Long: "Show the rules, styles and attributes that produce an element, and where each is defined.\n" +
			"Name the DOCUMENT if FILE is one that it includes.",
		Example: "  kitty explain report.xml:12\n  kitty explain book.xml chapters/sea.xml:40:7",
		Args:    needing("a line", cobra.MaximumNArgs(2)),
		RunE: func(command *cobra.Command, args []string) error {
			place, err := parsePlace(args[len(args)-1])
			if err != nil {
				return err
			}
			if err := f.complete(command); err != nil {
				return err
			}
			stderr := command.ErrOrStderr()
			setter, err := f.Compile()
			if err != nil {
				return failure(stderr, err)
			}
			job := f.Job()
			job.Path = place.File
			job.Encoding = encoding
			if len(args) > 1 {
				job.Path = args[0]
			}
			explanation, _, err := setter.Template.Explain(command.Context(), job, place)
			if explanation != nil {
				printExplanation(command.OutOrStdout(), explanation)
			}
			if err != nil {
				return failure(stderr, err)
			}
			return nil
		},
	}
	registerEncoding(command, &encoding)
	f.register(command)
	f.registerFiles(command)
	return command
}

// parsePlace reads from the end, since a path may have colons of its own. A diagnostic's place ends in one.
func parsePlace(text string) (typeset.Place, error) {
	place := typeset.Place{File: strings.TrimSuffix(text, ":")}
	for range 2 {
		colon := strings.LastIndexByte(place.File, ':')
		number, err := strconv.Atoi(place.File[colon+1:])
		if colon <= 0 || err != nil || number < 1 {
			break
		}
		// If a second number is found, the one that was taken for the line was the column.
		place = typeset.Place{File: place.File[:colon], Line: number, Column: place.Line}
	}
	if place.Line == 0 {
		return place, fmt.Errorf("%q names no line; write FILE:LINE or FILE:LINE:COLUMN, counting from 1", text)
	}
	return place, nil
}

func printExplanation(w io.Writer, e *typeset.Explanation) {
	fmt.Fprintf(w, "%s: <%s>\n", e.Element.Pos(), e.Element.Name())
	printPage(w, e)
	for _, t := range e.Treatments {
		if t.Mode != "" {
			fmt.Fprintf(w, "in the mode %q:\n", t.Mode)
		}
		printTreatment(w, t)
	}
	if len(e.Treatments) == 0 {
		nearest := e.Ancestors[0]
		fmt.Fprintf(w, "  no rule or style is applied to it: it is read or left out with %s\n", nearest.Subject())
		fmt.Fprintf(w, "%s: %s\n", nearest.Element.Pos(), nearest.Subject())
		printRules(w, nearest)
	}
	for _, ancestor := range e.Ancestors {
		printInherited(w, ancestor)
	}
	printOthers(w, e)
}

func printPage(w io.Writer, e *typeset.Explanation) {
	switch {
	case e.Page == 0:
	case e.PageLabel == "" || e.PageLabel == strconv.Itoa(e.Page):
		fmt.Fprintf(w, "  on page %d\n", e.Page)
	default:
		fmt.Fprintf(w, "  on page %s, which is page %d of the PDF\n", e.PageLabel, e.Page)
	}
}

// printInherited prints the properties that an ancestor passes down, and nothing if there are none.
func printInherited(w io.Writer, ancestor typeset.Treatment) {
	heading := fmt.Sprintf("inherited from %s at %s:\n", ancestor.Subject(), ancestor.Element.Pos())
	isOverridden := func(p typeset.Property) bool { return p.IsOverridden }
	for _, origin := range slices.Concat(ancestor.Styles, ancestor.Rules) {
		origin.Properties = slices.DeleteFunc(slices.Clone(origin.Properties), isOverridden)
		if len(origin.Properties) > 0 {
			fmt.Fprint(w, heading)
			printOrigin(w, origin, "")
			heading = ""
		}
	}
}

// printOthers names the other elements that begin on the line, any of which the user may have meant.
func printOthers(w io.Writer, e *typeset.Explanation) {
	const mostOthers = 8
	var others []string
	for _, n := range e.Others[:min(len(e.Others), mostOthers)] {
		_, column := n.Pos().LineColumn()
		others = append(others, fmt.Sprintf("<%s> at column %d", n.Name(), column))
	}
	if more := len(e.Others) - mostOthers; more > 0 {
		others = append(others, fmt.Sprintf("and %d more", more))
	}
	if others != nil {
		fmt.Fprintf(w, "also on this line: %s\n", strings.Join(others, ", "))
	}
}

func printTreatment(w io.Writer, t typeset.Treatment) {
	printRules(w, t)
	for _, origin := range t.Styles {
		remark := ""
		if origin.Kind == "attribute" && len(origin.Properties) == 0 {
			remark = "not a style property"
		}
		printOrigin(w, origin, remark)
	}
}

func printRules(w io.Writer, t typeset.Treatment) {
	switch {
	case t.IsHidden:
		fmt.Fprintln(w, `  display: "none" leaves it out`)
	case !t.IsApplied:
		fmt.Fprintln(w, "  another element's rule makes its content, and gives that its styles")
	case len(t.Rules) == 0 && slices.ContainsFunc(t.Styles, func(o typeset.Origin) bool { return o.Kind == "css" }):
		fmt.Fprintln(w, "  no rule matches, so it becomes what its display says")
	case len(t.Rules) == 0:
		fmt.Fprintln(w, "  no rule matches, so its children are set as they come")
	}
	for i, rule := range t.Rules {
		switch {
		case i == 0:
			printOrigin(w, rule, "")
		case rule.HasRun:
			printOrigin(w, rule, "overridden, but called with next()")
		default:
			printOrigin(w, rule, "overridden")
		}
	}
}

func printOrigin(w io.Writer, origin typeset.Origin, remark string) {
	line := fmt.Sprintf("  %s %q", origin.Kind, strings.Join(strings.Fields(origin.Name), " "))
	if origin.Pos.IsValid() {
		line += " at " + origin.Pos.String()
	}
	if remark != "" {
		line += " (" + remark + ")"
	}
	fmt.Fprintln(w, line)
	for _, p := range origin.Properties {
		if p.IsImportant {
			p.Value += " !important"
		}
		if line, _ := p.Pos.LineColumn(); p.Pos.IsValid() && !isOnLine(origin, line) {
			p.Value += fmt.Sprintf(" (line %d)", line)
		}
		if p.IsRefused {
			p.Value += " (not applied)"
		} else if p.IsOverridden {
			p.Value += " (overridden)"
		}
		fmt.Fprintf(w, "      %s: %s\n", p.Name, p.Value)
	}
}

func isOnLine(origin typeset.Origin, line int) bool {
	own, _ := origin.Pos.LineColumn()
	return own == line
}
