package classify

// A gridPart is a run of a learner's settings, with the trials that want any of
// them. Both are numbered from 0 within it.
type gridPart struct {
	first   int // setting
	trials  []Trial
	numbers []int // of the trials, among all
}

func newGridPart(trials []Trial, first, settings int) gridPart {
	part := gridPart{first: first}
	for t, trial := range trials {
		if trial.Setting != EverySetting {
			if trial.Setting -= first; outside(settings)(trial.Setting) {
				continue
			}
		}
		part.trials, part.numbers = append(part.trials, trial), append(part.numbers, t)
	}
	return part
}

// renumber returns a report for the part's outcomes, given one for the whole.
func (p gridPart) renumber(report func(Outcome)) func(Outcome) {
	return func(o Outcome) {
		o.Trial, o.Setting = p.numbers[o.Trial], p.first+o.Setting
		report(o)
	}
}

// asTrial returns a report for trial t when it is run alone.
func asTrial(t int, report func(Outcome)) func(Outcome) {
	return gridPart{numbers: []int{t}}.renumber(report)
}
