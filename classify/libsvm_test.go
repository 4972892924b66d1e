package classify

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

var classNumbers = []int{-1, 7, 2, 30}

// A libsvmFolder runs LIBSVM's own programs on a training and a test file.
type libsvmFolder struct {
	*testing.T
	path string
}

func newLIBSVMFolder(t *testing.T, x *mat.Dense, labels Labels, train int) libsvmFolder {
	if _, err := exec.LookPath("svm-predict"); err != nil && os.Getenv("CI") == "" {
		t.Skip("skipping the check against LIBSVM: svm-predict (Debian's libsvm-tools) is not installed")
	}
	f := libsvmFolder{t, t.TempDir()}
	var lines []string
	for i, class := range labels.Of {
		line := strconv.Itoa(classNumbers[class])
		for j, value := range x.RawRowView(i) {
			line += fmt.Sprintf(" %d:%v", j+1, value)
		}
		lines = append(lines, line+"\n")
	}
	f.write("train", strings.Join(lines[:train], ""))
	f.write("test", strings.Join(lines[train:], ""))
	return f
}

func (f libsvmFolder) write(name, content string) {
	if err := os.WriteFile(filepath.Join(f.path, name), []byte(content), 0o600); err != nil {
		f.Fatal(err)
	}
}

// run runs a command line, and returns the file that its last word names.
func (f libsvmFolder) run(line string) string {
	words := strings.Fields(line)
	command := exec.Command(words[0], words[1:]...)
	command.Dir = f.path
	if output, err := command.CombinedOutput(); err != nil {
		f.Fatalf("%s: %v\n%s", line, err, output)
	}
	return string(must(os.ReadFile(filepath.Join(f.path, words[len(words)-1]))))
}

// disagreements counts the test samples on which svm-predict, with the file
// named model, differs from a model of ours.
func (f libsvmFolder) disagreements(model *SVMModel, numbers []int, test *mat.Dense) (count int) {
	theirs := strings.Fields(f.run("svm-predict test model predictions"))
	for i := range test.RawMatrix().Rows {
		if class, _, err := model.Predict(test.RawRowView(i)); err != nil || strconv.Itoa(numbers[class]) != theirs[i] {
			count++
		}
	}
	return count
}

func TestAgainstLIBSVM(t *testing.T) {
	for _, classes := range []int{2, 4} {
		x, labels := blobs(uint64(classes), 700, 4, classes, 1.5)
		x.SetRow(0, []float64{1, 0, 0, -2})
		f, test := newLIBSVMFolder(t, x, labels, 200), x.Slice(200, 700, 0, 4).(*mat.Dense)
		for options, svm := range map[string]SVM{
			"-t 0 -c 0.5":            {C: 0.5},
			"-t 2 -g 0.25 -c 10":     {Kernel: Kernel{RBF, 0.25}, C: 10},
			"-t 2 -g 0.5 -c 1 -w7 3": {Kernel: Kernel{RBF, 0.5}, ClassWeights: ClassWeights{Of: []float64{1, 3, 1, 1}[:classes]}},
		} {
			ours := must(svm.Fit(t.Context(), x.Slice(0, 200, 0, 4), Labels{Of: labels.Of[:200], Classes: classes}))
			var written bytes.Buffer
			if err := ours.WriteLIBSVM(&written, classNumbers[:classes]); err != nil {
				t.Fatal(err)
			}
			f.write("model", written.String())
			if wrong := f.disagreements(ours, classNumbers, test); wrong > 0 {
				t.Errorf("%s: svm-predict reads our model otherwise on %d samples", options, wrong)
			}

			theirs, numbers, err := ReadLIBSVM(strings.NewReader(f.run("svm-train "+options+" train model")), 4)
			if err != nil {
				t.Fatal(err)
			}
			if wrong := f.disagreements(theirs, numbers, test); wrong > 0 {
				t.Errorf("%s: we read svm-train's model otherwise on %d samples", options, wrong)
			}
			if wrong := f.disagreements(ours, classNumbers, test); wrong > 1 { // one may lie within the tolerance of the boundary
				t.Errorf("%s: our fit and svm-train's differ on %d samples", options, wrong)
			}
		}
	}
}

const smallLIBSVMModel = "svm_type c_svc\nkernel_type rbf\ngamma 1\nnr_class 2\ntotal_sv 2\nrho 0\nlabel 1 -1\nnr_sv 1 1\nSV\n1 1:1\n-1 2:1\n"

func TestReadLIBSVMNamesTheFault(t *testing.T) {
	for cause, change := range map[string][2]string{
		"ends too early":       {"-1 2:1\n", ""},
		"more support vectors": {"-1 2:1\n", "-1 2:1\n1\n"},
		"one of the 2":         {"2:1", "3:1"},
		"not a finite number":  {"2:1", "2:nan"},
		"neither linear":       {"rbf", "polynomial"},
		"not a classifier":     {"c_svc", "epsilon_svr"},
		"do not describe":      {"rho 0", "rho 0 1"},
		"begins with svm_type": {"svm_type", "{"},
	} {
		_, _, err := ReadLIBSVM(strings.NewReader(strings.Replace(smallLIBSVMModel, change[0], change[1], 1)), 2)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func FuzzReadLIBSVM(f *testing.F) {
	f.Add(smallLIBSVMModel)
	f.Fuzz(func(t *testing.T, text string) {
		if model, _, err := ReadLIBSVM(strings.NewReader(text), 2); err == nil && !model.data.consistent() {
			t.Error("an inconsistent model was accepted")
		}
	})
}
