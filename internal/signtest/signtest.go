// Package signtest makes keys for tests, and checks the signatures of PDFs without the code that writes them.
package signtest

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/hex"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/smallstep/pkcs7"
	"github.com/stretchr/testify/require"
	"software.sslmate.com/src/go-pkcs12"
)

// Password is that of the files which Save writes.
const Password = "tide and timé"

// Identity is a key with its certificate, and then those of its issuers.
type Identity struct {
	Key   crypto.Signer
	Chain []*x509.Certificate
}

// RSA returns a new key.
func RSA(t testing.TB) crypto.Signer {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	return key
}

// ECDSA returns a new key.
func ECDSA(t testing.TB, curve elliptic.Curve) crypto.Signer {
	t.Helper()
	key, err := ecdsa.GenerateKey(curve, rand.Reader)
	require.NoError(t, err)
	return key
}

// New returns the identity "Harbour Office", which a root has certified by way of another authority.
// The changes are made to its own certificate.
func New(t testing.TB, key crypto.Signer, changes ...func(*x509.Certificate)) Identity {
	t.Helper()
	asAuthority := func(c *x509.Certificate) {
		c.IsCA = true
		c.KeyUsage = x509.KeyUsageCertSign
	}
	root := Identity{}.issue(t, "Test Root", ECDSA(t, elliptic.P256()), asAuthority)
	middle := root.issue(t, "Test Authority", ECDSA(t, elliptic.P256()), asAuthority)
	return middle.issue(t, "Harbour Office", key, changes...)
}

// issue certifies a key. The zero Identity lets the key certify itself.
func (i Identity) issue(t testing.TB, name string, key crypto.Signer, changes ...func(*x509.Certificate)) Identity {
	t.Helper()
	wanted := &x509.Certificate{
		Subject:   pkix.Name{CommonName: name},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageContentCommitment, BasicConstraintsValid: true,
	}
	for _, change := range changes {
		change(wanted)
	}
	parent, parentKey := wanted, key
	if i.Key != nil {
		parent, parentKey = i.Chain[0], i.Key
	}
	der, err := x509.CreateCertificate(rand.Reader, wanted, parent, key.Public(), parentKey)
	require.NoError(t, err)
	own, err := x509.ParseCertificate(der)
	require.NoError(t, err)
	return Identity{key, append([]*x509.Certificate{own}, i.Chain...)}
}

// Root returns the certificate that a reader must trust.
func (i Identity) Root() *x509.Certificate { return i.Chain[len(i.Chain)-1] }

// Save writes key.p12 and password.txt into a folder, and returns their paths.
func (i Identity) Save(t testing.TB, folder string) (keyFile, passwordFile string) {
	t.Helper()
	data, err := pkcs12.Modern.Encode(i.Key, i.Chain[0], i.Chain[1:], Password)
	require.NoError(t, err)
	keyFile = filepath.Join(folder, "key.p12")
	passwordFile = filepath.Join(folder, "password.txt")
	require.NoError(t, os.WriteFile(keyFile, data, 0o600))
	require.NoError(t, os.WriteFile(passwordFile, []byte(Password+"\n"), 0o600))
	return keyFile, passwordFile
}

var byteRange = regexp.MustCompile(`/ByteRange\[0 (\d+) (\d+) (\d+)\]`)

// RequireSigned requires that a PDF have one signature, that it cover the whole file, and that it lead to the root.
func (i Identity) RequireSigned(t testing.TB, pdf []byte) *pkcs7.PKCS7 {
	t.Helper()
	ranges := byteRange.FindAllSubmatch(pdf, -1)
	require.Len(t, ranges, 1)
	number := func(group int) int {
		n, err := strconv.Atoi(string(ranges[0][group]))
		require.NoError(t, err)
		return n
	}
	start, end := number(1), number(2)
	require.Len(t, pdf, end+number(3))
	padded, err := hex.DecodeString(string(bytes.Trim(pdf[start:end], "<>")))
	require.NoError(t, err)
	var value asn1.RawValue
	_, err = asn1.Unmarshal(padded, &value)
	require.NoError(t, err)

	signature, err := pkcs7.Parse(value.FullBytes)
	require.NoError(t, err)
	signature.Content = slices.Concat(pdf[:start], pdf[end:])
	roots := x509.NewCertPool()
	roots.AddCert(i.Root())
	require.NoError(t, signature.VerifyWithChain(roots))
	return signature
}
