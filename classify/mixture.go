package classify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The most samples that a [Mixture] takes, without vectors and with them. Its
// matrices grow with the square of their number.
const (
	MaxMixtureSamples           = 12_000
	MaxMixtureSamplesAndVectors = 6_000
)

// A Mixture is a grid of SVMs whose kernel is the mean of some [Gram]s and, if
// there are vectors, of an RBF kernel on their ranks within the training set.
type Mixture struct {
	// Name is the kernel's name in each [Setting].
	Name string

	// Depths lists the values to try, in this order, for a parameter of the
	// Grams. Nil means 0 alone.
	Depths []int

	// Costs are tried in rising order. Nil means the powers of ten from 0.1 to
	// 1000, higher than for vectors because kernel values are at most 1.
	Costs []float64

	ClassWeights ClassWeights
}

// Admit refuses too many samples, before any work is spent on them.
func (Mixture) Admit(samples int, vectors bool) error {
	if samples > MaxMixtureSamples || vectors && samples > MaxMixtureSamplesAndVectors {
		return fmt.Errorf("%d samples are too many for a whole kernel matrix: the limit is %d, or %d if it is mixed with vectors",
			samples, MaxMixtureSamples, MaxMixtureSamplesAndVectors)
	}
	return nil
}

// Learner returns the learner for the grams of each depth, and for the rows of
// x unless that is nil. Its models are [GramModel]s.
func (m Mixture) Learner(x *mat.Dense, grams func(depth int) []Gram, labels Labels) (Learner, error) {
	if len(m.Costs) == 0 {
		m.Costs = []float64{0.1, 1, 10, 100, 1000}
	}
	samples, grid := len(labels.Of), SVMGrid{Costs: m.Costs}.withDefaults()
	err := cmp.Or(m.Admit(samples, x != nil), grid.Check(), m.ClassWeights.check(labels.Classes))
	if x != nil {
		samples, _ = x.Dims()
		err = cmp.Or(err, checkValues(x, maxRanked))
	}
	if m.Costs = grid.Costs; len(m.Depths) == 0 {
		m.Depths = []int{0}
	}
	l := &mixtureLearner{m, x, nil, labels}
	for d, depth := range m.Depths {
		if l.grams = append(l.grams, grams(depth)); len(l.grams[d]) == 0 {
			return nil, errNoGram
		}
	}
	if err := cmp.Or(err, labels.Check(samples)); err != nil {
		return nil, err
	}
	return l, nil
}

// maxRanked leaves room to round a value up.
const maxRanked = 1e308

type mixtureLearner struct {
	Mixture
	x      *mat.Dense
	grams  [][]Gram // by position in Depths
	labels Labels
}

func (l *mixtureLearner) Settings() []Setting {
	var settings []Setting
	for d := range l.grams {
		for _, c := range l.Costs {
			settings = append(settings, Setting{Kernel: l.Name, Depth: l.Depths[d], C: c})
		}
	}
	return settings
}

// share is the weight of each part in the mean.
func (l *mixtureLearner) share() float64 {
	if l.x == nil {
		return 1 / float64(len(l.grams[0]))
	}
	return 1 / float64(len(l.grams[0])+1)
}

func (l *mixtureLearner) wants(trial Trial, d int) bool {
	return trial.Setting == EverySetting || trial.Setting/len(l.Costs) == d
}

func (l *mixtureLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	all := l.labels.All()
	sums := make([]square, len(l.grams))
	for d := range sums {
		if !slices.ContainsFunc(trials, func(t Trial) bool { return l.wants(t, d) }) {
			continue
		}
		if l.x != nil {
			if err := sums[d].sum(ctx, all, l.share(), l.grams[d]...); err != nil {
				return err
			}
			continue
		}
		// With nothing to fit, all trials share one matrix, and one at a time will do.
		if err := sums[0].sum(ctx, all, l.share(), l.grams[d]...); err != nil {
			return err
		}
		if err := l.runOn(ctx, &sums[0], d, trials, 0, report); err != nil {
			return err
		}
	}
	if l.x == nil {
		return nil
	}
	return inLanes(ctx, len(trials), 12*int64(len(all))*int64(len(all)), func(ranks *square, t int) error {
		if len(trials[t].Train) == 0 {
			return errNoTraining
		}
		k := newRankKernel(l.x, trials[t].Train)
		err := k.fill(ctx, ranks, inPanels(k.rankRows(l.x, all)))
		var mixed square
		for d := 0; d < len(sums) && err == nil; d++ {
			if l.wants(trials[t], d) {
				l.mix(&mixed, &sums[d], ranks)
				err = l.runOn(ctx, &mixed, d, trials[t:t+1], t, report)
			}
		}
		return err
	})
}

