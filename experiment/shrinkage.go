package experiment

import (
	"context"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
	"github.com/heatprint/heatprint/summarize"
)

// A Count is a total over all graphs, before and after summarizing.
type Count struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// A Shrinkage says what summaries kept of a data set.
type Shrinkage struct {
	Nodes  Count `json:"nodes"`
	Edges  Count `json:"edges"`
	Shrunk int   `json:"shrunk"` // the graphs that got smaller

	// Loss and EigenvalueFloor are means over the graphs that got smaller. Each
	// is nil where it was not measured.
	Loss            *summarize.Loss `json:"loss"`
	EigenvalueFloor *float64        `json:"eigenvalue_floor"`
}

// shrinkage compares v with its summaries, by their spectra too if both have them.
func (v *view) shrinkage(ctx context.Context, m monitor, small *view) (Shrinkage, error) {
	var s Shrinkage
	for i, g := range v.graphs {
		s.Nodes = Count{s.Nodes.Before + g.NumNodes(), s.Nodes.After + small.graphs[i].NumNodes()}
		s.Edges = Count{s.Edges.Before + g.NumEdges(), s.Edges.After + small.graphs[i].NumEdges()}
		if small.graphs[i].NumNodes() < g.NumNodes() {
			s.Shrunk++
		}
	}
	if v.spectra == nil || small.spectra == nil {
		return s, nil
	}
	losses := make([]summarize.Loss, len(v.graphs))
	err := m.during(StageLosses, func(progress func(done, total int)) error {
		return v.each(ctx, progress, func(i int, _ *graph.Graph) error {
			losses[i] = summarize.Measure(v.spectra[i], small.spectra[i])
			return nil
		})
	})
	s.Loss = new(summarize.Mean(losses))
	s.EigenvalueFloor = s.Loss.Floor
	return s, err
}

// withLosses returns the request with what the losses need added.
func withLosses(request spectrum.Request) spectrum.Request {
	request.Needs = request.Needs.Merge(summarize.LossNeeds())
	return request
}
