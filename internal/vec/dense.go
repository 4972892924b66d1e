package vec

import "math"

//go:generate go run -C _asm ./dense -out ../dense_amd64.s -stubs ../dense_amd64.go -pkg vec

// A Tile is a square part of a matrix, by rows.
type Tile = [TileSize][TileSize]float64

// TileSize is the number of rows and columns in a [Tile].
const TileSize = 4

// UpdateMultiply subtracts v wᵀ + w vᵀ from a symmetric matrix A and adds the
// new A times u to p, in one pass over A.
//
// A is stored as its lower triangle of tiles, row after row, with the tiles on
// the diagonal whole. Only the rows of tiles from first up to end take part.
func UpdateMultiply(tiles []Tile, first, end int, v, w, u, p []float64) {
	if first >= end {
		return
	}
	n := TileSize * end
	tiles, v, w, u, p = tiles[first*(first+1)/2:end*(end+1)/2], v[:n], w[:n], u[:n], p[:n]
	if useAVX2 {
		updateMultiplyAVX2(tiles, TileSize*first, v, w, u, p)
		return
	}
	updateMultiplyGo(tiles, TileSize*first, v, w, u, p)
}

func updateMultiplyGo(tiles []Tile, first int, v, w, u, p []float64) {
	n := len(v)
	v, w, u, p = v[:n:n], w[:n:n], u[:n:n], p[:n:n] // lets one bounds check do for four
	for top := first; top < len(v); top += TileSize {
		row := tiles[:top/TileSize+1]
		tiles = tiles[len(row):]
		// Two rows at a time is what fits in sixteen registers.
		for r := 0; r < TileSize; r += 2 {
			i := top + r
			v0, w0, u0, v1, w1, u1 := v[i], w[i], u[i], v[i+1], w[i+1], u[i+1]
			var sum0, sum1 float64
			for t := range row {
				j := t * TileSize
				if j == top {
					u0, u1 = 0, 0 // a tile on the diagonal is its own mirror image
				}
				a, b := &row[t][r&2], &row[t][r&2+1]
				v, w, u, p := v[j:j+4:j+4], w[j:j+4:j+4], u[j:j+4:j+4], p[j:j+4:j+4]
				x, y := a[0]-(v0*w[0]+w0*v[0]), b[0]-(v1*w[0]+w1*v[0])
				a[0], b[0], sum0, sum1, p[0] = x, y, sum0+x*u[0], sum1+y*u[0], p[0]+x*u0+y*u1
				x, y = a[1]-(v0*w[1]+w0*v[1]), b[1]-(v1*w[1]+w1*v[1])
				a[1], b[1], sum0, sum1, p[1] = x, y, sum0+x*u[1], sum1+y*u[1], p[1]+x*u0+y*u1
				x, y = a[2]-(v0*w[2]+w0*v[2]), b[2]-(v1*w[2]+w1*v[2])
				a[2], b[2], sum0, sum1, p[2] = x, y, sum0+x*u[2], sum1+y*u[2], p[2]+x*u0+y*u1
				x, y = a[3]-(v0*w[3]+w0*v[3]), b[3]-(v1*w[3]+w1*v[3])
				a[3], b[3], sum0, sum1, p[3] = x, y, sum0+x*u[3], sum1+y*u[3], p[3]+x*u0+y*u1
			}
			p[i] += sum0
			p[i+1] += sum1
		}
	}
}

// A StripRow is one row of a narrow strip of a matrix, which stays in the cache
// while many transformations pass over it.
type StripRow = [StripWidth]float64

// StripWidth is the number of columns in a strip.
const StripWidth = 16

// Reflect multiplies the first len(u) rows of a strip by I - u uᵀ.
func Reflect(strip []StripRow, u []float64) {
	strip = strip[:len(u)]
	if useAVX2 {
		reflectAVX2(strip, u)
		return
	}
	reflectGo(strip, u)
}

func reflectGo(strip []StripRow, u []float64) {
	for c := 0; c < StripWidth; c += 4 {
		var s0, s1, s2, s3 float64
		for i, x := range u {
			row := (*[4]float64)(strip[i][c:])
			s0, s1, s2, s3 = s0+x*row[0], s1+x*row[1], s2+x*row[2], s3+x*row[3]
		}
		for i, x := range u {
			row := (*[4]float64)(strip[i][c:])
			row[0], row[1], row[2], row[3] = row[0]-x*s0, row[1]-x*s1, row[2]-x*s2, row[3]-x*s3
		}
	}
}

// A Rotation is a cosine c and a sine s. It turns (x, y) into (c x + s y, c y - s x).
type Rotation = [2]float64

// Rotate applies rotations[i] to rows i and i+1 of a strip, for rising i.
func Rotate(strip []StripRow, rotations []Rotation) {
	strip = strip[:len(rotations)+1]
	if useAVX2 {
		rotateAVX2(strip, rotations)
		return
	}
	rotateGo(strip, rotations)
}

func rotateGo(strip []StripRow, rotations []Rotation) {
	for i, r := range rotations {
		x, y, cos, sin := &strip[i], &strip[i+1], r[0], r[1]
		for c := 0; c < StripWidth; c += 2 {
			x[c], y[c] = cos*x[c]+sin*y[c], cos*y[c]-sin*x[c]
			x[c+1], y[c+1] = cos*x[c+1]+sin*y[c+1], cos*y[c+1]-sin*x[c+1]
		}
	}
}

// Shortfall returns the sum of weights[i] * (x[i] - y[i]) over the indices of x
// where y[i] is the smaller. [Lanes] must divide the length of x.
func Shortfall(weights []float64, x, y []float32) float64 {
	n := wholeVectors(len(x))
	if useAVX2 {
		return shortfallAVX2(weights[:n], x, y[:n])
	}
	return shortfallGo(weights[:n], x, y[:n])
}

func shortfallGo(weights []float64, x, y []float32) (sum float64) {
	for i, weight := range weights {
		// A negative difference is masked by its own sign, as no branch could be predicted.
		bits := math.Float32bits(x[i] - y[i])
		sum += weight * float64(math.Float32frombits(bits&^uint32(int32(bits)>>31)))
	}
	return sum
}
