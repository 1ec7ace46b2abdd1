package signing_test

import (
	"bytes"
	"crypto"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/signtest"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/pdfout/signing"
)

func blankPDF(t *testing.T, signer *signing.Signer) ([]byte, error) {
	t.Helper()
	signature, err := signer.Signature()
	require.NoError(t, err)
	document := &display.Document{Pages: []display.Page{{Width: 100, Height: 100}}}
	document.Metadata.Signature = signature
	var pdf bytes.Buffer
	err = pdfout.Write(t.Context(), &pdf, document, pdfout.Options{})
	return pdf.Bytes(), err
}

func TestASignatureHasTheAttributesOfPAdESAndItsChain(t *testing.T) {
	for name, key := range map[string]crypto.Signer{
		"RSA":   signtest.RSA(t),
		"P-256": signtest.ECDSA(t, elliptic.P256()),
		"P-521": signtest.ECDSA(t, elliptic.P521()),
	} {
		t.Run(name, func(t *testing.T) {
			identity := signtest.New(t, key)
			signer, err := signing.New(key, identity.Chain[2], identity.Chain[0], identity.Chain[1])
			require.NoError(t, err)
			pdf, err := blankPDF(t, signer)
			require.NoError(t, err)

			signature := identity.RequireSigned(t, pdf)
			assert.Len(t, signature.Certificates, 3)
			var types []string
			var values []byte
			for _, attribute := range signature.Signers[0].AuthenticatedAttributes {
				types = append(types, attribute.Type.String())
				values = append(values, attribute.Value.Bytes...)
			}
			const contentType, digest, certificate = "1.2.840.113549.1.9.3", "1.2.840.113549.1.9.4", "1.2.840.113549.1.9.16.2.47"
			assert.Equal(t, []string{contentType, digest, certificate}, types, "there must be no time of signing")
			hash := sha256.Sum256(identity.Chain[0].Raw)
			assert.True(t, bytes.Contains(values, hash[:]))
		})
	}
}

func TestUnfitKeysAndCertificatesAreRefused(t *testing.T) {
	key := signtest.ECDSA(t, elliptic.P256())
	for want, change := range map[string]func(*x509.Certificate){
		`"Harbour Office" expired on 2020-02-03 00:00 UTC`: func(c *x509.Certificate) {
			c.NotBefore = time.Date(2019, 1, 1, 0, 0, 0, 0, time.UTC)
			c.NotAfter = time.Date(2020, 2, 3, 0, 0, 0, 0, time.UTC)
		},
		"is not valid before": func(c *x509.Certificate) { c.NotBefore = time.Now().Add(30 * time.Minute) },
		"is not for signing":  func(c *x509.Certificate) { c.KeyUsage = x509.KeyUsageKeyAgreement },
	} {
		_, err := signing.New(key, signtest.New(t, key, change).Chain...)
		require.ErrorContains(t, err, want)
	}

	_, err := signing.New(key, signtest.New(t, key).Chain[1:]...)
	require.ErrorContains(t, err, "none of the certificates belongs to the key")
	edwards := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	_, err = signing.New(edwards, signtest.New(t, edwards).Chain...)
	require.ErrorContains(t, err, "neither RSA nor ECDSA")
}

func TestTheDatesAreCheckedForEachFile(t *testing.T) {
	expired := signtest.New(t, signtest.ECDSA(t, elliptic.P256()), func(c *x509.Certificate) {
		c.NotAfter = time.Now().Add(-time.Minute)
	})
	signer, err := signing.StandIn([][]byte{expired.Chain[0].Raw})
	require.NoError(t, err)
	_, err = signer.Signature()
	require.ErrorContains(t, err, "expired")
}

// remoteKey signs in some way of its own.
type remoteKey struct {
	crypto.Signer
	sign func(random io.Reader, digest []byte) ([]byte, error)
}

func (k remoteKey) Sign(random io.Reader, digest []byte, _ crypto.SignerOpts) ([]byte, error) {
	return k.sign(random, digest)
}

func TestAKeyElsewhereIsHeldToItsCertificate(t *testing.T) {
	identity := signtest.New(t, signtest.RSA(t))
	signWith := func(sign func(io.Reader, []byte) ([]byte, error)) ([]byte, error) {
		signer, err := signing.New(remoteKey{identity.Key, sign}, identity.Chain...)
		require.NoError(t, err)
		return blankPDF(t, signer)
	}
	pdf, err := signWith(func(random io.Reader, digest []byte) ([]byte, error) {
		return identity.Key.Sign(random, digest, crypto.SHA256)
	})
	require.NoError(t, err)
	identity.RequireSigned(t, pdf)

	_, err = signWith(func(random io.Reader, digest []byte) ([]byte, error) {
		return identity.Key.Sign(random, digest, &rsa.PSSOptions{Hash: crypto.SHA256})
	})
	require.ErrorContains(t, err, "does not match its certificate")
	_, err = signWith(func(io.Reader, []byte) ([]byte, error) { return nil, errors.New("the token is out") })
	require.ErrorContains(t, err, "the token is out")
}

func TestAStandInLeavesRoomThatIsFilledOnce(t *testing.T) {
	identity := signtest.New(t, signtest.ECDSA(t, elliptic.P384()))
	signer, err := signing.New(identity.Key, identity.Chain...)
	require.NoError(t, err)
	standIn, err := signing.StandIn(signer.Certificates())
	require.NoError(t, err)
	pdf, err := blankPDF(t, standIn)
	require.NoError(t, err)
	signature, err := signer.Signature()
	require.NoError(t, err)

	require.ErrorContains(t, pdfout.SignLater(pdf[:len(pdf)-1], signature.Sign), "no room")
	require.NoError(t, pdfout.SignLater(pdf, signature.Sign))
	identity.RequireSigned(t, pdf)
	require.ErrorContains(t, pdfout.SignLater(pdf, signature.Sign), "no room")
}

func FuzzSignLater(f *testing.F) {
	f.Add([]byte("/ByteRange[0 31 37 1] /Contents<0000>x"))
	f.Add([]byte("/ByteRange[0 -1 9 99]"))
	f.Fuzz(func(t *testing.T, file []byte) {
		before := bytes.Clone(file)
		if pdfout.SignLater(file, func([]byte) ([]byte, error) { return []byte{1}, nil }) != nil {
			assert.Equal(t, before, file)
		}
	})
}

func TestFilesOfPKCS12(t *testing.T) {
	identity := signtest.New(t, signtest.RSA(t))
	keyFile, _ := identity.Save(t, t.TempDir())
	file, err := os.ReadFile(keyFile)
	require.NoError(t, err)

	signer, err := signing.FromPKCS12(file, signtest.Password)
	require.NoError(t, err)
	assert.Equal(t, identity.Chain[0].Raw, signer.Certificates()[0])
	assert.Len(t, signer.Certificates(), 3)
	assert.NotContains(t, fmt.Sprintf("%+v", *signer), identity.Key.(*rsa.PrivateKey).D.String())

	_, err = signing.FromPKCS12(file, "ebb")
	require.ErrorIs(t, err, signing.ErrPassword)
	for data, want := range map[string]string{
		"-----BEGIN CERTIFICATE-----": "it is PEM",
		"":                            "not a file of PKCS #12",
		"\x30\x80\x02\x01\x03":        "it is in BER",
		string(file[:len(file)/2]):    "cannot be read as PKCS #12",
	} {
		_, err = signing.FromPKCS12([]byte(data), signtest.Password)
		require.ErrorContains(t, err, want)
	}
}
