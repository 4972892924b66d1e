package classify

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// In LIBSVM's model file, a support vector has a coefficient for each class but
// its own. coefficientSlot returns the position of the one for a pair's other class.
func coefficientSlot(pair [2]int, own int) int {
	if own == pair[0] {
		return pair[1] - 1
	}
	return pair[0]
}

// WriteLIBSVM writes the model as LIBSVM's svm-train would, for svm-predict.
// labels gives the number that stands for each class in its data files.
func (m *SVMModel) WriteLIBSVM(w io.Writer, labels []int) error {
	d := m.data
	switch {
	case d.Kernel.Kind == Precomputed:
		return errors.New("only an SVM on plain vectors can be written for LIBSVM")
	case len(labels) != d.Classes || len(d.Machines) != d.Classes*(d.Classes-1)/2:
		return fmt.Errorf("LIBSVM needs a number and training samples for each of the %d classes", d.Classes)
	}
	others := d.Classes - 1
	coefficients, rho, counts := make([]float64, len(d.Support)*others), []float64{}, make([]int, d.Classes)
	for _, machine := range d.Machines {
		rho = append(rho, -machine.Bias)
		for k, term := range machine.Terms {
			coefficients[term*others+coefficientSlot(machine.Classes, d.Support[term].Class)] = machine.Coefficients[k]
		}
	}
	for _, s := range d.Support {
		counts[s.Class]++
	}

	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "svm_type c_svc\nkernel_type %v\n", d.Kernel.Kind)
	if d.Kernel.Kind == RBF {
		fmt.Fprintln(out, "gamma", d.Kernel.Gamma)
	}
	fmt.Fprintf(out, "nr_class %d\ntotal_sv %d\nrho %s\nlabel %s\nnr_sv %s\nSV\n", d.Classes, len(d.Support), spaced(rho), spaced(labels), spaced(counts))
	for term, s := range d.Support {
		fmt.Fprint(out, spaced(coefficients[term*others:][:others]))
		for j, value := range s.Values {
			if value != 0 {
				fmt.Fprintf(out, " %d:%v", j+1, value)
			}
		}
		fmt.Fprintln(out, " ")
	}
	return out.Flush()
}

func spaced[T any](values []T) string { return strings.Trim(fmt.Sprint(values), "[]") }

// ReadLIBSVM reads a classifier that LIBSVM trained with a linear or RBF kernel,
// for samples of so many columns. It also returns the number of each class.
func ReadLIBSVM(r io.Reader, columns int) (model *SVMModel, labels []int, err error) {
	reader := libsvmReader{header: map[string][]string{}, data: svmData{Columns: columns}}
	err = text.Split(r).EachLine(func(number int, line []byte) error {
		if err := reader.read(strings.Fields(string(line))); err != nil {
			return text.OnLine(number, err)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, nil, err
	case reader.labels == nil || len(reader.data.Support) < reader.total:
		return nil, nil, errors.New("the LIBSVM model ends too early")
	}
	return &SVMModel{reader.data}, reader.labels, nil
}

type libsvmReader struct {
	header map[string][]string
	data   svmData

	// Known once the header has ended.
	labels     []int
	remaining  []int // support vectors, by class
	total      int
	machinesOf [][]int // by class, in the order of its coefficients
}

func (r *libsvmReader) read(fields []string) error {
	switch {
	case len(fields) == 0:
		return nil
	case r.labels != nil:
		return r.readVector(fields)
	case fields[0] == "SV":
		return r.endHeader()
	case len(r.header) == 0 && fields[0] != "svm_type":
		return errors.New("a LIBSVM model begins with svm_type")
	}
	r.header[fields[0]] = fields[1:]
	return nil
}

func (r *libsvmReader) endHeader() error {
	if kind := spaced(r.header["svm_type"]); kind != "c_svc" && kind != "nu_svc" {
		return fmt.Errorf("svm_type %s is not a classifier", text.Quote(kind))
	}
	kernel := &r.data.Kernel
	if err := kernel.Kind.UnmarshalText([]byte(spaced(r.header["kernel_type"]))); err != nil || kernel.Kind == Precomputed {
		return fmt.Errorf("kernel_type %s is neither linear nor rbf", text.Quote(spaced(r.header["kernel_type"])))
	}
	if kernel.Kind == RBF {
		gamma, err := parseAll(r.header["gamma"], finite)
		if err != nil || len(gamma) != 1 {
			return errors.New("the header lacks a number for gamma")
		}
		kernel.Gamma = gamma[0]
	}
	labels, labelErr := parseAll(r.header["label"], strconv.Atoi)
	counts, countErr := parseAll(r.header["nr_sv"], strconv.Atoi)
	rho, rhoErr := parseAll(r.header["rho"], finite)
	classes := len(labels)
	if errors.Join(labelErr, countErr, rhoErr) != nil || classes < 2 || classes > maxClasses ||
		len(counts) != classes || slices.ContainsFunc(counts, outside(1<<31-1)) || len(rho) != classes*(classes-1)/2 {
		return fmt.Errorf("the header's label, nr_sv and rho do not describe 2 to %d classes", maxClasses)
	}
	r.labels, r.remaining, r.data.Classes, r.machinesOf = labels, counts, classes, make([][]int, classes)
	for a := range classes {
		r.total += counts[a]
		for b := a + 1; b < classes; b++ {
			m := len(r.data.Machines)
			r.data.Machines = append(r.data.Machines, machine{Classes: [2]int{a, b}, Bias: -rho[m]})
			r.machinesOf[a], r.machinesOf[b] = append(r.machinesOf[a], m), append(r.machinesOf[b], m)
		}
	}
	return nil
}

func (r *libsvmReader) readVector(fields []string) error {
	class, others := slices.IndexFunc(r.remaining, func(count int) bool { return count > 0 }), r.data.Classes-1
	if class < 0 {
		return errors.New("there are more support vectors than nr_sv says")
	}
	r.remaining[class]--
	coefficients, err := parseAll(fields[:min(others, len(fields))], finite)
	if err != nil || len(coefficients) < others {
		return fmt.Errorf("a support vector must begin with %s", text.Count(others, "coefficient"))
	}
	term := len(r.data.Support)
	s := supportVector{Class: class, Sample: term, Values: make([]float64, r.data.Columns)}
	for _, field := range fields[others:] {
		index, value, _ := strings.Cut(field, ":")
		column, err := strconv.Atoi(index)
		if err != nil || outside(len(s.Values))(column-1) {
			return fmt.Errorf("%s does not name one of the %d features", text.Quote(field), len(s.Values))
		}
		if s.Values[column-1], err = finite(value); err != nil {
			return err
		}
	}
	r.data.Support = append(r.data.Support, s)
	for k, m := range r.machinesOf[class] {
		if machine := &r.data.Machines[m]; coefficients[k] != 0 {
			machine.Terms, machine.Coefficients = append(machine.Terms, term), append(machine.Coefficients, coefficients[k])
		}
	}
	return nil
}

func finite(field string) (float64, error) {
	value, err := strconv.ParseFloat(field, 64)
	if err != nil || !isFinite(value) {
		return 0, fmt.Errorf("%s is not a finite number", text.Quote(field))
	}
	return value, nil
}

func parseAll[T any](fields []string, parse func(string) (T, error)) (values []T, err error) {
	values = make([]T, len(fields))
	for i, field := range fields {
		if values[i], err = parse(field); err != nil {
			return nil, err
		}
	}
	return values, nil
}
