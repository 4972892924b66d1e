package experiment

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/internal/seed"
)

var writeFixtures = flag.Bool("write-models", false, "write the model fixtures of the current format")

// molecules returns small weighted graphs, whose class shows faintly in their
// density, their node labels and their attributes. The fixtures rest on them.
func molecules(first, count int) *dataset.Dataset {
	data := &dataset.Dataset{Name: "molecules"}
	for i := first; i < first+count; i++ {
		rng, class := seed.Rand(7, i), i%3
		var b graph.Builder
		for v := range 7 + rng.IntN(5) {
			b.AddLabel(v, []string{"C", "N", "O", "S"}[rng.IntN(2+class)])
			b.SetAttributes(v, []float64{float64(class) + 3*rng.Float64(), rng.Float64() - 0.5})
			for u := range v {
				if u == v-1 || rng.IntN(12) <= class {
					b.AddWeightedEdge(u, v, 0.5+rng.Float64())
				}
			}
		}
		data.Graphs = append(data.Graphs, graphtest.Must(b.Build()))
		data.IDs, data.Labels = append(data.IDs, fmt.Sprint("m", i)), append(data.Labels, []string{"-1", "=sum", "a, b"}[class])
	}
	return data
}

// modelRecipes cover every descriptor, kernel and kind of classifier.
var modelRecipes = map[string]string{
	"auto":    "features=auto",
	"kernels": "features=wl,sp,moments,labels depth=1,2 method=sdsumm ratio=0.7",
	"forest":  "features=netsimile,ltp,attributes,wave,dos,eigenvalues,entropy classifier=forest trees=10",
	"svm":     "features=heat times=0.1:10:8 scale=true class-weight=balanced",
}

