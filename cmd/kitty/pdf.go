package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
)

// pdfFlags name the files that typeset.PDF holds the contents of.
type pdfFlags struct{ profile, passwordFile string }

func (f *pdfFlags) register(command *cobra.Command, options *typeset.PDF) {
	flags := command.Flags()
	flags.Var(&options.Standards, "pdf", "conform to some of a-2b, a-3b, ua-1 and x-4, between commas, or fail")
	flags.BoolVar(&options.Untagged, "no-tags", false, "leave out the structure that screen readers use")
	flags.StringVar(&f.profile, "output-profile", "", "the ICC `file` of the press that the colours are for")
	flags.StringVar(&f.passwordFile, "password-file", "", "encrypt with the password on the first line of this `file`")
	flags.StringVar(&options.PasswordFrom, "password-from", "",
		"encrypt each document or record with the password that this `XPath` finds in it")
	command.MarkFlagsMutuallyExclusive("password-file", "password-from")
}

// complete reads the files that the flags name, and the date in the environment.
func (f *pdfFlags) complete(options *typeset.PDF) (err error) {
	if options.Untagged && slices.Contains(options.Standards.Names(), "ua-1") {
		return errors.New("--pdf ua-1 needs the tags that --no-tags leaves out")
	}
	if epoch := os.Getenv("SOURCE_DATE_EPOCH"); epoch != "" {
		const lastSecond = 253402300799 // of the year 9999
		seconds, err := strconv.ParseInt(epoch, 10, 64)
		if err != nil || seconds < 0 || seconds > lastSecond {
			return fmt.Errorf("SOURCE_DATE_EPOCH must be a number of seconds since 1970, not %q", epoch)
		}
		options.Date = time.Unix(seconds, 0).UTC()
	}
	if f.profile != "" {
		if options.Profile, err = os.ReadFile(f.profile); err != nil {
			return err
		}
	}
	if f.passwordFile == "" {
		return nil
	}
	source, err := script.ReadSource(os.ReadFile, f.passwordFile)
	if err != nil {
		return err
	}
	line, _, _ := strings.Cut(source.Text, "\n")
	options.Password = strings.TrimSuffix(line, "\r")
	if options.Password == "" {
		return fmt.Errorf("the first line of %s is empty", f.passwordFile)
	}
	return nil
}
