package css

import "math"

// vector is the three coordinates of a colour, and matrix turns those of one space into another's.
type (
	vector [3]float64
	matrix [3]vector
)

func (m *matrix) times(v vector) (result vector) {
	for i, row := range m {
		result[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return result
}

// solve returns the vector that the matrix turns into v, by Cramer's rule.
func (m *matrix) solve(v vector) (result vector) {
	for column := range result {
		replaced := *m
		for row := range replaced {
			replaced[row][column] = v[row]
		}
		result[column] = replaced.determinant() / m.determinant()
	}
	return result
}

func (m *matrix) determinant() float64 {
	return m[0][0]*(m[1][1]*m[2][2]-m[1][2]*m[2][1]) -
		m[0][1]*(m[1][0]*m[2][2]-m[1][2]*m[2][0]) +
		m[0][2]*(m[1][0]*m[2][1]-m[1][1]*m[2][0])
}

// each applies a function to the size of each coordinate, and keeps its sign.
func (v vector) each(f func(float64) float64) vector {
	for i, x := range v {
		v[i] = math.Copysign(f(math.Abs(x)), x)
	}
	return v
}

// The matrices of CSS Color Level 4. XYZ is for the white of D65 unless its name says D50.
var (
	sRGBToXYZ = matrix{
		{0.41239080, 0.35758434, 0.18048079}, {0.21263901, 0.71516868, 0.07219232}, {0.01933082, 0.11919478, 0.95053215},
	}
	p3ToXYZ = matrix{
		{0.48657095, 0.26566769, 0.19821729}, {0.22897456, 0.69173852, 0.07928691}, {0, 0.04511338, 1.04394437},
	}
	a98ToXYZ = matrix{
		{0.57666904, 0.18555824, 0.18822865}, {0.29734498, 0.62736357, 0.07529146}, {0.02703136, 0.07068885, 0.99133754},
	}
	rec2020ToXYZ = matrix{
		{0.63695805, 0.14461690, 0.16888098}, {0.26270021, 0.67799807, 0.05930172}, {0, 0.02807269, 1.06098506},
	}
	proPhotoToD50 = matrix{
		{0.79776664, 0.13518130, 0.03134773}, {0.28807483, 0.71183523, 0.00008994}, {0, 0, 0.82510460},
	}
	xyzToD50 = matrix{
		{1.04792979, 0.02294687, -0.05019227}, {0.02962781, 0.99043443, -0.01707380},
		{-0.00924304, 0.01505519, 0.75187428},
	}
	xyzToCones = matrix{
		{0.81902244, 0.36190626, -0.12887378}, {0.03298365, 0.92928686, 0.03614467},
		{0.04817719, 0.26423953, 0.63354783},
	}
	conesToOklab = matrix{
		{0.21045427, 0.79361777, -0.00407204}, {1.97799853, -2.42859224, 0.45059371},
		{0.02590404, 0.78277171, -0.80867575},
	}
	whiteD50 = vector{0.96429568, 1, 0.82510460}
)

// colorSpace converts its coordinates to and from those of sRGB, which run from 0 to 1 within its gamut.
type colorSpace struct {
	toRGB, fromRGB func(vector) vector
	// channels has the letter that names each coordinate. That of a hue is h.
	channels string
	// full is what 100% is in each coordinate.
	full vector
}

func same(v vector) vector { return v }

func sRGBToLight(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

func lightToSRGB(x float64) float64 {
	if x <= 0.0031308 {
		return x * 12.92
	}
	return 1.055*math.Pow(x, 1/2.4) - 0.055
}

func rgbToXYZ(v vector) vector { return sRGBToXYZ.times(v.each(sRGBToLight)) }
func xyzToRGB(v vector) vector { return sRGBToXYZ.solve(v).each(lightToSRGB) }
func rgbToD50(v vector) vector { return xyzToD50.times(rgbToXYZ(v)) }
func d50ToRGB(v vector) vector { return xyzToRGB(xyzToD50.solve(v)) }

func power(exponent float64) func(float64) float64 {
	return func(x float64) float64 { return math.Pow(x, exponent) }
}

// spaceNamed returns nil for a name that is not that of a space.
func spaceNamed(name string) *colorSpace {
	whole := vector{1, 1, 1}
	// primaries describes a space of red, green and blue by its way to XYZ, and by its curve in both directions.
	primaries := func(m *matrix, decode, encode func(float64) float64, xyz *colorSpace) *colorSpace {
		to := func(v vector) vector { return xyz.toRGB(m.times(v.each(decode))) }
		from := func(v vector) vector { return m.solve(xyz.fromRGB(v)).each(encode) }
		return &colorSpace{to, from, "rgb", whole}
	}
	switch name {
	case "srgb":
		return &colorSpace{same, same, "rgb", whole}
	case "srgb-linear":
		return primaries(&sRGBToXYZ, power(1), power(1), spaceNamed("xyz"))
	case "display-p3":
		return primaries(&p3ToXYZ, sRGBToLight, lightToSRGB, spaceNamed("xyz"))
	case "a98-rgb":
		return primaries(&a98ToXYZ, power(563.0/256), power(256.0/563), spaceNamed("xyz"))
	case "rec2020":
		return primaries(&rec2020ToXYZ, power(2.4), power(1/2.4), spaceNamed("xyz"))
	case "prophoto-rgb":
		return primaries(&proPhotoToD50, power(1.8), power(1/1.8), spaceNamed("xyz-d50"))
	case "xyz", "xyz-d65":
		return &colorSpace{xyzToRGB, rgbToXYZ, "xyz", whole}
	case "xyz-d50":
		return &colorSpace{d50ToRGB, rgbToD50, "xyz", whole}
	case "hsl":
		return &colorSpace{hslToRGB, rgbToHSL, "hsl", vector{360, 100, 100}}
	case "hwb":
		return &colorSpace{hwbToRGB, rgbToHWB, "hwb", vector{360, 100, 100}}
	case "lab":
		return &colorSpace{labToRGB, rgbToLab, "lab", vector{100, 125, 125}}
	case "oklab":
		return &colorSpace{oklabToRGB, rgbToOklab, "lab", vector{1, 0.4, 0.4}}
	case "lch":
		return polar(spaceNamed("lab"), 150)
	case "oklch":
		return polar(spaceNamed("oklab"), 0.4)
	default:
		return nil
	}
}

// polar returns the space of lightness, chroma and hue that goes with one of lightness and two axes.
func polar(lab *colorSpace, fullChroma float64) *colorSpace {
	to := func(v vector) vector {
		sin, cos := math.Sincos(v[2] * math.Pi / 180)
		return lab.toRGB(vector{v[0], max(v[1], 0) * cos, max(v[1], 0) * sin})
	}
	from := func(rgb vector) vector {
		v := lab.fromRGB(rgb)
		return vector{v[0], math.Hypot(v[1], v[2]), withinTurn(math.Atan2(v[2], v[1]) * 180 / math.Pi)}
	}
	return &colorSpace{to, from, "lch", vector{lab.full[0], fullChroma, 360}}
}

func withinTurn(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360) }

func hslToRGB(v vector) vector {
	saturation := min(max(v[1]/100, 0), 1)
	lightness := min(max(v[2]/100, 0), 1)
	channel := func(phase float64) float64 {
		k := math.Mod(phase+withinTurn(v[0])/30, 12)
		return lightness - saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1))
	}
	return vector{channel(0), channel(8), channel(4)}
}

