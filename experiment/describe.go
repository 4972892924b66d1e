package experiment

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// A describer says what to compute for each graph. It is part of a model file.
type describer struct {
	Vectors *features.Extractor `json:"vectors,omitempty"`
	Kernels []features.Kernel   `json:"kernels,omitempty"`
}

// A description holds what a describer computed for some graphs.
type description struct {
	describer
	columns  []string
	rows     *mat.Dense            // nil without Vectors
	patterns [][]features.Patterns // by kernel and graph
}

// describe uses the spectra of v if they are known.
func (d describer) describe(ctx context.Context, m monitor, v *view) (*description, error) {
	out := &description{describer: d, patterns: make([][]features.Patterns, len(d.Kernels))}
	for k := range out.patterns {
		out.patterns[k] = make([]features.Patterns, len(v.graphs))
	}
	var layout *features.Layout
	if d.Vectors != nil {
		var err error
		if out.columns, err = d.Vectors.Columns(); err != nil {
			return nil, err
		}
		if layout, err = d.Vectors.Layout(); err != nil {
			return nil, err
		}
		out.rows = mat.NewDense(len(v.graphs), len(out.columns), nil)
	}
	return out, m.during(StageFeatures, func(progress func(done, total int)) error {
		return v.each(ctx, progress, func(i int, g *graph.Graph) (err error) {
			for k, kernel := range d.Kernels {
				if out.patterns[k][i], err = kernel.Patterns(ctx, g); err != nil {
					return err
				}
			}
			if layout == nil {
				return nil
			}
			var s *spectrum.Spectrum
			if v.spectra != nil {
				s = v.spectra[i]
			}
			row, err := layout.Row(ctx, g, s)
			copy(out.rows.RawRowView(i), row.Values)
			return err
		})
	})
}

// references returns kernel k, no deeper than depth, with the patterns of some graphs.
func (d *description) references(k, depth int, graphs []int) (features.Kernel, []features.Patterns) {
	kernel, patterns := d.Kernels[k], make([]features.Patterns, len(graphs))
	kernel.Depth = min(kernel.Depth, depth)
	for i, g := range graphs {
		patterns[i] = d.patterns[k][g][:kernel.Levels()]
	}
	return kernel, patterns
}

// grams returns the kernels, no deeper than depth, as classifiers take them.
func (d *description) grams(depth int) []classify.Gram {
	grams := make([]classify.Gram, len(d.Kernels))
	for k := range grams {
		grams[k] = func(ctx context.Context, references []int) (func([]float64, int), error) {
			kernel, patterns := d.references(k, depth, references)
			index, err := kernel.Index(ctx, patterns)
			return func(dst []float64, sample int) { index.Compare(dst, d.patterns[k][sample]) }, err
		}
	}
	return grams
}
