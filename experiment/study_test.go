package experiment

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/spectrum"
	"github.com/heatprint/heatprint/summarize"
)

const tinyData = "datasets = ['tiny.csv']\n"

func TestBadStudiesAreRefusedWithLineAndRemedy(t *testing.T) {
	for study, want := range map[string][]string{
		tinyData + "ratios = [0.3]":                                   {":2:", `"ratios"`, `mean "ratio"`},
		"dataset = ['demo']":                                          {":1:", `mean "datasets"`},
		tinyData + "zzzzzzzz = 1":                                     {":2:", "the keys are", "folds"},
		tinyData + "method = [\n'none',\n'sdsum']\nratio = 0.3":       {":4:", `mean "sdsumm"`},
		tinyData + "method = 'non'":                                   {":2:", `mean "none"`},
		tinyData + "features = [['heat', 'momnts']]":                  {":2:", `mean "moments"`},
		tinyData + "seed = 1\nprotocol = 'nestd'":                     {":3:", `mean "nested"`},
		tinyData + "format = 'graphlm'":                               {":2:", `mean "graphml"`},
		tinyData + "method = 'refine'\nobjective = 'het'":             {":3:", `mean "heat"`},
		tinyData + "method = 'sdsumm'\nratio = [0.5,\n 7]":            {":4:", "at most 1"},
		tinyData + "seed = [0,\n-1]":                                  {":3:", "seed"},
		tinyData + "folds = 1":                                        {":2:", "between 2"},
		tinyData + "c = [nan]":                                        {":2:"},
		tinyData + "classifier = 'forest'\nfeatures = ['heat', 'wl']": {"forest", "[[datasets]]"},
		tinyData + "splits = 'tiny.cvs'":                              {":2:", `mean "tiny.csv"`},
		tinyData + "seed = []":                                        {":2:", "empty"},
		tinyData + "min-size = 3\nmin_size = 4":                       {":3:", "line 2"},
		tinyData + "c = [[[1]]]":                                      {":2:", "list of lists"},
		tinyData + "[svm]\nc = 1":                                     {":2:", "no section"},
		tinyData + "method = sdsumm":                                  {":2:", "quotes"},
		"datasets = [\n'tiny.csv',\n'data/none.zip']":                 {":3:", "relative"},
		"datasets = ['-']":                                            {":1:", "no file"},
		"datasets = [1]":                                              {":1:", "path in quotes"},
		"[[datasets]]\npth = 'tiny.csv'":                              {":2:", `mean "path"`},
		"[[datasets]]\nseed = 1":                                      {":1:", "no path"},
		"seed = 1":                                                    {"no data set"},
		tinyData + "seed = " + upTo(1000) + "\nfolds = " + upTo(1000): {"1000000 combinations"},
	} {
		_, err := ReadStudy(t.Context(), graphtest.Study(t, study))
		for _, part := range want {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%.80q: got %v, want %q in it", study, err, part)
			}
		}
	}
}

func upTo(n int) string {
	var numbers []string
	for i := range n {
		numbers = append(numbers, fmt.Sprint(i))
	}
	return "[" + strings.Join(numbers, ",") + "]"
}

