package features

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/internal/vec"
)

// Times is a grid of Count times from Min to Max. Its text form is MIN:MAX:COUNT.
type Times struct {
	Min, Max float64
	Count    int
}

// String returns MIN:MAX:COUNT.
func (t Times) String() string { return fmt.Sprintf("%g:%g:%d", t.Min, t.Max, t.Count) }

// MarshalText writes MIN:MAX:COUNT.
func (t Times) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a grid such as 0.01:100:250, and checks it.
func (t *Times) UnmarshalText(text []byte) error {
	if parts := strings.Split(string(text), ":"); len(parts) == 3 {
		low, errLow := strconv.ParseFloat(parts[0], 64)
		high, errHigh := strconv.ParseFloat(parts[1], 64)
		count, errCount := strconv.Atoi(parts[2])
		if errors.Join(errLow, errHigh, errCount) == nil {
			*t = Times{low, high, count}
			return t.check()
		}
	}
	return fmt.Errorf("times %q are not of the form MIN:MAX:COUNT, such as 0.01:100:250", text)
}

func (t Times) check() error {
	switch {
	case !(0 <= t.Min && t.Min <= t.Max && t.Max <= math.MaxFloat64):
		return fmt.Errorf("times %v: MIN and MAX must be finite, with 0 <= MIN <= MAX", t)
	case t.Count < 1 || t.Count > MaxColumns:
		return fmt.Errorf("times %v: COUNT must be between 1 and %d", t, MaxColumns)
	case (t.Count == 1) != (t.Min == t.Max):
		return fmt.Errorf("times %v: COUNT must be 1 if MIN equals MAX, and only then", t)
	}
	return nil
}

// evenlySpaced returns the times with equal steps between them.
func (t Times) evenlySpaced() []float64 {
	if t.Count == 1 {
		return []float64{t.Min}
	}
	times := floats.Span(make([]float64, t.Count), t.Min, t.Max)
	times[t.Count-1] = t.Max
	return times
}

// logSpaced returns the times with equal ratios between them.
func (t Times) logSpaced() []float64 {
	times := make([]float64, t.Count)
	vec.AddExp(1, 1, Times{math.Log(t.Min), math.Log(t.Max), t.Count}.evenlySpaced(), times)
	for i, time := range times {
		if time > t.Max { // by rounding
			times[i] = t.Max
		}
	}
	times[0], times[t.Count-1] = t.Min, t.Max
	return times
}
