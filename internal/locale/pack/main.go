// Pack writes cldr.txt from the "common" folder of the Unicode CLDR, as Debian's unicode-cldr-core installs it.
package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// cldr holds each locale's own values, under paths such as numbers/symbols[latn]/decimal.
type cldr struct {
	values  map[string]map[string]string
	parents map[string]string
	digits  map[string]string
	// currencies are those that some country still has.
	currencies map[string]bool
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pack CLDR-COMMON-FOLDER")
	}
	data := read(os.Args[1])
	var out strings.Builder
	for _, id := range slices.Sorted(maps.Keys(data.values)) {
		parent := data.parent(id)
		own := data.fields(id)
		if parent != "" && own["months"] == data.fields("root")["months"] {
			continue // its months would be M01 to M12
		}
		inherited := map[string]string{}
		if parent != "" {
			inherited = data.fields(parent)
		}
		out.WriteString(strings.ReplaceAll(id+"\t"+parent, "_", "-"))
		for _, key := range slices.Sorted(maps.Keys(own)) {
			if own[key] != inherited[key] {
				fmt.Fprintf(&out, "\t%s=%s", key, own[key])
			}
		}
		out.WriteString("\n")
	}
	if err := os.WriteFile("cldr.txt", []byte(out.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func parse(path ...string) *etree.Element {
	doc := etree.NewDocument()
	if err := doc.ReadFromFile(filepath.Join(path...)); err != nil {
		log.Fatal(err)
	}
	return doc.Root()
}

func read(folder string) *cldr {
	data := &cldr{map[string]map[string]string{}, map[string]string{}, map[string]string{}, map[string]bool{}}
	files, err := os.ReadDir(filepath.Join(folder, "main"))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		values := map[string]string{}
		root := parse(folder, "main", file.Name())
		for _, part := range root.ChildElements() {
			if part.Tag == "numbers" || part.Tag == "dates" {
				flatten(part, "", values)
			}
		}
		data.values[strings.TrimSuffix(file.Name(), ".xml")] = values
	}
	supplement := parse(folder, "supplemental", "supplementalData.xml")
	for _, e := range supplement.FindElements("parentLocales/parentLocale") {
		for id := range strings.FieldsSeq(e.SelectAttrValue("locales", "")) {
			data.parents[id] = e.SelectAttrValue("parent", "")
		}
	}
	for _, e := range supplement.FindElements("currencyData/region/currency") {
		if e.SelectAttr("to") == nil {
			data.currencies[e.SelectAttrValue("iso4217", "")] = true
		}
	}
	for _, e := range parse(folder, "supplemental", "numberingSystems.xml").FindElements("//numberingSystem") {
		data.digits[e.SelectAttrValue("id", "")] = e.SelectAttrValue("digits", "")
	}
	return data
}

// flatten leaves out variants and what is not yet approved, as ICU does.
func flatten(e *etree.Element, path string, values map[string]string) {
	draft := e.SelectAttrValue("draft", "")
	if draft == "unconfirmed" || draft == "provisional" || e.SelectAttr("alt") != nil {
		return
	}
	path += e.Tag
	if kind := e.SelectAttrValue("type", e.SelectAttrValue("numberSystem", "")); kind != "" {
		path += "[" + kind + "]"
	}
	children := e.ChildElements()
	if len(children) == 0 {
		values[path] = e.Text()
	}
	for _, child := range children {
		flatten(child, path+"/", values)
	}
}

func (data *cldr) parent(id string) string {
	if parent, ok := data.parents[id]; ok || id == "root" {
		return parent
	}
	if cut := strings.LastIndex(id, "_"); cut >= 0 {
		return id[:cut]
	}
	return "root"
}

// lookup tries each path in the locale and its ancestors. The later paths are where the root's aliases lead.
func (data *cldr) lookup(id string, paths ...string) string {
	for _, path := range paths {
		for ancestor := id; ancestor != ""; ancestor = data.parent(ancestor) {
			if value := data.values[ancestor][path]; value != "" {
				return value
			}
		}
	}
	return ""
}

func (data *cldr) fields(id string) map[string]string {
	fields := map[string]string{}
	data.addNumbers(id, fields)
	data.addDates(id, fields)
	return fields
}

func (data *cldr) addNumbers(id string, fields map[string]string) {
	system := data.lookup(id, "numbers/defaultNumberingSystem")
	number := func(path string) string {
		return data.lookup(id, "numbers/"+fmt.Sprintf(path, system), "numbers/"+fmt.Sprintf(path, "latn"))
	}
	fields["digits"] = data.digits[system]
	fields["leastGroup"] = data.lookup(id, "numbers/minimumGroupingDigits")
	fields["decimal"] = number("symbols[%s]/decimal")
	fields["group"] = number("symbols[%s]/group")
	fields["minus"] = number("symbols[%s]/minusSign")
	fields["percentSign"] = number("symbols[%s]/percentSign")
	fields["moneyDecimal"] = cmp.Or(number("symbols[%s]/currencyDecimal"), fields["decimal"])
	fields["moneyGroup"] = cmp.Or(number("symbols[%s]/currencyGroup"), fields["group"])
	fields["plain"] = number("decimalFormats[%s]/decimalFormatLength/decimalFormat/pattern")
	fields["percent"] = number("percentFormats[%s]/percentFormatLength/percentFormat/pattern")
	fields["money"] = number("currencyFormats[%s]/currencyFormatLength/currencyFormat[standard]/pattern")
	fields["accounting"] = cmp.Or(number("currencyFormats[%s]/currencyFormatLength/currencyFormat[accounting]/pattern"),
		fields["money"])
	for code := range data.currencies {
		fields[code] = cmp.Or(data.lookup(id, "numbers/currencies/currency["+code+"]/symbol"), code)
	}
}

func (data *cldr) addDates(id string, fields map[string]string) {
	const calendar = "dates/calendars/calendar[gregorian]/"
	for _, style := range []string{"full", "long", "medium", "short"} {
		fields["date."+style] = data.lookup(id, calendar+"dateFormats/dateFormatLength["+style+"]/dateFormat/pattern")
	}
	for _, style := range []string{"medium", "short"} {
		fields["time."+style] = data.lookup(id, calendar+"timeFormats/timeFormatLength["+style+"]/timeFormat/pattern")
	}
	fields["era"] = data.lookup(id, calendar+"eras/eraAbbr/era[1]")
	names := func(unit, context, width string, items []string) string {
		var list []string
		for _, item := range items {
			path := func(context, width string) string {
				return fmt.Sprintf("%s%[2]ss/%[2]sContext[%s]/%[2]sWidth[%[4]s]/%[2]s[%[5]s]",
					calendar, unit, context, width, item)
			}
			list = append(list, data.lookup(id, path(context, width), path("format", width), path("format", "wide")))
		}
		return strings.Join(list, "|")
	}
	fields["halves"] = names("dayPeriod", "format", "abbreviated", []string{"am", "pm"})
	var months []string
	for month := range 12 {
		months = append(months, strconv.Itoa(month+1))
	}
	days := []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}
	for unit, items := range map[string][]string{"month": months, "day": days} {
		fields[unit+"s"] = names(unit, "format", "wide", items)
		fields[unit+"s.short"] = names(unit, "format", "abbreviated", items)
		fields[unit+"sAlone"] = unlessSame(names(unit, "stand-alone", "wide", items), fields[unit+"s"])
		fields[unit+"sAlone.short"] = unlessSame(names(unit, "stand-alone", "abbreviated", items),
			fields[unit+"s.short"])
	}
}

// unlessSame leaves out names that stand alone just as they do in a date.
func unlessSame(alone, inDate string) string {
	if alone == inDate {
		return ""
	}
	return alone
}
