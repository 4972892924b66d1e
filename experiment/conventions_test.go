package experiment

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/dataset"
)

// fromTables saves some molecules as tables, and loads them. The header names
// their second attribute, a constant if it has three names, and their first.
func fromTables(t *testing.T, first int, header string, weights bool, attributes ...string) *dataset.Dataset {
	t.Helper()
	data := molecules(first, 18)
	edges, nodes := []byte("graph,source,target,weight,label\n"), []byte("graph,node,label,"+header+"\n")
	constant := strings.Repeat("7,", strings.Count(header, ",")-1)
	for i, g := range data.Graphs {
		for e := range g.Edges() {
			if !weights {
				e.Weight = 1
			}
			edges = fmt.Appendf(edges, "%d,%d,%d,%v,%d\n", i, e.U, e.V, e.Weight, i%3)
		}
		for v := range g.NumNodes() {
			nodes = fmt.Appendf(nodes, "%d,%d,%s,%v,%s%v\n", i, v, g.Labels(v)[0].Label, g.Attributes(v)[1], constant, g.Attributes(v)[0])
		}
	}
	edgePath, options := filepath.Join(t.TempDir(), "edges.csv"), dataset.Options{Nodes: filepath.Join(t.TempDir(), "atoms.csv")}
	options.Columns.Attributes = attributes
	writeErr := cmp.Or(os.WriteFile(edgePath, edges, 0o644), os.WriteFile(options.Nodes, nodes, 0o644))
	data, err := dataset.Load(t.Context(), edgePath, options)
	if err := cmp.Or(writeErr, err); err != nil {
		t.Fatal(err)
	}
	return data
}

func TestNewGraphsAreReadAsTheTrainingSetWas(t *testing.T) {
	var file bytes.Buffer
	writeErr := trained(t, fromTables(t, 0, "mass,charge", false, "mass", "charge"), "features=auto").Write(&file)
	model, err := ReadModel(t.Context(), &file)
	if err := cmp.Or(writeErr, err); err != nil {
		t.Fatal(err)
	}
	want := predicted(t, model, fromTables(t, 99, "mass,charge", false, "mass", "charge"))
	for name, data := range map[string]*dataset.Dataset{
		"another order":     fromTables(t, 99, "Mass,Charge", false),
		"a further column":  fromTables(t, 99, "mass,age,charge", false),
		"numbered columns":  fromTables(t, 99, "x1,x2", false),
		"unexpected weight": fromTables(t, 99, "mass,charge", true),
	} {
		got := predicted(t, model, data)
		if !reflect.DeepEqual(got.Probabilities, want.Probabilities) || (len(got.Notices) > 0) != data.Graphs[0].Weighted() {
			t.Errorf("%s: got %v and the notices %q, want %v", name, got.Probabilities[0], got.Notices, want.Probabilities[0])
		}
	}
	if _, err := model.Predict(t.Context(), fromTables(t, 99, "mass,radius", false), nil); err == nil || !strings.Contains(err.Error(), "charge") {
		t.Errorf("got %v, want an error that names the missing attribute", err)
	}

	model = trained(t, fromTables(t, 0, "x1,x2", true), "features=attributes,moments classifier=forest trees=3")
	if notices := predicted(t, model, fromTables(t, 99, "x1,x2", false)).Notices; len(notices) != 1 || !strings.Contains(notices[0], "18 of 18") {
		t.Errorf("the notices are %q, want one on the missing weights", notices)
	}
	if _, err := model.Predict(t.Context(), fromTables(t, 99, "x1,x2,x3", true), nil); err == nil {
		t.Error("three numbered attributes were taken for two")
	}
}
