package features_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
)

var smallTable = &features.Table{
	IDs: []string{"=1+1", "b"}, Labels: []string{"-1", "1"}, Columns: []string{"z", "a", "m"},
	Rows: mat.NewDense(2, 3, []float64{0.1, 1.0 / 3, 0, -5e-324, 1e300, 0}),
}

func encoded(tb testing.TB, table *features.Table, format features.Format) string {
	var out bytes.Buffer
	if err := table.Write(tb.Context(), &out, format); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func saved(tb testing.TB, name, content string) string {
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		tb.Fatal(err)
	}
	return path
}

func TestTablesReadBackExactly(t *testing.T) {
	for _, format := range []features.Format{features.CSV, features.TSV, features.Parquet, features.NPY, features.LIBSVM} {
		path := saved(t, "t."+string(format), encoded(t, smallTable, format))
		var options dataset.Options
		if format == features.NPY || format == features.LIBSVM {
			options.Labels = saved(t, "labels.csv", "graph,label\n'=1+1,-1\nb,1\n")
		}
		got, err := features.ReadTable(t.Context(), path, options)
		if err != nil {
			t.Fatal(err)
		}
		if !features.IsTable(t.Context(), path, options) || !mat.Equal(got.Rows, smallTable.Rows) || !slices.Equal(got.IDs, smallTable.IDs) ||
			!slices.Equal(got.Labels, smallTable.Labels) || options.Labels == "" && !slices.Equal(got.Columns, smallTable.Columns) {
			t.Errorf("%s: got %+v", format, got)
		}
	}
}

func TestTextFormats(t *testing.T) {
	words := *smallTable
	words.Labels = []string{"toxic", "safe"}
	for got, want := range map[string]string{
		encoded(t, smallTable, features.CSV):     "graph,z,a,m,label\n'=1+1,0.1,0.3333333333333333,0,-1\nb,-5e-324,1e+300,0,1\n",
		encoded(t, smallTable, features.Golearn): "z,a,m,label\n0.1,0.3333333333333333,0,class_-1\n-5e-324,1e+300,0,class_1\n",
		encoded(t, smallTable, features.LIBSVM):  "-1 1:0.1 2:0.3333333333333333 3:0\n1 1:-5e-324 2:1e+300\n",
		encoded(t, &words, features.LIBSVM):      "1 1:0.1 2:0.3333333333333333 3:0\n0 1:-5e-324 2:1e+300\n",
		words.Legend(features.LIBSVM):            `LIBSVM needs whole numbers as classes, so the file has 0 for "safe", 1 for "toxic"`,
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestForeignTablesGiveOnlyTheirFeatures(t *testing.T) {
	for _, content := range []string{
		",0,1,target\n0,0.5,2,a\n1,1.5,3,b\n",
		"\"\",\"V1\",\"V2\",\"class\"\n\"1\",0.5,2,\"a\"\n\"2\",1.5,3,\"b\"\n",
		"graph,x,y,label,class\ng,0.5,2,a,0\nh,1.5,3,b,1\n",
		"Report\n\nLabel;Unnamed: 0;ID;x;w;note\na;0;7;0,5;2;ok\n\nb;1;8;1,5;3;ok\n",
	} {
		path := saved(t, "t.csv", content)
		got, err := features.ReadTable(t.Context(), path, dataset.Options{})
		if err != nil || !features.IsTable(t.Context(), path, dataset.Options{}) ||
			!mat.Equal(got.Rows, mat.NewDense(2, 2, []float64{0.5, 2, 1.5, 3})) || !slices.Equal(got.Labels, []string{"a", "b"}) {
			t.Errorf("%q: got %+v, %v", content, got, err)
		}
	}
}

func TestNothingThatGivesTheClassAwayIsAFeature(t *testing.T) {
	content, labels := "graph,X,mass,activity\n", "graph,activity\n"
	for i := range 12 {
		content += fmt.Sprintf("g%d,%d,0.5,%d\n", i, i+1, i/6)
		labels += fmt.Sprintf("g%d,%d\n", i, i/6)
	}
	options := dataset.Options{Labels: saved(t, "l.csv", labels), Columns: dataset.Columns{Label: "activity"}}
	got, err := features.ReadTable(t.Context(), saved(t, "t.csv", content), options)
	if err != nil || !slices.Equal(got.Columns, []string{"mass"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAHeaderOfPositionsIsNoRow(t *testing.T) {
	got, err := features.ReadTable(t.Context(), saved(t, "t.csv", "0,1,2\n0.5,2,7\n"), dataset.Options{})
	if err != nil || !mat.Equal(got.Rows, mat.NewDense(1, 3, []float64{0.5, 2, 7})) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestGraphsAreNotTables(t *testing.T) {
	for _, content := range []string{"graph,source,target,label\n1,0,1,a\n", "0,1\n1,2\n", "graph,a,b,class\n1,0,1,x\n1,1,2,x\n", "2\n1 0\n0 0\n1 1\n0 0\n"} {
		if features.IsTable(t.Context(), saved(t, "t.txt", content), dataset.Options{}) {
			t.Errorf("%q was taken for features", content)
		}
	}
}

func TestBadTablesSayWhy(t *testing.T) {
	npy, parquet := encoded(t, smallTable, features.NPY), encoded(t, smallTable, features.Parquet)
	for _, c := range [][3]string{
		{"t.csv", "graph,x,label\n1,2,a\n2,NaN,b\n", `t.csv:3: column "x": "NaN" is not a finite`},
		{"t.csv", "graph,x,label\n1,2,a\n1,3,b\n", `t.csv:3: graph "1" already has a row`},
		{"t.svm", "1 1:2\n1 999999999:1\n", "t.svm:2: index 999999999 is above the limit"},
		{"t.npy", npy[:len(npy)-8], "t.npy: the header announces 2 rows"},
		{"t.npy", strings.Replace(npy, "(2, 3), }        ", "(999999999, 3), }", 1), "more than the limit"},
		{"t.parquet", parquet[:len(parquet)/2], "t.parquet: the file is damaged"},
	} {
		if _, err := features.ReadTable(t.Context(), saved(t, c[0], c[1]), dataset.Options{}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func fuzzTable(f *testing.F, format features.Format) {
	f.Add(encoded(f, smallTable, format))
	path := saved(f, "t."+string(format), "")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		if table, err := features.ReadTable(t.Context(), path, dataset.Options{}); err == nil {
			if err := table.Write(t.Context(), io.Discard, features.NPY); err != nil {
				t.Fatalf("the table does not hold together: %v", err)
			}
		}
	})
}

func FuzzTableCSV(f *testing.F)    { fuzzTable(f, features.CSV) }
func FuzzTableLIBSVM(f *testing.F) { fuzzTable(f, features.LIBSVM) }
func FuzzTableNPY(f *testing.F)    { fuzzTable(f, features.NPY) }
