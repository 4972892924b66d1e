package experiment

import (
	"context"
	"io"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/summarize"
)

// Write writes the summaries, as a weighted TU set, to a folder or zip. Beside
// them, groups.csv gives the node of its summary that each original node went into.
func (s *Summaries) Write(ctx context.Context, path string) (notices []string, err error) {
	return s.writeWithGroups(ctx, path, s.Data)
}

// WriteReconstructions is [Summaries.Write] with each summary replaced by its
// degree-preserving reconstruction; see [summarize.Reconstruct].
func (s *Summaries) WriteReconstructions(ctx context.Context, path string) (notices []string, err error) {
	rebuilt := *s.Data
	rebuilt.Graphs = make([]*graph.Graph, s.Graphs)
	err = s.original.each(ctx, nil, func(i int, g *graph.Graph) (err error) {
		rebuilt.Graphs[i], err = summarize.Reconstruct(g, s.Groups[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.writeWithGroups(ctx, path, &rebuilt)
}

func (s *Summaries) writeWithGroups(ctx context.Context, path string, data *dataset.Dataset) ([]string, error) {
	groups := dataset.File{Name: "groups.csv", Write: func(w io.Writer) error {
		if err := new(table.Line).Text("graph", "node", "group").Send(w); err != nil {
			return err
		}
		return (&text.Writer{W: w}).Each(ctx, s.Graphs, func(i int) int { return 3 * len(s.Groups[i]) }, func(out []byte, i int) []byte {
			line := table.Line{Bytes: out}
			for v, group := range s.Groups[i] {
				line.Text(data.IDs[i], s.original.graphs[i].Name(v)).Int(int(group)).End()
			}
			return line.Bytes
		})
	}}
	return dataset.Write(ctx, path, data, dataset.WriteOptions{Extras: []dataset.File{groups}})
}
