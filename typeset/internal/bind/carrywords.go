package bind

import "strings"

// carryWords are the labels of the totals that end one page of a table and begin the next.
type carryWords struct{ carried, brought string }

// carryWordsIn returns those of a language, or else the English ones.
func carryWordsIn(tag string) carryWords {
	subtags := strings.Split(strings.ToLower(tag), "-")
	switch subtags[0] {
	case "ar":
		return carryWords{"المرحل", "ما قبله"}
	case "cs":
		return carryWords{"K převodu", "Převod"}
	case "da", "sv":
		return carryWords{"Transport", "Transport"}
	case "de":
		return carryWords{"Übertrag", "Übertrag"}
	case "es":
		return carryWords{"Suma y sigue", "Suma anterior"}
	case "fi":
		return carryWords{"Siirto", "Siirto"}
	case "fr":
		return carryWords{"À reporter", "Report"}
	case "he":
		return carryWords{"להעברה", "מהעברה"}
	case "it":
		return carryWords{"A riportare", "Riporto"}
	case "ja":
		return carryWords{"次頁へ繰越", "前頁より繰越"}
	case "ko":
		return carryWords{"이월", "이월"}
	case "nb", "nn", "no":
		return carryWords{"Overføres", "Overført"}
	case "nl":
		return carryWords{"Transporteren", "Transport"}
	case "pl":
		return carryWords{"Do przeniesienia", "Z przeniesienia"}
	case "pt":
		return carryWords{"A transportar", "Transporte"} //nolint:misspell // It is Portuguese.
	case "ru":
		return carryWords{"Перенос", "Перенос"}
	case "zh":
		if isTraditional(subtags) {
			return carryWords{"過次頁", "承前頁"}
		}
		return carryWords{"过次页", "承前页"}
	default:
		return carryWords{"Carried forward", "Brought forward"}
	}
}

// isTraditional reports whether the script or the region of a tag for Chinese asks for traditional characters.
func isTraditional(subtags []string) bool {
	if len(subtags) < 2 {
		return false
	}
	switch subtags[1] {
	case "hant", "tw", "hk", "mo":
		return true
	default:
		return false
	}
}
