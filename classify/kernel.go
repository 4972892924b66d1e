package classify

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/vec"
)

// A KernelKind is a formula for the similarity of two samples.
type KernelKind int

const (
	// Linear is the dot product.
	Linear KernelKind = iota

	// RBF is exp(-gamma ‖x - y‖²).
	RBF

	// Precomputed takes the samples to be the rows of a symmetric kernel matrix.
	// A new sample is its kernel values with each training sample.
	Precomputed
)

func (k KernelKind) String() string {
	switch k {
	case Linear:
		return "linear"
	case RBF:
		return "rbf"
	case Precomputed:
		return "precomputed"
	}
	return fmt.Sprintf("KernelKind(%d)", int(k))
}

// MarshalText returns the kind's name.
func (k KernelKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText sets k to the kind of that name.
func (k *KernelKind) UnmarshalText(name []byte) error {
	for *k = Linear; *k <= Precomputed; *k++ {
		if k.String() == string(name) {
			return nil
		}
	}
	return fmt.Errorf("unknown kernel %q", name)
}

// A Kernel is a formula with its parameter. The zero value is linear.
type Kernel struct {
	Kind  KernelKind `json:"kind"`
	Gamma float64    `json:"gamma,omitempty"` // for RBF
}

// maxMagnitude keeps squared distances, and sums of them, within float32.
const maxMagnitude = 1e12

func (k Kernel) check() error {
	switch {
	case k.Kind < Linear || k.Kind > Precomputed:
		return fmt.Errorf("unknown kernel %v", k.Kind)
	case k.Kind == RBF && (notPositive(k.Gamma) || k.Gamma > maxMagnitude):
		return fmt.Errorf("gamma must be above 0 and at most %g, not %v", maxMagnitude, k.Gamma)
	}
	return nil
}

// between returns the kernel value of two vectors.
func (k Kernel) between(x, y []float64) float64 {
	if k.Kind == Linear {
		return vec.Dot(x, y)
	}
	distance := floats.Distance(x, y, 2)
	return math.Exp(-k.Gamma * distance * distance)
}

// checkValues refuses samples that no kernel can be computed from.
func checkValues(x mat.Matrix, limit float64) error {
	rows, columns := x.Dims()
	row := make([]float64, columns)
	for i := range rows {
		for j, value := range mat.Row(row, i, x) {
			if !(math.Abs(value) <= limit) {
				return fmt.Errorf("sample %d has the value %v in column %d; values must be numbers between %g and %g", i+1, value, j+1, -limit, limit)
			}
		}
	}
	return nil
}
