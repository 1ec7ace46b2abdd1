package display

import (
	"encoding/binary"
	"errors"
	"unique"
)

// GobEncode lets a colour travel with its opacity and its ink, which are not exported.
func (c Color) GobEncode() ([]byte, error) {
	var isCMYK byte
	if c.IsCMYK {
		isCMYK = 1
	}
	data := append([]byte{c.R, c.G, c.B, isCMYK}, c.Inks[:]...)
	rare := c.rarities()
	if rare == (rareColor{}) {
		return data, nil
	}
	data = binary.BigEndian.AppendUint16(data, rare.transparency)
	data = append(data, rare.spot.Inks[:]...)
	data = append(data, rare.spot.Tint)
	return append(data, rare.spot.Name...), nil
}

// GobDecode undoes GobEncode.
func (c *Color) GobDecode(data []byte) error {
	const usualSize, leastRareSize = 8, 7
	if len(data) != usualSize && len(data) < usualSize+leastRareSize {
		return errors.New("a colour is cut short")
	}
	*c = Color{R: data[0], G: data[1], B: data[2], IsCMYK: data[3] == 1, Inks: [4]uint8(data[4:])}
	if rare := data[usualSize:]; len(rare) > 0 {
		spot := Spot{Inks: [4]uint8(rare[2:]), Tint: rare[6], Name: string(rare[leastRareSize:])}
		c.rare = unique.Make(rareColor{spot: spot, transparency: binary.BigEndian.Uint16(rare)})
	}
	return nil
}
