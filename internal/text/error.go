// Package text reads users' text files, line by line or block by block, and
// says where a fault in them lies.
package text

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
)

// An Error is a fault in an input file.
type Error struct {
	File string
	Line int // counted from 1; 0 if the fault is not on one line
	Err  error
}

func (e *Error) Error() string {
	switch {
	case e.File != "" && e.Line > 0:
		return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
	case e.File != "":
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	case e.Line > 0:
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [*Error] on a line of a file that [InFile] will name.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Err: fmt.Errorf(format, args...)}
}

// OnLine gives err a line, unless it is nil or has one.
func OnLine(line int, err error) error {
	return locate(err, func(e *Error) {
		if e.Line == 0 && e.File == "" {
			e.Line = line
		}
	})
}

// InFile gives err a file, unless it is nil or has one.
func InFile(file string, err error) error {
	return locate(err, func(e *Error) {
		if e.File == "" {
			e.File = file
		}
	})
}

func locate(err error, place func(*Error)) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	located := Error{Err: err}
	switch e := err.(type) {
	case *Error:
		located = *e
	case *fs.PathError:
		located = Error{File: e.Path, Err: e.Err}
	}
	place(&located)
	return &located
}

// Quote quotes the start of a value, for a message.
func Quote[S string | []byte](value S) string {
	const longest = 40
	if len(value) > longest {
		return strconv.Quote(string(value[:longest])) + "..."
	}
	return strconv.Quote(string(value))
}
