package classify

import (
	"cmp"
	"slices"

	"github.com/heatprint/heatprint/internal/vec"
)

// A layout arranges samples as the points of a kernel matrix.
//
// Equal samples of one class share a point, which the solver then weights by
// their number. Points are sorted by class, so that a machine for two classes
// reads two runs of each row, and each run is padded to whole vectors.
type layout struct {
	pointOf  []int32 // by sample
	sampleAt []int32 // by point; padding repeats an earlier sample
	classes  []span
}

// A span is the points from start up to end.
type span struct{ start, end int }

func (s span) len() int { return s.end - s.start }

func (s span) points() []int32 {
	points := make([]int32, s.len())
	for i := range points {
		points[i] = int32(s.start + i)
	}
	return points
}

// newLayout arranges the samples. compare orders them, and gives 0 for equal ones.
func newLayout(labels Labels, compare func(a, b int) int) *layout {
	order := labels.All()
	byClass := func(a, b int) int {
		if c := cmp.Compare(labels.Of[a], labels.Of[b]); c != 0 {
			return c
		}
		return compare(a, b)
	}
	slices.SortStableFunc(order, byClass)

	l := &layout{pointOf: make([]int32, len(order)), classes: make([]span, labels.Classes)}
	for class := range l.classes {
		start := l.points()
		for ; len(order) > 0 && labels.Of[order[0]] == class; order = order[1:] {
			sample := order[0]
			if l.points() == start || compare(int(l.sampleAt[l.points()-1]), sample) != 0 {
				l.sampleAt = append(l.sampleAt, int32(sample))
			}
			l.pointOf[sample] = int32(l.points() - 1)
		}
		l.pad(vec.Lanes)
		l.classes[class] = span{start, l.points()}
	}
	l.pad(vec.PanelWidth)
	return l
}

func (l *layout) points() int { return len(l.sampleAt) }

func (l *layout) pad(multiple int) {
	for l.points()%multiple != 0 {
		l.sampleAt = append(l.sampleAt, l.sampleAt[l.points()-1])
	}
}
