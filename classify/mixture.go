package classify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// MaxMixtureSamples is the most samples that a [Mixture] takes, since its
// matrices grow with the square of their number. With vectors it takes half as many.
const MaxMixtureSamples = 12_000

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
	if samples > MaxMixtureSamples || vectors && samples > MaxMixtureSamples/2 {
		return fmt.Errorf("%d samples are too many for a whole kernel matrix: the limit is %d, or %d if it is mixed with vectors",
			samples, MaxMixtureSamples, MaxMixtureSamples/2)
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

// depth returns the part of the grid for a position in Depths.
func (l *mixtureLearner) depth(trials []Trial, d int) gridPart {
	return newGridPart(trials, d*len(l.Costs), len(l.Costs))
}

func (l *mixtureLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	if l.x != nil {
		return l.runWithRanks(ctx, trials, report)
	}
	// With nothing to fit, all trials share one matrix, and one at a time will do.
	matrix := newGramMatrix(new(square), l.labels)
	for d, grams := range l.grams {
		part := l.depth(trials, d)
		if len(part.trials) == 0 {
			continue
		}
		if err := matrix.sum(ctx, l.labels.All(), l.share(), grams...); err != nil {
			return err
		}
		if err := l.runOn(ctx, matrix, part, report); err != nil {
			return err
		}
	}
	return nil
}

// runWithRanks gives each trial matrices of its own, since the ranks are fitted.
func (l *mixtureLearner) runWithRanks(ctx context.Context, trials []Trial, report func(Outcome)) error {
	all := l.labels.All()
	sums := make([]gramMatrix, len(l.grams))
	for d, grams := range l.grams {
		if len(l.depth(trials, d).trials) > 0 {
			sums[d] = newGramMatrix(new(square), l.labels)
			if err := sums[d].sum(ctx, all, l.share(), grams...); err != nil {
				return err
			}
		}
	}
	return inLanes(ctx, len(trials), matricesIn(defaultMemory/3, len(all))/2, func(memory *workspace, t int) error {
		if len(trials[t].Train) == 0 {
			return errNoTraining
		}
		k, _ := newRankKernel(l.x, trials[t].Train)
		err := inPanels(k.rankRows(l.x, all)).fill(ctx, &memory.distances, k.fromDistances)
		mixed := newGramMatrix(&memory.matrix, l.labels)
		for d := 0; d < len(sums) && err == nil; d++ {
			if part := l.depth(trials[t:t+1], d); len(part.trials) > 0 {
				l.mix(mixed, sums[d], &memory.distances)
				err = l.runOn(ctx, mixed, part, asTrial(t, report))
			}
		}
		return err
	})
}

// mix sets dst, which may be grams, to the mean of all parts.
func (l *mixtureLearner) mix(dst, grams gramMatrix, ranks *square) {
	share := float32(l.share())
	for i := range dst.size {
		row, ofRanks := dst.row(i), ranks.row(i)
		for j, value := range grams.row(i) {
			row[j] = value + share*ofRanks[j]
		}
	}
}

// runOn runs a depth's part of the grid, and uses up its matrix.
func (l *mixtureLearner) runOn(ctx context.Context, matrix gramMatrix, part gridPart, report func(Outcome)) error {
	machines, _, err := matrix.machines(ctx, l.Costs, l.ClassWeights)
	if err != nil {
		return err
	}
	return machines.Run(ctx, part.trials, part.renumber(report))
}

func (l *mixtureLearner) Fit(ctx context.Context, setting int) (Model, error) {
	all, grams := l.labels.All(), l.grams[setting/len(l.Costs)]
	model := &mixtureModel{Grams: len(grams), Share: l.share()}
	matrix := newGramMatrix(new(square), l.labels)
	if err := matrix.sum(ctx, all, l.share(), grams...); err != nil {
		return nil, err
	}
	if l.x != nil {
		var ranks square
		model.Ranks, _ = newRankKernel(l.x, all)
		if err := model.Ranks.references.fill(ctx, &ranks, model.Ranks.fromDistances); err != nil {
			return nil, err
		}
		l.mix(matrix, matrix, &ranks)
	}
	machines, _, err := matrix.machines(ctx, l.Costs, l.ClassWeights)
	if err != nil {
		return nil, err
	}
	model.Machine, err = machines.fit(ctx, all, setting%len(l.Costs))
	return asModel(model, err)
}

type mixtureModel struct {
	Grams   int         `json:"grams"`
	Share   float64     `json:"share"`
	Ranks   *rankKernel `json:"ranks,omitempty"`
	Machine *SVMModel   `json:"machine"`
}

func (m *mixtureModel) References() []int { return upTo[int](m.Machine.data.Columns) }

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
