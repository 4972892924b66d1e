package features

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"
)

func readNPY(path string) (t *Table, err error) {
	defer recoverDamage(&err)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// npyio believes the header's own length, and takes missing values for zeros.
	if len(data) < 12 || data[6] > 1 && int64(binary.LittleEndian.Uint32(data[8:])) > int64(len(data)) {
		return nil, errDamaged
	}
	in := bytes.NewReader(data)
	r, err := npy.NewReader(in)
	if err != nil {
		return nil, err
	}
	header := r.Header.Descr
	element := npy.TypeFrom(header.Type)
	if len(header.Shape) != 2 || element == nil || !element.ConvertibleTo(reflect.TypeFor[float64]()) {
		return nil, fmt.Errorf("the array has type %s and shape %v; features are a matrix of numbers", header.Type, header.Shape)
	}
	rows, columns := header.Shape[0], header.Shape[1]
	if err := checkTableSize(max(rows, 1), columns); err != nil {
		return nil, err
	}
	if rows < 1 || rows*columns*int(element.Size()) != in.Len() {
		return nil, fmt.Errorf("the header announces %d rows of %d columns, and %d bytes follow", rows, columns, in.Len())
	}
	read := reflect.New(reflect.SliceOf(element))
	if err := r.Read(read.Interface()); err != nil {
		return nil, err
	}
	values, ok := read.Elem().Interface().([]float64)
	for i := 0; !ok && i < rows*columns; i++ {
		values = append(values, read.Elem().Index(i).Convert(reflect.TypeFor[float64]()).Float())
	}
	if header.Fortran && len(values) > 0 {
		values = mat.DenseCopyOf(mat.NewDense(columns, rows, values).T()).RawMatrix().Data
	}
	t = &Table{Columns: numberedColumns(columns)}
	return t, t.setRows(values)
}

var errDamaged = errors.New("the file is damaged, or not in the format that its extension says")

// recoverDamage turns the panics of a library's decoder on bad bytes into an error.
func recoverDamage(err *error) {
	if recover() != nil {
		*err = errDamaged
	}
}

// encodeNPY writes version 1.0 of the format. npyio can only write a whole matrix at once.
func encodeNPY(_ context.Context, w io.Writer, t *Table, rows rowBatches) error {
	const alignment, preamble = 64, 10
	header := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d), }", len(t.IDs), len(t.Columns))
	header += strings.Repeat(" ", alignment-1-(preamble+len(header))%alignment) + "\n"
	out := binary.LittleEndian.AppendUint16(append(npy.Magic[:], 1, 0), uint16(len(header)))
	if _, err := w.Write(append(out, header...)); err != nil {
		return err
	}
	return rows(func(_ int, batch [][]float64) error {
		out = out[:0]
		for _, row := range batch {
			out = appendFloats(out, row)
		}
		_, err := w.Write(out)
		return err
	})
}

func appendFloats(out []byte, values []float64) []byte {
	out = slices.Grow(out, 8*len(values))
	for _, x := range values {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(x))
	}
	return out
}
