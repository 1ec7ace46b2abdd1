package fonts_test

import (
	"fmt"
	"log"

	"github.com/kitty-typeset/kitty/fonts"
)

func Example() {
	library := fonts.NewLibrary(fonts.Options{})
	font, err := library.Select(fonts.Query{Family: "serif"})
	if err != nil {
		log.Fatal(err)
	}
	shaper, err := font.Shaper(fonts.Shaping{Language: "en"})
	if err != nil {
		log.Fatal(err)
	}
	word, err := shaper.Shape("office☃")
	if err != nil {
		log.Fatal(err)
	}
	for _, run := range word.Runs {
		fmt.Printf("%s: %d from %s\n", word.Text[run.Start:run.End], len(run.Glyphs), run.Face.Name)
	}
	// Output:
	// office: 6 from STIXTwoText-Regular
	// ☃: 1 from DejaVuSans
}
