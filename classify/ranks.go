package classify

import (
	"context"
	"encoding/json"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/heatprint/heatprint/internal/vec"
)

// A rankKernel is an RBF kernel that needs no tuning. It replaces each value by
// its rank among the reference samples, so that no unit, outlier or long tail
// matters, and it is exp(-2) at the mean squared distance between references.
type rankKernel struct {
	data rankData

	levels     []levels // by column
	references *vectors
	rate       float32
}

// levels are a column's different values among the references.
type levels struct {
	values []float64 // in rising order
	below  []int32   // how many references are below each, and then how many there are
}

// rank returns the share of references below x, with equal ones counting half.
func (l levels) rank(x float64) float64 {
	at, found := slices.BinarySearch(l.values, x)
	return l.between(at, at+oneIf(found))
}

func (l levels) between(low, high int) float64 {
	return float64(l.below[low]+l.below[high]) / float64(2*l.below[len(l.values)])
}

type rankData struct {
	Width   int         `json:"width"`   // of a sample
	Columns []int       `json:"columns"` // those that vary among the references
	Values  [][]float64 `json:"values"`  // by column and reference
}

// newRankKernel also returns the references' ranks as a forest takes them.
func newRankKernel(x *mat.Dense, references []int) (*rankKernel, []rankedColumn) {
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
	return k, k.prepare()
}

// prepare derives the rest of k from its data.
func (k *rankKernel) prepare() []rankedColumn {
	ranked, variance := mat.NewDense(k.size(), len(k.data.Columns), nil), 0.0
	columns := make([]rankedColumn, len(k.data.Columns))
	for j, values := range k.data.Values {
		column := rankColumn(values)
		l := levels{column.values, make([]int32, len(column.values)+1)}
		for _, level := range column.ranks {
			l.below[level+1]++
		}
		for level := range l.values {
			l.below[level+1] += l.below[level]
		}
		column.values = make([]float64, len(l.values))
		for level := range l.values {
			column.values[level] = l.between(level, level+1)
		}
		ranks := pick(column.values, column.ranks)
		ranked.SetCol(j, ranks)
		variance += stat.PopVariance(ranks, nil)
		k.levels, columns[j] = append(k.levels, l), column
	}
	k.references, k.rate = inPanels(ranked), float32(2/max(variance, 1e-9))
	return columns
}

func (k *rankKernel) rank(x []float64) []float64 {
	ranks := make([]float64, len(k.levels))
	for j, column := range k.data.Columns {
		ranks[j] = k.levels[j].rank(rounded(x[column]))
	}
	return ranks
}

// rankRows returns the ranks of some rows of x.
func (k *rankKernel) rankRows(x *mat.Dense, samples []int) *mat.Dense {
	ranked := mat.NewDense(len(samples), len(k.levels), nil)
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
	row, values := make([]float32, roundUp(k.size(), vec.PanelWidth)), make([]float64, k.size())
	for j := 0; j < len(row); j += vec.PanelWidth {
		vec.HalfDistances(row[j:], ranks, k.references.panels[j*len(ranks):])
	}
	k.fromDistances(row)
	for j := range values {
		values[j] = float64(row[j])
	}
	return values
}

// machines returns the learner of SVMs on the kernel among the references.
func (k *rankKernel) machines(ctx context.Context, memory *workspace, labels Labels, costs []float64, weights ClassWeights) (*svmLearner, error) {
	rbf := Kernel{RBF, float64(k.rate) / 2}
	l, err := SVMGrid{Kernels: []Kernel{rbf}, Costs: costs, ClassWeights: weights}.learner(k.references.Dense, labels)
	if err != nil {
		return nil, err
	}
	l.ready, err = (&geometry{svmLearner: l, workspace: memory}).open(ctx, rbf)
	// The models are to take the values of compare, since k already holds the vectors.
	l.grid.Kernels, l.diagonal = []Kernel{{Kind: Precomputed}}, slices.Repeat([]float64{1}, k.size())
	return l, err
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
