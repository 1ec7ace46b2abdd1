package images

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"iter"
	"math"

	"golang.org/x/image/webp"
)

const (
	riffHeaderSize  = 12
	chunkHeaderSize = 8
)

func isWebP(data []byte) bool {
	return len(data) >= riffHeaderSize && string(data[:4]) == "RIFF" && string(data[8:riffHeaderSize]) == "WEBP"
}

// riffChunks yields the kind and the body of each chunk that is whole.
func riffChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(data) >= chunkHeaderSize {
			kind, size := string(data[:4]), uint64(binary.LittleEndian.Uint32(data[4:]))
			data = data[chunkHeaderSize:]
			if size > uint64(len(data)) || !yield(kind, data[:size]) {
				return
			}
			data = data[min(size+size%2, uint64(len(data))):] // Each is padded to an even size.
		}
	}
}

// webpFrame is the coded pixels of a still picture, or of one frame of an animation.
type webpFrame struct {
	// The colours are either lossless, or else lossy with an opacity that may be nil.
	lossless, lossy, opacity []byte
	bounds                   image.Rectangle
}

// take keeps a chunk if it is the first of its kind.
func (w *webpFrame) take(kind string, body []byte) {
	if w.lossless != nil || w.lossy != nil {
		return
	}
	switch kind {
	case "VP8L":
		w.lossless = body
	case "VP8 ":
		w.lossy = body
	case "ALPH":
		w.opacity = body
	case "ANMF":
		const headerSize = 16
		if len(body) < headerSize {
			return
		}
		w.bounds.Min = image.Pt(2*littleEndian(body[:3]), 2*littleEndian(body[3:6]))
		for kind, inner := range riffChunks(body[headerSize:]) {
			if kind != "ANMF" {
				w.take(kind, inner)
			}
		}
	}
}

// still returns a file of the frame alone, since x/image/webp reads no animations.
func (w *webpFrame) still(withOpacity bool) []byte {
	file := []byte("RIFF\x00\x00\x00\x00WEBP")
	add := func(kind string, body []byte) {
		file = append(file, kind...)
		file = binary.LittleEndian.AppendUint32(file, uint32(len(body)))
		file = append(file, body...)
		file = append(file, make([]byte, len(body)%2)...)
	}
	if withOpacity {
		const hasOpacity = 1 << 4
		last := w.bounds.Size().Sub(image.Pt(1, 1))
		add("VP8X", []byte{hasOpacity, 0, 0, 0, byte(last.X), byte(last.X >> 8), 0, byte(last.Y), byte(last.Y >> 8), 0})
		add("ALPH", w.opacity)
	}
	if w.lossless != nil {
		add("VP8L", w.lossless)
	} else {
		add("VP8 ", w.lossy)
	}
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-chunkHeaderSize))
	return file
}

func (f *File) readWebP(data []byte) error {
	var frame webpFrame
	for kind, body := range riffChunks(data[riffHeaderSize:]) {
		switch {
		case kind == "VP8X" && len(body) >= 10:
			f.Size = image.Pt(1+littleEndian(body[4:7]), 1+littleEndian(body[7:10]))
		case kind == "EXIF":
			f.readEXIF(bytes.TrimPrefix(body, []byte(exifPrefix)))
		case kind == "ICCP":
			f.profile = body
		default:
			frame.take(kind, body)
		}
	}
	if uint64(binary.LittleEndian.Uint32(data[4:])) > uint64(len(data)) || frame.lossless == nil && frame.lossy == nil {
		return errors.New("it is cut short")
	}
	config, err := webp.DecodeConfig(bytes.NewReader(frame.still(false)))
	if err != nil {
		return err
	}
	frame.bounds.Max = frame.bounds.Min.Add(image.Pt(config.Width, config.Height))
	if f.Size == (image.Point{}) {
		f.Size = frame.bounds.Size()
	}
	if frame.bounds.Empty() || !frame.bounds.In(image.Rectangle{Max: f.Size}) {
		return errors.New("its first frame lies outside it")
	}
	f.decoder.decode = frame.decode
	f.decoder.bytes = func() int64 { return frame.decodingBytes(f.Pixels()) }
	return nil
}

func (w *webpFrame) decodingBytes(pixels int64) int64 {
	// Lossless data, as an opacity is too, may hold 2,600 sets of Huffman trees. They take at most some 300 times the
	// bytes that describe them. The pixels may be held coded, decoded, and on the canvas.
	const treesPerByte, mostTrees, perPixel = 300, 160 << 20, 13
	trees := min(treesPerByte*int64(len(w.lossless)+len(w.opacity)), mostTrees)
	return perPixel*pixels + trees + 3*int64(len(w.lossless)+len(w.lossy)+len(w.opacity)) + smallTables
}

func (w *webpFrame) decode() (image.Image, error) {
	hasOpacity := w.lossy != nil && w.opacity != nil
	picture, err := webp.Decode(bytes.NewReader(w.still(hasOpacity)))
	if err != nil {
		return nil, err
	}
	// A frame starts at even coordinates, so moving it leaves its halved colour planes in step.
	switch picture := picture.(type) {
	case *image.NRGBA:
		picture.Rect = w.bounds
	case *image.YCbCr:
		picture.Rect = w.bounds
		widenRange(picture)
	case *image.NYCbCrA:
		picture.Rect = w.bounds
		widenRange(&picture.YCbCr)
	}
	return picture, nil
}

// widenRange corrects a lossy WebP, whose samples span video's 16 to 235 while Go's colour model assumes JPEG's 0
// to 255.
func widenRange(planes *image.YCbCr) {
	widen := func(samples []byte, zero, span, newZero int) {
		for i, sample := range samples {
			level := ((int(sample)-zero)*math.MaxUint8 + newZero*span + span/2) / span
			samples[i] = byte(min(max(level, 0), math.MaxUint8))
		}
	}
	widen(planes.Y, 16, 219, 0)
	widen(planes.Cb, 128, 224, 128)
	widen(planes.Cr, 128, 224, 128)
}
