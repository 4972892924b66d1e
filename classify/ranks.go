package classify

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// A rankKernel is an RBF kernel that needs no tuning. It replaces each value by
// its rank among the reference samples, so that no unit, outlier or long tail
// matters, and it is exp(-2) at the mean squared distance between references.
type rankKernel struct {
	data rankData

	sorted     [][]float64 // data.Values, each column in rising order
	references *vectors
	rate       float32
}

type rankData struct {
	Width   int         `json:"width"`   // of a sample
	Columns []int       `json:"columns"` // those that vary among the references
	Values  [][]float64 `json:"values"`  // by column and reference
}

// rounded forgets the bits in which the features of equal graphs differ.
func rounded(v float64) float64 { return math.Float64frombits(leadingBits(v) << 16) }

func newRankKernel(x *mat.Dense, references []int) *rankKernel {
	_, width := x.Dims()
	k := &rankKernel{data: rankData{Width: width}}
	values := make([]float64, len(references))
	for j := range width {
		for i, sample := range references {
			values[i] = rounded(x.At(sample, j))
		}
		// One column is kept even if none varies.
		if slices.Min(values) < slices.Max(values) || j == width-1 && k.data.Columns == nil {
			k.data.Columns, k.data.Values = append(k.data.Columns, j), append(k.data.Values, slices.Clone(values))
		}
	}
	k.prepare()
	return k
}

// prepare derives the rest of k from its data.
func (k *rankKernel) prepare() {
	ranked, variance := mat.NewDense(len(k.data.Values[0]), len(k.data.Columns), nil), 0.0
	ranks := make([]float64, len(k.data.Values[0]))
	for j, values := range k.data.Values {
		k.sorted = append(k.sorted, slices.Clone(values))
		slices.Sort(k.sorted[j])
		for i, value := range values {
			ranks[i] = midRank(k.sorted[j], value)
		}
		ranked.SetCol(j, ranks)
		variance += stat.PopVariance(ranks, nil)
	}
	k.references, k.rate = inPanels(ranked), float32(2/max(variance, 1e-9))
}

// midRank returns the share of sorted values below x, with equal ones counting half.
func midRank(sorted []float64, x float64) float64 {
	below := sort.Search(len(sorted), func(i int) bool { return sorted[i] >= x })
	equal := sort.Search(len(sorted)-below, func(i int) bool { return sorted[below+i] > x })
	return float64(2*below+equal) / float64(2*len(sorted))
}

func inPanels(x *mat.Dense) *vectors {
	rows, dimensions := x.Dims()
	v := &vectors{Dense: x, dimensions: dimensions}
	v.panels = v.pack(nil, span{0, rows}.points())
	return v
}

func (s span) points() []int32 {
	points := make([]int32, s.len())
	for i := range points {
		points[i] = int32(s.start + i)
	}
	return points
}

func (k *rankKernel) rank(x []float64) []float64 {
	ranks := make([]float64, len(k.sorted))
	for j, column := range k.data.Columns {
		ranks[j] = midRank(k.sorted[j], rounded(x[column]))
	}
	return ranks
}

// rankRows returns the ranks of some rows of x.
func (k *rankKernel) rankRows(x *mat.Dense, samples []int) *mat.Dense {
	ranked := mat.NewDense(len(samples), len(k.sorted), nil)
	for i, sample := range samples {
		ranked.SetRow(i, k.rank(x.RawRowView(sample)))
	}
	return ranked
}

// fromDistances turns half squared distances into kernel values.
func (k *rankKernel) fromDistances(row []float32) {
	vec.Saturate(row, row, k.rate)
	for j, value := range row {
		row[j] = 1 - value
	}
}

// compare returns the kernel's values between a sample's ranks and each reference.
func (k *rankKernel) compare(ranks []float64) []float64 {
	var row square
	row.size, _ = k.references.Dims()
	row.values = make([]float32, roundUp(row.size, vec.PanelWidth))
	query := vectors{Dense: mat.NewDense(1, len(ranks), ranks), dimensions: len(ranks)}
	query.halfDistances([][]float32{row.values}, []int32{0}, k.references.panels)
	k.fromDistances(row.values)
	return readRow(make([]float64, row.size), 0, &row)
}

// fill makes s the kernel's matrix among ranked samples.
func (k *rankKernel) fill(ctx context.Context, s *square, ranked *vectors) error {
	size, _ := ranked.Dims()
	s.reshape(size)
	// Each task computes some rows up to the diagonal, and mirrors them.
	return parallel.For(ctx, s.stride/vec.PanelWidth, func(block int) error {
		first, end := block*vec.PanelWidth, (block+1)*vec.PanelWidth
		points := span{first, min(end, size)}.points()
		rows := make([][]float32, len(points))
		for i, p := range points {
			rows[i] = s.values[int(p)*s.stride:][:end]
		}
		ranked.halfDistances(rows, points, ranked.panels[:end*ranked.dimensions])
		for _, row := range rows {
			k.fromDistances(row)
		}
		for j := range first {
			for i, row := range rows {
				s.values[j*s.stride+first+i] = row[j]
			}
		}
		return nil
	})
}

func (k *rankKernel) MarshalJSON() ([]byte, error) { return json.Marshal(k.data) }

func (k *rankKernel) UnmarshalJSON(text []byte) error {
	err := unmarshalChecked(text, &k.data)
	if err == nil {
		k.prepare()
	}
	return err
}

func (d *rankData) consistent() bool {
	return len(d.Columns) > 0 && len(d.Values) == len(d.Columns) && !slices.ContainsFunc(d.Columns, outside(d.Width)) &&
		!slices.ContainsFunc(d.Values, func(column []float64) bool { return len(column) == 0 || len(column) != len(d.Values[0]) })
}

// size returns the number of references.
func (k *rankKernel) size() int { return len(k.data.Values[0]) }
