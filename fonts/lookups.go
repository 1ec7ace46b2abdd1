package fonts

import (
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// restoreLookups reads again a GSUB or GPOS table that the OpenType library has dropped, as it does in silence, so
// that text would lose its ligatures, joins or kerning.
//
// The library is stricter than the specification: it refuses a whole table if, say, one subtable has room for more
// classes than it uses, as in EB Garamond Bold. Without its checks, a count that is too small makes the shaper
// panic, which [entry.guard] turns into an error. The error here is for a table that cannot be read at all.
func restoreLookups(parsed *font.Font, raw sfnt.Font) error {
	var err error
	if raw.Has("GSUB") && parsed.GSUB.Lookups == nil {
		parsed.GSUB, err = readSubstitutions(raw.Table("GSUB"))
		if err != nil {
			return fmt.Errorf(`its "GSUB" table is damaged (%w)`, err)
		}
	}
	if raw.Has("GPOS") && parsed.GPOS.Lookups == nil {
		parsed.GPOS, err = readPositionings(raw.Table("GPOS"))
		if err != nil {
			return fmt.Errorf(`its "GPOS" table is damaged (%w)`, err)
		}
	}
	return nil
}

func readSubstitutions(table sfnt.Table) (font.GSUB, error) {
	layout, lookups, err := readLayout(table)
	if err != nil {
		return font.GSUB{}, err
	}
	gsub := font.GSUB{Layout: layout}
	for _, lookup := range lookups {
		subtables, err := resolveExtensions(lookup.AsGSUBLookups())
		if err != nil {
			return font.GSUB{}, err
		}
		gsub.Lookups = append(gsub.Lookups, font.GSUBLookup{LookupOptions: optionsOf(lookup), Subtables: subtables})
	}
	return gsub, nil
}

func readPositionings(table sfnt.Table) (font.GPOS, error) {
	layout, lookups, err := readLayout(table)
	if err != nil {
		return font.GPOS{}, err
	}
	gpos := font.GPOS{Layout: layout}
	for _, lookup := range lookups {
		subtables, err := resolveExtensions(lookup.AsGPOSLookups())
		if err != nil {
			return font.GPOS{}, err
		}
		gpos.Lookups = append(gpos.Lookups, font.GPOSLookup{LookupOptions: optionsOf(lookup), Subtables: subtables})
	}
	return gpos, nil
}

// readLayout reads what the two tables have in common.
func readLayout(table sfnt.Table) (layout font.Layout, lookups []tables.Lookup, err error) {
	// What is parsed points into the bytes, and must outlive the mapping of the file.
	parsed, _, err := tables.ParseLayout(append([]byte(nil), table...))
	if err != nil {
		return layout, nil, err
	}
	for i, script := range parsed.ScriptList.Scripts {
		layout.Scripts = append(layout.Scripts, font.Script{Script: script, Tag: parsed.ScriptList.Records[i].Tag})
	}
	for i, feature := range parsed.FeatureList.Features {
		layout.Features = append(layout.Features, font.Feature{Feature: feature, Tag: parsed.FeatureList.Records[i].Tag})
	}
	if parsed.FeatureVariations != nil {
		layout.FeatureVariations = parsed.FeatureVariations.FeatureVariationRecords
	}
	return layout, parsed.LookupList.Lookups, nil
}

func optionsOf(lookup tables.Lookup) font.LookupOptions {
	return font.LookupOptions{Flag: lookup.LookupFlag, MarkFilteringSet: lookup.MarkFilteringSet}
}

// resolveExtensions replaces each subtable that only points to another. It passes on the error of reading them.
func resolveExtensions[Subtable any](subtables []Subtable, err error) ([]Subtable, error) {
	for i := 0; i < len(subtables) && err == nil; i++ {
		if extension, isExtension := any(subtables[i]).(interface{ Resolve() (Subtable, error) }); isExtension {
			subtables[i], err = extension.Resolve()
		}
	}
	return subtables, err
}
