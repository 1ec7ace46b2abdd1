package pdf

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"encoding/hex"
	"slices"
)

// Encrypt protects every stream written from now on with AES-256, as revision 6 of the standard security handler has it.
// That covers strings too, since all other objects go into streams. The passwords must be prepared UTF-8.
func (f *File) Encrypt(user, owner []byte, permissions int32) {
	key := random(32)
	f.cipher, _ = aes.NewCipher(key) // It fails only for a key of another size.

	// entries returns what checks a password, and the file's key locked with it.
	entries := func(password, userEntry []byte) (check, lockedKey []byte) {
		salts := random(16)
		lock, _ := aes.NewCipher(stretch(password, salts[8:], userEntry))
		lockedKey = make([]byte, len(key))
		cipher.NewCBCEncrypter(lock, make([]byte, aes.BlockSize)).CryptBlocks(lockedKey, key)
		return append(stretch(password, salts[:8], userEntry), salts...), lockedKey
	}
	u, ue := entries(user, nil)
	o, oe := entries(owner, u)
	perms := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(int64(permissions))), []byte("Tadb"), random(4))
	f.cipher.Encrypt(perms, perms)

	f.security = f.Reserve()
	f.locations[f.security] = location{kind: inFile, where: f.offset()}
	f.out.Int(int(f.security)).Raw("0 obj\n<</Filter/Standard/V 5/R 6/Length 256/StmF/StdCF/StrF/StdCF/P").Int(int(permissions))
	f.out.Raw("/CF<</StdCF<</CFM/AESV3/AuthEvent/DocOpen/Length 32>>>>")
	for i, value := range [...][]byte{u, ue, o, oe, perms} {
		f.out.Raw([...]string{"/U", "/UE", "/O", "/OE", "/Perms"}[i]).Raw("<" + hex.EncodeToString(value) + ">")
	}
	f.out.Raw(">>\nendobj\n")
}

func random(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data) // It never returns an error.
	return data
}

// stretch is algorithm 2.B of ISO 32000-2.
func stretch(password, salt, userEntry []byte) []byte {
	const leastRounds, copies = 64, 64
	first := sha256.Sum256(slices.Concat(password, salt, userEntry))
	for key, round := first[:], 1; ; round++ {
		data := bytes.Repeat(slices.Concat(password, key, userEntry), copies)
		block, _ := aes.NewCipher(key[:16])
		cipher.NewCBCEncrypter(block, key[16:32]).CryptBlocks(data, data)
		// 256 leaves 1 over 3, so the bytes add up to the remainder of the number that they spell.
		sum := 0
		for _, b := range data[:16] {
			sum += int(b)
		}
		hash := sha256.New()
		switch sum % 3 {
		case 1:
			hash = sha512.New384()
		case 2:
			hash = sha512.New()
		}
		hash.Write(data)
		if key = hash.Sum(nil); round >= leastRounds && int(data[len(data)-1]) <= round-32 {
			return key[:32]
		}
	}
}

func (f *File) encrypted(data []byte) []byte {
	padding := aes.BlockSize - len(data)%aes.BlockSize
	out := slices.Concat(random(aes.BlockSize), data, bytes.Repeat([]byte{byte(padding)}, padding))
	cipher.NewCBCEncrypter(f.cipher, out[:aes.BlockSize]).CryptBlocks(out[aes.BlockSize:], out[aes.BlockSize:])
	return out
}
