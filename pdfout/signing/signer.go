// Package signing makes the CMS signatures that PAdES asks for, at its baseline level B-B (ETSI EN 319 142-1).
// It is given digests, and knows nothing of PDF's syntax. It reaches no network, so it neither fetches a time stamp
// nor asks whether a certificate has been revoked.
package signing

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Signer is a key with its certificates. It is safe for concurrent use if the key is. Printing or encoding it does
// not give the key away.
type Signer struct {
	// sign is nil in a stand-in. It is a function so that no reflection can reach the key.
	sign func(digest []byte) ([]byte, error)
	// chain starts with the key's own certificate.
	chain []*x509.Certificate
}

// New returns a signer for a key of RSA or ECDSA, which may be kept in hardware. The certificates are the key's own
// and those of its issuers, in any order. The key's own must be valid now.
func New(key crypto.Signer, certificates ...*x509.Certificate) (*Signer, error) {
	if key == nil {
		return nil, errors.New("there is no key")
	}
	var isOwn func(*x509.Certificate) bool
	switch public := key.Public().(type) {
	case *rsa.PublicKey:
		isOwn = func(c *x509.Certificate) bool { return public.Equal(c.PublicKey) }
	case *ecdsa.PublicKey:
		isOwn = func(c *x509.Certificate) bool { return public.Equal(c.PublicKey) }
	default:
		return nil, errKindOfKey
	}
	own := slices.IndexFunc(certificates, isOwn)
	if own < 0 {
		return nil, errors.New("none of the certificates belongs to the key")
	}
	chain := slices.Concat(certificates[own:own+1], certificates[:own], certificates[own+1:])
	if err := checkCertificate(chain[0], time.Now()); err != nil {
		return nil, err
	}
	sign := func(digest []byte) ([]byte, error) { return signedData(key, chain, digest) }
	return &Signer{sign: sign, chain: chain}, nil
}

var errKindOfKey = errors.New("the key is of neither RSA nor ECDSA, which are what readers of PDF can check")

func checkCertificate(c *x509.Certificate, now time.Time) error {
	const layout = "2006-01-02 15:04 UTC"
	const signs = x509.KeyUsageDigitalSignature | x509.KeyUsageContentCommitment
	switch {
	case now.After(c.NotAfter):
		return fmt.Errorf("the certificate of %q expired on %s", nameIn(c), c.NotAfter.UTC().Format(layout))
	case now.Before(c.NotBefore):
		return fmt.Errorf("the certificate of %q is not valid before %s", nameIn(c), c.NotBefore.UTC().Format(layout))
	case c.KeyUsage != 0 && c.KeyUsage&signs == 0:
		return fmt.Errorf("the certificate of %q is not for signing: its key usage has neither digitalSignature "+
			"nor nonRepudiation", nameIn(c))
	}
	return nil
}

func nameIn(c *x509.Certificate) string { return cmp.Or(c.Subject.CommonName, c.Subject.String()) }

// Certificates returns the DER of each, the key's own first. They are public: every signed file has them.
func (s *Signer) Certificates() (all [][]byte) {
	for _, c := range s.chain {
		all = append(all, c.Raw)
	}
	return all
}

// StandIn returns a signer without a key, for the Certificates of another. Its files have room for that one's
// signature, and are not complete until [github.com/kitty-typeset/kitty/pdfout.SignLater] has filled it.
func StandIn(certificates [][]byte) (*Signer, error) {
	chain, err := x509.ParseCertificates(slices.Concat(certificates...))
	if err != nil {
		return nil, err
	}
	if len(chain) == 0 {
		return nil, errors.New("there is no certificate")
	}
	return &Signer{chain: chain}, nil
}

// Signature returns that of one file, which is signed now.
func (s *Signer) Signature() (*display.Signature, error) {
	own, now := s.chain[0], time.Now().UTC()
	if err := checkCertificate(own, now); err != nil {
		return nil, err
	}
	// The signature proper is no longer than the public key, but for a few bytes. The rest is the attributes and
	// the structure around them, which names the certificate by its issuer.
	const structureSize = 1024
	size := structureSize + len(own.RawSubjectPublicKeyInfo) + len(own.RawIssuer)
	for _, c := range s.chain {
		size += len(c.Raw)
	}
	return &display.Signature{Name: nameIn(own), Time: now, Size: size, Sign: s.sign}, nil
}
