package imported

import (
	"bytes"
	"encoding/ascii85"
	"io"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/tiff/lzw"
)

// decode returns the data of a stream with its filters undone.
func (r *reader) decode(s stream) []byte {
	data, parameters := s.data, r.list(s.dictionary["DecodeParms"])
	r.spend(len(data))
	for i, filter := range r.list(s.dictionary["Filter"]) {
		if len(data) == 0 {
			break
		}
		const decoderCost = 1 << 10 // Starting one takes time, however little it gives.
		r.spend(decoderCost)
		source, err := decoder(r.name(filter), data)
		if err == nil {
			// One byte more than is left shows that there is too much.
			data, err = io.ReadAll(io.LimitReader(source, int64(r.left())+1))
		}
		r.spend(len(data))
		if err != nil {
			fail("a stream cannot be unpacked: " + err.Error())
		}
		if i < len(parameters) {
			data = r.undoPrediction(data, r.dictionary(parameters[i]))
		}
	}
	return data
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
		return bytes.NewReader(fromHex(data)), nil
	}
	refuse("the PDF packs a page with the filter %.40q, which is not supported", filter)
	return nil, nil
}

// undoPrediction reverses PNG's filters, for samples of one byte as cross-references have.
func (r *reader) undoPrediction(data []byte, parameters dictionary) []byte {
	const none, firstOfPNG = 1, 10
	predictor, columns := r.integer(parameters["Predictor"], none), r.integer(parameters["Columns"], 1)
	if predictor == none {
		return data
	}
	if predictor < firstOfPNG || columns < 1 || columns >= len(data) || r.integer(parameters["Colors"], 1) != 1 {
		refuse("the PDF packs a page with a predictor that is not supported")
	}
	r.spend(len(data))
	plain := make([]byte, 0, len(data))
	// Each sample of row is the one above until it is replaced.
	row := make([]byte, columns)
	for ; len(data) > columns; data = data[columns+1:] {
		filter := data[0]
		var left, corner byte
		for i, difference := range data[1 : columns+1] {
			above := row[i]
			row[i] = difference + predict(filter, int(left), int(above), int(corner))
			left, corner = row[i], above
		}
		plain = append(plain, row...)
	}
	return plain
}

func predict(filter byte, left, above, corner int) byte {
	const unfiltered, fromLeft, fromAbove, fromAverage = 0, 1, 2, 3
	switch filter {
	case unfiltered:
		return 0
	case fromLeft:
		return byte(left)
	case fromAbove:
		return byte(above)
	case fromAverage:
		return byte((left + above) / 2)
	}
	// Paeth's filter takes the neighbour that is nearest to a guess.
	guess := left + above - corner
	distance := func(sample int) int { return max(guess-sample, sample-guess) }
	nearest := left
	for _, sample := range [...]int{above, corner} {
		if distance(sample) < distance(nearest) {
			nearest = sample
		}
	}
	return byte(nearest)
}