func readStudy(t *testing.T, path string) *Study {
	t.Helper()
	s, err := ReadStudy(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSettingsThatDoNotApplyMakeNoCells(t *testing.T) {
	for study, want := range map[string][]string{
		"method = ['none', 'SDSumm']\nratio = [0.3, 0.50, 0.5]": {"none,", "sdsumm,0.3", "sdsumm,0.5"},
		"ratio = [0.3, 0.5]": {""},
		"method = ['none', 'sdsumm']\nlift = [false, true]":                                  {"none,", "sdsumm,false", "sdsumm,true"},
		"method = ['sdsumm', 'refine']\nobjective = ['heat', 'moment']":                      {"sdsumm,", "refine,heat", "refine,moment"},
		"kernel = ['linear', 'rbf']\ngamma = [1, 1e1]":                                       {"linear,", "rbf,1", "rbf,10"},
		"classifier = ['svm', 'forest']\ntrees = [10, 2_0]":                                  {"svm,", "forest,10", "forest,20"},
		"features = ['moments', 'heat']\nnormalize = ['nodes', 'none']":                      {"moments,", "heat,nodes", "heat,none"},
		"C = [[1, 10], 100]\nMin_Size = 3":                                                   {"1,10,", "100,"},
		"class-weight = ['none', 'balanced']":                                                {"none", "balanced"},
		"features = ['auto', 'wl', 'sp']\nscale = [true, false]\nc = [1, 2]\ndepth = [1, 2]": {"auto,,,", "wl,,1,1", "wl,,1,2", "wl,,2,1", "wl,,2,2", "sp,,1,", "sp,,2,"},
		"method = 'sdsumm'\nfeatures = ['ltp', 'auto']\nlift = [true, false]":                {"sdsumm,ltp,", "sdsumm,auto,true", "sdsumm,auto,false"},
		"seed = [0, 1, 0]": {"0", "1"},
	} {
		s := readStudy(t, graphtest.Study(t, "\ufeff"+tinyData+study))
		var got []string
		for _, c := range s.cells {
			var values []string
			for _, key := range s.keys {
				values = append(values, c.shown[key])
			}
			got = append(got, strings.Join(values, ","))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", study, got, want)
		}
	}
}

// Cells are merged on the word of Unused and takes, so check that word by trial.
func TestACellsKeyHoldsJustTheSettingsThatMatter(t *testing.T) {
	effect := func(c choices) Pipeline {
		p, err := c.pipeline()
		if err != nil {
			t.Fatal(err)
		}
		p.Depths, p.Features.Lift = p.depths(), p.Features.Lift && p.request().Needs != spectrum.Needs{}
		return p
	}
	unusual := choices{"ratio": "0.3", "min-size": "3", "lift": "true", "depth": "2", "times": "1:2:3", "wave-times": "1:2:3",
		"normalize": "none", "moments": "3", "eigenvalues": "3", "bins": "3", "gamma": "3", "trees": "3", "min-leaf": "3",
		"scale": "true", "class-weight": "balanced", "c": studyKeys()["c"].DefValue}
	for _, name := range slices.Concat(features.Names(), features.KernelNames(), []string{autoFeatures, "heat,wl"}) {
		for _, model := range []choices{{"kernel": "rbf"}, {"kernel": "linear", "c": "3"}, {"classifier": "forest", "c": "3"}} {
			asked := choices{"method": "sdsumm", "features": name}
			maps.Copy(asked, unusual)
			maps.Copy(asked, model)
			if _, err := asked.pipeline(); err != nil {
				continue // a forest takes no kernels
			}
			kept := readStudy(t, graphtest.Study(t, tinyData+asked.String())).cells[0].choices
			if !reflect.DeepEqual(effect(kept), effect(asked)) {
				t.Errorf("%s, %q: a setting that matters is not among %q", name, model, kept)
			}
			for key := range kept {
				if reflect.DeepEqual(effect(kept.without(key)), effect(kept)) {
					t.Errorf("%s, %q: %s makes no difference", name, model, key)
				}
			}
		}
	}
}

func TestEachDataSetMayHaveItsOwnKeys(t *testing.T) {
	path := graphtest.Study(t, `
seed = [1, 2]
[[datasets]]
path = "tiny.csv"
labels = "other.csv"
seed = 3
[[datasets]]
path = ["other.csv", "demo"]
`)
	dir := filepath.Dir(path)
	var got []string
	for _, c := range readStudy(t, path).cells {
		got = append(got, fmt.Sprint(c.source.Location, " ", c.source.Input["labels"], " ", c.choices["seed"]))
	}
	tiny, other := filepath.Join(dir, "tiny.csv"), filepath.Join(dir, "other.csv")
	if want := []string{tiny + " " + other + " 3", other + "  1", other + "  2", "demo  1", "demo  2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABareNameNeverMeansAFileInTheWorkingFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("MUTAG", 0o777); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadStudy(t.Context(), graphtest.Study(t, "datasets = 'MUTAG'")); err == nil {
		t.Error("accepted")
	}
}

// Sweeps share one run between seeds on the word of UsesSeed.
func TestMethodsThatClaimNoSeedIgnoreIt(t *testing.T) {
	g := graphtest.Shape{Nodes: 60, MeanDegree: 5}.Random(seed.Rand(1))
	for _, name := range slices.DeleteFunc(summarize.Names(), summarize.UsesSeed) {
		method, _ := summarize.New(name, summarize.Options{})
		_, first, errFirst := summarize.Graph(t.Context(), method, g, 20, 1)
		_, second, errSecond := summarize.Graph(t.Context(), method, g, 20, 2)
		if errFirst != nil || errSecond != nil || !slices.Equal(first, second) {
			t.Errorf("%s: %v, %v, %v, %v", name, first, second, errFirst, errSecond)
		}
	}
}

func FuzzParseStudy(f *testing.F) {
	f.Add("datasets = ['a', {path = 'b', c = [[1, 2], 3]}]\nlift = true\n")
	f.Add("seed = 1\n[[datasets]]\npath = 'a'\n[[datasets]]\na.b = 1979-05-27\n")
	f.Fuzz(func(t *testing.T, source string) {
		file, err := parseStudy([]byte(source))
		if err != nil {
			return
		}
		for _, a := range slices.Concat(append(file.datasets, file.common)...) {
			if a.line < 1 || a.line > strings.Count(source, "\n")+1 {
				t.Errorf("%s is on line %d", a.name, a.line)
			}
		}
	})
}
