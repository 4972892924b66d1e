package classify

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// A jury weighs classifiers by their scores on samples that they did not train
// on. It fits probabilities in proportion to exp(Σ weight × score), which is
// stacking (Wolpert, 1992) with one positive weight for each classifier.
type jury struct {
	labels  Labels
	folds   []Trial
	worth   []float64 // of a sample, by class
	members []testimony
}

// A testimony holds held-out scores, centred in each row and divided by their spread.
type testimony struct {
	scores []float64
	spread float64
}

func newJury(labels Labels, folds []Trial, weights ClassWeights) *jury {
	j := &jury{labels: labels, folds: folds, worth: weights.forCounts(labels.Counts(labels.All()))}
	floats.Scale(float64(len(labels.Of))/floats.Sum(pick(j.worth, labels.Of)), j.worth)
	return j
}

// hear adds one setting of a learner to the members, and returns it: the one
// whose scores fit the labels best, if it beats the first. samples gives the
// learner's number for each of the jury's samples.
func (j *jury) hear(ctx context.Context, learner Learner, samples []int) (best int, err error) {
	trials := make([]Trial, len(j.folds))
	for i, fold := range j.folds {
		trials[i] = Trial{pick(samples, fold.Train), pick(samples, fold.Test), EverySetting}
	}
	classes := j.labels.Classes
	candidates := make([]testimony, len(learner.Settings()))
	for i := range candidates {
		candidates[i].scores = make([]float64, len(j.labels.Of)*classes)
	}
	err = learner.Run(ctx, trials, func(o Outcome) {
		for k, sample := range j.folds[o.Trial].Test[:len(o.Classes)] { // a failed fit says nothing
			row := candidates[o.Setting].scores[sample*classes:][:classes]
			copy(row, o.Scores[k*classes:])
			centre(row)
		}
	})
	if err != nil {
		return 0, err
	}
	lowest := math.Inf(1)
	for i := range candidates {
		c := &candidates[i]
		if c.spread = floats.Norm(c.scores, 2) / math.Sqrt(float64(len(c.scores))); c.spread < 1e-9 {
			c.spread = 1
		}
		floats.Scale(1/c.spread, c.scores)
		if _, loss := j.fit(candidates[i : i+1]); loss < lowest {
			best, lowest = i, loss
		}
	}
	if !j.beats(candidates[best].scores, candidates[0].scores) {
		best = 0
	}
	j.members = append(j.members, candidates[best])
	return best, nil
}

// beats reports whether some scores classify better than others, by more than
// one standard error. Where classes overlap much, a smaller gain is mostly noise.
func (j *jury) beats(scores, others []float64) bool {
	classes := j.labels.Classes
	var gain, variance float64
	for sample, own := range j.labels.Of {
		right := floats.MaxIdx(scores[sample*classes:][:classes]) == own
		if right == (floats.MaxIdx(others[sample*classes:][:classes]) == own) {
			continue
		}
		if variance += j.worth[own] * j.worth[own]; right {
			gain += j.worth[own]
		} else {
			gain -= j.worth[own]
		}
	}
	return gain > math.Sqrt(variance)
}

// blendScores returns the weighted sum of the members' scores, in dst's memory if that is enough.
func blendScores(dst []float64, members []testimony, weights []float64) []float64 {
	dst = resized(dst, len(members[0].scores))
	clear(dst)
	for i, member := range members {
		floats.AddScaled(dst, weights[i], member.scores)
	}
	return dst
}

func centre(scores []float64) { floats.AddConst(-floats.Sum(scores)/float64(len(scores)), scores) }

// weights returns the factor for each member's own scores. Members count alike
// unless fitted weights beat that.
func (j *jury) weights() []float64 {
	weights, _ := j.fit(j.members)
	if even := slices.Repeat([]float64{1}, len(weights)); !j.beats(blendScores(nil, j.members, weights), blendScores(nil, j.members, even)) {
		weights = even
	}
	// A fixed sum keeps scores on one scale from one training set to the next.
	floats.Scale(1/floats.Sum(weights), weights)
	for i, member := range j.members {
		weights[i] /= member.spread
	}
	return weights
}

// The penalties on the weights' squared distances from their mean, and from 0.
// They matter where samples are few, and where the classes are separable.
const (
	penaltyUneven = 10
	penaltyLarge  = 0.01
)

// fit returns the weights of least penalized cross-entropy, and that loss. It
// searches their logarithms, which keeps them positive.
func (j *jury) fit(members []testimony) (weights []float64, loss float64) {
	classes, samples := j.labels.Classes, float64(len(j.labels.Of))
	weights, logits := make([]float64, len(members)), make([]float64, len(j.labels.Of)*classes)
	gradient := make([]float64, len(members))
	var at []float64
	evaluate := func(logs []float64) float64 {
		if slices.Equal(at, logs) {
			return loss
		}
		at, loss = append(at[:0], logs...), 0
		for i, log := range logs {
			weights[i] = math.Exp(min(max(log, -30), 30))
		}
		logits = blendScores(logits, members, weights)
		for sample, own := range j.labels.Of { // each logit gives way to the loss's derivative by it
			row := logits[sample*classes:][:classes]
			total := floats.LogSumExp(row)
			loss += j.worth[own] * (total - row[own])
			for class, logit := range row {
				row[class] = j.worth[own] * math.Exp(logit-total)
			}
			row[own] -= j.worth[own]
		}
		mean := floats.Sum(weights) / float64(len(weights))
		for i, w := range weights {
			loss += penaltyUneven*(w-mean)*(w-mean) + penaltyLarge*w*w
			gradient[i] = w * (floats.Dot(logits, members[i].scores) + 2*penaltyUneven*(w-mean) + 2*penaltyLarge*w) / samples
		}
		return loss
	}
	problem := optimize.Problem{
		Func: func(logs []float64) float64 { return evaluate(logs) / samples },
		Grad: func(dst, logs []float64) {
			evaluate(logs)
			copy(dst, gradient)
		},
	}
	logs := slices.Repeat([]float64{-math.Log(float64(len(members)))}, len(members))
	// A search that stalls still returns the best point that it saw, and any will serve.
	if result, _ := optimize.Minimize(problem, logs, &optimize.Settings{GradientThreshold: 1e-5, MajorIterations: 100}, &optimize.LBFGS{}); result != nil {
		logs = result.X
	}
	return weights, evaluate(logs)
}
