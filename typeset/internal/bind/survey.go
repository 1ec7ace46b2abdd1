package bind

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/schema"
)

// Survey runs the layout's top level in place of Document, and adds what it declares for this kind of document to v.
func (r *Run) Survey(v *schema.Vocabulary) error {
	if _, err := r.program.code.Run(r.c); err != nil {
		return r.diagnose(err)
	}
	r.sheet.close()
	if err := r.chooseVocabulary(); err != nil {
		return r.diagnose(err)
	}
	for _, declared := range r.sheet.vocabularies {
		for _, element := range declared.attributes.AppendKeys(nil) {
			v.Declare(element, strings.Fields(declared.attributes.Get(element).Str())...)
		}
	}
	for _, element := range slices.AppendSeq(slices.Collect(r.sheet.rules.ElementNames()), r.sheet.styles.ElementNames()) {
		v.Declare(element)
	}
	for n := range r.job.Top.Descendants() {
		for attribute := range n.Attributes() {
			if name := attribute.Name(); strings.HasPrefix(name, "data-") || attribute.Prefix() == "" && r.sheet.isMentioned(name) {
				v.Declare(schema.Every, name)
			}
		}
	}
	for name := range props.LookNames() {
		words, isOpen := props.Words(name)
		v.Properties[kebabCase(name)] = schema.Values{Words: words, IsOpen: isOpen, IsInherited: props.IsInherited(name)}
	}
	return nil
}
