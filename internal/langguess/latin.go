package langguess

import (
	"strings"
	"unicode"
)

const (
	// mostWords is as many as are looked at.
	mostWords = 500
	// A language needs so many different common words, and these must be one in so many of all the words.
	fewestKinds, rarestCommon = 4, 10
)

// latinLanguage tells the languages of the Latin script apart by their most common words.
func (s *Sample) latinLanguage() string {
	counts, total := s.countWords()
	var best string
	var bestScore, secondScore, englishScore int
	for _, candidate := range commonWords() {
		score, kinds := 0, 0
		for _, word := range candidate.words {
			score += counts[word]
			kinds += min(counts[word], 1)
		}
		if candidate.language == "en" {
			englishScore = score
		}
		switch {
		case kinds < fewestKinds || score*rarestCommon < total:
		case score > bestScore:
			best, bestScore, secondScore = candidate.language, score, bestScore
		default:
			secondScore = max(secondScore, score)
		}
	}
	// English is what a text is taken for anyway, so another language must be well ahead of it.
	if bestScore == secondScore || best != "en" && bestScore < 2*englishScore {
		return ""
	}
	return best
}

// countWords counts those short enough to be common, in lower case, and returns the number of all.
func (s *Sample) countWords() (counts map[string]int, total int) {
	const longestCommon = 7
	counts = map[string]int{}
	for _, text := range s.texts {
		for word := range strings.FieldsSeq(text) {
			word = strings.TrimFunc(word, func(char rune) bool { return !unicode.IsLetter(char) })
			if word == "" {
				continue
			}
			if len(word) <= longestCommon {
				counts[strings.ToLower(word)]++
			}
			total++
			if total == mostWords {
				return counts, total
			}
		}
	}
	return counts, total
}

type wordList struct {
	language string
	words    []string
}

// commonWords leaves out those of "lorem ipsum", such as et, in and non.
func commonWords() []wordList {
	return []wordList{
		{"en", []string{
			"the", "and", "of", "to", "is", "that", "with", "for", "this", "are", "was", "you", "it", "be", "have",
			"from", "not", "which",
		}},
		{"de", []string{
			"der", "die", "und", "das", "ist", "nicht", "ein", "eine", "mit", "den", "von", "zu", "sich", "auf",
			"für", "dem", "auch", "wird", "sind", "wir",
		}},
		{"fr", []string{
			"le", "les", "des", "est", "une", "du", "dans", "pour", "pas", "sur", "au", "avec", "ce", "sont",
			"nous", "vous", "cette", "aux", "la", "de",
		}},
		{"es", []string{
			"el", "los", "las", "del", "una", "por", "con", "para", "es", "y", "se", "su", "como", "más", "pero",
			"está", "que", "la", "de",
		}},
		{"pt", []string{
			"os", "uma", "não", "com", "para", "do", "da", "dos", "das", "em", "é", "ao", "são", "mais", "você",
			"pelo", "que", "de",
		}},
		{"it", []string{
			"il", "di", "che", "è", "per", "una", "del", "della", "con", "sono", "gli", "le", "nel", "alla", "più",
			"anche", "questo", "la",
		}},
		{"nl", []string{
			"het", "een", "van", "en", "is", "dat", "op", "te", "zijn", "voor", "met", "niet", "ook", "wordt",
			"aan", "deze", "de",
		}},
		{"sv", []string{
			"och", "att", "det", "är", "som", "på", "för", "av", "med", "inte", "till", "har", "ett", "jag", "från",
			"en",
		}},
		{"da", []string{
			"og", "at", "det", "er", "som", "på", "af", "med", "ikke", "til", "har", "blev", "efter", "jeg", "fra",
			"en", "hvad", "noget",
		}},
		{"nb", []string{
			"og", "å", "det", "er", "som", "på", "av", "med", "ikke", "til", "har", "ble", "etter", "jeg", "fra",
			"en", "hva", "noe",
		}},
		{"fi", []string{
			"ja", "on", "ei", "että", "oli", "se", "hän", "mutta", "kun", "ovat", "myös", "tai", "joka", "kuin",
			"sen",
		}},
		{"pl", []string{
			"się", "nie", "w", "z", "na", "jest", "że", "do", "jak", "przez", "od", "oraz", "dla", "są", "może",
		}},
		{"cs", []string{
			"se", "na", "je", "že", "v", "s", "jsou", "pro", "jako", "ale", "nebo", "také", "který", "které", "byl",
			"při",
		}},
		{"sk", []string{
			"sa", "na", "je", "že", "v", "s", "sú", "pre", "ako", "ale", "alebo", "aj", "ktorý", "ktoré", "bol",
			"pri",
		}},
		{"hr", []string{
			"je", "i", "u", "se", "na", "da", "su", "za", "od", "koji", "što", "kao", "ili", "nije", "biti",
		}},
		{"sl", []string{
			"je", "v", "se", "na", "da", "so", "za", "ki", "tudi", "kot", "ali", "pa", "ni", "bo", "lahko",
		}},
		{"hu", []string{
			"az", "és", "hogy", "nem", "egy", "van", "meg", "ez", "csak", "vagy", "már", "mint", "volt",
		}},
		{"ro", []string{
			"și", "în", "este", "cu", "pe", "din", "care", "pentru", "nu", "sunt", "să", "mai", "la", "de",
		}},
		{"tr", []string{
			"ve", "bir", "bu", "için", "ile", "olarak", "daha", "çok", "olan", "gibi", "değil", "veya", "sonra",
		}},
		{"ca", []string{
			"els", "amb", "per", "és", "una", "del", "les", "més", "però", "aquest", "són", "què", "que", "la",
			"de", "i",
		}},
		{"id", []string{
			"yang", "dan", "di", "untuk", "dengan", "ini", "dari", "tidak", "itu", "pada", "adalah", "akan",
			"dalam",
		}},
		{"vi", []string{
			"và", "của", "là", "các", "có", "được", "trong", "không", "cho", "những", "một", "với", "này",
		}},
	}
}
