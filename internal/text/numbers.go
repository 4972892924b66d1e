package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Natural parses a number of up to nine digits, with no sign or leading zero:
// one that prints back as the same text.
func Natural[S string | []byte](s S) (n int, ok bool) {
	if len(s) == 0 || len(s) > 9 || s[0] == '0' && len(s) > 1 {
		return 0, false
	}
	for i := range len(s) {
		digit := s[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	return n, true
}

// Whole parses a whole number, also where it is written as a float.
func Whole[S string | []byte](s S) (int, error) {
	if n, ok := Natural(s); ok {
		return n, nil
	}
	x, err := Float(s)
	if err != nil || x != math.Trunc(x) || math.Abs(x) > 1<<53 {
		return 0, fmt.Errorf("%s is not a whole number", Quote(s))
	}
	return int(x), nil
}

// Float parses a finite decimal number.
func Float[S string | []byte](s S) (float64, error) {
	if x, length := ShortDecimal(s); length == len(s) && length > 0 {
		return x, nil
	}
	x, err := strconv.ParseFloat(string(s), 64)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%s is not a finite number", Quote(s))
	}
	if err != nil {
		return 0, fmt.Errorf("%s is not a number", Quote(s))
	}
	return x, nil
}

// ShortDecimal parses a number such as -12.375 at the start of s, and returns its
// length, or 0 if it has no digits or more than 15. Up to there, the digits and
// the power of ten are both exact, so one division rounds correctly.
func ShortDecimal[S string | []byte](s S) (x float64, length int) {
	i, digits, scale := 0, 0, 1
	if len(s) > 0 && s[0] == '-' {
		i++
	}
	sign := i
	for ; i < len(s) && s[i]-'0' <= 9; i++ {
		digits = 10*digits + int(s[i]-'0')
	}
	count := i - sign
	if i < len(s) && s[i] == '.' {
		for i++; i < len(s) && s[i]-'0' <= 9; i++ {
			digits, scale, count = 10*digits+int(s[i]-'0'), 10*scale, count+1
		}
	}
	if count == 0 || count > 15 {
		return 0, 0
	}
	return float64(1-2*sign) * (float64(digits) / float64(scale)), i
}

// IsNumber reports whether s is a finite decimal number.
func IsNumber(s string) bool {
	if _, length := ShortDecimal(s); length == len(s) {
		return length > 0
	}
	if s[0] > '9' || strings.Trim(s, "0123456789+-.eE") != "" {
		return false
	}
	_, err := strconv.ParseFloat(s, 64)
	return err == nil
}

// Unfloat undoes what pandas, NumPy and R do to a column of whole numbers: it
// turns 12.0 and 1.2e+01 into 12, and 1e+05 into 100000, and leaves all other text alone.
func Unfloat(s string) string {
	if _, ok := Natural(s); ok {
		return s
	}
	whole, fraction, found := strings.Cut(s, ".")
	if len(s) == len("1e+05") && s[1:3] == "e+" {
		whole, fraction, found = s[:1], s[1:], true
	}
	if _, ok := Natural(strings.TrimPrefix(whole, "-")); !ok || !found || fraction == "" {
		return s
	}
	if strings.Trim(fraction, "0") == "" {
		return whole
	}
	if strings.Contains(fraction, "e+") {
		if n, err := Whole(s); err == nil {
			return strconv.Itoa(n)
		}
	}
	return s
}

// AppendFloat appends the shortest text that reads back as x.
func AppendFloat(out []byte, x float64) []byte {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.AppendFloat(out, x, 'f', -1, 64)
	}
	return strconv.AppendFloat(out, x, 'g', -1, 64)
}

// Numbered returns count ids: first, first+1 and so on.
func Numbered(first, count int) []string {
	ids := make([]string, count)
	for i := range ids {
		ids[i] = strconv.Itoa(first + i)
	}
	return ids
}

// Count returns a number with its noun, such as "1 row" or "3 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
