package atomicfile

import (
	"cmp"
	"os"
)

// A flusher sends a long file to the disk while the rest is being made, so that
// little is left to wait for at the end.
type flusher struct {
	file     *os.File
	unsent   int
	flushing chan error // nil if no flush has an outcome to collect
}

func (f *flusher) Write(p []byte) (int, error) {
	const bytesPerFlush = 32 << 20
	n, err := f.file.Write(p)
	if f.unsent += n; err != nil || f.unsent < bytesPerFlush || f.flushing != nil && len(f.flushing) == 0 {
		return n, err
	}
	err = f.wait()
	done := make(chan error, 1)
	go func() { done <- f.file.Sync() }()
	f.flushing, f.unsent = done, 0
	return n, err
}

// wait returns the outcome of the flush under way, if there is one.
func (f *flusher) wait() (err error) {
	if f.flushing != nil {
		err, f.flushing = <-f.flushing, nil
	}
	return err
}

// finish flushes the rest, and closes the file.
func (f *flusher) finish() error { return cmp.Or(f.wait(), f.file.Sync(), f.file.Close()) }
