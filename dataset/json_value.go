package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// A jsonValue is a piece of valid JSON, with the line that it starts on. Walking
// it keeps what encoding/json loses: lines, the order of keys, and how numbers are spelt.
// Its strings keep the text in memory, so those that outlast it must be copied.
type jsonValue struct {
	raw  string
	line int
}

// parseJSON has encoding/json check a text.
func parseJSON(raw []byte, line int) (jsonValue, error) {
	if !json.Valid(raw) {
		err := json.Unmarshal(raw, new(struct{}))
		if e, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(bytes.TrimRight(raw[:e.Offset], " \t\r\n"), []byte("\n"))
			if strings.Contains(e.Error(), "max depth") {
				return jsonValue{}, text.OnLine(line, errNesting)
			}
		}
		return jsonValue{}, text.Errorf(line, "malformed JSON: %w", err)
	}
	v := jsonValue{string(raw), line}
	v.skipSpace()
	v.raw = strings.TrimSpace(v.raw)
	return v, nil
}

func (v jsonValue) isObject() bool { return len(v.raw) > 0 && v.raw[0] == '{' }
func (v jsonValue) isArray() bool  { return len(v.raw) > 0 && v.raw[0] == '[' }
func (v jsonValue) isNull() bool   { return len(v.raw) == 0 || v.raw[0] == 'n' }

func (v *jsonValue) skipSpace() {
	i := 0
	for ; v.raw[i] <= ' ' || v.raw[i] == ',' || v.raw[i] == ':'; i++ {
		if v.raw[i] == '\n' {
			v.line++
		}
	}
	v.raw = v.raw[i:]
}

// cut removes the first value from the inside of an array or object.
func (v *jsonValue) cut() jsonValue {
	first, raw, i := *v, v.raw, 0
	for depth := 0; ; i++ {
		c := raw[i]
		if c-'0' <= 9 {
			continue
		}
		if depth == 0 && (c <= ' ' || c == ',' || c == ':' || c == ']' || c == '}') {
			break
		}
		switch c {
		case '"':
			for i++; raw[i] != '"'; i++ {
				if raw[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case '\n':
			v.line++
		}
	}
	first.raw, v.raw = raw[:i], raw[i:]
	v.skipSpace()
	return first
}

// items yields the items of an array, or the keys and values of an object in turn.
func (v jsonValue) items(yield func(jsonValue) bool) {
	if !v.isArray() && !v.isObject() {
		return
	}
	v.raw = v.raw[1:]
	for v.skipSpace(); len(v.raw) > 1 && yield(v.cut()); {
	}
}

// members yields the keys and values of an object.
func (v jsonValue) members(yield func(string, jsonValue) bool) {
	key, haveKey := "", false
	for item := range v.items {
		if haveKey = !haveKey; haveKey {
			key = item.String()
		} else if !v.isObject() || !yield(key, item) {
			return
		}
	}
}

// String returns a string's text, a number as it is spelt, "" for null, and the
// items of an array joined by commas.
func (v jsonValue) String() string {
	switch {
	case v.isNull():
		return ""
	case v.isArray() && strings.Count(v.raw, "[") <= 8: // deeper ones would take quadratic time
		var parts []string
		for item := range v.items {
			parts = append(parts, item.String())
		}
		return strings.Join(parts, ",")
	case v.raw[0] == '"':
		if strings.IndexByte(v.raw, '\\') >= 0 {
			var s string
			if json.Unmarshal([]byte(v.raw), &s) == nil {
				return s
			}
		}
		return v.raw[1 : len(v.raw)-1]
	}
	return v.raw
}

// spread calls set on a value, or on each item of a vector under key_0, key_1 and so on.
func (v jsonValue) spread(key string, set func(key, value string)) {
	if !v.isArray() {
		if !v.isNull() {
			set(key, v.String())
		}
		return
	}
	i := 0
	for item := range v.items {
		set(key+"_"+strconv.Itoa(i), item.String())
		i++
	}
}

func (v jsonValue) errorf(format string, args ...any) error {
	return text.Errorf(v.line, format, args...)
}
