package images_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/images"
)

// How each sample file looks is tested in pdfout/raster, through the outputs.

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return data
}

func allSamples(t testing.TB) (all [][]byte) {
	entries, err := os.ReadDir("testdata")
	require.NoError(t, err)
	for _, entry := range entries {
		all = append(all, sample(t, entry.Name()))
	}
	return all
}

func decode(data []byte) (image.Image, error) {
	file, err := images.Open(data)
	if err != nil {
		return nil, err
	}
	return file.Decode()
}

// fields is those of a TIFF by their numbers.
type fields map[uint16][]uint32

const (
	width, height, bits, compression, photometric = 256, 257, 258, 259, 262
	offsets, samples, rowsPerStrip, byteCounts    = 273, 277, 278, 279
	tileWidth, tileLength, tileOffsets            = 322, 323, 324
	extraSamples, sampleFormat                    = 338, 339
)

// tiffOf makes a file with one strip, unless the fields say otherwise.
func tiffOf(strip []byte, given fields) []byte {
	all := fields{offsets: {8}, byteCounts: {uint32(len(strip))}, photometric: {1}}
	maps.Copy(all, given)
	order := binary.BigEndian
	body, directory := slices.Clone(strip), order.AppendUint16(nil, uint16(len(all)))
	for _, tag := range slices.Sorted(maps.Keys(all)) {
		const longType = 4
		values, place := all[tag], all[tag][0]
		if len(values) > 1 {
			place = uint32(8 + len(body))
			body, _ = binary.Append(body, order, values)
		}
		directory, _ = binary.Append(directory, order, []uint32{uint32(tag)<<16 | longType, uint32(len(values)), place})
	}
	return slices.Concat(order.AppendUint32([]byte("MM\x00*"), uint32(8+len(body))), body, directory, make([]byte, 4))
}

func TestTIFFSamplesOfEverySize(t *testing.T) {
	for size, strip := range map[uint32][]byte{
		1: {0b0100_0000}, 2: {0b0011_0000}, 4: {0x0F}, 8: {0, 0xFF}, 12: {0, 0x0F, 0xFF}, 16: {0, 0, 0xFF, 0xFF},
	} {
		for kind, want := range map[uint32][]byte{0: {0xFF, 0}, 1: {0, 0xFF}} {
			picture, err := decode(tiffOf(strip, fields{width: {2}, height: {1}, bits: {size}, photometric: {kind}}))
			require.NoError(t, err)
			assert.Equal(t, want, picture.(*image.Gray).Pix, "%d bits, photometric %d", size, kind)
		}
	}
}

func TestOnlyAnOpacityAmongExtraSamplesShows(t *testing.T) {
	picture, err := decode(tiffOf([]byte{50, 7, 128}, fields{
		width: {1}, height: {1}, bits: {8, 8, 8}, samples: {3}, extraSamples: {0, 2},
	}))
	require.NoError(t, err)
	assert.Equal(t, color.NRGBA{50, 50, 50, 128}, picture.At(0, 0))
}

func TestFaxRowsThatEachBeginOnAByte(t *testing.T) {
	// The rows are 8 white; 1 white and 7 black; and no white and 8 black.
	strip := []byte{0b10011_000, 0b000111_00, 0b011_00000, 0b00110101, 0b000101_00}
	picture, err := decode(tiffOf(strip, fields{width: {8}, height: {3}, compression: {2}, photometric: {0}}))
	require.NoError(t, err)
	assert.Equal(t, append(bytes.Repeat([]byte{0xFF}, 9), make([]byte, 15)...), picture.(*image.Gray).Pix)
}

func TestTIFFsThatAreRefusedSayWhy(t *testing.T) {
	const strips = 5000
	for want, given := range map[string]fields{
		"limit is 100 million":    {width: {1 << 20}, height: {1 << 20}},
		"far larger than":         {tileWidth: {1 << 30}, tileLength: {1 << 30}, tileOffsets: {8}},
		"are missing":             {height: {9}, rowsPerStrip: {1}},
		"60000 samples":           {samples: {60000}},
		"floating-point":          {sampleFormat: {3}},
		"interpretation 8":        {photometric: {8}},
		"it has compression 3466": {compression: {34661}},
		"cut short":               {byteCounts: {1 << 30}},
		"overlap": {
			height: {strips}, rowsPerStrip: {1},
			offsets: slices.Repeat([]uint32{8}, strips), byteCounts: slices.Repeat([]uint32{40000}, strips),
		},
	} {
		all := fields{width: {1}, height: {1}, bits: {8}}
		maps.Copy(all, given)
		_, err := decode(tiffOf([]byte{0}, all))
		assert.ErrorContains(t, err, want)
	}
}

