package text

import (
	"fmt"
	"slices"
	"strings"
)

// Choice returns the help and the setter of a flag that takes one of some
// words, in any letter case.
func Choice[T ~string](value *T, choices []T, usage string) (help string, set func(string) error) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return usage + ": " + strings.Join(words, ", "), func(word string) error {
		if *value = T(strings.ToLower(word)); !slices.Contains(choices, *value) {
			return fmt.Errorf("choose from %s", strings.Join(words, ", "))
		}
		return nil
	}
}
