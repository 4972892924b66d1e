package classify

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/seed"
)

// maxReferences is the most samples that the SVMs of an [Ensemble] train on.
const maxReferences = 8000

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
//
// The SVMs train on a sample of 8,000 from a larger training set, so that time
// and memory stay linear.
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
	d, memory := l.newDraft(Trial{Train: l.labels.All()}), new(workspace)
	if err := l.addGramsAlone(ctx, memory, d); err != nil {
		return nil, err
	}
	return asModel(&d.model, l.finish(ctx, memory, d))
}

func (l ensembleLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	var fitted []int
	for t, trial := range trials {
		switch {
		case len(trial.Train) == 0:
			return errNoTraining
		case l.labels.subset(trial.Train).oneClass():
			asTrial(t, report)(l.unopposed(trial))
		default:
			fitted = append(fitted, t)
		}
	}
	// The drafts of a batch are in memory together, each with its members' scores.
	const scoresInBatch = 1 << 22
	for batch := range slices.Chunk(fitted, max(10, scoresInBatch/(len(l.labels.Of)*(l.labels.Classes+5)))) {
		if err := l.runBatch(ctx, pick(trials, batch), gridPart{numbers: batch}.renumber(report)); err != nil {
			return err
		}
	}
	return nil
}

// unopposed is the outcome of a trial that trains on one class.
func (l ensembleLearner) unopposed(trial Trial) Outcome {
	o, only := newOutcome(len(trial.Test), l.labels.Classes), l.labels.Of[trial.Train[0]]
	for k := range trial.Test {
		o.Classes[k], o.Scores[k*l.labels.Classes+only] = only, 1
	}
	return o
}

// runBatch lets the trials share each gram's matrix, if all samples fit in one.
func (l ensembleLearner) runBatch(ctx context.Context, trials []Trial, report func(Outcome)) error {
	drafts, size := make([]*draft, len(trials)), 1
	for t, trial := range trials {
		drafts[t] = l.newDraft(trial)
		size = max(size, len(drafts[t].model.Samples))
	}
	shared := len(l.labels.Of) <= MaxMixtureSamples
	if shared {
		if err := l.addGramsTogether(ctx, drafts); err != nil {
			return err
		}
	}
	return inLanes(ctx, len(trials), matricesIn(defaultMemory/3, size), func(memory *workspace, t int) error {
		d := drafts[t]
		drafts[t] = nil
		if !shared {
			if err := l.addGramsAlone(ctx, memory, d); err != nil {
				return err
			}
		}
		if err := l.finish(ctx, memory, d); err != nil {
			return err
		}
		outcome, err := l.test(ctx, d)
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

// references returns the training set or, if it is too large, a sample of it in
// which each class has its share, and at least one member.
func (l ensembleLearner) references(train []int) []int {
	chosen := slices.Clone(train)
	if len(train) <= maxReferences {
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
	return slices.Sorted(slices.Values(chosen[:maxReferences]))
}
