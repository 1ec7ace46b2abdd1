package main

import (
	"embed"
	"io/fs"
	"os"
	"path"
	"strings"
)

// sources has a template of each document in each program's language, and the scripts.
//
//go:embed documents scripts
var sources embed.FS

// workload is one job that several programs do. Its files are those of the sources that have its name.
type workload struct {
	name, kind string
	// size is how many chapters, rows or invoices it has at a scale of 1, or 0 if it has one size.
	size int
	// contenders has kitty first.
	contenders []contender
}

// contender is one program's way to do a workload.
type contender struct {
	name string
	// command is split at its spaces. The word kitty at its start stands for the program under test.
	command string
	// output is a pattern for the PDFs that it writes, or "" if it only prints.
	output string
}

const scriptKind = "scripts"

var documentWorkloads = []workload{
	{"letter", "documents", 0, []contender{kittyOn("letter.xml"), typstOn("letter"), latexOn("letter")}},
	{"book", "documents", 40, []contender{kittyOn("book.xml"), typstOn("book"), latexOn("book")}},
	{"table", "documents", 10_000, []contender{kittyOn("table.xml"), typstOn("table"), latexOn("table")}},
	{"math", "documents", 10, []contender{kittyOn("math.xml"), typstOn("math"), latexOn("math")}},
	// Typst has no Japanese font of its own, so here it searches the system's. It needs Noto Serif CJK JP.
	{"japanese", "documents", 1500, []contender{
		kittyOn("japanese.xml"), {"Typst", "typst compile japanese.typ typst.pdf", "typst.pdf"},
	}},
	{"code", "documents", 8, []contender{kittyOn("code.xml"), typstOn("code")}},
	{"batch", "documents", 1000, []contender{
		{"kitty", "kitty batch batch.xml --each //invoice --layout batch.klt -o kitty/{@number}.pdf", "kitty/*.pdf"},
		{"Typst", "typst compile --ignore-system-fonts --features bundle -f bundle batch.typ typst", "typst/*.pdf"},
	}},
}

var pageWorkloads = []workload{
	{"receipt", "html", 0, printersOf("receipt")},
	{"ledger", "html", 5000, printersOf("ledger")},
	{"novel", "html", 20, printersOf("novel")},
}

func kittyOn(file string) contender {
	return contender{"kitty", "kitty build " + file + " -o kitty.pdf", "kitty.pdf"}
}

// typstOn spares Typst the search for the system's fonts.
func typstOn(name string) contender {
	return contender{"Typst", "typst compile --ignore-system-fonts " + name + ".typ typst.pdf", "typst.pdf"}
}

// latexOn times one pass, which finds the references of the passes before it.
func latexOn(name string) contender {
	const flags = "-interaction=batchmode -halt-on-error -jobname=latex "
	return contender{"pdfLaTeX", "pdflatex " + flags + name + ".tex", "latex.pdf"}
}

func printersOf(name string) []contender {
	page := name + ".html"
	chromium := "chromium --headless --disable-gpu --no-first-run --disable-background-networking " +
		"--disable-component-update --user-data-dir=profile --no-pdf-header-footer --print-to-pdf=chromium.pdf "
	if os.Geteuid() == 0 {
		chromium += "--no-sandbox " // It does not start as root otherwise.
	}
	return []contender{
		kittyOn(page),
		{"Chromium", chromium + page, "chromium.pdf"},
		{"WeasyPrint", "weasyprint " + page + " weasyprint.pdf", "weasyprint.pdf"},
	}
}

func scriptWorkloads() (all []workload) {
	files, _ := fs.Glob(sources, "scripts/*.klt") // The pattern is sound.
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".klt")
		all = append(all, workload{name: name, kind: scriptKind, contenders: []contender{
			{name: "kitty", command: "kitty run " + name + ".klt"},
			{name: "LuaJIT", command: "luajit " + name + ".lua"},
		}})
	}
	return all
}
