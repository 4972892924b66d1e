package classify

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A Model is a fitted classifier. It is safe for concurrent use.
type Model interface {
	// Predict returns a sample's class, and a score for each class; higher is likelier.
	Predict(x []float64) (class int, scores []float64, err error)
}

// modelKinds names the models in their stored form. The names never change.
var modelKinds = map[string]reflect.Type{
	"svm":    reflect.TypeFor[SVMModel](),
	"forest": reflect.TypeFor[forestModel](),
	"scaled": reflect.TypeFor[scaledModel](),

	"mixture":  reflect.TypeFor[mixtureModel](),
	"ensemble": reflect.TypeFor[ensembleModel](),
}

// Stored wraps any model of this package so that it can be kept as JSON.
type Stored struct{ Model }

// MarshalJSON writes an object whose one key is the kind of model.
func (s Stored) MarshalJSON() ([]byte, error) {
	for kind, t := range modelKinds {
		if reflect.TypeOf(s.Model) == reflect.PointerTo(t) {
			return json.Marshal(map[string]Model{kind: s.Model})
		}
	}
	return nil, fmt.Errorf("a model of type %T cannot be stored", s.Model)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (s *Stored) UnmarshalJSON(text []byte) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(text, &object); err != nil {
		return err
	}
	for kind, body := range object {
		if t, known := modelKinds[kind]; known && len(object) == 1 {
			s.Model = reflect.New(t).Interface().(Model)
			return json.Unmarshal(body, s.Model)
		}
	}
	return errors.New("the classifier is of an unknown kind")
}

// unmarshalChecked reads a model's data, and refuses any that Predict could trip over.
func unmarshalChecked(text []byte, data interface{ consistent() bool }) error {
	if err := json.Unmarshal(text, data); err != nil {
		return err
	}
	if !data.consistent() {
		return errors.New("the classifier's parts do not fit together")
	}
	return nil
}

// asModel keeps a failed fit's nil pointer out of the interface.
func asModel[M Model](model M, err error) (Model, error) {
	if err != nil {
		return nil, err
	}
	return model, nil
}

func checkSample(x []float64, columns int) error {
	if len(x) != columns {
		return fmt.Errorf("the sample has %d values, and the model needs %d", len(x), columns)
	}
	if j := slices.IndexFunc(x, func(v float64) bool { return !isFinite(v) }); j >= 0 {
		return fmt.Errorf("the sample has the value %v in column %d", x[j], j+1)
	}
	return nil
}
