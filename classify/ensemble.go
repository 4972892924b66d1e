package classify

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/vec"
)

// MaxReferences is the most samples that the SVMs of an [Ensemble] train on. A
// larger training set is sampled for them, so that time and memory stay linear.
const MaxReferences = 8000

// The members of an ensemble.
var (
	ensembleCosts  = []float64{1, 3, 10}
	ensembleForest = Forest{Trees: 200, MinLeaves: []int{3}}
)

// rehearsalTrees are enough to tell how far to trust the forest.
const rehearsalTrees = 50

// An Ensemble needs no tuning. It adds up the scores of an SVM for each [Gram],
// an SVM with an RBF kernel on the vectors' ranks, and a forest on the vectors.
// Cross-validation within the training set picks each SVM's cost and each
// member's weight, so the learner has just one setting.
type Ensemble struct {
	// Name is the kernel's name in the [Setting].
	Name string

	// Folds splits a training set for cross-validation, by positions within it.
	// If it is nil or gives no folds, all members count alike.
	Folds func(train []int) []Trial

	ClassWeights ClassWeights
	Seed         uint64
}

// Learner returns the learner for the rows of x and any number of grams. Its
// model is a [GramModel].
func (e Ensemble) Learner(x *mat.Dense, grams []Gram, labels Labels) (Learner, error) {
	samples, _ := x.Dims()
	if err := cmp.Or(labels.Check(samples), e.ClassWeights.check(labels.Classes), checkValues(x, maxRanked)); err != nil {
		return nil, err
	}
	return ensembleLearner{e, x, grams, labels}, nil
}

type ensembleLearner struct {
	Ensemble
	x      *mat.Dense
	grams  []Gram
	labels Labels
}

func (l ensembleLearner) Settings() []Setting { return []Setting{{Kernel: l.Name}} }

func (l ensembleLearner) Fit(ctx context.Context, _ int) (Model, error) {
	return asModel(l.fit(ctx, new(square), l.labels.All()))
}

func (l ensembleLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	if len(l.labels.Of) <= MaxReferences { // then the trials can share the grams' values
		l.grams = slices.Clone(l.grams)
		for g, gram := range l.grams {
			whole := new(square)
			if err := whole.sum(ctx, l.labels.All(), 1, gram); err != nil {
				return err
			}
			l.grams[g] = whole.gram
			l.tidy()
		}
	}
	size := int64(1)
	for _, trial := range trials {
		size = max(size, int64(min(len(trial.Train), MaxReferences)))
	}
	return inLanes(ctx, len(trials), 8*size*size, func(matrix *square, t int) error {
		if matrix.values == nil { // room for any trial, since growing would leave large garbage
			room := size + int64(l.labels.Classes*vec.Lanes+vec.PanelWidth)
			matrix.values, matrix.workspace = make([]float32, room*room), make([]float32, room*room)
		}
		outcome, err := l.try(ctx, matrix, trials[t])
		if outcome.Trial = t; err == nil {
			report(outcome)
		}
		return err
	})
}

// tidy frees the last step's garbage if the matrices are large. The collector
// would wait until there was as much garbage as matrices.
func (l ensembleLearner) tidy() {
	const many = 5000
	if len(l.labels.Of) > many {
		debug.FreeOSMemory()
	}
}

// try predicts a trial's test samples just as a stored model would.
func (l ensembleLearner) try(ctx context.Context, matrix *square, trial Trial) (Outcome, error) {
	classes := l.labels.Classes
	o := Outcome{Classes: make([]int, len(trial.Test)), Scores: make([]float64, len(trial.Test)*classes)}
	if len(trial.Train) == 0 {
		return o, errNoTraining
	}
	if only := l.labels.Of[trial.Train[0]]; l.labels.subset(trial.Train).oneClass() {
		for k := range trial.Test {
			o.Classes[k], o.Scores[k*classes+only] = only, 1
		}
		return o, nil
	}
	model, err := l.fit(ctx, matrix, trial.Train)
	if err != nil {
		return o, err
	}
	l.tidy()
	o.Capped = slices.ContainsFunc(model.Machines, func(m *SVMModel) bool { return !m.Converged() })
	compares := make([]func([]float64, int), len(l.grams))
	for g, gram := range l.grams {
		if compares[g], err = gram(ctx, model.Samples); err != nil {
			return o, err
		}
	}
	return o, parallel.WithScratch(ctx, parallel.Loop{Count: len(trial.Test)}, func(x *[]float64, k int) error {
		*x = resized(*x, model.columns())
		rest := (*x)[copy(*x, l.x.RawRowView(trial.Test[k])):]
		for g, compare := range compares {
			compare(rest[g*len(model.Samples):][:len(model.Samples)], trial.Test[k])
		}
		class, scores, err := model.Predict(*x)
		o.Classes[k] = class
		copy(o.Scores[k*classes:], scores)
		return err
	})
}

