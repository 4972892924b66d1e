package experiment

import (
	"fmt"
	"strconv"
	"strings"
)

// A list is a setting whose text is values between commas.
type list[T any] struct {
	values []T
	parse  func(string) (T, error)
	given  bool // it no longer holds its default
}

func words(values ...string) list[string] {
	return list[string]{values: values, parse: func(word string) (string, error) { return word, nil }}
}

func numbers(values ...float64) list[float64] {
	return list[float64]{values: values, parse: func(word string) (float64, error) { return strconv.ParseFloat(word, 64) }}
}

func (l *list[T]) Set(text string) error {
	l.values, l.given = nil, true
	for word := range strings.SplitSeq(text, ",") {
		value, err := l.parse(strings.TrimSpace(word))
		if err != nil {
			return fmt.Errorf("cannot read %q", word)
		}
		l.values = append(l.values, value)
	}
	return nil
}

func (l *list[T]) String() string {
	words := make([]string, len(l.values))
	for i, value := range l.values {
		words[i] = fmt.Sprint(value)
	}
	return strings.Join(words, ",")
}
