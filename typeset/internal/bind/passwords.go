package bind

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

// MayEncrypt reports whether the layout names encrypt anywhere. A document that fails before the call has
// its password in it all the same, so this must be known before anything runs.
func (p *Program) MayEncrypt() bool { return p.mayEncrypt }

func namesEncrypt(sources []*diag.Source) bool {
	for _, source := range sources {
		if report.IsBuiltin(source.At(0)) {
			continue
		}
		for _, after := range strings.Split(source.Text, "encrypt")[1:] {
			if strings.IndexFunc(after, unicode.IsLetter) != 0 {
				return true
			}
		}
	}
	return false
}

// keepPasswordsSecret comes before encrypt's settings are checked, since the error for a bad one would cite it.
// It takes every text and number: no other setting is either, and the name of a password may be misspelt.
func keepPasswordsSecret(r *Run, settings *script.Object) {
	if r.job.Secrets == nil {
		return
	}
	for _, setting := range props.Settings(nil, settings) {
		switch value := setting.Value; {
		case value.Kind() == script.KindString:
			r.job.Secrets.Add(value.Str())
		case value.IsNumber():
			r.job.Secrets.Add(strconv.FormatFloat(value.Double(), 'f', -1, 64))
			r.job.Secrets.Add(strconv.FormatFloat(value.Double(), 'g', -1, 64))
		}
	}
}
