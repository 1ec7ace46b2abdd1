package bind

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

func checkFieldName(name string) error {
	const longest = 1000
	switch {
	case strings.TrimSpace(name) == "":
		return report.Misuse("", "a field needs a name")
	case len(name) > longest:
		return report.Misuse("", "a field's name may have at most %d bytes", longest)
	case slices.Contains(strings.Split(name, "."), ""):
		return report.Misuse("a dot parts a name, as in address.street",
			"the name of the field %q has nothing on one side of a dot", name)
	}
	return nil
}

// fieldRegister has a document's fields so far. Those of one name share their value in a PDF, so they must agree.
type fieldRegister struct {
	// byName has the first of each name or, of radio buttons, the one that is checked.
	byName map[string]*content.Field
	// groups has a field for each part of a name that a dot follows.
	groups map[string]*content.Field
	signed *content.Field
}

func (g *fieldRegister) add(f *content.Field) error {
	if g.byName == nil {
		g.byName = map[string]*content.Field{}
		g.groups = map[string]*content.Field{}
	}
	if err := g.addToGroups(f); err != nil {
		return err
	}
	if f.IsSigned && g.signed != nil && g.signed.Name != f.Name {
		return report.Misuse(`give those that somebody else is to sign sign="no"`,
			"the key can sign one field, but there are %q and %q", g.signed.Name, f.Name)
	}
	if f.IsSigned {
		g.signed = f
	}
	if first := g.byName[f.Name]; first != nil {
		if difference := differenceOf(&first.Field, &f.Field); difference != "" {
			return report.Misuse("fields of one name are filled in as one; give this one its own",
				"the field %q %s the one at %s", f.Name, difference, first.Pos)
		}
	}
	if g.byName[f.Name] == nil || f.IsChecked {
		g.byName[f.Name] = f
	}
	return nil
}

// addToGroups refuses a name that is both a field's and the start of another's.
func (g *fieldRegister) addToGroups(f *content.Field) error {
	clash := func(group, member string) error {
		return report.Misuse("rename one of them", "%q cannot be both a field and the group of the field %q", group, member)
	}
	if member := g.groups[f.Name]; member != nil {
		return clash(f.Name, member.Name)
	}
	for at, char := range f.Name {
		if char != '.' {
			continue
		}
		if g.byName[f.Name[:at]] != nil {
			return clash(f.Name[:at], f.Name)
		}
		g.groups[f.Name[:at]] = f
	}
	return nil
}

// differenceOf returns "" if two fields can be one. Otherwise it returns the words between the second and the first.
func differenceOf(a, b *display.Field) string {
	switch {
	case a.Kind != b.Kind:
		return "has another type than"
	case a.Kind == display.RadioButton && a.IsChecked && b.IsChecked && a.Value != b.Value:
		return "is checked, and so is"
	case a.Kind == display.RadioButton:
		return ""
	case a.Value != b.Value || a.IsChecked != b.IsChecked || !slices.Equal(a.Options, b.Options):
		return "has another value than"
	case a.MaxLength != b.MaxLength || a.IsMultiline != b.IsMultiline || a.IsComb != b.IsComb ||
		a.IsList != b.IsList || a.TakesSeveral != b.TakesSeveral || a.IsSigned != b.IsSigned:
		return "has other settings than"
	}
	return ""
}
