package vec

import "math"

//go:generate go run -C _asm ./sparse -out ../sparse_amd64.s -stubs ../sparse_amd64.go -pkg vec

// A Bundle holds one row of several vectors that go through the same sparse
// computation. It fills a cache line.
type Bundle = [BundleLanes]float64

// BundleLanes is the number of lanes in a [Bundle].
const BundleLanes = 8

// A Sparse matrix has, in row i, the entries from Starts[i] up to Starts[i+1].
type Sparse struct {
	Starts, Columns []int32
	Values          []float64
}

// Recur takes a step of a three-term recurrence on the rows from first up to end:
//
//	y = a M x + b x - y
//
// It returns the sums over those rows of x y and of y y, for the new y. Every
// column of M must be an index of x; the assembly does not check.
func (m Sparse) Recur(first, end int, a, b float64, x, y []Bundle) (sums [2]Bundle) {
	starts, own := m.Starts[first:end+1], x[first:end]
	columns := m.Columns[:starts[len(own)]]
	if useAVX2 {
		recurAVX2(starts, columns, m.Values[:len(columns)], a, b, x, own, y[first:end], &sums)
	} else {
		recurGo(starts, columns, m.Values[:len(columns)], a, b, x, own, y[first:end], &sums)
	}
	return sums
}

func recurGo(starts, columns []int32, values []float64, a, b float64, x, own, y []Bundle, sums *[2]Bundle) {
	for i := range y {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		columns, values := columns[starts[i]:starts[i+1]], values[starts[i]:starts[i+1]]
		for k, j := range columns {
			v, row := values[k], &x[j]
			s0, s1, s2, s3 = s0+v*row[0], s1+v*row[1], s2+v*row[2], s3+v*row[3]
			s4, s5, s6, s7 = s4+v*row[4], s5+v*row[5], s6+v*row[6], s7+v*row[7]
		}
		xi, yi := &own[i], &y[i]
		for lane, s := range &(Bundle{s0, s1, s2, s3, s4, s5, s6, s7}) {
			next := a*s + b*xi[lane] - yi[lane]
			yi[lane] = next
			sums[0][lane] += xi[lane] * next
			sums[1][lane] += next * next
		}
	}
}

// Complex holds the real and the imaginary parts of a number in each lane.
type Complex = [2]Bundle

// Eliminate subtracts column[0] * inverse * column[k] from x[rows[k]], for the
// indices of rows. Every row must be an index of x; the assembly does not check.
func Eliminate(x []Complex, rows []int32, column []Complex, inverse *Complex) {
	_ = column[len(rows)-1]
	if useAVX2 {
		eliminateAVX2(&x[0], rows, &column[0], inverse)
		return
	}
	eliminateGo(x, rows, column, inverse)
}

func eliminateGo(x []Complex, rows []int32, column []Complex, inverse *Complex) {
	for lane := 0; lane < BundleLanes; lane += 2 {
		get := func(z *Complex, lane int) complex128 { return complex(z[0][lane], z[1][lane]) }
		s, t := get(&column[0], lane)*get(inverse, lane), get(&column[0], lane+1)*get(inverse, lane+1)
		for k, row := range rows {
			to, from := &x[row], &column[k]
			p, q := s*get(from, lane), t*get(from, lane+1)
			to[0][lane] -= real(p)
			to[1][lane] -= imag(p)
			to[0][lane+1] -= real(q)
			to[1][lane+1] -= imag(q)
		}
	}
}

// Collect sets column[k] to x[rows[k]] + reals[k], and x[rows[k]] to zero, for the
// indices of rows. Every row must be an index of x; the assembly does not check.
func Collect(column, x []Complex, rows []int32, reals []float64) {
	column, reals = column[:len(rows)], reals[:len(rows)]
	if useAVX2 {
		collectAVX2(column, x, rows, reals)
		return
	}
	collectGo(column, x, rows, reals)
}

func collectGo(column, x []Complex, rows []int32, reals []float64) {
	for k, row := range rows {
		column[k], x[row] = x[row], Complex{}
		if value := reals[k]; value != 0 {
			for lane := range BundleLanes {
				column[k][0][lane] += value
			}
		}
	}
}

// A Product of complex numbers with positive imaginary parts keeps count of its
// turns about the origin, which its logarithm needs.
type Product struct {
	Value     Complex
	HalfTurns [BundleLanes]uint64 // how often the imaginary part has changed sign
}

// Pivot multiplies the product by the pivot x + z + shift, and sets x to its inverse.
func (p *Product) Pivot(x, z *Complex, shift float64) {
	if useAVX2 {
		pivotAVX2(&p.Value, &p.HalfTurns, x, z, shift)
		return
	}
	p.pivotGo(x, z, shift)
}

func (p *Product) pivotGo(x, z *Complex, shift float64) {
	for lane := range BundleLanes {
		re, im := x[0][lane]+z[0][lane]+shift, x[1][lane]+z[1][lane]
		scale := 1 / (re*re + im*im)
		x[0][lane], x[1][lane] = re*scale, -im*scale
		before := complex(p.Value[0][lane], p.Value[1][lane])
		after := before * complex(re, im)
		p.Value[0][lane], p.Value[1][lane] = real(after), imag(after)
		p.HalfTurns[lane] += (math.Float64bits(imag(before)) ^ math.Float64bits(imag(after))) >> 63
	}
}