// fit trains on samples of at least two classes. matrix is scratch space.
func (l ensembleLearner) fit(ctx context.Context, matrix *square, train []int) (*ensembleModel, error) {
	m := &ensembleModel{Samples: l.references(train)}
	m.Ranks = newRankKernel(l.x, m.Samples)
	labels := l.labels.subset(m.Samples)
	var folds []Trial
	if l.Folds != nil {
		folds = l.Folds(m.Samples)
	}
	jury := newJury(labels, folds, l.ClassWeights)

	for g := range len(l.grams) + 1 {
		l.tidy()
		var err error
		if g < len(l.grams) {
			err = matrix.sum(ctx, m.Samples, 1, l.grams[g])
		} else {
			err = m.Ranks.fill(ctx, matrix, m.Ranks.references)
		}
		if err != nil {
			return nil, err
		}
		l.tidy()
		machines, err := matrix.machines(labels, ensembleCosts, l.ClassWeights)
		if err != nil {
			return nil, err
		}
		setting, err := jury.hear(ctx, machines)
		if err != nil {
			return nil, err
		}
		machine, err := machines.fitAll(ctx, setting)
		if err != nil {
			return nil, err
		}
		m.Machines = append(m.Machines, machine)
	}

	l.tidy()
	forest := ensembleForest
	forest.ClassWeights, forest.Seed = l.ClassWeights, l.Seed
	small := forest
	small.Trees = rehearsalTrees
	rehearsal, err := small.Learner(m.Ranks.references.Dense, labels)
	if err != nil {
		return nil, err
	}
	if _, err := jury.hear(ctx, rehearsal); err != nil {
		return nil, err
	}
	ranked := m.Ranks.references.Dense
	if len(train) > len(m.Samples) {
		ranked = m.Ranks.rankRows(l.x, train)
	}
	whole, err := forest.Learner(ranked, l.labels.subset(train))
	if err != nil {
		return nil, err
	}
	m.Weights = jury.weights()
	m.Forest.Model, err = whole.Fit(ctx, 0)
	return m, err
}

// references returns the training set or, if it is too large, a sample of it in
// which each class has its share, and at least one member.
func (l ensembleLearner) references(train []int) []int {
	chosen := slices.Clone(train)
	if len(train) <= MaxReferences {
		return chosen
	}
	seed.Rand(l.Seed).Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	counts, seen := l.labels.Counts(train), make([]float64, l.labels.Classes)
	turn := make([]float64, len(l.labels.Of))
	for _, sample := range chosen {
		class := l.labels.Of[sample]
		turn[sample] = seen[class] / float64(counts[class])
		seen[class]++
	}
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(turn[a], turn[b]) })
	return slices.Sorted(slices.Values(chosen[:MaxReferences]))
}

type ensembleModel struct {
	Samples  []int       `json:"references"`
	Ranks    *rankKernel `json:"ranks"`
	Machines []*SVMModel `json:"machines"` // for each gram, and then for the ranks
	Forest   Stored      `json:"forest"`
	Weights  []float64   `json:"weights"` // of each machine, and then of the forest
}

func (m *ensembleModel) References() []int { return slices.Clone(m.Samples) }

func (m *ensembleModel) columns() int {
	return m.Ranks.data.Width + (len(m.Machines)-1)*len(m.Samples)
}

func (m *ensembleModel) Predict(x []float64) (class int, scores []float64, err error) {
	if err := checkSample(x, m.columns()); err != nil {
		return 0, nil, err
	}
	ranks := m.Ranks.rank(x)
	if _, scores, err = m.Forest.Predict(ranks); err != nil {
		return 0, nil, err
	}
	floats.Scale(m.Weights[len(m.Machines)], scores)
	inputs := append(slices.Collect(slices.Chunk(x[m.Ranks.data.Width:], len(m.Samples))), m.Ranks.compare(ranks))
	for i, machine := range m.Machines {
		_, own, err := machine.Predict(inputs[i])
		if err != nil {
			return 0, nil, err
		}
		floats.AddScaled(scores, m.Weights[i], own)
	}
	centre(scores)
	return floats.MaxIdx(scores), scores, nil
}

type ensembleData ensembleModel

func (m *ensembleModel) UnmarshalJSON(text []byte) error {
	return unmarshalChecked(text, (*ensembleData)(m))
}

func (d *ensembleData) consistent() bool {
	forest, ok := d.Forest.Model.(*ForestModel)
	return ok && d.Ranks != nil && d.Ranks.size() == len(d.Samples) && len(d.Machines) > 0 && len(d.Weights) == len(d.Machines)+1 &&
		!slices.ContainsFunc(d.Machines, func(m *SVMModel) bool {
			return !isMachine(m, len(d.Samples)) || m.data.Classes != forest.data.Classes
		})
}
