package report

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot"

	"github.com/heatprint/heatprint/internal/group"
)

// A contender is a pipeline that ran on every data set.
type contender struct {
	name     string
	rows     []*row // by data set
	meanRank float64
}

// ranking ranks pipelines by accuracy on each data set, with 1 for the best and
// the mean place for a tie, and sorts them by their mean rank. It is nil
// without two data sets and two contenders.
func (s *study) ranking() []contender {
	var entries, all []contender
	for _, set := range s.sets {
		for _, v := range set.variants {
			for _, r := range v.rows {
				entries = append(entries, contender{name: joined(", ", r.name(), v.name), rows: []*row{r}})
			}
		}
	}
	for _, same := range group.By(entries, func(c contender) string { return c.name }) {
		if len(same) == len(s.sets) {
			c := contender{name: same[0].name}
			for _, entry := range same {
				c.rows = append(c.rows, entry.rows...)
			}
			all = append(all, c)
		}
	}
	if len(s.sets) < 2 || len(all) < 2 {
		return nil
	}
	const rounding = 1e-12 // equal means can differ by this, summed in another order
	for set := range s.sets {
		var accuracies []float64
		for _, c := range all {
			accuracies = append(accuracies, c.rows[set].scores.Accuracy)
		}
		slices.Sort(accuracies)
		for i, c := range all {
			worse, _ := slices.BinarySearch(accuracies, c.rows[set].scores.Accuracy-rounding)
			noBetter, _ := slices.BinarySearch(accuracies, c.rows[set].scores.Accuracy+rounding)
			all[i].meanRank += float64(2*len(all)+1-worse-noBetter) / 2
		}
	}
	for i := range all {
		all[i].meanRank /= float64(len(s.sets))
	}
	slices.SortStableFunc(all, func(a, b contender) int { return cmp.Compare(a.meanRank, b.meanRank) })
	return all
}

func (s *study) rankTable(ranking []contender) Table {
	t := Table{Header: []string{"Pipeline", "Mean\nrank"}, Notes: []string{"The other columns are accuracies, in %."}}
	for _, set := range s.sets {
		t.Header = append(t.Header, set.name)
	}
	for _, c := range ranking {
		cells := []string{c.name, fmt.Sprintf("%.2f", c.meanRank)}
		for _, r := range c.rows {
			cells = append(cells, percent(r.scores.Accuracy))
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

func rankFigure(ranking []contender) *Figure {
	const most = 25
	caption := fmt.Sprintf("Mean rank by accuracy over %d data sets; 1 is best, and the dashed line is what chance would give.", len(ranking[0].rows))
	if len(ranking) > most {
		caption += fmt.Sprintf(" The best %d of %d pipelines are shown.", most, len(ranking))
	}
	var names []string
	for _, c := range ranking[:min(len(ranking), most)] {
		names = append(names, c.name)
	}
	p := newPlot("", "Mean rank", "")
	p.X.Min = 1
	upright(p, float64(len(ranking)+1)/2, len(names))
	dots(p, names, func(i int) (pen, reading) { return seriesPen(ranking[i].rows[0].colour), exactly(ranking[i].meanRank) })
	return tiled("ranks", caption, []*plot.Plot{p}, 1, dotsHeight(len(names)), nil)
}
