package classify

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"
)

// A Maker makes learners, as [SVMGrid] and [Forest] do.
type Maker interface {
	Learner(x mat.Matrix, labels Labels) (Learner, error)
}

// Scaled standardizes each column before another maker's learner sees it, by
// the mean and standard deviation of each trial's training samples.
type Scaled struct{ Maker Maker }

// Learner implements [Maker].
func (s Scaled) Learner(x mat.Matrix, labels Labels) (Learner, error) {
	samples, _ := x.Dims()
	if err := labels.Check(samples); err != nil {
		return nil, err
	}
	if err := checkValues(x, 1e150); err != nil {
		return nil, err
	}
	l := &scaledLearner{maker: s.Maker, x: x, labels: labels}
	whole, _, err := l.scaledBy(labels.All())
	if err != nil {
		return nil, err
	}
	l.settings = whole.Settings()
	return l, nil
}

type scaledLearner struct {
	maker    Maker
	x        mat.Matrix
	labels   Labels
	settings []Setting
}

func (l *scaledLearner) Settings() []Setting { return l.settings }

// scaledBy returns the inner learner for all samples, scaled to suit some.
func (l *scaledLearner) scaledBy(train []int) (Learner, scaling, error) {
	x := mat.DenseCopyOf(l.x)
	s := fitScaling(x, train)
	for sample := range l.labels.Of {
		s.apply(x.RawRowView(sample))
	}
	learner, err := l.maker.Learner(x, l.labels)
	return learner, s, err
}

func (l *scaledLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	// Each trial has two kernel matrices of its own, so large ones must take turns.
	return inLanes(ctx, len(trials), matricesIn(defaultMemory, len(l.labels.Of))/2, func(memory *workspace, t int) error {
		if len(trials[t].Train) == 0 {
			return errNoTraining
		}
		learner, _, err := l.scaledBy(trials[t].Train)
		if err != nil {
			return err
		}
		if svm, ok := learner.(*svmLearner); ok {
			return svm.run(ctx, memory, trials[t:t+1], asTrial(t, report))
		}
		return learner.Run(ctx, trials[t:t+1], asTrial(t, report))
	})
}

func (l *scaledLearner) Fit(ctx context.Context, setting int) (Model, error) {
	learner, s, err := l.scaledBy(l.labels.All())
	if err != nil {
		return nil, err
	}
	model, err := learner.Fit(ctx, setting)
	return asModel(&scaledModel{s, Stored{model}}, err)
}

// A scaling maps x to (x - Mean) / Deviation.
type scaling struct {
	Mean      []float64 `json:"mean"`
	Deviation []float64 `json:"deviation"`
}

// fitScaling only centres a column that is constant but for rounding.
func fitScaling(x *mat.Dense, train []int) scaling {
	_, columns := x.Dims()
	s := scaling{make([]float64, columns), make([]float64, columns)}
	for seen, sample := range train { // by Welford's updates
		for j, value := range x.RawRowView(sample) {
			step := value - s.Mean[j]
			s.Mean[j] += step / float64(seen+1)
			s.Deviation[j] += step * (value - s.Mean[j])
		}
	}
	for j, squares := range s.Deviation {
		if s.Deviation[j] = math.Sqrt(squares / float64(len(train))); !(s.Deviation[j] > 1e-12*max(math.Abs(s.Mean[j]), 1e-2)) {
			s.Deviation[j] = 1
		}
	}
	return s
}

func (s scaling) apply(x []float64) {
	const far = 1e6 // deviations; a test sample beyond it must not overflow the kernel
	for j, value := range x {
		x[j] = min(max((value-s.Mean[j])/s.Deviation[j], -far), far)
	}
}

type scaledModel struct {
	scaling
	Inner Stored `json:"model"`
}

func (m *scaledModel) Predict(x []float64) (class int, scores []float64, err error) {
	if err := checkSample(x, len(m.Mean)); err != nil {
		return 0, nil, err
	}
	x = append([]float64(nil), x...)
	m.apply(x)
	return m.Inner.Predict(x)
}

type scaledData scaledModel

func (m *scaledModel) UnmarshalJSON(text []byte) error {
	return unmarshalChecked(text, (*scaledData)(m))
}

func (d *scaledData) consistent() bool {
	return d.Inner.Model != nil && len(d.Mean) == len(d.Deviation)
}
