package pdfout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Standards is a set of those that a file is to conform to.
type Standards uint8

const (
	A2b Standards = 1 << iota
	A3b
	UA1
	X4

	archival = A2b | A3b
	// managed files say what their colours mean.
	managed = archival | X4
)

// standardNames has each standard's name in a flag, and its title as people write it.
var standardNames = [...]struct {
	standard    Standards
	name, title string
}{
	{A2b, "a-2b", "PDF/A-2b"},
	{A3b, "a-3b", "PDF/A-3b"},
	{UA1, "ua-1", "PDF/UA-1"},
	{X4, "x-4", "PDF/X-4"},
}

const allStandards = A2b | A3b | UA1 | X4

// Names returns those of the standards in the set.
func (s Standards) Names() (names []string) {
	for _, entry := range standardNames {
		if s&entry.standard != 0 {
			names = append(names, entry.name)
		}
	}
	return names
}

func (s Standards) String() string { return strings.Join(s.Names(), ",") }

// Set adds the standards that a list names, as a flag does.
func (s *Standards) Set(list string) error {
	names := allStandards.Names()
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		i := slices.Index(names, strings.TrimSpace(name))
		if i < 0 {
			return fmt.Errorf("expected some of %s, not %q", strings.Join(names, ", "), name)
		}
		*s |= standardNames[i].standard
	}
	return nil
}

// Type names the value of a flag.
func (Standards) Type() string { return "standards" }

// title returns that of the first standard in the set.
func (s Standards) title() string {
	for _, entry := range standardNames {
		if s&entry.standard != 0 {
			return entry.title
		}
	}
	return "PDF"
}

// Options say what kind of file to write. A document that cannot conform is an error.
type Options struct {
	// Standards with both parts of PDF/A is the third, since a file can claim only one.
	Standards Standards
	// Profile is the ICC profile of the press or screen that the colours are for.
	// PDF/X needs one; PDF/A takes sRGB without.
	Profile []byte
	// Date is the file's, if the document has none.
	Date time.Time
}

// Check returns an error for options that no document could meet.
func (o *Options) Check() error {
	if o.Profile == nil && o.Standards&X4 != 0 {
		return diag.Errorf(diag.Pos{}, "PDF/X-4 needs the profile of the press").
			WithHint("ask the printer for it, and pass --output-profile FILE.icc")
	}
	if o.Profile == nil {
		return nil
	}
	p, err := readProfile(o.Profile)
	if err == nil && o.Standards&X4 != 0 && !p.isOfPrinter {
		err = diag.Errorf(diag.Pos{},
			"PDF/X-4 needs the profile of a press, but the output profile is that of a screen")
	}
	return err
}
