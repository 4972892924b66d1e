package experiment

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// culprit names the setting that is to blame for c's error: one without which
// there is no error, or else another.
func (c choices) culprit(fault error) string {
	// Leaving out the method also hides the faults of its options, so it comes last.
	names := append(c.without(methodKey).names(), methodKey)
	for _, name := range names {
		if _, err := c.without(name).pipeline(); err == nil || err.Error() != fault.Error() {
			return name
		}
	}
	return names[0]
}

// remedy returns the nearest word to a bad value, among those of its help and
// its error, that the setting accepts.
func (c choices) remedy(name string, fault error) string {
	words := regexp.MustCompile(`[a-z][a-z0-9]*(-[a-z0-9]+)*`).FindAllString(studyKeys()[name].Usage+" none true false "+fault.Error(), -1)
	accepted := func(word string) bool {
		_, err := choices{name: word}.pipeline()
		return err == nil
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !accepted(word) })
	for part := range strings.SplitSeq(c[name], ",") {
		if !accepted(part) {
			return didYouMean(part, words)
		}
	}
	return ""
}

// didYouMean proposes the word that is nearest to a wrong one, if any is near.
func didYouMean(wrong string, words []string) string {
	wrong = table.Fold(wrong)
	best, least := "", float64(max(2, len(wrong)/2)+1)
	for _, word := range words {
		folded := table.Fold(word)
		distance := float64(levenshtein.ComputeDistance(wrong, folded))
		if len(folded) != len(wrong) {
			distance += 0.5 // so that swapped letters win a tie
		}
		if distance < min(least, float64(max(len(wrong), len(folded)))) {
			best, least = word, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// blame gives the fault of a combination its line, and a remedy.
func blame(asked choices, values map[string]written, fault error) error {
	culprit := asked.culprit(fault)
	advice := asked.remedy(culprit, fault)
	if _, alone := (choices{culprit: asked[culprit]}).pipeline(); alone == nil && !DescribesSummary(culprit) {
		advice = fmt.Sprintf("; to keep such values apart, give each its own [[%s]] table", datasetsKey)
	}
	return text.Errorf(values[culprit].line, "%v%s", fault, advice)
}