func TestAFrameOfAnAnimationKeepsItsPlace(t *testing.T) {
	data := sample(t, "animated.webp")
	const canvasWidthAt = 24
	data[canvasWidthAt] += 10
	data[bytes.Index(data, []byte("ANMF"))+8] = 5 // It is given in pairs of pixels.
	picture, err := decode(data)
	require.NoError(t, err)
	assert.Equal(t, image.Rect(0, 0, 58, 32), picture.Bounds())
	assert.Equal(t, color.NRGBA{}, picture.At(9, 0))
	assert.Equal(t, color.NRGBA{0xE0, 0x20, 0x20, 0xFF}, picture.At(10, 0))
}

// profileIn returns what a colour PNG makes of a profile.
func profileIn(t testing.TB, profile []byte) (*images.Profile, error) {
	var body bytes.Buffer
	body.WriteString("iCCPname\x00\x00")
	packer := zlib.NewWriter(&body)
	_, err := packer.Write(profile)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	const afterHeader = 33
	png := sample(t, "interlaced.png")
	size := binary.BigEndian.AppendUint32(nil, uint32(body.Len()-4))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body.Bytes()))
	file, err := images.Open(slices.Concat(png[:afterHeader], size, body.Bytes(), checksum, png[afterHeader:]))
	require.NoError(t, err)
	return file.Profile()
}

func TestAProfileIsTakenOnlyIfItFits(t *testing.T) {
	wide := sample(t, "wide.icc")
	profile, err := profileIn(t, append(slices.Clone(wide), 0, 0, 0))
	require.NoError(t, err)
	assert.Equal(t, wide, profile.Data)

	profile, err = profileIn(t, bytes.Replace(wide, []byte("RGB "), []byte("GRAY"), 1))
	require.NoError(t, err)
	assert.Nil(t, profile)
}

func TestAProfileCannotAskForMoreThanItHolds(t *testing.T) {
	wide := sample(t, "wide.icc")
	const tagCountAt, firstTagSizeAt = 128, 140
	for _, at := range []int{0, tagCountAt, firstTagSizeAt, bytes.Index(wide, []byte("curv")) + 8} {
		damaged := slices.Clone(wide)
		binary.BigEndian.PutUint32(damaged[at:], 0x7FFFFFFF)
		_, err := profileIn(t, damaged)
		require.ErrorContains(t, err, "malformed", "at %d", at)
	}
	_, err := profileIn(t, make([]byte, images.MaxProfileBytes+1))
	require.ErrorContains(t, err, "larger than the limit of 8 MB")
}

func TestAJPEGsProfileMayComeInParts(t *testing.T) {
	wide, photo := sample(t, "wide.icc"), sample(t, "restarts.jpg")
	part := func(number byte, data []byte) []byte {
		header := binary.BigEndian.AppendUint16([]byte{0xFF, 0xE2}, uint16(16+len(data)))
		return slices.Concat(header, []byte("ICC_PROFILE\x00"), []byte{number, 2}, data)
	}
	file, err := images.Open(slices.Concat(photo[:2], part(2, wide[200:]), part(1, wide[:200]), photo[2:]))
	require.NoError(t, err)
	profile, err := file.Profile()
	require.NoError(t, err)
	assert.Equal(t, wide, profile.Data)

	file, err = images.Open(slices.Concat(photo[:2], part(1, wide[:200]), photo[2:]))
	require.NoError(t, err)
	_, err = file.Profile()
	require.ErrorContains(t, err, "a part of it is missing")
}

// readFully does all that can be done with a file. Anything may fail, but nothing may panic.
func readFully(t *testing.T, data []byte) {
	const affordable = 20 << 20
	file, err := images.Open(data)
	if err != nil || file.DecodingBytes() > affordable {
		return
	}
	picture, err := file.Decode()
	if err != nil {
		return
	}
	require.Equal(t, image.Rectangle{Max: file.Size}, picture.Bounds())
	if profile, _ := file.Profile(); profile != nil {
		require.Equal(t, picture.Bounds(), profile.ToSRGB(picture).Bounds())
	}
}

func TestDamageIsNeverAPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, data := range allSamples(t) {
		for range 150 {
			damaged := slices.Clone(data)
			damaged[random.IntN(len(data))] ^= 1 << random.IntN(8)
			readFully(t, damaged)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range allSamples(f) {
		f.Add(data)
	}
	f.Fuzz(readFully)
}
