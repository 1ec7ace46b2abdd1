package signing

import (
	"crypto"
	"crypto/sha256"
	"crypto/x509"
	"encoding/asn1"
	"fmt"

	"github.com/smallstep/pkcs7"
)

// attribute is that of RFC 5652, section 5.3.
type attribute struct {
	Type   asn1.ObjectIdentifier
	Values []any `asn1:"set"`
}

// signingCertificate is SigningCertificateV2 of RFC 5035, which binds a signature to one certificate.
// The hash is SHA-256 since no other is named.
type signingCertificate struct{ Certificates []certificateID }

type certificateID struct{ Hash []byte }

var oidSigningCertificateV2 = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 9, 16, 2, 47}

// signedData returns a detached signature of the content that has some SHA-256 digest.
//
// Left to itself, the library wants the whole content, and adds the time of signing, which PAdES forbids here. But
// what CMS signs is the attributes. So the library signs those as if they were the content, and they are then put in
// their place.
func signedData(key crypto.Signer, chain []*x509.Certificate, digest []byte) ([]byte, error) {
	own := chain[0]
	ownHash := sha256.Sum256(own.Raw)
	attributes, err := asn1.MarshalWithParams([]attribute{
		{pkcs7.OIDAttributeContentType, []any{pkcs7.OIDData}},
		{pkcs7.OIDAttributeMessageDigest, []any{digest}},
		{oidSigningCertificateV2, []any{signingCertificate{[]certificateID{{ownHash[:]}}}}},
	}, "set")
	if err != nil {
		return nil, err
	}
	data, err := pkcs7.NewSignedData(attributes)
	if err != nil {
		return nil, err
	}
	algorithm, oid := x509.SHA256WithRSA, pkcs7.OIDEncryptionAlgorithmRSA
	if own.PublicKeyAlgorithm == x509.ECDSA {
		algorithm, oid = x509.ECDSAWithSHA256, pkcs7.OIDDigestAlgorithmECDSASHA256
	}
	data.SetDigestAlgorithm(pkcs7.OIDDigestAlgorithmSHA256)
	data.SetEncryptionAlgorithm(oid)
	if err := data.SignWithoutAttr(own, key, pkcs7.SignerInfoConfig{}); err != nil {
		return nil, fmt.Errorf("the key did not sign: %w", err)
	}
	info := &data.GetSignedData().SignerInfos[0]
	// A key in hardware may have been set up for another padding or encoding.
	if err := own.CheckSignature(algorithm, attributes, info.EncryptedDigest); err != nil {
		return nil, fmt.Errorf("the key's signature does not match its certificate: %w", err)
	}
	if _, err := asn1.UnmarshalWithParams(attributes, &info.AuthenticatedAttributes, "set"); err != nil {
		return nil, err
	}
	for _, issuer := range chain[1:] {
		data.AddCertificate(issuer)
	}
	data.Detach()
	return data.Finish()
}
