package bibtex

// itemType returns CSL's type for an entry's, with the genre that it implies.
func itemType(entryType, subtype string) (name, genre string) {
	switch entryType {
	case "article", "periodical", "suppperiodical":
		if subtype == "magazine" || subtype == "newspaper" {
			return "article-" + subtype, ""
		}
		return "article-journal", ""
	case "book", "mvbook", "collection", "mvcollection", "proceedings", "mvproceedings", "reference", "mvreference",
		"manual", "commentary":
		return "book", ""
	case "inbook", "incollection", "bookinbook", "suppbook", "suppcollection":
		return "chapter", ""
	case "inproceedings", "conference":
		return "paper-conference", ""
	case "inreference":
		return "entry-encyclopedia", ""
	case "booklet":
		return "pamphlet", ""
	case "phdthesis", "mastersthesis":
		return "thesis", genreNamed(entryType)
	case "techreport":
		return "report", ""
	case "online", "electronic", "www":
		return "webpage", ""
	case "unpublished":
		return "manuscript", ""
	case "artwork", "image":
		return "graphic", ""
	case "audio", "music":
		return "song", ""
	case "movie", "video":
		return "motion_picture", ""
	case "jurisdiction":
		return "legal_case", ""
	case "legal":
		return "treaty", ""
	case "letter":
		return "personal_communication", ""
	case "data":
		return "dataset", ""
	case "thesis", "report", "patent", "dataset", "software", "legislation", "review", "standard", "performance":
		return entryType, ""
	}
	// Such as @misc has no type, and so gets what a style does when it knows nothing of a work.
	return "", ""
}

// isPart reports whether an entry of some type is a part of a book, which its booktitle names.
func isPart(entryType string) bool {
	name, _ := itemType(entryType, "")
	return name == "chapter" || name == "paper-conference" || name == "entry-encyclopedia"
}

// genreNamed returns the words for one of BibLaTeX's keys in the field type, or "".
func genreNamed(key string) string {
	switch key {
	case "phdthesis":
		return "PhD thesis"
	case "mathesis", "mastersthesis":
		return "Master’s thesis"
	case "bathesis":
		return "Bachelor’s thesis"
	case "candthesis":
		return "Candidate thesis"
	case "techreport":
		return "technical report"
	case "resreport":
		return "research report"
	case "software":
		return "computer software"
	case "patentus":
		return "U.S. patent"
	case "patenteu":
		return "European patent"
	case "patentde":
		return "German patent"
	case "patentfr":
		return "French patent"
	case "patentuk":
		return "British patent"
	case "patreq":
		return "patent request"
	case "patreqfr":
		return "French patent request"
	}
	return ""
}

// languageTag returns the tag for one of babel's names. Any other name is kept, and so is not taken for English.
func languageTag(name string) string {
	switch name {
	case "english", "american", "usenglish":
		return "en-US"
	case "british", "ukenglish", "australian", "canadian", "newzealand":
		return "en-GB"
	case "german", "ngerman", "austrian", "naustrian":
		return "de"
	case "french":
		return "fr"
	case "spanish":
		return "es"
	case "turkish":
		return "tr"
	}
	return name
}

// editorVariable returns the variable for the role in a field such as editortype.
func editorVariable(role string) string {
	switch role {
	case "compiler", "director", "organizer", "performer", "producer", "illustrator", "translator":
		return role
	case "", "editor":
		return "editor"
	}
	return "contributor"
}
