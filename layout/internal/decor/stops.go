package decor

import (
	"math"
	"sort"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// stopsAlong returns a gradient's stops as an output takes them: from exactly 0 to exactly 1 over the reach, with
// plain blends between them. The length is what 100% is.
func stopsAlong(g *content.Gradient, length, reach, em Pt) []display.Stop {
	places := placesOf(g.Stops, length, em)
	var stops []display.Stop
	var hint content.Opt[float64]
	for i, given := range g.Stops {
		offset := float64(places[i] / reach)
		if given.IsHint {
			hint = content.Set(offset)
			continue
		}
		stop := display.Stop{Offset: offset, Color: given.Color.Faded(1), Opacity: given.Color.Opacity()}
		stops = appendBlend(stops, stop, hint)
		hint.IsSet = false
	}
	if g.IsRepeating {
		stops = repeated(stops)
	}
	return cropped(stops)
}

// placesOf gives each stop a place that is not before the last one's.
func placesOf(stops []content.ColorStop, length, em Pt) []Pt {
	places := make([]Pt, len(stops))
	places[0] = stops[0].At.Value.Resolve(em, length)
	known := 0
	for i := 1; i < len(stops); i++ {
		if !stops[i].At.IsSet && i < len(stops)-1 {
			continue
		}
		places[i] = max(stops[i].At.Or(content.Percent(100)).Resolve(em, length), places[known])
		for between := known + 1; between < i; between++ {
			places[between] = places[known] + (places[i]-places[known])*Pt(between-known)/Pt(i-known)
		}
		known = i
	}
	return places
}

// appendBlend appends a stop, and before it as many as it takes for plain blends to look like that of CSS. That
// weighs each colour by its opacity, and may be skewed by a hint.
func appendBlend(stops []display.Stop, to display.Stop, hint content.Opt[float64]) []display.Stop {
	const steps = 12
	if len(stops) == 0 {
		return append(stops, to)
	}
	from := stops[len(stops)-1]
	span := to.Offset - from.Offset
	switch {
	case span <= 0:
	case hint.IsSet || from.Opacity != to.Opacity && from.Color != to.Color && from.Opacity*to.Opacity > 0:
		middle := (hint.Or(from.Offset+span/2) - from.Offset) / span
		exponent := math.Log(0.5) / math.Log(min(max(middle, 1e-6), 1-1e-6))
		for i := 0.0; i <= steps; i++ {
			stop := weighed(from, to, math.Pow(i/steps, exponent))
			stop.Offset = min(from.Offset+span*i/steps, to.Offset)
			stops = append(stops, stop)
		}
	case from.Opacity == 0:
		// What is wholly transparent has no colour of its own, so a fade does not pass through grey.
		stops = append(stops, display.Stop{Offset: from.Offset, Color: to.Color})
	case to.Opacity == 0:
		stops = append(stops, display.Stop{Offset: to.Offset, Color: from.Color})
	}
	return append(stops, to)
}

// mixed returns the stop that lies a share of the way between two, as an output blends them.
func mixed(a, b display.Stop, share float64) display.Stop {
	level := func(from, to uint8) uint8 {
		return uint8(math.Round(float64(from) + (float64(to)-float64(from))*share))
	}
	stop := display.Stop{Offset: a.Offset + (b.Offset-a.Offset)*share, Opacity: a.Opacity + (b.Opacity-a.Opacity)*share}
	switch from, to := a.Color, b.Color; {
	case from == to || share == 0:
		stop.Color = from
	case share == 1:
		stop.Color = to
	case from.IsCMYK && to.IsCMYK:
		ink := func(i int) uint8 { return level(from.Inks[i], to.Inks[i]) }
		stop.Color = display.CMYK(ink(0), ink(1), ink(2), ink(3))
	default:
		stop.Color = display.Color{R: level(from.R, to.R), G: level(from.G, to.G), B: level(from.B, to.B)}
	}
	return stop
}

// weighed is like mixed, but the more opaque stop has more say in the colour.
func weighed(a, b display.Stop, share float64) display.Stop {
	stop := mixed(a, b, share)
	if stop.Opacity > 0 {
		stop.Color = mixed(a, b, min(share*b.Opacity/stop.Opacity, 1)).Color
	}
	return stop
}

// repeated returns as many rounds of the stops as cover 0 to 1. If they are too fine to see, it returns their average.
func repeated(stops []display.Stop) []display.Stop {
	const mostStops = 4000
	start := stops[0].Offset
	period := stops[len(stops)-1].Offset - start
	if period*mostStops < float64(len(stops)) {
		return []display.Stop{average(stops)}
	}
	var all []display.Stop
	for round := math.Floor(-start / period); start+round*period < 1; round++ {
		for _, stop := range stops {
			stop.Offset += round * period
			if len(all) > 0 {
				stop.Offset = max(stop.Offset, all[len(all)-1].Offset) // Rounding must not make it fall.
			}
			all = append(all, stop)
		}
	}
	return all
}

func average(stops []display.Stop) display.Stop {
	mean := stops[len(stops)-1]
	for i := 1; i < len(stops); i++ {
		if span := stops[i].Offset - stops[i-1].Offset; span > 0 {
			mean = weighed(mean, mixed(stops[i-1], stops[i], 0.5), span/(stops[i].Offset-stops[0].Offset))
		}
	}
	return mean
}

// cropped returns the part of a gradient from 0 to 1, with a stop at each of those.
func cropped(stops []display.Stop) []display.Stop {
	// at returns the colour at an offset, given the index of the first stop after it.
	at := func(offset float64, after int) display.Stop {
		a, b := stops[max(after-1, 0)], stops[min(after, len(stops)-1)]
		if b.Offset > a.Offset {
			a = mixed(a, b, (offset-a.Offset)/(b.Offset-a.Offset))
		}
		a.Offset = offset
		return a
	}
	first := sort.Search(len(stops), func(i int) bool { return stops[i].Offset > 0 })
	end := sort.Search(len(stops), func(i int) bool { return stops[i].Offset >= 1 })
	within := append([]display.Stop{at(0, first)}, stops[first:end]...)
	return append(within, at(1, end))
}
