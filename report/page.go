package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/experiment"
)

// A Page is a report of figures and tables.
type Page struct {
	Title    string
	Notes    []string
	Sections []Section
}

// A Section is a part of a [Page].
type Section struct {
	Heading string
	Minor   bool // it belongs to the section above
	Notes   []string
	Figures []Figure
	Tables  []Table

	subject string // names its files
}

// add adds the figures that are not nil.
func (s *Section) add(figures ...*Figure) {
	for _, f := range figures {
		if f != nil {
			s.Figures = append(s.Figures, *f)
		}
	}
}

// maxVariants is the most variants of a data set that get figures.
const maxVariants = 12

// NewPage lays out the finished cells of a sweep, a comparison or an evaluation.
func NewPage(title string, r *experiment.Results) *Page {
	s := arrange(r)
	p := &Page{Title: printable(title), Notes: Notices(r)}
	if len(r.With(experiment.Done)) < len(r.Cells) {
		p.Notes = slices.Insert(p.Notes, 0, "This report is incomplete. "+tally(r))
	}
	if failures := Failures(r); failures != nil {
		p.Sections = append(p.Sections, Section{Heading: "Failed cells", Notes: failures})
	}
	if len(s.sets) == 0 {
		return p
	}
	if common := commonSettings(r); common != "" {
		p.Notes = append(p.Notes, "Settings of all cells: "+common+".")
	}
	if ranking := s.ranking(); ranking != nil {
		p.Sections = append(p.Sections, Section{Heading: "Ranks", Figures: []Figure{*rankFigure(ranking)}, Tables: []Table{s.rankTable(ranking)}, subject: "ranks"})
	}
	for _, set := range s.sets {
		p.Sections = append(p.Sections, set.sections()...)
	}
	p.Sections = append(p.Sections, Section{Heading: "All accuracies", Tables: []Table{s.accuracyTable(true)}, subject: "accuracy"})
	if losses := s.lossTable(); losses.Rows != nil {
		p.Sections = append(p.Sections, Section{Heading: "All losses", Tables: []Table{losses}, subject: "losses"})
	}
	return p
}

// commonSettings spells out the keys that are the same in every cell.
func commonSettings(r *experiment.Results) string {
	var parts []string
	for _, key := range r.Keys {
		if values := valuesOf(key, r.Cells); len(values) == 1 && values[0] != "" {
			parts = append(parts, key+"="+printable(values[0]))
		}
	}
	return strings.Join(parts, " ")
}

func (d *dataSet) sections() []Section {
	sections := []Section{{Heading: d.name, Notes: []string{fmt.Sprintf("%d graphs in %d classes. Always guessing the commonest class scores %s%%.",
		d.task.Graphs, len(d.task.Classes), percent(d.task.Majority))}}}
	shown := d.variants
	if len(shown) > maxVariants {
		sections[0].Notes = append(sections[0].Notes, fmt.Sprintf("Of %d choices of settings, the %d that reach the highest accuracy have figures.", len(shown), maxVariants))
		shown = slices.SortedStableFunc(slices.Values(shown), func(a, b *variant) int { return byAccuracy(best(b.rows), best(a.rows)) })[:maxVariants]
	}
	if len(d.task.Classes) > maxMatrixSide {
		sections[0].Notes = append(sections[0].Notes, "There are too many classes to draw a confusion matrix.")
	}

	for _, v := range shown {
		scores := &v.rows[0].outcomes[0].Scores
		s := Section{Heading: joined(": ", "Accuracy", v.name), Minor: true, subject: joined(" ", d.name, v.name), Notes: []string{"Scored by the " + protocol(scores) + "."}}
		if slices.ContainsFunc(v.rows, func(r *row) bool { return len(r.seeds) > 1 }) {
			s.Notes[0] += " The folds of all seeds are pooled, so a confusion matrix counts a graph once for each."
		}
		if scores.Optimistic {
			s.Notes = append(s.Notes, optimismNote)
		}
		s.add(accuracyFigure(v))
		for _, r := range []*row{v.original(), best(v.summaries())} {
			if r != nil {
				s.add(gridFigure(r), confusionFigure(r))
			}
		}
		sections = append(sections, s)
	}

	spectra := Section{Heading: "Spectra", Minor: true, subject: d.name}
	if spectra.add(lossFigure(d.summaries()), timeFigure(d.summaries()), curveFigure(d)); spectra.Figures != nil {
		sections = append(sections, spectra)
	}
	return sections
}

func byAccuracy(a, b *row) int { return cmp.Compare(a.scores.Accuracy, b.scores.Accuracy) }

func best(rows []*row) *row {
	if len(rows) == 0 {
		return nil
	}
	return slices.MaxFunc(rows, byAccuracy)
}
