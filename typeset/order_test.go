package typeset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/display"
)

func TestPropertiesApplyInTheirWrittenOrder(t *testing.T) {
	left := func(layout string) float64 { return float64(setWith(t, layout, "<p>word</p>").run(t, "word").Origin.X) }
	edge := left(`style("p", { margin: 0 });`)
	for layout, indent := range map[string]float64{
		`style("p", { marginLeft: "100pt", margin: 0 });`:                                         0,
		`style("p", { margin: 0, marginLeft: "100pt" });`:                                         100,
		`rule("p") { => box({ paddingLeft: 100, padding: 5 }, apply()) };`:                        5,
		`var own = { marginLeft: 100, margin: 0 }; style("p", { size: 10, ...own });`:             0,
		`var own = { marginLeft: 100, margin: 0 }; style("p", { size: 10 }.extend(own.clone()));`: 0,
		`var own = { margin: 0 }; style("p", { ...own, marginLeft: 100 });`:                       100,
		`style("p", { marginLeft: 100 }); style("p", { margin: 0 });`:                             0,
	} {
		assert.InDelta(t, indent, left(layout)-edge, 0.01, layout)
	}
}

func TestAttributesHaveNoOrder(t *testing.T) {
	left := func(attributes string) display.Pt {
		return set(t, "<document><p "+attributes+">word</p></document>").run(t, "word").Origin.X
	}
	indented := left(`margin-left="100pt"`)
	assert.InDelta(t, float64(indented), float64(left(`margin-left="100pt" margin="0"`)), 0.01)
	assert.InDelta(t, float64(indented), float64(left(`margin="0" margin-left="100pt"`)), 0.01)
}
