// Package experiment puts heatprint's pieces together: it takes a data set
// through summaries and features to cross-validated scores.
//
// [Compare] measures what summarizing costs, [Evaluate] scores one [Pipeline],
// [Train] fits one as a [Model] for new graphs, and [Summarize] only shrinks.
// [ExportFeatures] writes features, and a [Study] sweeps many pipelines and data
// sets into a folder.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// A Pipeline leads from a graph to a class. The zero value is the paper's for
// original graphs: heat traces, and a grid of linear and RBF machines.
type Pipeline struct {
	Summarizer Summarizer
	Features   features.Extractor

	// Kernels names graph kernels, from [features.KernelNames]. With any, the SVM
	// is a [classify.Mixture] of them and of such descriptors as Features lists,
	// and its Kernels and Scale do not apply.
	Kernels []string

	// Depths are the kernels' depths to search; nil means 1 to 5.
	Depths []int

	// Auto takes the descriptors and kernels that suit any graphs, and gives them
	// to a [classify.Ensemble], or the descriptors alone to a forest if the
	// classifier is one. Of the SVM's settings only class weights apply.
	Auto bool

	Classifier Classifier

	// Seed fixes the random choices of the summarizer and the classifier. The
	// folds have a seed in the plan, and estimated traces have one in Features.
	Seed uint64
}

func defaultDepths() []int { return []int{1, 2, 3, 4, 5} }

// Check reports what is wrong with the pipeline, whatever the data.
func (p Pipeline) Check() error {
	switch {
	case p.Auto && len(p.Kernels)+len(p.Features.Descriptors) > 0:
		return errors.New("auto chooses the features itself, so it cannot be listed with others")
	case len(p.Kernels) > 0 && p.Classifier.Forest != nil:
		return fmt.Errorf("a forest needs descriptors, and %s is a graph kernel, which only the SVM takes", p.Kernels[0])
	}
	_, err := p.Features.Layout()
	for i, name := range p.Kernels {
		if slices.Contains(p.Kernels[:i], name) {
			return fmt.Errorf("the kernel %s is listed twice", name)
		}
		for _, depth := range append([]int{0}, p.Depths...) {
			err = cmp.Or(err, features.Kernel{Name: name, Depth: depth}.Check())
		}
	}
	return cmp.Or(p.Summarizer.check(), err, p.Classifier.check())
}

// hasVectors reports whether the pipeline computes any descriptors.
func (p Pipeline) hasVectors() bool { return len(p.Kernels) == 0 || len(p.Features.Descriptors) > 0 }

// request says what the pipeline needs of each graph's spectrum.
func (p Pipeline) request() spectrum.Request {
	request := p.Features.Request()
	if p.Auto {
		request.Needs = autoHeat.Needs()
	} else if !p.hasVectors() {
		request.Needs = spectrum.Needs{}
	}
	return request
}

// depths returns the depths to search, shallowest first, or 0 if no kernel has one.
func (p Pipeline) depths() []int {
	deep := func(name string) bool { return features.Kernel{Name: name, Depth: 1}.Levels() > 1 }
	switch {
	case !slices.ContainsFunc(p.Kernels, deep):
		return []int{0}
	case len(p.Depths) == 0:
		return defaultDepths()
	}
	return slices.Compact(slices.Sorted(slices.Values(p.Depths)))
}

// admit refuses, before any work starts, more graphs than the classifier takes.
func (p Pipeline) admit(graphs int) error {
	if len(p.Kernels) == 0 {
		return nil
	}
	if err := (classify.Mixture{}).Admit(graphs, p.hasVectors()); err != nil {
		return fmt.Errorf("%w; the features auto take any number", err)
	}
	return nil
}

// describer returns what the pipeline computes for each of these graphs.
func (p Pipeline) describer(graphs []*graph.Graph) (d describer, err error) {
	nodes := surveyNodes(graphs)
	if p.Auto {
		p.Features.Descriptors = autoDescriptors(nodes)
		if p.Classifier.Forest == nil {
			d.Kernels = autoKernels(nodes)
		}
	}
	for _, name := range p.Kernels {
		d.Kernels = append(d.Kernels, features.Kernel{Name: name, Depth: slices.Max(p.depths()), Unlabelled: !nodes.SomeLabelled})
	}
	if p.hasVectors() {
		p.Features, err = p.Features.For(graphs)
		d.Vectors = &p.Features
	}
	return d, err
}

// learner describes the graphs of v, whose spectra are known, for the
// classifier. groups are those of the [cv.Plan].
func (p Pipeline) learner(ctx context.Context, m monitor, v *view, labels classify.Labels, groups []int) (classify.Learner, error) {
	d, err := p.describe(ctx, m, v)
	if err != nil {
		return nil, err
	}
	return p.learnerOf(d, labels, groups)
}

func (p Pipeline) describe(ctx context.Context, m monitor, v *view) (*description, error) {
	d, err := p.describer(v.graphs)
	if err != nil {
		return nil, err
	}
	return d.describe(ctx, m, v)
}

func (p Pipeline) learnerOf(d *description, labels classify.Labels, groups []int) (classify.Learner, error) {
	if len(d.Kernels) == 0 {
		return p.Classifier.learner(d.rows, labels, p.Seed)
	}
	weights, err := p.Classifier.classWeights(labels)
	if err != nil {
		return nil, err
	}
	if p.Auto {
		ensemble := classify.Ensemble{Name: autoFeatures, Folds: innerFolds(labels, groups, p.Seed), ClassWeights: weights, Seed: p.Seed}
		return ensemble.Learner(d.rows, d.grams(features.MaxDepth), labels)
	}
	name := strings.Join(p.Kernels, "+")
	if d.rows != nil {
		name += "+rbf"
	}
	return classify.Mixture{Name: name, Depths: p.depths(), Costs: p.Classifier.SVM.Costs, ClassWeights: weights}.Learner(d.rows, d.grams, labels)
}
