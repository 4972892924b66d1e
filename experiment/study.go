package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// Limits on a study.
const (
	maxCombinations = 200_000
	maxStudyBytes   = 1 << 20
)

// A Study is every combination of some data sets and settings. Each distinct
// combination is a cell, which [Study.Sweep] cross-validates.
type Study struct {
	keys    []string // in the order of the file
	cells   []studyCell
	notices []string

	path   string
	folder string          // that paths are relative to
	listed map[string]bool // the cells, by what tells each from others

	pipelines map[string]Pipeline // by their choices, less the seed
}

// A studyCell is a cell before its data have been read.
type studyCell struct {
	dataset written
	shown   choices // as written, less those that do not apply
	source  source
	choices choices // those that apply and are not defaults, with whole paths
}

// ReadStudy reads and checks a TOML file. Its key "datasets" lists data sets,
// and the others are the names of [Settings] and of [DeclareInput]. A list is
// an axis, and paths are relative to the file.
func ReadStudy(ctx context.Context, path string) (*Study, error) {
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	s := &Study{path: path, folder: folder, listed: map[string]bool{}, pipelines: map[string]Pipeline{}}
	err = text.ReadFile(ctx, path, func(r io.Reader) error {
		source, err := io.ReadAll(io.LimitReader(r, maxStudyBytes+1))
		if err != nil {
			return err
		}
		if len(source) > maxStudyBytes {
			return fmt.Errorf("a study is a TOML file of at most %d bytes", maxStudyBytes)
		}
		file, err := parseStudy(source)
		if err != nil {
			return err
		}
		return s.expand(ctx, file)
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// expand turns the file into cells.
func (s *Study) expand(ctx context.Context, file *studyFile) error {
	if err := s.checkAxes(file.common, datasetsKey); err != nil {
		return err
	}
	if len(file.datasets) == 0 {
		return errors.New(`no data set is named; add a line such as datasets = ["demo"]`)
	}
	combinations := 0.0
	for i, own := range file.datasets {
		if own[0].values == nil {
			return cmp.Or(s.checkAxes(own[1:], pathKey), text.Errorf(own[0].line, "this data set has no %s", pathKey))
		}
		if err := s.checkAxes(own[1:], pathKey); err != nil {
			return err
		}
		// A data set's own keys take the place of the common ones.
		common := slices.DeleteFunc(slices.Clone(file.common), func(a axis) bool {
			return slices.ContainsFunc(own, func(b axis) bool { return a.name == b.name })
		})
		file.datasets[i] = slices.Concat(own[:1], common, own[1:])
		product := 1.0
		for _, a := range file.datasets[i] {
			product *= float64(len(a.values))
		}
		combinations += product
	}
	if combinations > maxCombinations {
		return fmt.Errorf("the study has %.0f combinations, and the limit is %d", combinations, maxCombinations)
	}
	for _, axes := range file.datasets {
		scratch := newCellSettings()
		for _, path := range axes[0].values {
			location, err := s.locateData(path)
			if err == nil {
				err = cross(ctx, axes[1:], map[string]written{}, func(values map[string]written) error { return s.add(path, location, values, scratch) })
			}
			if err != nil {
				return err
			}
		}
	}
	for _, name := range s.keys {
		if !slices.ContainsFunc(s.cells, func(c studyCell) bool { return c.shown[name] != "" }) {
			s.notices = append(s.notices, name+" makes no difference to any cell of this study")
		}
	}
	return nil
}

// checkAxes checks each key and each value by itself, and respells the values
// as their flags print them. other is a further key that the table may have.
func (s *Study) checkAxes(axes []axis, other string) error {
	for i := range axes {
		a := &axes[i]
		key, known := studyKeys()[a.name]
		if !known {
			names := append(slices.Sorted(maps.Keys(studyKeys())), other)
			return text.Errorf(a.line, "unknown key %s%s", text.Quote(a.name), cmp.Or(didYouMean(a.name, names), "; the keys are "+strings.Join(names, ", ")))
		}
		if !slices.Contains(s.keys, a.name) {
			s.keys = append(s.keys, a.name)
		}
		if a.name == methodKey {
			a.values = spellOutMethods(a.values)
		}
		scratch := newCellSettings()
		for j, v := range a.values {
			if err := scratch.Set(a.name, v.text); err != nil {
				return text.Errorf(v.line, "%v%s", err, choices{a.name: v.text}.remedy(a.name, err))
			}
			if key.file && v.text != "" {
				if _, err := os.Stat(s.locate(v.text)); err != nil {
					return s.missing(v)
				}
			}
			a.values[j].text = cmp.Or(scratch.flags.Lookup(a.name).Value.String(), v.text)
		}
	}
	return nil
}

func spellOutMethods(words []written) (methods []written) {
	for _, word := range words {
		for _, name := range methodsOf(word.text) {
			methods = append(methods, written{name, word.line})
		}
	}
	return methods
}

// cross visits each combination of values, the last axis turning fastest.
func cross(ctx context.Context, axes []axis, values map[string]written, visit func(map[string]written) error) error {
	if len(axes) == 0 {
		return cmp.Or(ctx.Err(), visit(values))
	}
	for _, values[axes[0].name] = range axes[0].values {
		if err := cross(ctx, axes[1:], values, visit); err != nil {
			return err
		}
	}
	return nil
}

// add makes a cell of one combination, unless an earlier one does the same work.
// scratch has served only combinations of the same keys, since making settings
// anew would take most of the time that a finished sweep needs.
func (s *Study) add(name written, location string, values map[string]written, scratch *cellSettings) error {
	cell := studyCell{dataset: name, shown: choices{}, source: source{Location: location, Input: choices{}}, choices: choices{}}
	asked, method := choices{}, cmp.Or(values[methodKey].text, NoMethod)
	for name, v := range values {
		key, value := studyKeys()[name], v.text
		if key.file && value != "" {
			value = s.locate(value)
		}
		switch {
		case key.input:
			cell.source.Input[name], cell.shown[name] = value, v.text
			continue
		case takes(method, name):
			asked[name] = value
		default:
			value = key.DefValue
		}
		if err := scratch.Set(name, value); err != nil {
			return text.Errorf(v.line, "%v", err)
		}
	}
	// Seeds are most of a large study, and have no say in what is valid or applies.
	seedless := asked.without(seedKey).String()
	p, checked := s.pipelines[seedless]
	if !checked {
		var err error
		if p, err = scratch.Pipeline(); err != nil {
			return blame(asked, values, err)
		}
		s.pipelines[seedless] = p
	}
	for name, value := range asked {
		if !scratch.applies(name, p) {
			continue
		}
		// Graph kernels have other default costs than the flag shows.
		if cell.shown[name] = values[name].text; value != studyKeys()[name].DefValue || name == "c" && p.Kernels != nil {
			cell.choices[name] = value
		}
	}
	if id := cell.source.String() + cell.choices.String(); !s.listed[id] {
		s.listed[id], s.cells = true, append(s.cells, cell)
	}
	return nil
}
