package images

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io"

	"github.com/klauspost/compress/zlib"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

func (f *File) readPNG(data []byte) error {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	const depthAt, colorTypeAt, interlaceAt = 24, 25, 28
	const colorBit, alphaBit = 2, 4
	if len(data) <= interlaceAt || string(data[12:16]) != "IHDR" {
		return png.FormatError("the header does not come first")
	}
	depth := data[depthAt]
	colorType := data[colorTypeAt]
	isInterlaced := data[interlaceAt] != 0
	f.Size = image.Pt(config.Width, config.Height)
	if colorType&colorBit == 0 {
		f.Model = Grey
	}
	f.IsPlain = depth <= 8 && colorType&alphaBit == 0 && !isInterlaced
	hasClearColors := f.readPNGChunks(data[len(pngSignature):])

	const paletteType = 3
	perPixel := int64(4)
	if colorType == paletteType || colorType == 0 && !hasClearColors {
		perPixel = 1
	}
	if depth > 8 {
		perPixel *= 2
	}
	if isInterlaced {
		perPixel *= 2 // Each pass is decoded on its own, and then merged.
	}
	// The decoder also holds two rows, of up to 8 bytes to a pixel.
	f.decoder.bytes = func() int64 { return perPixel*f.Pixels() + 32*int64(f.Size.X) + smallTables }
	f.decoder.decode = func() (image.Image, error) { return png.Decode(bytes.NewReader(data)) }
	return nil
}

// readPNGChunks reads what image/png does not pass on.
func (f *File) readPNGChunks(chunks []byte) (hasClearColors bool) {
	const headerSize, checksumSize, inMetres = 8, 4, 1
	for len(chunks) >= headerSize+checksumSize {
		size := uint64(binary.BigEndian.Uint32(chunks))
		kind := string(chunks[4:headerSize])
		if kind == "IEND" || size > uint64(len(chunks)-headerSize-checksumSize) {
			break
		}
		body := chunks[headerSize:][:size]
		switch {
		case kind == "tRNS":
			hasClearColors = true
			f.IsPlain = false
		case size == 0:
			f.IsPlain = false // Some readers take an empty chunk for the end.
		case kind == "pHYs" && size == 9 && body[8] == inMetres:
			f.setDensity(int(binary.BigEndian.Uint32(body)), int(binary.BigEndian.Uint32(body[4:])), metre)
		case kind == "eXIf":
			f.readEXIF(body)
		case kind == "iCCP" && f.profile == nil && f.profileFault == nil:
			f.profile, f.profileFault = inflateProfile(body)
		}
		chunks = chunks[headerSize+size+checksumSize:]
	}
	return hasClearColors
}

// inflateProfile takes a name, a zero, the number of the only method, and the compressed profile.
func inflateProfile(chunk []byte) ([]byte, error) {
	_, rest, _ := bytes.Cut(chunk, []byte{0})
	source, err := zlib.NewReader(bytes.NewReader(rest[min(1, len(rest)):]))
	if err != nil {
		return nil, err
	}
	profile, err := io.ReadAll(io.LimitReader(source, MaxProfileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(profile) > MaxProfileBytes {
		return nil, errLargeProfile
	}
	return profile, nil
}