// mix sets dst, which may be either of the others, to the mean of all parts.
func (l *mixtureLearner) mix(dst, grams, ranks *square) {
	dst.reshape(grams.size)
	share := float32(l.share())
	for i, value := range grams.values {
		dst.values[i] = value + share*ranks.values[i]
	}
}

// runOn runs the trials that want a depth on its matrix. They are numbered from first.
func (l *mixtureLearner) runOn(ctx context.Context, matrix *square, d int, trials []Trial, first int, report func(Outcome)) error {
	machines, err := matrix.machines(l.labels, l.Costs, l.ClassWeights)
	if err != nil {
		return err
	}
	var own []Trial
	var numbers []int
	for t, trial := range trials {
		if l.wants(trial, d) {
			if trial.Setting != EverySetting {
				trial.Setting %= len(l.Costs)
			}
			own, numbers = append(own, trial), append(numbers, first+t)
		}
	}
	return machines.Run(ctx, own, func(o Outcome) {
		o.Trial, o.Setting = numbers[o.Trial], d*len(l.Costs)+o.Setting
		report(o)
	})
}

func (l *mixtureLearner) Fit(ctx context.Context, setting int) (Model, error) {
	all, grams := l.labels.All(), l.grams[setting/len(l.Costs)]
	model := &mixtureModel{Grams: len(grams), Share: l.share()}
	var matrix, ranks square
	if err := matrix.sum(ctx, all, l.share(), grams...); err != nil {
		return nil, err
	}
	if l.x != nil {
		model.Ranks = newRankKernel(l.x, all)
		if err := model.Ranks.fill(ctx, &ranks, model.Ranks.references); err != nil {
			return nil, err
		}
		l.mix(&matrix, &matrix, &ranks)
	}
	machines, err := matrix.machines(l.labels, l.Costs, l.ClassWeights)
	if err != nil {
		return nil, err
	}
	model.Machine, err = machines.fitAll(ctx, setting%len(l.Costs))
	return asModel(model, err)
}

type mixtureModel struct {
	Grams   int         `json:"grams"`
	Share   float64     `json:"share"`
	Ranks   *rankKernel `json:"ranks,omitempty"`
	Machine *SVMModel   `json:"machine"`
}

func (m *mixtureModel) References() []int {
	return Labels{Of: make([]int, m.Machine.data.Columns)}.All()
}

func (m *mixtureModel) Predict(x []float64) (class int, scores []float64, err error) {
	width, references := 0, m.Machine.data.Columns
	if m.Ranks != nil {
		width = m.Ranks.data.Width
	}
	if err := checkSample(x, width+m.Grams*references); err != nil {
		return 0, nil, err
	}
	mean := make([]float64, references)
	if m.Ranks != nil {
		mean = m.Ranks.compare(m.Ranks.rank(x))
	}
	for values := range slices.Chunk(x[width:], references) {
		floats.Add(mean, values)
	}
	floats.Scale(m.Share, mean)
	return m.Machine.Predict(mean)
}

type mixtureData mixtureModel

func (m *mixtureModel) UnmarshalJSON(text []byte) error {
	return unmarshalChecked(text, (*mixtureData)(m))
}

func (d *mixtureData) consistent() bool {
	return d.Grams > 0 && d.Machine != nil && d.Machine.data.Columns > 0 && (d.Ranks == nil || isMachine(d.Machine, d.Ranks.size()))
}
