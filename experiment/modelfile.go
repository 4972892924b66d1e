package experiment

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/text"
)

// modelFormat is the version of the model files that this program writes, and
// the newest that it reads.
const modelFormat = 1

// A model file is one line, with the format and a checksum, and then gzipped JSON.
const (
	modelMagic  = "heatprint model "
	modelHeader = modelMagic + "%d sha256:%x\n"
)

// Write writes the model as a model file.
func (m *Model) Write(w io.Writer) error {
	var body bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&body, gzip.BestSpeed) // the level is valid
	if err := cmp.Or(json.NewEncoder(packer).Encode(m.data), packer.Close()); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, modelHeader, modelFormat, sha256.Sum256(body.Bytes())); err != nil {
		return err
	}
	_, err := body.WriteTo(w)
	return err
}

// Save writes a model file, which appears whole or not at all.
func (m *Model) Save(path string) error { return atomicfile.Write(path, m.Write) }

// ErrLIBSVM is the error for reading a LIBSVM model as a model file. [LoadLIBSVM] reads it.
var ErrLIBSVM = errors.New("this is a LIBSVM model")

// LoadModel reads a model file.
func LoadModel(ctx context.Context, path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, text.InFile(path, err)
	}
	defer file.Close()
	m, err := ReadModel(ctx, file)
	return m, text.InFile(path, err)
}

// ReadModel reads what [Model.Write] wrote.
func ReadModel(ctx context.Context, r io.Reader) (*Model, error) {
	start, err := io.ReadAll(io.LimitReader(r, int64(len(modelMagic))))
	switch {
	case err != nil:
		return nil, err
	case bytes.Contains(start, []byte("svm_type")):
		return nil, ErrLIBSVM
	case string(start) != modelMagic:
		return nil, errors.New("this is not a model file; heatprint train makes one")
	}
	content, err := io.ReadAll(io.MultiReader(bytes.NewReader(start), r))
	if err != nil {
		return nil, err
	}
	var format int
	var sum []byte
	header, body, _ := bytes.Cut(content, []byte("\n"))
	_, err = fmt.Sscanf(string(header), modelHeader, &format, &sum)
	if format > modelFormat {
		return nil, fmt.Errorf("the model file is of format %d, and this version reads up to %d; update heatprint", format, modelFormat)
	}
	if actual := sha256.Sum256(body); err != nil || format < 1 || !bytes.Equal(sum, actual[:]) {
		return nil, errors.New("the model file is damaged or cut short: its checksum does not match; copy it again, or train anew")
	}

	var budget text.Budget
	budget.Earn(int64(len(body)))
	unpacked, err := text.Decode(ctx, bytes.NewReader(body), &budget)
	m := new(Model)
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&m.data)
	}
	if err == nil {
		err = m.data.check()
	}
	if err != nil {
		return nil, fmt.Errorf("the model file cannot be used: %w", err)
	}
	return m, nil
}

// check refuses parts that prediction could trip over.
func (d *modelData) check() error {
	fits := d.Classifier.Model != nil && len(d.References) == len(d.Kernels) && len(d.Kernels)+len(d.Columns) > 0
	if d.Vectors != nil {
		columns, err := d.Vectors.Columns()
		if err != nil {
			return err
		}
		fits = fits && len(columns) > 0 && slices.Equal(columns, d.Columns)
	}
	if !fits {
		return errors.New("its parts do not fit together")
	}
	return d.Summarizer.check()
}
