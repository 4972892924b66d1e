package classify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// A Gram is a kernel that is known only by its values between samples. It
// returns a function, safe for concurrent use, that sets dst[k] to the value
// between any sample and references[k]. Values should be at most about 1.
type Gram func(ctx context.Context, references []int) (compare func(dst []float64, sample int), err error)

// A GramModel is a model that was fitted on [Gram]s. The sample that it takes is
// a vector, followed by each Gram's values between the sample and the references.
type GramModel interface {
	Model

	// References returns the positions of the training samples to compare with.
	References() []int
}

var errNoGram = errors.New("there is no kernel to learn from")

// A gramMatrix holds a kernel's values among some samples. Its rows have room
// for the points of any layout, so that it can turn into H where it lies.
type gramMatrix struct {
	*square
	labels Labels
}

func newGramMatrix(memory *square, labels Labels) gramMatrix {
	memory.reshape(len(labels.Of), roundUp(len(labels.Of)+labels.Classes*(vec.Lanes-1), vec.PanelWidth))
	return gramMatrix{memory, labels}
}

// sum makes m the sum of the grams' matrices among some samples, times a factor.
func (m gramMatrix) sum(ctx context.Context, samples []int, factor float64, grams ...Gram) error {
	for g, gram := range grams {
		compare, err := gram(ctx, samples)
		if err != nil {
			return err
		}
		err = parallel.WithScratch(ctx, parallel.Loop{Count: m.size}, func(scratch *[]float64, i int) error {
			*scratch = resized(*scratch, m.size)
			values, row := *scratch, m.row(i)
			if compare(values, samples[i]); !(math.Sqrt(vec.Dot(values, values)) <= maxMagnitude*maxMagnitude) {
				return fmt.Errorf("sample %d has a kernel value that is not a number, or is too large", samples[i]+1)
			}
			if g == 0 {
				clear(row)
			}
			for j, value := range values {
				row[j] += float32(factor * value)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// machines turns the matrix into H. It returns the learner of SVMs on that, and
// a Gram that looks up the kernel's values, by positions in the matrix.
func (m gramMatrix) machines(ctx context.Context, costs []float64, weights ClassWeights) (*svmLearner, Gram, error) {
	layout := newLayout(m.labels, func(a, b int) int { return slices.Compare(m.row(a), m.row(b)) })
	diagonal := make([]float64, m.size)
	for i := range diagonal {
		diagonal[i] = float64(m.row(i)[i])
	}
	sampleAt, h := layout.sampleAt, &square{layout.points(), m.stride, m.values}
	halves := pick(diagonal, sampleAt)
	floats.Scale(0.5, halves)
	err := parallel.WithScratch(ctx, parallel.Loop{Count: m.size}, func(scratch *[]float32, i int) error {
		*scratch = append((*scratch)[:0], m.row(i)...)
		values, row, half, halves := *scratch, h.row(i)[:len(sampleAt)], diagonal[i]/2, halves[:len(sampleAt)]
		for q, sample := range sampleAt {
			row[q] = float32(half + halves[q] - float64(values[sample]))
		}
		return nil
	})
	locate := func(rows []int, points []int32) {
		for k, p := range points {
			rows[k] = int(sampleAt[p])
		}
	}
	lookUp := func(_ context.Context, references []int) (func([]float64, int), error) {
		points := pick(layout.pointOf, references)
		return func(dst []float64, sample int) {
			row, half := h.row(sample), diagonal[sample]/2
			for k, q := range points {
				dst[k] = half + halves[q] - float64(row[q])
			}
		}, nil
	}
	return &svmLearner{
		grid:   SVMGrid{Kernels: []Kernel{{Kind: Precomputed}}, Costs: costs, ClassWeights: weights},
		labels: m.labels, layout: layout, diagonal: diagonal,
		ready: func() space { return &rowSpace{matrix: h, locate: locate} },
	}, lookUp, err
}

// isMachine reports whether m takes kernel values with so many references.
func isMachine(m *SVMModel, references int) bool {
	return m != nil && m.data.Kernel.Kind == Precomputed && m.data.Columns == references
}
