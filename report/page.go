package report

import (
	"cmp"
	"fmt"
	"slices"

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
	p.Sections = append(p.Sections, Section{Heading: "Accuracy", Tables: []Table{s.accuracyTable(true)}, subject: "accuracy"})
	if losses := s.lossTable(); losses.Rows != nil {
		p.Sections = append(p.Sections, Section{Heading: "Losses", Tables: []Table{losses}, subject: "losses"})
	}
	if ranking := s.ranking(); ranking != nil {
		p.Sections = append(p.Sections, Section{Heading: "Ranks", Figures: []Figure{*rankFigure(ranking)}, Tables: []Table{s.rankTable(ranking)}, subject: "ranks"})
	}
	for _, set := range s.sets {
		p.Sections = append(p.Sections, set.sections()...)
	}
	return p
}

func (d *dataSet) sections() []Section {
	first := &d.variants[0].rows[0].outcomes[0].Scores
	main := Section{Heading: d.name, subject: d.name, Notes: []string{
		fmt.Sprintf("%d graphs in %d classes. Always guessing the commonest class scores %s%%.", d.task.Graphs, len(d.task.Classes), percent(d.task.Majority))}}
	shown := d.variants
	if len(shown) > maxVariants {
		main.Notes = append(main.Notes, fmt.Sprintf("Of %d choices of settings, the %d that reach the highest accuracy have figures.", len(shown), maxVariants))
		shown = slices.SortedStableFunc(slices.Values(shown), func(a, b *variant) int { return byAccuracy(best(b.rows), best(a.rows)) })[:maxVariants]
	}
	if len(d.task.Classes) > maxMatrixSide {
		main.Notes = append(main.Notes, "There are too many classes to draw a confusion matrix.")
	}
	if len(shown) == 1 {
		main.Notes[0] += " Scored by the " + protocol(first) + "."
		main.add(accuracyFigure(shown[0]))
	}
	main.add(lossFigure(d.summaries()), timeFigure(d.summaries()), curveFigure(d))
	if len(shown) == 1 {
		main.add(shown[0].details()...)
		return []Section{main}
	}

	sections := []Section{main}
	for _, v := range shown {
		section := Section{Heading: d.name + ", " + v.name, Minor: true, subject: d.name + " " + v.name,
			Notes: []string{"Scored by the " + protocol(&v.rows[0].outcomes[0].Scores) + "."}}
		section.add(accuracyFigure(v))
		section.add(v.details()...)
		sections = append(sections, section)
	}
	return sections
}

// details looks into the classifiers of the originals and of the best summary.
func (v *variant) details() []*Figure {
	var figures []*Figure
	for _, r := range []*row{v.original(), best(v.summaries())} {
		if r == nil {
			continue
		}
		for _, f := range []*Figure{gridFigure(r), confusionFigure(r)} {
			if f != nil {
				f.kind += " " + r.name()
				figures = append(figures, f)
			}
		}
	}
	return figures
}

func byAccuracy(a, b *row) int { return cmp.Compare(a.scores.Accuracy, b.scores.Accuracy) }

func best(rows []*row) *row {
	if len(rows) == 0 {
		return nil
	}
	return slices.MaxFunc(rows, byAccuracy)
}
