package markdown

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// color returns one of KiTTy's colours as layouts write it: a name, R=0,G=64,B=255, C=0.5,M=0.8,Y=0.2,K=0 or an array.
// Anything else is left for the layout to know or to refuse.
func color(text string) string {
	lower := strings.ToLower(strings.TrimSpace(text))
	if !strings.ContainsAny(lower, "=:[ ") {
		return cmp.Or(lookUp(xtermColors, lower), text)
	}
	channels := strings.Trim(lower, "[]{}")
	if c, ok := readChannels(channels, "r", "g", "b"); ok {
		return fmt.Sprintf("rgb(%g, %g, %g)", c[0], c[1], c[2])
	}
	if c, ok := readChannels(channels, "c", "m", "y", "k"); ok {
		return fmt.Sprintf("cmyk(%.4g%%, %.4g%%, %.4g%%, %.4g%%)", 100*c[0], 100*c[1], 100*c[2], 100*c[3])
	}
	return text
}

// readChannels reads a number for each name. They are given in order, or by name as in r=0 or "r": 0.
func readChannels(text string, names ...string) (numbers []float64, ok bool) {
	inOrder := strings.Split(text, ",")
	if len(inOrder) != len(names) {
		return nil, false
	}
	byName := optionsIn(strings.NewReplacer(`"`, "", ":", "=").Replace(text))
	for i, name := range names {
		given := cmp.Or(byName[name], inOrder[i])
		number, err := strconv.ParseFloat(strings.TrimSpace(given), 64)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// xtermColors are the names that KiTTy gives to xterm's 256 colours. Some are also SVG's, for other colours.
var xtermColors = []namedText{
	{"aqua", "#00ffff"}, {"aquamarine1", "#87ffd7"}, {"aquamarine3", "#5fd7af"}, {"black", "#000000"},
	{"blue", "#0000ff"}, {"blue1", "#0000ff"}, {"blue3", "#0000d7"}, {"blueviolet", "#5f00ff"},
	{"cadetblue", "#5fafaf"}, {"chartreuse1", "#87ff00"}, {"chartreuse2", "#87d700"}, {"chartreuse3", "#5fd700"},
	{"chartreuse4", "#5f8700"}, {"cornflowerblue", "#5f87ff"}, {"cornsilk1", "#ffffd7"}, {"cyan1", "#00ffff"},
	{"cyan2", "#00ffd7"}, {"cyan3", "#00d7af"}, {"darkblue", "#000087"}, {"darkcyan", "#00af87"},
	{"darkgoldenrod", "#af8700"}, {"darkgreen", "#005f00"}, {"darkkhaki", "#afaf5f"}, {"darkmagenta", "#8700af"},
	{"darkolivegreen1", "#d7ff87"}, {"darkolivegreen2", "#afff5f"}, {"darkolivegreen3", "#afd75f"},
	{"darkorange", "#ff8700"}, {"darkorange3", "#d75f00"}, {"darkred", "#870000"}, {"darkseagreen", "#87af87"},
	{"darkseagreen1", "#d7ffaf"}, {"darkseagreen2", "#afffaf"}, {"darkseagreen3", "#afd787"},
	{"darkseagreen4", "#5faf5f"}, {"darkslategray1", "#87ffff"}, {"darkslategray2", "#5fffff"},
	{"darkslategray3", "#87d7d7"}, {"darkturquoise", "#00d7d7"}, {"darkviolet", "#af00d7"},
	{"deeppink1", "#ff00af"}, {"deeppink2", "#ff005f"}, {"deeppink3", "#d70087"}, {"deeppink4", "#af005f"},
	{"deepskyblue1", "#00afff"}, {"deepskyblue2", "#00afd7"}, {"deepskyblue3", "#0087d7"},
	{"deepskyblue4", "#005faf"}, {"dodgerblue1", "#0087ff"}, {"dodgerblue2", "#005fff"},
	{"dodgerblue3", "#005fd7"}, {"fuchsia", "#ff00ff"}, {"gold1", "#ffd700"}, {"gold3", "#d7af00"},
	{"green", "#008000"}, {"green1", "#00ff00"}, {"green3", "#00d700"}, {"green4", "#008700"},
	{"greenyellow", "#afff00"}, {"grey", "#808080"}, {"grey0", "#000000"}, {"grey100", "#ffffff"},
	{"grey11", "#1c1c1c"}, {"grey15", "#262626"}, {"grey19", "#303030"}, {"grey23", "#3a3a3a"},
	{"grey27", "#444444"}, {"grey3", "#080808"}, {"grey30", "#4e4e4e"}, {"grey35", "#585858"},
	{"grey37", "#5f5f5f"}, {"grey39", "#626262"}, {"grey42", "#6c6c6c"}, {"grey46", "#767676"},
	{"grey50", "#808080"}, {"grey53", "#878787"}, {"grey54", "#8a8a8a"}, {"grey58", "#949494"},
	{"grey62", "#9e9e9e"}, {"grey63", "#af87af"}, {"grey66", "#a8a8a8"}, {"grey69", "#afafaf"},
	{"grey7", "#121212"}, {"grey70", "#b2b2b2"}, {"grey74", "#bcbcbc"}, {"grey78", "#c6c6c6"},
	{"grey82", "#d0d0d0"}, {"grey84", "#d7d7d7"}, {"grey85", "#dadada"}, {"grey89", "#e4e4e4"},
	{"grey93", "#eeeeee"}, {"honeydew2", "#d7ffd7"}, {"hotpink", "#ff5fd7"}, {"hotpink2", "#d75faf"},
	{"hotpink3", "#d75f87"}, {"indianred", "#d75f5f"}, {"indianred1", "#ff5f87"}, {"khaki1", "#ffff87"},
	{"khaki3", "#d7d75f"}, {"lightcoral", "#ff8787"}, {"lightcyan1", "#d7ffff"}, {"lightcyan3", "#afd7d7"},
	{"lightgoldenrod1", "#ffff5f"}, {"lightgoldenrod2", "#ffd787"}, {"lightgoldenrod3", "#d7af5f"},
	{"lightgreen", "#87ff87"}, {"lightpink1", "#ffafaf"}, {"lightpink3", "#d78787"}, {"lightpink4", "#875f5f"},
	{"lightsalmon1", "#ffaf87"}, {"lightsalmon3", "#d7875f"}, {"lightseagreen", "#00afaf"},
	{"lightskyblue1", "#afd7ff"}, {"lightskyblue3", "#87afd7"}, {"lightslateblue", "#8787ff"},
	{"lightslategrey", "#8787af"}, {"lightsteelblue", "#afafff"}, {"lightsteelblue1", "#d7d7ff"},
	{"lightsteelblue3", "#afafd7"}, {"lightyellow3", "#d7d7af"}, {"lime", "#00ff00"}, {"magenta1", "#ff00ff"},
	{"magenta2", "#ff00d7"}, {"magenta3", "#d700d7"}, {"maroon", "#800000"}, {"mediumorchid", "#af5fd7"},
	{"mediumorchid1", "#ff5fff"}, {"mediumorchid3", "#af5faf"}, {"mediumpurple", "#8787d7"},
	{"mediumpurple1", "#af87ff"}, {"mediumpurple2", "#af87d7"}, {"mediumpurple3", "#875fd7"},
	{"mediumpurple4", "#5f5f87"}, {"mediumspringgreen", "#00ffaf"}, {"mediumturquoise", "#5fd7d7"},
	{"mediumvioletred", "#af0087"}, {"mistyrose1", "#ffd7d7"}, {"mistyrose3", "#d7afaf"},
	{"navajowhite1", "#ffd7af"}, {"navajowhite3", "#afaf87"}, {"navy", "#000080"}, {"navyblue", "#00005f"},
	{"olive", "#808000"}, {"orange1", "#ffaf00"}, {"orange3", "#d78700"}, {"orange4", "#875f00"},
	{"orangered1", "#ff5f00"}, {"orchid", "#d75fd7"}, {"orchid1", "#ff87ff"}, {"orchid2", "#ff87d7"},
	{"palegreen1", "#afff87"}, {"palegreen3", "#87d787"}, {"paleturquoise1", "#afffff"},
	{"paleturquoise4", "#5f8787"}, {"palevioletred1", "#ff87af"}, {"pink1", "#ffafd7"}, {"pink3", "#d787af"},
	{"plum1", "#ffafff"}, {"plum2", "#d7afff"}, {"plum3", "#d787d7"}, {"plum4", "#875f87"}, {"purple", "#af00ff"},
	{"purple3", "#5f00d7"}, {"purple4", "#5f00af"}, {"red", "#ff0000"}, {"red1", "#ff0000"}, {"red3", "#d70000"},
	{"rosybrown", "#af8787"}, {"royalblue1", "#5f5fff"}, {"salmon1", "#ff875f"}, {"sandybrown", "#ffaf5f"},
	{"seagreen1", "#5fffaf"}, {"seagreen2", "#5fff5f"}, {"seagreen3", "#5fd787"}, {"silver", "#c0c0c0"},
	{"skyblue1", "#87d7ff"}, {"skyblue2", "#87afff"}, {"skyblue3", "#5fafd7"}, {"slateblue1", "#875fff"},
	{"slateblue3", "#5f5fd7"}, {"springgreen1", "#00ff87"}, {"springgreen2", "#00ff5f"},
	{"springgreen3", "#00d75f"}, {"springgreen4", "#00875f"}, {"steelblue", "#5f87af"}, {"steelblue1", "#5fd7ff"},
	{"steelblue3", "#5f87d7"}, {"tan", "#d7af87"}, {"teal", "#008080"}, {"thistle1", "#ffd7ff"},
	{"thistle3", "#d7afd7"}, {"turquoise2", "#00d7ff"}, {"turquoise4", "#008787"}, {"violet", "#d787ff"},
	{"wheat1", "#ffffaf"}, {"wheat4", "#87875f"}, {"white", "#ffffff"}, {"yellow", "#ffff00"},
	{"yellow1", "#ffff00"}, {"yellow2", "#d7ff00"}, {"yellow3", "#d7d700"}, {"yellow4", "#87af00"},
}
