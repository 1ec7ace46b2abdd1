package bind

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
)

// longestAddress is as much as web servers take. Each line of a link has its own copy in the PDF.
const longestAddress = 8 << 10

func makeLink(r *Run, args []script.Value) (script.Value, error) {
	children, err := r.build.Gather(args[1:]...)
	if err != nil {
		return script.Value{}, err
	}
	node := &content.Link{Meta: r.cursor.Meta(display.RoleLink), Children: children.Nodes}
	target := strings.TrimSpace(args[0].Str())
	if len(target) > longestAddress && (isHarmless(target) || target[0] == '#') {
		fault := diag.Errorf(node.Pos, "the link's address is longer than the limit of %d bytes", longestAddress)
		r.log.Add(fault)
		return r.build.Value(children)
	}
	if id, isInternal := strings.CutPrefix(target, "#"); isInternal && id != "" {
		node.To = styled.FragmentID(r.dispatcher.Outermost.Document(), id)
	} else if !isInternal && isHarmless(target) {
		node.URL = target
	} else {
		r.log.Add(diag.Warningf(node.Pos, "no link is made to %.100q", target).
			WithHint(`a link leads to "#id", the relative path of a PDF or HTML file, ` +
				`or an http, https, ftp, mailto or tel address`))
		return r.build.Value(children)
	}
	return r.build.Content(node, children)
}

// isHarmless lets a document name a place to go, but no program for the reader's viewer to run.
func isHarmless(address string) bool {
	scheme, _, hasScheme := strings.Cut(address, ":")
	if !hasScheme || strings.ContainsAny(scheme, "/?#") {
		return isNearbyDocument(address)
	}
	switch strings.ToLower(scheme) {
	case "http", "https", "ftp", "ftps", "sftp", "mailto", "tel",
		"sms", "geo", "urn", "doi", "news", "irc", "ircs", "xmpp":
		return true
	}
	return false
}

// isNearbyDocument refuses other files, since some viewers open a relative address with the system's program for it.
func isNearbyDocument(address string) bool {
	file, err := url.PathUnescape(address[:strings.IndexAny(address+"#", "?#")])
	// A viewer may take //host or \\host for a file share, and send it the reader's credentials.
	mayBeShare := strings.HasPrefix(file, "/") || strings.ContainsAny(file, `\:`)
	if err != nil || mayBeShare || strings.ContainsFunc(file, unicode.IsControl) {
		return false
	}
	return slices.Contains([]string{".pdf", ".html", ".htm", ".xhtml"}, strings.ToLower(path.Ext(file)))
}
