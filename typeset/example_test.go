package typeset_test

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/typeset"
)

func Example() {
	template, err := typeset.ByDocument(typeset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var pdf bytes.Buffer
	xml := `<document><title>On Whales</title><p>Call me Ishmael.</p></document>`
	job := typeset.Job{XML: []byte(xml)}
	report, err := template.Render(context.Background(), &pdf, job)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Pages, "page,", pdf.String()[:4])
	// Output: 1 page, %PDF
}

func ExampleCompileString() {
	template, err := typeset.CompileString("ticket.klt", `
		page({ paper: "A7", margin: "8mm" });
		rule("seat") { &(n) => [heading(param("show")), paragraph("Seat ", n.attr("number")), pageBreak()] };
	`, typeset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// One template serves any number of documents, from any number of goroutines.
	for _, xml := range []string{`<order><seat number="7"/></order>`, `<order><seat number="8"/><seat number="9"/></order>`} {
		job := typeset.Job{XML: []byte(xml), Params: map[string]string{"show": "The Tempest"}}
		report, err := template.Render(context.Background(), io.Discard, job)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(report.Pages)
	}
	// Output:
	// 1
	// 2
}

func ExampleDiagnostics() {
	template, err := typeset.ByDocument(typeset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	job := typeset.Job{Path: "note.xml", XML: []byte(`<document><p colour="red">Stop</p></document>`)}
	_, err = template.Render(context.Background(), io.Discard, job)
	faults, _ := errors.AsType[typeset.Diagnostics](err)
	for _, fault := range faults {
		fmt.Print(fault.Render())
	}
	// Output:
	// note.xml:1:14: <p> has no attribute "colour"
	//     <document><p colour="red">Stop</p></document>
	//                  ^
	//   fix: did you mean "color"?
}

func ExampleTemplate_RenderPNG() {
	template, err := typeset.ByDocument(typeset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	job := typeset.Job{XML: []byte(`<document><p>One</p><pagebreak/><p>Two</p></document>`)}
	job.Pages = typeset.PageRanges{{First: 2, Last: 2}}
	_, err = template.RenderPNG(context.Background(), job, 36, func(page int, png []byte) error {
		fmt.Println(page, string(png[1:4]))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 2 PNG
}

func ExampleJob_etree() {
	template, err := typeset.ByDocument(typeset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var pdf bytes.Buffer
	doc := etree.NewDocument()
	doc.CreateElement("document").CreateElement("p").SetText("Call me Ishmael.")
	report, err := template.Render(context.Background(), &pdf, typeset.Job{Document: doc})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Pages)
	// Output: 1
}

//go:embed testdata/embedded
var files embed.FS

func Example_embedded() {
	template, err := typeset.Compile("testdata/embedded/order.klt", typeset.Options{FS: files})
	if err != nil {
		log.Fatal(err)
	}
	type Order struct {
		Number   int    `json:"number"`
		Customer string `json:"customer"`
	}
	var pdf bytes.Buffer
	order := Order{Number: 7, Customer: "Marsh & Sons"}
	report, err := template.Render(context.Background(), &pdf, typeset.Job{Value: order})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Pages)
	// Output: 1
}
