package langguess_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/internal/langguess"
)

func sampleOf(text string) *langguess.Sample {
	var sample langguess.Sample
	sample.Add(text, 1000)
	return &sample
}

func TestLanguage(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "12 + 3": "", "Invoice": "", "Die Hard": "", "東京都": "", "山田太郎": "", "Привет": "",
		"Lorem ipsum dolor sit amet, sed do eiusmod tempor ut labore et dolore magna. Ut enim ad minim, non in est.": "",

		"The rain is over, and it was time for the fair.":                          "en",
		"Der Zug ist nicht pünktlich, und wir warten auf dem Bahnsteig.":           "de",
		"Le train est en retard, et nous attendons sur le quai avec les enfants.":  "fr",
		"El tren llega tarde y los niños esperan con su madre en la estación.":     "es",
		"O comboio não chegou, e os meninos esperam com uma mala em frente ao bar": "pt",
		"De trein is te laat en wij wachten op het perron met een koffer.":         "nl",
		"Pociąg się spóźnia, a my czekamy na peronie, bo nie jest zimno w maju.":   "pl",

		"Мы ждём поезд на этой платформе.": "ru", "Ми чекаємо на потяг і п'ємо каву.": "uk",
		"Чакаме влака във вторник.": "bg", "Περιμένουμε το τρένο.": "el",
		"הרכבת של Israel Railways מאחרת": "he", "القطار متأخر اليوم": "ar", "قطار دیر کرده است": "fa", "گاڑی دیر سے آئی ہے": "ur",
		"รถไฟมาช้า": "th", "ट्रेन देर से आई": "hi",

		"電車が遅れています。": "ja", "東京駅": "ja", "기차가 늦습니다": "ko",
		"火车晚点了，我们在等。": "zh", "他說這裡的火車誤點了。": "zh-Hant", "运行 npm install 安装这个软件": "zh",
	} {
		assert.Equal(t, want, sampleOf(text).Language(), text)
	}
}

func TestDirectionGoesByMoreThanTheFirstLetter(t *testing.T) {
	for text, want := range map[string]bool{
		"":                           false,
		"שלום is the word for peace": false,
		"He said שלום":               false,
		"iPhone הוא טלפון חכם של חברת אפל": true,
		"התקינו את Visual Studio Code":     true,
		"12. مرحبا":                        true,
	} {
		assert.Equal(t, want, sampleOf(text).IsRightToLeft(), text)
	}
}

func TestASampleStopsAtItsLimit(t *testing.T) {
	var sample langguess.Sample
	sample.Add("abc", 6)
	sample.Add("אבג", 6)
	sample.Add("more", 6)
	assert.Equal(t, 6, sample.Bytes)
	assert.Equal(t, 4, sample.Letters())
}

func TestQuickChecksMissNothing(t *testing.T) {
	assert.True(t, langguess.IsWestern("“Déjà vu” — 5 €"))
	for _, text := range []string{"α", "я", "א", "ก", "あ", "한"} {
		assert.False(t, langguess.IsWestern(text), text)
	}
	for _, text := range []string{"あ", "中", "한", "𠮷"} {
		assert.True(t, langguess.MayBeEastAsian(text), text)
	}
}
