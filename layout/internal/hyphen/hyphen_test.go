package hyphen

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func hyphenate(tag, word string) string {
	patterns, _ := For(tag)
	for _, at := range slices.Backward(patterns.Points(nil, word)) {
		word = word[:at] + "-" + word[at:]
	}
	return word
}

func TestPoints(t *testing.T) {
	for tag, words := range map[string]string{
		"en":    "hy-phen-ation Con-cate-na-tion al-go-rithm dif-fi-cult the a ta-ble project as-so-ciate",
		"en_GB": "know-ledge uni-ver-sity",
		"de-AT": "Sil-ben-tren-nung Brü-der-lich-keit Zu-cker",
		"fr":    "ty-po-gra-phie",
		"es":    "ti-po-gra-fía",
		"it":    "li-ber-tà",
		"nl":    "woor-den-boek",
		"pl":    "wszy-scy",
		"fi":    "ta-sa-ver-tai-si-na",
		"ru":    "до-сто-ин-ство",
		"el":    "αξιο-πρέ-πεια",
		"nn":    "men-nes-ke",
		"cs":    "svobodní",
		"":      "hyphenation",
	} {
		for want := range strings.FieldsSeq(words) {
			assert.Equal(t, want, hyphenate(tag, strings.ReplaceAll(want, "-", "")), tag)
		}
	}
}

func FuzzPoints(f *testing.F) {
	f.Add("naïveté")
	f.Add(strings.Repeat("İ\xff", 42))
	f.Fuzz(func(t *testing.T, word string) {
		patterns, _ := For("en")
		for _, at := range patterns.Points(nil, word) {
			assert.True(t, 0 < at && at < len(word))
		}
	})
}
