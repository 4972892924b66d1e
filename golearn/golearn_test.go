package golearn_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/sjwhitworth/golearn/base"
	"github.com/sjwhitworth/golearn/knn"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/golearn"
)

// randomTable returns the heat traces of random graphs and small worlds.
func randomTable(seed uint64) *features.Table {
	ctx := context.Background()
	data, err := dataset.Generate(ctx, dataset.Generator{
		Models: []dataset.Model{dataset.ErdosRenyi{Degree: 4}, dataset.SmallWorld{Degree: 4, Rewire: 0.05}},
		Graphs: 40, MinNodes: 40, Seed: seed,
	})
	if err != nil {
		log.Fatal(err)
	}
	table, err := features.Extractor{}.Table(ctx, data)
	if err != nil {
		log.Fatal(err)
	}
	return table
}

func ExampleInstances() {
	instances, err := golearn.Instances(randomTable(1))
	if err != nil {
		log.Fatal(err)
	}
	attributes, rows := instances.Size()
	fmt.Println(attributes, rows, base.GetClass(instances, 1))
	// Output: 101 40 small-world
}

func TestAClassifierLearnsFromInstances(t *testing.T) {
	known, fresh := randomTable(1), randomTable(2)
	classes, _, _ := known.Classes()
	truth := fresh.Labels
	fresh.Labels = nil
	train, err := golearn.Instances(known)
	if err != nil {
		t.Fatal(err)
	}
	test, err := golearn.Instances(fresh, classes...)
	if err != nil {
		t.Fatal(err)
	}
	classifier := knn.NewKnnClassifier("euclidean", "linear", 3)
	if err := classifier.Fit(train); err != nil {
		t.Fatal(err)
	}
	predicted, err := classifier.Predict(test)
	if err != nil {
		t.Fatal(err)
	}
	right := 0
	for i, class := range truth {
		if base.GetClass(predicted, i) == class {
			right++
		}
	}
	if right < 36 {
		t.Errorf("%d of %d are right", right, len(truth))
	}
}

func TestGolearnParsesOurCSV(t *testing.T) {
	table := randomTable(1)
	table.Labels = slices.Repeat([]string{"-1", "1"}, 20)
	var out bytes.Buffer
	if err := table.Write(t.Context(), &out, features.Golearn); err != nil {
		t.Fatal(err)
	}
	parsed, err := base.ParseCSVToInstancesFromReader(bytes.NewReader(out.Bytes()), true)
	if err != nil {
		t.Fatal(err)
	}
	if _, categorical := parsed.AllClassAttributes()[0].(*base.CategoricalAttribute); !categorical || base.GetClass(parsed, 0) != "class_-1" {
		t.Errorf("the class is %v", parsed.AllClassAttributes())
	}
	for j, spec := range base.ResolveAttributes(parsed, parsed.AllAttributes()[:len(table.Columns)]) {
		for i := range table.IDs {
			if got := base.UnpackBytesToFloat(parsed.Get(spec, i)); got != table.Rows.At(i, j) {
				t.Fatalf("row %d, column %d is %v, want %v", i, j, got, table.Rows.At(i, j))
			}
		}
	}
}
