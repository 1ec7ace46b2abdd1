package signing

import (
	"bytes"
	"crypto"
	"errors"
	"fmt"

	"software.sslmate.com/src/go-pkcs12"
)

// ErrPassword is the error for a file of PKCS #12 that its password does not open.
var ErrPassword = errors.New("the password is wrong")

// FromPKCS12 is New for the bytes of a .p12 or .pfx file, which must hold one key.
func FromPKCS12(file []byte, password string) (*Signer, error) {
	key, first, others, err := pkcs12.DecodeChain(file, password)
	if err != nil {
		return nil, explainPKCS12(file, err)
	}
	signer, canSign := key.(crypto.Signer)
	if !canSign {
		return nil, errKindOfKey
	}
	return New(signer, append(others, first)...)
}

func explainPKCS12(file []byte, err error) error {
	const sequence, indefiniteLength = 0x30, 0x80
	switch {
	case errors.Is(err, pkcs12.ErrIncorrectPassword), errors.Is(err, pkcs12.ErrDecryption):
		return ErrPassword
	case bytes.Contains(file, []byte("-----BEGIN ")):
		return errors.New("it is PEM, not PKCS #12; convert it with openssl pkcs12 -export")
	case bytes.HasPrefix(file, []byte{sequence, indefiniteLength}):
		return errors.New("it is in BER, as Firefox and NSS write it, and only DER is read; " +
			"unpack it with openssl pkcs12, and pack it again with openssl pkcs12 -export")
	case !bytes.HasPrefix(file, []byte{sequence}):
		return errors.New("it is not a file of PKCS #12")
	default:
		return fmt.Errorf("it cannot be read as PKCS #12: %w", err)
	}
}
