package typeset

import (
	"crypto"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/pdfout/signing"
	"github.com/kitty-typeset/kitty/script"
)

// Signer is a key with its certificates, for [Options].
type Signer = signing.Signer

// NewSigner returns one for a key of RSA or ECDSA, which may be kept in hardware and is used from many goroutines.
// The certificates are the key's own, which must be valid now, and those of its issuers, in any order.
func NewSigner(key crypto.Signer, certificates ...*x509.Certificate) (*Signer, error) {
	signer, err := signing.New(key, certificates...)
	if err != nil {
		return nil, diag.AsList(fmt.Errorf("cannot sign: %w", err))
	}
	return signer, nil
}

// LoadSigner reads a file of PKCS #12. Its password is the first line of another file, or is empty if that path is.
// From then on, no layout or document in this process can read either file.
func LoadSigner(keyFile, passwordFile string) (*Signer, error) {
	signer, err := loadSigner(keyFile, passwordFile)
	if err != nil {
		return nil, diag.AsList(err)
	}
	return signer, nil
}

func loadSigner(keyFile, passwordFile string) (*Signer, error) {
	key, err := readSecret(keyFile)
	if err != nil {
		return nil, err
	}
	var password string
	if passwordFile != "" {
		source, err := script.ReadSource(readSecret, passwordFile)
		if err != nil {
			// A diagnostic would quote the line.
			return nil, errors.New(diag.AsList(err)[0].Message)
		}
		line, _, _ := strings.Cut(source.Text, "\n")
		password = strings.TrimSuffix(line, "\r")
	}
	signer, err := signing.FromPKCS12(key, password)
	switch {
	case errors.Is(err, signing.ErrPassword) && passwordFile == "":
		return nil, diag.Errorf(diag.Pos{}, "cannot sign with %s: it needs a password", keyFile).
			WithHint("put that in a file, and name the file with --sign-password-file")
	case errors.Is(err, signing.ErrPassword):
		return nil, fmt.Errorf("cannot sign with %s: the password on the first line of %s is wrong", keyFile, passwordFile)
	case err != nil:
		return nil, fmt.Errorf("cannot sign with %s: %w", keyFile, err)
	}
	return signer, nil
}

func readSecret(path string) ([]byte, error) {
	if err := confine.Withhold(path); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, confine.PathError("cannot read", path, err)
	}
	return data, nil
}

// beginSignature dates the signature before the rules run, since a field may show it.
func (r *rendering) beginSignature() (err error) {
	if r.options.Signer == nil || !r.job.makesPDF {
		return nil
	}
	r.signature, err = r.options.Signer.Signature()
	if err != nil {
		return fmt.Errorf("cannot sign: %w", err)
	}
	return nil
}
