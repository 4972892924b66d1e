package experiment

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/text"
)

var errNotPlainSVM = errors.New("a LIBSVM model holds only an SVM on unscaled descriptors, such as heat: not auto, a graph kernel, a forest or scaling")

// CheckLIBSVM reports why the pipeline's model cannot be written for LIBSVM.
func (p Pipeline) CheckLIBSVM() error {
	if p.Auto || len(p.Kernels) > 0 || p.Classifier.Forest != nil || p.Classifier.Scale {
		return errNotPlainSVM
	}
	return nil
}

// WriteLIBSVM writes the classifier as a model for LIBSVM's svm-predict. Its
// classes have the numbers that they have in the training set's features, when
// those are written as [features.LIBSVM].
func (m *Model) WriteLIBSVM(w io.Writer) error {
	svm, plain := m.data.Classifier.Model.(*classify.SVMModel)
	if !plain {
		return errNotPlainSVM
	}
	return svm.WriteLIBSVM(w, features.LIBSVMNumbers(m.data.Classes))
}

// LoadLIBSVM reads a LIBSVM model that was trained on the features of a
// pipeline, which its file does not record, to classify these graphs.
func LoadLIBSVM(ctx context.Context, path string, p Pipeline, data *dataset.Dataset) (*Model, error) {
	v, err := viewOf(data)
	if err := errors.Join(p.Check(), p.CheckLIBSVM(), err); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(p.Features.Descriptors, func(d features.Descriptor) bool {
		labels, ok := d.(features.Labels)
		return ok && labels.Names == nil && labels.Buckets == 0
	}) {
		return nil, errors.New("a LIBSVM model does not record which node label each column stands for; use a heatprint model for the features labels")
	}
	d, err := p.describer(v.graphs)
	if err != nil {
		return nil, err
	}
	columns, err := d.Vectors.Columns()
	if err != nil {
		return nil, err
	}
	m, err := LoadLIBSVMColumns(ctx, path, columns)
	if err != nil {
		return nil, err
	}
	m.data.Summarizer, m.data.Seed, m.data.describer = p.Summarizer, p.Seed, d
	return m, nil
}

// LoadLIBSVMColumns reads a LIBSVM model for [Model.PredictTable], whose
// features, from index 1 on, are these columns.
func LoadLIBSVMColumns(ctx context.Context, path string, columns []string) (*Model, error) {
	m := &Model{modelData{Columns: columns}}
	err := text.ReadFile(ctx, path, func(r io.Reader) error {
		svm, numbers, err := classify.ReadLIBSVM(r, len(columns))
		for _, number := range numbers {
			m.data.Classes = append(m.data.Classes, strconv.Itoa(number))
		}
		m.data.Classifier.Model = svm
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}