func pipelineFrom(t *testing.T, recipe string) Pipeline {
	t.Helper()
	s := NewSettings()
	for pair := range strings.FieldsSeq(recipe) {
		name, value, _ := strings.Cut(pair, "=")
		if err := s.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	p, err := s.Pipeline()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func trained(t *testing.T, data *dataset.Dataset, recipe string) *Model {
	t.Helper()
	training, err := Train(t.Context(), data, pipelineFrom(t, recipe), cv.Plan{Folds: 3}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return training.Model
}

func predicted(t *testing.T, m *Model, data *dataset.Dataset) *Predictions {
	t.Helper()
	p, err := m.Predict(t.Context(), data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestASavedModelPredictsExactlyAsBeforeWhateverElseIsInTheFile(t *testing.T) {
	fresh := molecules(100, 30)
	for name, recipe := range modelRecipes {
		t.Run(name, func(t *testing.T) {
			model, path := trained(t, molecules(0, 60), recipe), filepath.Join(t.TempDir(), "model")
			saveErr := model.Save(path)
			loaded, err := LoadModel(t.Context(), path)
			if err := cmp.Or(saveErr, err); err != nil {
				t.Fatal(err)
			}
			want := predicted(t, model, fresh)
			if got := predicted(t, loaded, fresh); !reflect.DeepEqual(got, want) {
				t.Errorf("the saved model gives %v, want %v", got, want)
			}
			if right, labelled := want.Agreement(); labelled != 30 || right < 14 {
				t.Errorf("%d of %d new graphs are right, which is near chance", right, labelled)
			}
			for i := range 4 {
				alone := predicted(t, loaded, molecules(100+i, 1))
				if !slices.Equal(alone.Probabilities[0], want.Probabilities[i]) || math.Abs(floats.Sum(alone.Probabilities[0])-1) > 1e-12 {
					t.Errorf("graph %d has the probabilities %v alone and %v among others", i, alone.Probabilities[0], want.Probabilities[i])
				}
			}
		})
	}
}

func TestModelsOfFormat1StillPredictTheSame(t *testing.T) {
	for name, recipe := range modelRecipes {
		path := filepath.Join("testdata", "format1", name)
		if *writeFixtures {
			model := trained(t, molecules(0, 12), recipe)
			p := predicted(t, model, molecules(100, 6))
			if err := cmp.Or(model.Save(path+".model"), os.WriteFile(path+".txt", fmt.Appendln(nil, strings.Trim(fmt.Sprint(slices.Concat(p.Probabilities...)), "[]")), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		model, loadErr := LoadModel(t.Context(), path+".model")
		expected, err := os.ReadFile(path + ".txt")
		if err := cmp.Or(loadErr, err); err != nil {
			t.Fatal(err)
		}
		numbers := bytes.NewReader(expected)
		for i, got := range slices.Concat(predicted(t, model, molecules(100, 6)).Probabilities...) {
			var want float64
			if _, err := fmt.Fscan(numbers, &want); err != nil || !(math.Abs(got-want) < 1e-5) {
				t.Fatalf("%s: probability %d is %v, want %v (%v)", name, i, got, want, err)
			}
		}
	}
}

func TestDamagedAndNewerModelFilesAreNamedAsSuch(t *testing.T) {
	whole, err := os.ReadFile("testdata/format1/svm.model")
	if err != nil {
		t.Fatal(err)
	}
	sealed := func(body string) []byte {
		return append(fmt.Appendf(nil, modelHeader, 1, sha256.Sum256([]byte(body))), body...)
	}
	expect := func(content []byte, cause string) {
		t.Helper()
		if _, err := ReadModel(t.Context(), bytes.NewReader(content)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Fatalf("%.40q: got %v, want an error with %q", content, err, cause)
		}
	}
	expect(nil, "not a model file")
	expect([]byte("graph,source,target\n"), "not a model file")
	expect([]byte("svm_type c_svc\n"), "LIBSVM")
	expect([]byte("heatprint model 2 whatever comes next"), "update heatprint")
	expect(sealed(`{}`), "do not fit together")
	expect(sealed(`{"classifier": {"ensemble": {}}}`), "do not fit together")
	expect(sealed(`{"classifier": {"mixture": {"grams": 1}}}`), "do not fit together")
	for at := len(modelMagic) + 1; at < len(whole); at += 7 {
		expect(whole[:at], "damaged")
		flipped := slices.Clone(whole)
		flipped[at] ^= 0x80
		expect(flipped, "damaged")
	}
}

func TestGraphsUnlikeTheTrainingSetAreRefusedOrPointedOut(t *testing.T) {
	model := trained(t, molecules(0, 12), "features=auto")
	single := func(label string, attributes ...float64) *dataset.Dataset {
		var b graph.Builder
		b.AddWeightedEdge(0, 1, 2)
		for v := range 2 {
			if b.SetAttributes(v, attributes); label != "" {
				b.AddLabel(v, label)
			}
		}
		return &dataset.Dataset{Graphs: []*graph.Graph{graphtest.Must(b.Build())}}
	}
	for cause, data := range map[string]*dataset.Dataset{"no labels": single("", 1, 2), "1 attribute,": single("C", 1)} {
		if _, err := model.Predict(t.Context(), data, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	if notices := predicted(t, model, single("Xe", 1, 2)).Notices; len(notices) != 1 || !strings.Contains(notices[0], `"Xe"`) {
		t.Errorf("the notices are %q", notices)
	}

	// A model that saw no node labels or attributes pays no heed to them.
	plain := &dataset.Dataset{Graphs: []*graph.Graph{graphtest.Edges(2, 0, 1), graphtest.Edges(3, 0, 1, 1, 2), graphtest.Edges(1)}, Labels: []string{"a", "b", "b"}}
	model = trained(t, plain, "features=auto")
	if got, want := predicted(t, model, single("C", 1)), predicted(t, model, single("")); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPredictionsKeepUsersTextAsText(t *testing.T) {
	p := Predictions{IDs: []string{"=1+1", "007"}, Predicted: []string{"a, b", "-1"}, Labels: []string{"", "@x"},
		Classes: []string{"-1", "a, b"}, Probabilities: [][]float64{{0.25, 0.75}, {1, 0}}}
	var got strings.Builder
	want := "graph,predicted,label,probability_-1,\"probability_a, b\"\n'=1+1,\"a, b\",,0.25,0.75\n007,-1,'@x,1,0\n"
	if err := p.WriteCSV(&got, true); err != nil || got.String() != want {
		t.Errorf("got %q (%v), want %q", &got, err, want)
	}
}
