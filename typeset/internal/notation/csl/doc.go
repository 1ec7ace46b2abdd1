// Package csl formats citations and bibliographies by the Citation Style Language, version 1.0.2.
// It reads no files, and knows nothing of documents or pages.
//
// Format takes a style, some items and all the citations of a document, and goes through these stages:
//
//	sort.go          puts the items in the order of the bibliography, and so numbers them
//	position.go      finds which cites are first, subsequent or "ibid."
//	disambiguate.go  adds names, initials or letters until no two items are cited alike
//	citation.go      makes each citation of its cites, which collapse.go groups and shortens
//	bibliography.go  makes each entry
//
// Each stage renders the style's elements for one item in a scope (scope.go). The files text.go, number.go, date.go,
// names.go, group.go and choose.go each read and render their elements. Package rich holds the result.
//
// Where the specification is silent, the package does what CSL's test suite expects. The command in the folder suite
// runs that.
package csl