func rgbToHSL(v vector) vector {
	hwb := rgbToHWB(v)
	least, most := hwb[1], 100-hwb[2]
	lightness := (least + most) / 2
	if lightness <= 0 || lightness >= 100 {
		return vector{hwb[0], 0, lightness}
	}
	return vector{hwb[0], 100 * (most - lightness) / min(lightness, 100-lightness), lightness}
}

func hwbToRGB(v vector) vector {
	white, black := v[1]/100, v[2]/100
	if sum := white + black; sum > 1 {
		white /= sum
		black /= sum
	}
	return hslToRGB(vector{v[0], 100, 50}).each(func(x float64) float64 { return x*(1-white-black) + white })
}

func rgbToHWB(v vector) vector {
	least, most := min(v[0], v[1], v[2]), max(v[0], v[1], v[2])
	var sixths float64
	switch most {
	case least:
	case v[0]:
		sixths = (v[1] - v[2]) / (most - least)
	case v[1]:
		sixths = (v[2]-v[0])/(most-least) + 2
	default:
		sixths = (v[0]-v[1])/(most-least) + 4
	}
	return vector{withinTurn(60 * sixths), 100 * least, 100 * (1 - most)}
}

// Below labKnee, CIE's lightness is a straight line of this slope rather than a cube root.
const labKnee, labSlope = 216.0 / 24389, 24389.0 / 27

func labToRGB(v vector) vector {
	middle := (min(max(v[0], 0), 100) + 16) / 116
	xyz := vector{middle + v[1]/500, middle, middle - v[2]/200}
	for i, root := range xyz {
		xyz[i] = root * root * root
		if xyz[i] <= labKnee {
			xyz[i] = (116*root - 16) / labSlope
		}
		xyz[i] *= whiteD50[i]
	}
	return d50ToRGB(xyz)
}

func rgbToLab(rgb vector) vector {
	roots := rgbToD50(rgb)
	for i, x := range roots {
		x /= whiteD50[i]
		roots[i] = math.Cbrt(x)
		if x <= labKnee {
			roots[i] = (labSlope*x + 16) / 116
		}
	}
	return vector{116*roots[1] - 16, 500 * (roots[0] - roots[1]), 200 * (roots[1] - roots[2])}
}

func oklabToRGB(v vector) vector {
	v[0] = min(max(v[0], 0), 1)
	return xyzToRGB(xyzToCones.solve(conesToOklab.solve(v).each(power(3))))
}

func rgbToOklab(v vector) vector {
	return conesToOklab.times(xyzToCones.times(rgbToXYZ(v)).each(math.Cbrt))
}
