package classify

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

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

// A square is a kernel matrix in single precision, with padded rows.
type square struct {
	size, stride int
	values       []float32
	workspace    []float32 // for its machines
}

// reshape makes s a matrix of that size, with unspecified values.
func (s *square) reshape(size int) {
	s.size, s.stride = size, roundUp(size, vec.PanelWidth)
	s.values = resized(s.values, size*s.stride)
}

func (s *square) row(i int) []float32 { return s.values[i*s.stride:][:s.size] }
func (s *square) Dims() (int, int)    { return s.size, s.size }
func (s *square) At(i, j int) float64 { return float64(s.values[i*s.stride+j]) }
func (s *square) T() mat.Matrix       { return s }

// readRow is mat.Row, with a quick path for a square.
func readRow(dst []float64, i int, x mat.Matrix) []float64 {
	s, ok := x.(*square)
	if !ok {
		return mat.Row(dst, i, x)
	}
	for j, value := range s.row(i) {
		dst[j] = float64(value)
	}
	return dst
}

// sum makes s the sum of the grams' matrices among some samples, times a factor.
func (s *square) sum(ctx context.Context, samples []int, factor float64, grams ...Gram) error {
	s.reshape(len(samples))
	clear(s.values)
	for _, gram := range grams {
		compare, err := gram(ctx, samples)
		if err != nil {
			return err
		}
		err = parallel.WithScratch(ctx, parallel.Loop{Count: s.size}, func(values *[]float64, i int) error {
			*values = resized(*values, s.size)
			compare(*values, samples[i])
			row := s.row(i)
			for j, value := range *values {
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

// gram looks values up in a matrix of all samples.
func (s *square) gram(_ context.Context, references []int) (func([]float64, int), error) {
	return func(dst []float64, sample int) {
		row := s.row(sample)
		for k, reference := range references {
			dst[k] = float64(row[reference])
		}
	}, nil
}

// machines returns the learner of SVMs on the matrix, for one call at a time.
func (s *square) machines(labels Labels, costs []float64, weights ClassWeights) (*svmLearner, error) {
	l, err := SVMGrid{Kernels: []Kernel{{Kind: Precomputed}}, Costs: costs, ClassWeights: weights}.learner(s, labels)
	if err != nil {
		return nil, err
	}
	s.workspace = resized(s.workspace, l.layout.points()*l.layout.points())
	l.workspace = s.workspace
	return l, nil
}

// isMachine reports whether m takes kernel values with so many references.
func isMachine(m *SVMModel, references int) bool {
	return m != nil && m.data.Kernel.Kind == Precomputed && m.data.Columns == references
}

// inLanes runs tasks that each need so many bytes, with no more at a time than
// a third of DefaultMemory holds. Tasks of one lane share a scratch matrix.
func inLanes(ctx context.Context, tasks int, bytes int64, task func(scratch *square, i int) error) error {
	lanes := int(min(max(1, DefaultMemory/3/bytes), int64(tasks)))
	if lanes == tasks {
		return parallel.WithScratch(ctx, parallel.Loop{Count: tasks}, task)
	}
	return parallel.WithScratch(ctx, parallel.Loop{Count: lanes}, func(scratch *square, lane int) (err error) {
		for i := lane; i < tasks && err == nil; i += lanes {
			err = task(scratch, i)
		}
		return err
	})
}

// pick returns the values at some positions.
func pick[T any](values []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = values[position]
	}
	return picked
}

// subset returns the labels of some samples, numbered anew.
func (l Labels) subset(samples []int) Labels {
	return Labels{Of: pick(l.Of, samples), Classes: l.Classes}
}

func (l Labels) oneClass() bool { return slices.Min(l.Of) == slices.Max(l.Of) }
