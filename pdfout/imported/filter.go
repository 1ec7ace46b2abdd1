package imported

import (
	"bytes"
	"encoding/ascii85"
	"encoding/hex"
	"io"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/tiff/lzw"
)

// MaxDecoded is the most bytes that the pages and tables of one file may unpack to. Its images and fonts stay packed.
const MaxDecoded = 256 << 20

func (r *reader) decode(s stream) []byte {
	data, parameters := s.data, r.list(s.dictionary["DecodeParms"])
	r.spend(len(data))
	for i, filter := range r.list(s.dictionary["Filter"]) {
		if len(data) == 0 {
			break
		}
		source, err := decoder(r.name(filter), data)
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(source, int64(MaxDecoded-r.decoded+1)))
		}
		if r.spend(len(data)); err != nil {
			fail("a stream cannot be unpacked: " + err.Error())
		}
		if i < len(parameters) {
			data = r.undoPrediction(data, r.dictionary(parameters[i]))
		}
	}
	return data
}

func (r *reader) spend(size int) {
	if r.decoded += size; r.decoded > MaxDecoded {
		refuse("the PDF unpacks to more than the limit of %d MB", MaxDecoded>>20)
	}
}

func decoder(filter name, data []byte) (io.Reader, error) {
	switch filter {
	case "FlateDecode":
		return zlib.NewReader(bytes.NewReader(data))
	case "LZWDecode":
		return lzw.NewReader(bytes.NewReader(data), lzw.MSB, 8), nil
	case "ASCII85Decode":
		data, _, _ = bytes.Cut(data, []byte("~"))
		return ascii85.NewDecoder(bytes.NewReader(data)), nil
	case "ASCIIHexDecode":
		data, _, _ = bytes.Cut(data, []byte(">"))
		return hex.NewDecoder(bytes.NewReader(bytes.Join(bytes.Fields(data), nil))), nil
	}
	refuse("the PDF packs a page with the filter %.40q, which is not supported", filter)
	return nil, nil
}

// undoPrediction reverses PNG's filters, for samples of one byte as cross-references have.
func (r *reader) undoPrediction(data []byte, parameters dictionary) []byte {
	const firstOfPNG = 10
	predictor, columns := r.integer(parameters["Predictor"], 1), r.integer(parameters["Columns"], 1)
	if predictor == 1 {
		return data
	}
	if predictor < firstOfPNG || columns < 1 || columns >= len(data) || r.integer(parameters["Colors"], 1) != 1 {
		refuse("the PDF packs a page with a predictor that is not supported")
	}
	plain, above := make([]byte, 0, len(data)), make([]byte, columns)
	for ; len(data) > columns; data = data[columns+1:] {
		var left, corner byte
		for i, difference := range data[1 : columns+1] {
			left = difference + predict(data[0], int(left), int(above[i]), int(corner))
			corner, above[i] = above[i], left
		}
		plain = append(plain, above...)
	}
	return plain
}

func predict(filter byte, left, above, corner int) byte {
	distance := func(sample int) int { return max(left+above-corner-sample, sample-(left+above-corner)) }
	nearest := left
	for _, sample := range [...]int{above, corner} {
		if distance(sample) < distance(nearest) {
			nearest = sample
		}
	}
	return byte([...]int{0, left, above, (left + above) / 2, nearest}[min(filter, 4)])
}
