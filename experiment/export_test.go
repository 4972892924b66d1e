package experiment

import (
	"strings"
	"testing"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func TestExportNumbersGraphsThatHaveNoIDs(t *testing.T) {
	var out strings.Builder
	data := &dataset.Dataset{Graphs: []*graph.Graph{graphtest.Edges(2, 0, 1)}}
	if _, err := ExportFeatures(t.Context(), &out, features.CSV, data, Pipeline{}, nil); err != nil || !strings.Contains(out.String(), "label\n1,0.99") {
		t.Errorf("got %v and %q", err, &out)
	}
}
