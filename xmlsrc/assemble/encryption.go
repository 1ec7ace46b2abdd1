package assemble

import (
	"crypto/sha1"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Encryption is the file in an EPUB that lists those which are obfuscated or encrypted.
const Encryption = "META-INF/encryption.xml"

// The two ways of obfuscating a font, and how many bytes at its start each changes.
const (
	idpfMethod  = "http://www.idpf.org/2008/embedding"
	idpfLength  = 1040
	adobeMethod = "http://ns.adobe.com/pdf/enc#RC"
	adobeLength = 1024
)

// Masks returns the bytes that the start of each obfuscated font has been XORed with, by its path from the top of
// the EPUB. A book with any other encryption is refused.
func Masks(encryption, packageFile File) (map[string][]byte, error) {
	list, err := xmlsrc.Parse(encryption.Path, encryption.Data, xmlsrc.Options{})
	if err != nil {
		return nil, nil // Tools leave empty ones. A font that stays obfuscated is reported when it is read.
	}
	opf, err := xmlsrc.Parse(packageFile.Path, packageFile.Data, xmlsrc.Options{})
	if err != nil {
		return nil, err
	}
	byMethod := map[string][]byte{idpfMethod: idpfMask(opf), adobeMethod: adobeMask(opf)}
	masks := map[string][]byte{}
	for _, entry := range named(list, "EncryptedData") {
		var method, name string
		for n := range entry.Descendants() {
			if isNamed(n, "EncryptionMethod") && n.Parent() == entry {
				method = attr(n, "Algorithm")
			} else if isNamed(n, "CipherReference") {
				name = confine.Unescape(attr(n, "URI"))
			}
		}
		mask, isObfuscated := byMethod[method]
		if !isObfuscated {
			return nil, diag.Errorf(entry.Pos(), "this EPUB is protected by DRM: %.200s is encrypted", name).
				WithHint("only a copy without DRM can be set")
		}
		masks[name] = mask
	}
	return masks, nil
}

// identifiers returns those of a package without their white space, the unique one first.
func identifiers(opf *xmlsrc.Document) (all []string) {
	spaces := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "")
	for _, n := range named(opf, "identifier") {
		text := spaces.Replace(n.Text())
		if attr(n, "id") == attr(opf.Element(), "unique-identifier") {
			all = slices.Insert(all, 0, text)
		} else {
			all = append(all, text)
		}
	}
	return all
}

func idpfMask(opf *xmlsrc.Document) []byte {
	all := identifiers(opf)
	if len(all) == 0 {
		return nil
	}
	key := sha1.Sum([]byte(all[0]))
	return slices.Repeat(key[:], idpfLength/len(key))
}

// adobeMask is made of the first identifier that is a UUID.
func adobeMask(opf *xmlsrc.Document) []byte {
	const uuidSize = 16
	for _, identifier := range identifiers(opf) {
		digits := identifier[strings.LastIndex(identifier, ":")+1:]
		key, err := hex.DecodeString(strings.ReplaceAll(digits, "-", ""))
		if err == nil && len(key) == uuidSize {
			return slices.Repeat(key, adobeLength/uuidSize)
		}
	}
	return nil
}
