package typeset_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/kitty-typeset/kitty/typeset"
)

// outcome is all that a job gives its caller.
type outcome struct {
	pdf []byte
	// messages has the warnings and the errors, with their positions.
	messages string
	inputs   []string
}

func outcomeOf(t *testing.T, template *typeset.Template, job typeset.Job) outcome {
	t.Helper()
	var pdf bytes.Buffer
	report, err := template.Render(t.Context(), &pdf, job)
	return outcome{pdf: pdf.Bytes(), messages: fmt.Sprint(report.Warnings, err), inputs: report.Inputs}
}

// requireSameAsAlone sets each job with a template of its own, and then all of them twice over with one template,
// on several goroutines. Whatever passed from one job to another would show as a difference.
func requireSameAsAlone(t *testing.T, newTemplate func() (*typeset.Template, error), jobs []typeset.Job) []outcome {
	t.Helper()
	alone := make([]outcome, len(jobs))
	for i, job := range jobs {
		template, err := newTemplate()
		require.NoError(t, err)
		alone[i] = outcomeOf(t, template, job)
	}
	shared, err := newTemplate()
	require.NoError(t, err)
	var workers sync.WaitGroup
	for worker := range uint64(2) {
		workers.Go(func() {
			for _, i := range rand.New(rand.NewPCG(worker, 0)).Perm(len(jobs)) {
				together := outcomeOf(t, shared, jobs[i])
				assert.Equal(t, alone[i].messages, together.messages, "job %d", i)
				assert.Equal(t, alone[i].inputs, together.inputs, "job %d", i)
				assert.True(t, bytes.Equal(alone[i].pdf, together.pdf), "the PDF of job %d differs", i)
			}
		})
	}
	workers.Wait()
	return alone
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// randomPage is made of so few choices that pages have much in common, but they differ in each thing outside an
// element's own declarations that its style depends on.
func randomPage(random *rand.Rand) string {
	const common = `
		body { background: url(paper.png) no-repeat; color: var(--ink, green) }
		h1 { width: 30ch; margin-left: 10vw; padding: 4; border: solid; frobnicate: 1 }
		h1::before { content: attr(title) }
		p { font-size: 2rem; color: nonsense } p::first-line { color: red }
		@container (width > 1px) { p { color: red } }
		@page { @top-left { content: "head" } @nowhere { content: "x" } }`
	var page strings.Builder
	page.WriteString(pick(random, "<!DOCTYPE html>", "<!DOCTYPE html>", ""))
	page.WriteString(strings.Repeat("\n", random.IntN(3)))
	page.WriteString("<style>html { font-family: Own, serif }" + common + "</style>")
	fmt.Fprintf(&page, "<style>%s</style>", pick(random, "", "", "",
		"@page { size: A5 }",
		"@property --ink { syntax: '*'; inherits: true; initial-value: blue }",
		":root { --ink: red }",
		"html { font-size: 9px }",
		"@font-face { font-family: Own; src: url(../own.ttf) }",
		"@layer low { p { font-size: 8px !important } }",
		"@import 'missing.css';",
	))
	fmt.Fprintf(&page, "<h1 title=%s>Title</h1>", pick(random, "One", "Two"))
	fmt.Fprintf(&page, "<p style='%s'>Text %d", pick(random, "", "color: navy", "wrong: 1"), random.Int())
	return page.String()
}

func TestPagesThatShareTheirStylesAreSetAsIfAlone(t *testing.T) {
	var wide bytes.Buffer
	require.NoError(t, png.Encode(&wide, image.NewGray(image.Rect(0, 0, 90, 5))))
	files := map[string]string{"a/paper.png": picture(t), "b/paper.png": wide.String(), "own.ttf": string(gomono.TTF)}
	random := rand.New(rand.NewPCG(1, 1))
	var names []string
	for i := range 40 {
		name := fmt.Sprintf("%s/%d.html", pick(random, "a", "a", "b"), i)
		names = append(names, name)
		files[name] = randomPage(random)
	}
	folder := folderOf(t, files)
	var jobs []typeset.Job
	for _, name := range names {
		jobs = append(jobs, typeset.Job{Path: filepath.Join(folder, name), Root: folder, Draft: true})
	}
	newTemplate := func() (*typeset.Template, error) { return typeset.ByDocument(bundledFonts) }
	for i, result := range requireSameAsAlone(t, newTemplate, jobs) {
		require.NotEmpty(t, result.pdf, result.messages)
		before, _, _ := strings.Cut(files[names[i]], "frobnicate")
		place := fmt.Sprintf("%s:%d:", jobs[i].Path, 1+strings.Count(before, "\n"))
		assert.Regexp(t, regexp.QuoteMeta(place)+".*frobnicate", result.messages)
	}
}

// changingLayout changes all that a script can, as a record tells it to, and prints what it finds there first.
const changingLayout = `using kitty.article;
var seen = [];
rule("record") { &(n)
    var found = [seen.join(), String.left ?? "", Array.left ?? "", Math.left ?? "", design.left ?? "", "a".toUpper()];
    var secret = n.attr("secret");
    seen.push(secret);
    String.left = secret;
    Array.left = secret;
    Math.left = secret;
    design.left = secret;
    String.toUpper = &(text) => secret;
    metadata({ title: secret });
    var rows = n.elements.map { &(line) => [apply(line), line.attr("amount")] };
    return box({ font: n.attr("font"), lang: n.attr("lang"), underline: n.attr("isRuled") == "yes" },
        heading("Fixed heading"), paragraph("[", found.join("|"), "] ", secret),
        table({ header: ["Item", "Amount"], carry: 1 }, rows));
};`

func randomRecord(random *rand.Rand, secret string) string {
	var record strings.Builder
	fmt.Fprintf(&record, `<record secret="%s" font="%s" lang="%s" isRuled="%s">`, secret,
		pick(random, "serif", "sans-serif", "monospace"), pick(random, "en", "de", "fr"), pick(random, "yes", "no"))
	for range 1 + random.IntN(70) {
		words := pick(random, "office", "Straße", "naïve", "Ωmega", "AVA") + " " + pick(random, "fjord", "quiz", secret)
		fmt.Fprintf(&record, `<p amount="%d">%s</p>`, random.IntN(5000), words)
	}
	return record.String() + "</record>"
}

func TestRecordsThatShareATemplateAreSetAsIfAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var jobs []typeset.Job
	var secrets []string
	for i := range 30 {
		secrets = append(secrets, fmt.Sprintf("secret%dx", i))
		jobs = append(jobs, typeset.Job{XML: []byte(randomRecord(random, secrets[i]))})
	}
	var template *typeset.Template
	newTemplate := func() (_ *typeset.Template, err error) {
		template, err = typeset.CompileString("layout.klt", changingLayout, bundledFonts)
		return template, err
	}
	for _, result := range requireSameAsAlone(t, newTemplate, jobs) {
		require.NotEmpty(t, result.pdf, result.messages)
	}
	// The last template is the one that has set them all.
	for i, job := range jobs {
		pages, _, err := template.Pages(t.Context(), job)
		require.NoError(t, err)
		text := strings.Join(result{Document: pages}.texts(), " ")
		assert.Contains(t, text, "[|||||A] "+secrets[i])
		assert.NotContains(t, strings.ReplaceAll(text, secrets[i], ""), "secret")
	}
}
