package table

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/heatprint/heatprint/internal/text"
)

// Lookalikes returns a notice if two of names differ only as by a slip of typing.
// They stay apart, since ids and labels are any text. what is a plural noun.
func Lookalikes(what string, names []string) []string {
	first := map[string]string{}
	for _, name := range names {
		key := strings.ToLower(strings.TrimRight(strings.TrimSpace(text.Unfloat(norm.NFKC.String(name))), "."))
		if other, found := first[key]; !found {
			first[key] = name
		} else if other != name {
			return []string{fmt.Sprintf("the %s %s and %s look alike, and are kept apart", what, text.Quote(other), text.Quote(name))}
		}
	}
	return nil
}

// DoubtfulClasses returns notices on labels that may not be meant as classes of their own.
func DoubtfulClasses(labels []string) []string {
	notices := Lookalikes("classes", labels)
	if i := slices.IndexFunc(labels, IsMissing); i >= 0 {
		notices = append(notices, fmt.Sprintf("%s is taken as the name of a class; an unknown class is an empty cell", text.Quote(labels[i])))
	}
	return notices
}

// IsMissing reports whether a cell is how R, pandas, SQL or a spreadsheet marks a missing value.
func IsMissing(cell string) bool {
	switch cell {
	case "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null", `\N`:
		return true
	}
	return false
}
