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

// Encrypt protects every stream written from now on with AES-256, as revision 6 of the standard security handler
// has it. That covers strings too, since all other objects go into streams. The passwords must be prepared UTF-8.
func (f *File) Encrypt(user, owner []byte, permissions int32) {
	key := random(32)
	f.cipher, _ = aes.NewCipher(key) // It fails only for a key of another size.

	userCheck, userKey := lock(key, user, nil)
	ownerCheck, ownerKey := lock(key, owner, userCheck)
	// The permissions are given again under the key, so that they cannot be changed without it. The T says that the
	// metadata is encrypted too, and adb is the mark by which a reader knows that it has the right key.
	sealed := binary.LittleEndian.AppendUint64(nil, uint64(int64(permissions)))
	sealed = slices.Concat(sealed, []byte("Tadb"), random(4))
	f.cipher.Encrypt(sealed, sealed)

	// This object alone is written outside any stream, since a reader needs it to open those.
	f.security = f.Reserve()
	f.locations.set(f.security, location{kind: inFile, where: f.offset()})
	f.out.Int(int(f.security)).Raw("0 obj\n")
	f.out.Raw("<</Filter/Standard/V 5/R 6/Length 256/StmF/StdCF/StrF/StdCF/P").Int(int(permissions))
	f.out.Raw("/CF<</StdCF<</CFM/AESV3/AuthEvent/DocOpen/Length 32>>>>")
	entry := func(key string, value []byte) { f.out.Name(key).Raw("<" + hex.EncodeToString(value) + ">") }
	entry("U", userCheck)
	entry("UE", userKey)
	entry("O", ownerCheck)
	entry("OE", ownerKey)
	entry("Perms", sealed)
	f.out.Raw(">>\nendobj\n")
}

// lock returns what checks a password, and the file's key locked with it. The owner's password is tied to the user's
// check, which is nil for the user's own.
func lock(key, password, userCheck []byte) (check, lockedKey []byte) {
	const saltSize = 8
	checkSalt, keySalt := random(saltSize), random(saltSize)
	block, _ := aes.NewCipher(stretch(password, keySalt, userCheck))
	lockedKey = make([]byte, len(key))
	cipher.NewCBCEncrypter(block, make([]byte, aes.BlockSize)).CryptBlocks(lockedKey, key)
	return slices.Concat(stretch(password, checkSalt, userCheck), checkSalt, keySalt), lockedKey
}

func random(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data) // It never returns an error.
	return data
}

// stretch is algorithm 2.B of ISO 32000-2.
func stretch(password, salt, userCheck []byte) []byte {
	const leastRounds, copies = 64, 64
	first := sha256.Sum256(slices.Concat(password, salt, userCheck))
	key := first[:]
	for round := 1; ; round++ {
		data := bytes.Repeat(slices.Concat(password, key, userCheck), copies)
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
		key = hash.Sum(nil)
		if round >= leastRounds && int(data[len(data)-1]) <= round-32 {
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
