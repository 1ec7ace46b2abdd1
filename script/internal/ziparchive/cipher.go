package ziparchive

import (
	"archive/zip"
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha1"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"hash"
	"hash/crc32"
	"io"
)

// The two ciphers of zip files: WinZip's AES (AE-1 and AE-2), and PKWARE's first, which is broken but common.
const (
	aesMethod     = 99
	aesExtraID    = 0x9901
	aesStrongest  = 3
	aesRounds     = 1000
	verifierSize  = 2
	macSize       = 10
	aesOverhead   = 16 + verifierSize + macSize
	weakOverhead  = 12
	flagEncrypted = 1 << 0
	flagEndMarker = 1 << 1
	flagTrailer   = 1 << 3
	flagUTF8      = 1 << 11
)

var (
	errPassword = errors.New("the password is wrong")
	errDamaged  = errors.New("its data is damaged")
)

// aesField is the extra field of an entry whose method is aesMethod.
type aesField struct {
	Version  uint16
	Vendor   [2]byte
	Strength uint8
	Method   uint16
}

func findAESField(extra []byte) (field aesField, ok bool) {
	for len(extra) >= 4 {
		id := binary.LittleEndian.Uint16(extra)
		size := int(binary.LittleEndian.Uint16(extra[2:]))
		extra = extra[4:]
		if id == aesExtraID {
			_, err := binary.Decode(extra, binary.LittleEndian, &field)
			return field, err == nil && field.Strength >= 1 && field.Strength <= aesStrongest
		}
		extra = extra[min(size, len(extra)):]
	}
	return field, false
}

// markAES turns the header of a plain entry into that of AE-2, which hides the checksum.
func markAES(h *zip.FileHeader) {
	const fieldSize, version = 7, 2
	h.Extra = binary.LittleEndian.AppendUint16(h.Extra, aesExtraID)
	h.Extra = binary.LittleEndian.AppendUint16(h.Extra, fieldSize)
	h.Extra = binary.LittleEndian.AppendUint16(h.Extra, version)
	h.Extra = append(h.Extra, 'A', 'E', aesStrongest)
	h.Extra = binary.LittleEndian.AppendUint16(h.Extra, h.Method)
	h.Method = aesMethod
	h.CRC32 = 0
	h.ReaderVersion = max(h.ReaderVersion, 51)
	h.CompressedSize64 += aesOverhead
}

// counterMode counts in little-endian order, so it is not cipher.NewCTR.
type counterMode struct {
	block   cipher.Block
	counter uint64
	pad     [aes.BlockSize]byte
	unused  []byte
}

func (m *counterMode) XORKeyStream(to, from []byte) {
	for len(from) > 0 {
		if len(m.unused) == 0 {
			m.counter++
			clear(m.pad[:])
			binary.LittleEndian.PutUint64(m.pad[:], m.counter)
			m.block.Encrypt(m.pad[:], m.pad[:])
			m.unused = m.pad[:]
		}
		n := subtle.XORBytes(to, from, m.unused)
		to = to[n:]
		from = from[n:]
		m.unused = m.unused[n:]
	}
}

func aesKeys(password string, salt []byte) (stream cipher.Stream, mac hash.Hash, verifier []byte, err error) {
	size := 2 * len(salt)
	keys, err := pbkdf2.Key(sha1.New, password, salt, aesRounds, 2*size+verifierSize)
	if err != nil {
		return nil, nil, nil, err
	}
	block, err := aes.NewCipher(keys[:size])
	return &counterMode{block: block}, hmac.New(sha1.New, keys[size:2*size]), keys[2*size:], err
}

func encryptAES(to io.Writer, from io.Reader, password string) error {
	salt := make([]byte, aesOverhead-verifierSize-macSize)
	rand.Read(salt)
	stream, mac, verifier, err := aesKeys(password, salt)
	if err == nil {
		_, err = to.Write(append(salt, verifier...))
	}
	if err == nil {
		_, err = io.Copy(io.MultiWriter(to, mac), cipher.StreamReader{S: stream, R: from})
	}
	if err == nil {
		_, err = to.Write(mac.Sum(nil)[:macSize])
	}
	return err
}

// decryptAES authenticates all the data before it gives any.
func decryptAES(data *io.SectionReader, field aesField, password string) (io.Reader, error) {
	saltSize := 4 + 4*int(field.Strength)
	head := make([]byte, saltSize+verifierSize)
	if _, err := io.ReadFull(data, head); err != nil {
		return nil, errDamaged
	}
	salt := head[:saltSize]
	stream, mac, verifier, err := aesKeys(password, salt)
	if err != nil {
		return nil, err
	}
	if !hmac.Equal(verifier, head[len(salt):]) {
		return nil, errPassword
	}
	size := data.Size() - int64(len(head)) - macSize
	code := make([]byte, macSize)
	if _, err = io.CopyN(mac, data, size); err == nil {
		_, err = io.ReadFull(data, code)
	}
	if err != nil || !hmac.Equal(code, mac.Sum(nil)[:macSize]) {
		return nil, errDamaged
	}
	return cipher.StreamReader{S: stream, R: io.NewSectionReader(data, int64(len(head)), size)}, nil
}

// weakCipher is section 6.1 of PKWARE's APPNOTE.
type weakCipher struct {
	keys     [3]uint32
	decrypts bool
}

func newWeakCipher(password string, decrypts bool) *weakCipher {
	w := &weakCipher{[3]uint32{0x12345678, 0x23456789, 0x34567890}, decrypts}
	for _, b := range []byte(password) {
		w.update(b)
	}
	return w
}

func (w *weakCipher) update(plain byte) {
	k := &w.keys
	k[0] = crc32.IEEETable[byte(k[0])^plain] ^ k[0]>>8
	k[1] = (k[1]+k[0]&0xff)*134775813 + 1
	k[2] = crc32.IEEETable[byte(k[2])^byte(k[1]>>24)] ^ k[2]>>8
}

func (w *weakCipher) XORKeyStream(to, from []byte) {
	for i, plain := range from {
		k := w.keys[2] | 2
		to[i] = plain ^ byte(k*(k^1)>>8)
		if w.decrypts {
			plain = to[i]
		}
		w.update(plain)
	}
}

// checkByte ends the weak cipher's header, to tell most wrong passwords at once.
func checkByte(h *zip.FileHeader) byte {
	if h.Flags&flagTrailer != 0 {
		return byte(h.ModifiedTime >> 8) //nolint:staticcheck // the format names this very field
	}
	return byte(h.CRC32 >> 24)
}

func encryptWeakly(to io.Writer, from io.Reader, h *zip.FileHeader, password string) error {
	head := make([]byte, weakOverhead)
	rand.Read(head)
	head[weakOverhead-1] = checkByte(h)
	plain := io.MultiReader(bytes.NewReader(head), from)
	_, err := io.Copy(to, cipher.StreamReader{S: newWeakCipher(password, false), R: plain})
	return err
}

func decryptWeak(data io.Reader, h *zip.FileHeader, password string) (io.Reader, error) {
	plain := cipher.StreamReader{S: newWeakCipher(password, true), R: data}
	head := make([]byte, weakOverhead)
	if _, err := io.ReadFull(plain, head); err != nil {
		return nil, errDamaged
	}
	if head[weakOverhead-1] != checkByte(h) {
		return nil, errPassword
	}
	return plain, nil
}
