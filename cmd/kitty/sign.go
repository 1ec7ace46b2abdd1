package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/typeset"
)

// signFlags name the files of the key that signs each PDF.
type signFlags struct{ keyFile, passwordFile string }

func (f *signFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.keyFile, "sign", "", "sign each PDF with the key in this `file` of PKCS #12")
	flags.StringVar(&f.passwordFile, "sign-password-file", "", "the `file` with that key's password on its first line")
}

// complete reads the key, if the flags name one.
func (f *signFlags) complete(command *cobra.Command, options *typeset.Options) (err error) {
	switch {
	case f.keyFile != "":
		options.Signer, err = typeset.LoadSigner(f.keyFile, f.passwordFile)
		if err != nil {
			return failure(command.ErrOrStderr(), err)
		}
	case command.Flags().Changed("sign"):
		// A variable that is not set must not lead to files that are not signed.
		return errors.New("--sign needs the name of a file")
	case f.passwordFile != "":
		return errors.New("--sign-password-file needs --sign")
	}
	return nil
}
